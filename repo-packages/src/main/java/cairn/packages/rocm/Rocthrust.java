package cairn.packages.rocm;

import cairn.packages.SmokePrograms;
import cairn.recipe.RecipeBuilder;

/** The recipe of {@code rocthrust}. */
public final class Rocthrust extends RocmComponent {
  public Rocthrust() {
    super("rocthrust");
  }

  @Override
  protected void component(RecipeBuilder r) {
    r.description("Thrust's parallel algorithms on rocPRIM, as headers");
    r.homepage("https://github.com/ROCm/rocThrust");
    r.license("Apache-2.0");
    hipCode(r);
    uses(r, "rocprim");
    debs(r, "rocthrust-dev");
    proveFile(r, "include/thrust/rocthrust_version.hpp");
    SmokePrograms.inHip(
        source(r), "thrust/device_vector.h", "return thrust::device_vector<int>(8, 1)[0];");
    statesVersion(r, "thrust/rocthrust_version.hpp", "ROCTHRUST_VERSION");
  }

  @Override
  protected void fromSource(RecipeBuilder r, String directory) {
    hipCmake(r, directory).define("BUILD_TEST", "OFF").define("BUILD_EXAMPLES", "OFF");
  }
}
