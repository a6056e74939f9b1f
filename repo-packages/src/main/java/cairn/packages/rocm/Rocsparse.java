package cairn.packages.rocm;

import cairn.packages.LibraryUse;
import cairn.packages.SmokePrograms;
import cairn.recipe.RecipeBuilder;

/** The recipe of {@code rocsparse}. */
public final class Rocsparse extends RocmComponent {
  public Rocsparse() {
    super("rocsparse");
  }

  @Override
  protected void component(RecipeBuilder r) {
    r.description("Sparse linear algebra on GPUs");
    r.homepage("https://github.com/ROCm/rocSPARSE");
    r.license("MIT");
    gpuCode(r);
    source(r).languages("fortran");
    buildsWith(r, "rocprim");
    uses(r.when("@7:"), "roctracer-dev");
    uses(r.when("@7.2:"), "rocblas");
    library(r, "rocsparse", "librocsparse", "rocsparse/rocsparse{,-version}.h");
    SmokePrograms.inHip(
        source(r),
        "rocsparse/rocsparse.h",
        "rocsparse_handle h; return rocsparse_create_handle(&h);",
        "-lrocsparse");
    calls(r, "librocsparse", LibraryUse.binds("rocsparse_create_handle"));
  }

  @Override
  protected void fromSource(RecipeBuilder r, String directory) {
    gpuCmake(r, directory)
        .define("BUILD_CLIENTS_TESTS", "OFF")
        .define("BUILD_CLIENTS_SAMPLES", "OFF")
        .when("@:7.1")
        .define("BUILD_WITH_ROCBLAS", "OFF");
  }
}
