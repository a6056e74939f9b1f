package cairn.packages.rocm;

import cairn.packages.LibraryUse;
import cairn.packages.SmokePrograms;
import cairn.recipe.RecipeBuilder;

/** The recipe of {@code hipsparse}. */
public final class Hipsparse extends RocmComponent {
  public Hipsparse() {
    super("hipsparse");
  }

  @Override
  protected void component(RecipeBuilder r) {
    r.description("The portable interface to rocSPARSE");
    r.homepage("https://github.com/ROCm/hipSPARSE");
    r.license("MIT");
    hipCode(r);
    source(r).languages("fortran");
    uses(r, "rocsparse");
    library(r, "hipsparse", "libhipsparse", "hipsparse/hipsparse-version.h");
    SmokePrograms.inHip(
        source(r),
        "hipsparse/hipsparse.h",
        "hipsparseHandle_t h; return hipsparseCreate(&h);",
        "-lhipsparse");
    calls(r, "libhipsparse", LibraryUse.binds("hipsparseCreate"));
  }

  @Override
  protected void fromSource(RecipeBuilder r, String directory) {
    hipCmake(r, directory)
        .define("BUILD_CLIENTS_TESTS", "OFF")
        .define("BUILD_CLIENTS_SAMPLES", "OFF");
  }
}
