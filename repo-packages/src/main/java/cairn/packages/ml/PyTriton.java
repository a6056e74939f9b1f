package cairn.packages.ml;

import cairn.packages.Conventions;
import cairn.packages.SmokePrograms;
import cairn.recipe.Instruction;
import cairn.recipe.PackageOrigin;
import cairn.recipe.Recipe;
import cairn.recipe.RecipeBuilder;
import cairn.recipe.Variant;
import cairn.recipe.VariantDef;
import cairn.version.Version;
import java.util.HashSet;
import java.util.Set;

/** Triton for AMD GPUs, as the wheel that PyTorch's asks for. */
public final class PyTriton extends Recipe {
  public PyTriton() {
    super("py-triton");
  }

  @Override
  protected void declare(RecipeBuilder r) {
    r.description("A language and compiler for GPU kernels, which torch.compile uses");
    r.homepage("https://triton-lang.org");
    r.license("MIT");
    r.variant(Variant.origins(PackageOrigin.WHEEL));
    RecipeBuilder wheel = r.when("origin=wheel");
    wheel.requires("target=x86_64:", "its wheels are made for x86-64 only");
    TorchWheels.releases(wheel, TorchWheels.Row::triton);
    wheel.when("~" + VariantDef.BUNDLED_ROCM).dependsOn("hip");
    Conventions.needs(wheel, "py-setuptools");
    Set<String> declared = new HashSet<>();
    for (TorchWheels.Row row : TorchWheels.ROWS) {
      String when = "@=" + row.triton() + row.bundling() + row.release();
      if (row.onRocm() && declared.add(when)) {
        r.version(row.triton());
        Conventions.needs(wheel.when(when), "python@" + row.python());
        wheel.when(when).steps().wheel(row.index(), project(row), row.build());
      }
    }
    wheel.steps().python();
    SmokePrograms.python(
        r,
        "from triton._C.libtriton import ir; c = ir.context(); ir.load_dialects(c); assert 'module' in str(ir.builder(c).create_module())");
  }

  private static String project(TorchWheels.Row row) {
    if (row.index() != Instruction.IndexWheel.Index.PYTORCH) {
      return "triton";
    }
    return Version.parse(row.triton()).compareTo(Version.parse("3.6")) < 0
        ? "pytorch-triton-rocm"
        : "triton-rocm";
  }
}
