package cairn.packages.rocm;

import cairn.recipe.RecipeBuilder;

/** The recipe of {@code rocwmma}. */
public final class Rocwmma extends RocmComponent {
  public Rocwmma() {
    super("rocwmma");
  }

  @Override
  protected void component(RecipeBuilder r) {
    r.description("Matrix multiplication on a wavefront's matrix cores, as headers");
    r.homepage("https://github.com/ROCm/rocWMMA");
    r.license("MIT");
    hipCode(r);
    buildsWith(r, "rocm-openmp-extras");
    debs(r, "rocwmma-dev");
    proveFile(r, "include/rocwmma/rocwmma.hpp");
    statesVersion(r, "rocwmma/rocwmma-version.hpp", "ROCWMMA_VERSION_MAJOR");
  }

  @Override
  protected void fromSource(RecipeBuilder r, String directory) {
    hipCmake(r, directory)
        .define("ROCWMMA_BUILD_TESTS", "OFF")
        .define("ROCWMMA_BUILD_SAMPLES", "OFF");
  }
}
