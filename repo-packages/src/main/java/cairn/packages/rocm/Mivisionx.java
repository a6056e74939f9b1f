package cairn.packages.rocm;

import cairn.packages.LibraryUse;
import cairn.recipe.RecipeBuilder;

/** The recipe of {@code mivisionx}. */
public final class Mivisionx extends RocmComponent {
  public Mivisionx() {
    super("mivisionx");
  }

  @Override
  protected void component(RecipeBuilder r) {
    r.description("Computer vision with OpenVX");
    r.homepage("https://github.com/ROCm/MIVisionX");
    r.license("MIT");
    gpuCode(r);
    uses(r, "migraphx", "miopen-hip", "rpp");
    buildsWith(r, "half");
    debs(r, "mivisionx");
    debs(r.when("@6.2:"), "mivisionx-dev");
    proveLibrary(r, "lib/libopenvx.so*");
    calls(r, "libopenvx", LibraryUse.binds("vxCreateContext"));
  }

  @Override
  protected void fromSource(RecipeBuilder r, String directory) {
    gpuCmake(r, directory)
        .define("BACKEND", "HIP")
        .define("NEURAL_NET", "ON")
        .define("MIGRAPHX", "ON")
        .when("@:6.0")
        .define("ROCAL", "OFF");
  }
}
