package cairn.packages.rocm;

import cairn.packages.LibraryUse;
import cairn.packages.SmokePrograms;
import cairn.recipe.RecipeBuilder;

/** The recipe of {@code rocfft}. */
public final class Rocfft extends RocmComponent {
  public Rocfft() {
    super("rocfft");
  }

  @Override
  protected void component(RecipeBuilder r) {
    r.description("Fast Fourier transforms on GPUs");
    r.homepage("https://github.com/ROCm/rocFFT");
    r.license("MIT");
    gpuCode(r);
    links(r, "sqlite");
    buildsWith(r, "python");
    library(r, "rocfft", "librocfft", "rocfft/rocfft-version.h");
    SmokePrograms.inHip(source(r), "rocfft/rocfft.h", "return rocfft_setup();", "-lrocfft");
    calls(r, "librocfft", LibraryUse.returnsZero("rocfft_get_version_string", "out, sizeof out"));
  }

  @Override
  protected void fromSource(RecipeBuilder r, String directory) {
    gpuCmake(r, directory).define("SQLITE_USE_SYSTEM_PACKAGE", "ON").define("BUILD_CLIENTS", "OFF");
  }
}
