package cairn.packages.rocm;

import cairn.packages.LibraryUse;
import cairn.recipe.RecipeBuilder;

/** The recipe of {@code hip-tensor}. */
public final class HipTensor extends RocmComponent {
  public HipTensor() {
    super("hip-tensor");
  }

  @Override
  protected void component(RecipeBuilder r) {
    r.description("Tensor contractions and permutations on GPUs");
    r.homepage("https://github.com/ROCm/hipTensor");
    r.license("MIT");
    gpuCode(r);
    buildsWith(r, "composable-kernel");
    library(r, "hiptensor", "libhiptensor", "hiptensor/hiptensor*");
    // Its functions have the names of C++ in some releases, and of C in others.
    calls(
        r,
        "libhiptensor",
        new LibraryUse(
            "__attribute__((weak)) const char *hiptensorGetErrorString(), *_Z23hiptensorGetErrorString17hiptensorStatus_t();",
            "*(hiptensorGetErrorString ?: _Z23hiptensorGetErrorString17hiptensorStatus_t)(0)"));
  }

  @Override
  protected void fromSource(RecipeBuilder r, String directory) {
    gpuCmake(r, directory)
        .define("HIPTENSOR_BUILD_TESTS", "OFF")
        .define("HIPTENSOR_BUILD_SAMPLES", "OFF");
  }
}
