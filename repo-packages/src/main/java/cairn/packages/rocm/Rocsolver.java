package cairn.packages.rocm;

import cairn.packages.LibraryUse;
import cairn.packages.SmokePrograms;
import cairn.recipe.RecipeBuilder;

/** The recipe of {@code rocsolver}. */
public final class Rocsolver extends RocmComponent {
  public Rocsolver() {
    super("rocsolver");
  }

  @Override
  protected void component(RecipeBuilder r) {
    r.description("Factorisations and solvers (LAPACK) on GPUs");
    r.homepage("https://github.com/ROCm/rocSOLVER");
    r.license("BSD-2-Clause");
    gpuCode(r);
    uses(r, "rocblas", "rocsparse");
    buildsWith(r, "fmt", "rocprim");
    library(r, "rocsolver", "librocsolver", "rocsolver/rocsolver{,-version}.h");
    SmokePrograms.inHip(
        source(r),
        "rocsolver/rocsolver.h",
        "size_t n; return rocsolver_get_version_string_size(&n);",
        "-lrocsolver");
    calls(
        r,
        "librocsolver",
        LibraryUse.returnsZero("rocsolver_get_version_string", "out, sizeof out"));
  }

  @Override
  protected void fromSource(RecipeBuilder r, String directory) {
    gpuCmake(r, directory).define("ROCSOLVER_EMBED_FMT", "ON").define("BUILD_CLIENTS_TESTS", "OFF");
  }
}
