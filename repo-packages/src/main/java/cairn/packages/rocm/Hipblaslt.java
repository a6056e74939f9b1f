package cairn.packages.rocm;

import cairn.packages.LibraryUse;
import cairn.packages.SmokePrograms;
import cairn.recipe.RecipeBuilder;

/** The recipe of {@code hipblaslt}. */
public final class Hipblaslt extends RocmComponent {
  public Hipblaslt() {
    super("hipblaslt");
  }

  @Override
  protected void component(RecipeBuilder r) {
    r.description("Matrix products with fused operations");
    r.homepage("https://github.com/ROCm/hipBLASLt");
    r.license("MIT");
    gpuCode(r);
    uses(r.when("@:6.2"), "hipblas");
    uses(r.when("@6.3: +dev"), "hipblas-common");
    uses(r.when("@6.4:"), "roctracer-dev");
    TensileBuilds.dependencies(r);
    links(r.when("@7.1:"), "boost");
    buildsWith(r, "cmake@3.25.2:");
    library(r, "hipblaslt", "libhipblaslt", "hipblaslt/hipblaslt-version.h");
    SmokePrograms.inHip(
        source(r),
        "hipblaslt/hipblaslt.h",
        "hipblasLtHandle_t h; return hipblasLtCreate(&h);",
        "-lhipblaslt");
    calls(r, "libhipblaslt", LibraryUse.binds("hipblasLtCreate"));
  }

  @Override
  protected void fromSource(RecipeBuilder r, String directory) {
    TensileBuilds.liteCmake(r, directory);
  }
}
