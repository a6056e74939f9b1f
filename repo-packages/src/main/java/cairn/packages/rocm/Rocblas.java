package cairn.packages.rocm;

import cairn.packages.LibraryUse;
import cairn.packages.SmokePrograms;
import cairn.recipe.RecipeBuilder;

/** The recipe of {@code rocblas}. */
public final class Rocblas extends RocmComponent {
  public Rocblas() {
    super("rocblas");
  }

  @Override
  protected void component(RecipeBuilder r) {
    r.description("Dense linear algebra (BLAS) on GPUs");
    r.homepage("https://github.com/ROCm/rocBLAS");
    r.license("MIT");
    gpuCode(r);
    // AMD's figure for a full build.
    source(r).steps().needs(64, 0);
    uses(r.when("@6.3:"), "hipblaslt");
    uses(r.when("@6.4:"), "roctracer-dev");
    TensileBuilds.dependencies(r);
    buildsWith(r, "rocm-tensile");
    buildsWith(r.when("@7.1:"), "cmake@3.24.4:", "python@3.9:");
    library(r, "rocblas", "librocblas", "rocblas/{rocblas.h,internal/rocblas-version.h}");
    SmokePrograms.inHip(
        source(r),
        "rocblas/rocblas.h",
        "rocblas_handle h; return rocblas_create_handle(&h);",
        "-lrocblas");
    calls(r, "librocblas", LibraryUse.returnsText("rocblas_status_to_string", "0"));
  }

  @Override
  protected void fromSource(RecipeBuilder r, String directory) {
    // The oldest releases have no BUILD_WITH_PIP, and clone Tensile unless given its source.
    alsoUnpack(r.when("@:6.1"), "rocm-tensile", "tensile");
    TensileBuilds.cmake(r, directory)
        .define("BUILD_WITH_TENSILE", "ON")
        .define("BUILD_WITH_PIP", "OFF")
        .define("Tensile_ROOT", "${prefix:rocm-tensile}/${site_packages}/Tensile")
        .define("Tensile_DIR", "${prefix:rocm-tensile}/cmake")
        .define("Tensile_LIBRARY_FORMAT", "msgpack")
        .define("BUILD_CLIENTS_BENCHMARKS", "OFF")
        .when("@:6.1")
        .define("Tensile_TEST_LOCAL_PATH", "${source}/tensile");
  }
}
