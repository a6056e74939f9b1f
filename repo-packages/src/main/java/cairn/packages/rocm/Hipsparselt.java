package cairn.packages.rocm;

import cairn.packages.LibraryUse;
import cairn.packages.SmokePrograms;
import cairn.recipe.BuildBuilder;
import cairn.recipe.RecipeBuilder;

/** The recipe of {@code hipsparselt}. */
public final class Hipsparselt extends RocmComponent {
  public Hipsparselt() {
    super("hipsparselt");
  }

  @Override
  protected void component(RecipeBuilder r) {
    r.description("Products of structured sparse matrices");
    r.homepage("https://github.com/ROCm/hipSPARSELt");
    r.license("MIT");
    gpuCode(r);
    source(r).languages("fortran");
    uses(r, "hipsparse");
    uses(r.when("@7:"), "roctracer-dev");
    TensileBuilds.dependencies(r);
    links(r.when("@7.1:"), "boost");
    buildsWith(r.when("@7.1:"), "hipblas-common", "cmake@3.25.2:");
    library(r, "hipsparselt", "libhipsparselt", "hipsparselt/hipsparselt.h");
    SmokePrograms.inHip(
        source(r),
        "hipsparselt/hipsparselt.h",
        "hipsparseLtHandle_t h; return hipsparseLtInit(&h);",
        "-lhipsparselt");
    calls(r, "libhipsparselt", LibraryUse.binds("hipsparseLtInit"));
  }

  @Override
  protected void fromSource(RecipeBuilder r, String directory) {
    BuildBuilder cmake =
        TensileBuilds.liteCmake(r, directory).define("BUILD_CLIENTS_SAMPLES", "OFF");
    if (directory.equals(".")) {
      // Outside the repository of all libraries, the build would clone hipBLASLt for its generator.
      alsoUnpack(r, "hipblaslt", "hipblaslt");
      cmake.define("Tensile_TEST_LOCAL_PATH", "${source}/hipblaslt/tensilelite");
    } else {
      cmake.define("HIPSPARSELT_ENABLE_CLIENT", "OFF");
    }
  }
}
