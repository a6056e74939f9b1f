package cairn.packages.rocm;

import cairn.packages.LibraryUse;
import cairn.packages.SmokePrograms;
import cairn.recipe.RecipeBuilder;

/** The recipe of {@code hipblas}. */
public final class Hipblas extends RocmComponent {
  public Hipblas() {
    super("hipblas");
  }

  @Override
  protected void component(RecipeBuilder r) {
    r.description("The portable interface to rocBLAS");
    r.homepage("https://github.com/ROCm/hipBLAS");
    r.license("MIT");
    hipCode(r);
    source(r).languages("fortran");
    uses(r, "rocblas", "rocsolver");
    uses(r.when("@6.3: +dev"), "hipblas-common");
    library(r, "hipblas", "libhipblas", "hipblas/hipblas-version.h");
    SmokePrograms.inHip(
        source(r),
        "hipblas/hipblas.h",
        "hipblasHandle_t h; return hipblasCreate(&h);",
        "-lhipblas");
    calls(r, "libhipblas", LibraryUse.returnsText("hipblasStatusToString", "0"));
  }

  @Override
  protected void fromSource(RecipeBuilder r, String directory) {
    hipCmake(r, directory)
        .define("BUILD_CLIENTS_TESTS", "OFF")
        .define("BUILD_CLIENTS_SAMPLES", "OFF");
  }
}
