package cairn.packages.rocm;

import cairn.packages.LibraryUse;
import cairn.packages.SmokePrograms;
import cairn.recipe.RecipeBuilder;

/** The recipe of {@code hipsolver}. */
public final class Hipsolver extends RocmComponent {
  public Hipsolver() {
    super("hipsolver");
  }

  @Override
  protected void component(RecipeBuilder r) {
    r.description(
        "The portable interface to rocSOLVER; a source build leaves out the sparse solvers, which need SuiteSparse");
    r.homepage("https://github.com/ROCm/hipSOLVER");
    r.license("MIT");
    hipCode(r);
    source(r).languages("fortran");
    uses(r, "rocblas", "rocsolver");
    loadsFromHost(r.when("@6.1:6.2"), HostLibrary.CHOLMOD);
    library(r, "hipsolver", "libhipsolver", "hipsolver/{hipsolver.h,internal/hipsolver-version.h}");
    SmokePrograms.inHip(
        source(r),
        "hipsolver/hipsolver.h",
        "hipsolverHandle_t h; return hipsolverCreate(&h);",
        "-lhipsolver");
    calls(r, "libhipsolver", LibraryUse.binds("hipsolverCreate"));
  }

  @Override
  protected void fromSource(RecipeBuilder r, String directory) {
    hipCmake(r, directory).define("BUILD_WITH_SPARSE", "OFF").define("BUILD_CLIENTS_TESTS", "OFF");
  }
}
