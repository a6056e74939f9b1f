package cairn.packages.rocm;

import cairn.packages.LibraryUse;
import cairn.packages.SmokePrograms;
import cairn.recipe.RecipeBuilder;

/** The recipe of {@code hipfft}. */
public final class Hipfft extends RocmComponent {
  public Hipfft() {
    super("hipfft");
  }

  @Override
  protected void component(RecipeBuilder r) {
    r.description("The portable interface to rocFFT");
    r.homepage("https://github.com/ROCm/hipFFT");
    r.license("MIT");
    hipCode(r);
    uses(r, "rocfft");
    library(r, "hipfft", "libhipfft", "hipfft/hipfft{,-version}.h");
    SmokePrograms.inHip(
        source(r), "hipfft/hipfft.h", "hipfftHandle h; return hipfftCreate(&h);", "-lhipfft");
    calls(r, "libhipfft", LibraryUse.returnsZero("hipfftGetVersion", "out"));
  }

  @Override
  protected void fromSource(RecipeBuilder r, String directory) {
    withHipModule(hipCmake(r, directory))
        .define("BUILD_WITH_LIB", "ROCM")
        .define("BUILD_CLIENTS", "OFF");
  }
}
