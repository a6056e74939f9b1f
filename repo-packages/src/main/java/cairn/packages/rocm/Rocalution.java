package cairn.packages.rocm;

import cairn.packages.LibraryUse;
import cairn.packages.SmokePrograms;
import cairn.recipe.RecipeBuilder;

/** The recipe of {@code rocalution}. */
public final class Rocalution extends RocmComponent {
  public Rocalution() {
    super("rocalution");
  }

  @Override
  protected void component(RecipeBuilder r) {
    r.description("Iterative sparse solvers on CPUs and GPUs");
    r.homepage("https://github.com/ROCm/rocALUTION");
    r.license("MIT");
    gpuCode(r);
    uses(r, "rocblas", "rocrand", "rocsparse");
    buildsWith(r, "rocprim");
    library(r, "rocalution", "librocalution", "rocalution/rocalution.hpp");
    SmokePrograms.inHip(
        source(r),
        "rocalution/rocalution.hpp",
        "return rocalution::init_rocalution();",
        "-lrocalution");
    calls(r, "librocalution", LibraryUse.binds("_ZN10rocalution15stop_rocalutionEv"));
  }

  @Override
  protected void fromSource(RecipeBuilder r, String directory) {
    withHipModule(gpuCmake(r, directory))
        .define("SUPPORT_HIP", "ON")
        .define("SUPPORT_OMP", "OFF")
        .define("SUPPORT_MPI", "OFF")
        .define("BUILD_CLIENTS_SAMPLES", "OFF");
  }
}
