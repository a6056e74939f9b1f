package cairn.packages.rocm;

import cairn.packages.SmokePrograms;
import cairn.recipe.RecipeBuilder;

/** The recipe of {@code rocprim}. */
public final class Rocprim extends RocmComponent {
  public Rocprim() {
    super("rocprim");
  }

  @Override
  protected void component(RecipeBuilder r) {
    r.description("Parallel primitives for GPUs, as headers");
    r.homepage("https://github.com/ROCm/rocPRIM");
    r.license("MIT");
    hipCode(r);
    debs(r, "rocprim-dev");
    proveFile(r, "include/rocprim/rocprim_version.hpp");
    SmokePrograms.inHip(
        source(r),
        "rocprim/rocprim.hpp",
        "size_t n; int *p = nullptr; return rocprim::reduce(p, n, p, p, 8);");
    statesVersion(r, "rocprim/rocprim_version.hpp", "ROCPRIM_VERSION");
  }

  @Override
  protected void fromSource(RecipeBuilder r, String directory) {
    hipCmake(r, directory).define("BUILD_TEST", "OFF").define("BUILD_BENCHMARK", "OFF");
  }
}
