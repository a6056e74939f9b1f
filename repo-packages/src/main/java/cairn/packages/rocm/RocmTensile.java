package cairn.packages.rocm;

import static cairn.spec.DepType.BUILD;
import static cairn.spec.DepType.RUN;

import cairn.packages.SmokePrograms;
import cairn.recipe.BuildSystem;
import cairn.recipe.RecipeBuilder;
import java.util.List;

/** The recipe of {@code rocm-tensile}. */
public final class RocmTensile extends RocmComponent {
  public RocmTensile() {
    super("rocm-tensile");
  }

  @Override
  protected void component(RecipeBuilder r) {
    r.description("Tensile, which generates matrix kernels for rocBLAS");
    r.homepage("https://github.com/ROCm/Tensile");
    r.license("MIT");
    for (String module : List.of("py-joblib", "py-msgpack", "py-pyyaml")) {
      source(r).dependsOn(module, BUILD, RUN);
    }
    buildsWith(r, "py-setuptools", "py-wheel");
    r.checks().files("${site_packages}/Tensile/__init__.py", "cmake/TensileConfig.cmake");
    SmokePrograms.python(
        r, "from Tensile.DataType import DataType; assert DataType('S').numBytes() == 4");
  }

  @Override
  protected void fromSource(RecipeBuilder r, String directory) {
    r.steps().build(BuildSystem.PYTHON, directory);
  }
}
