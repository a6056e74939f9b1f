package cairn.packages.rocm;

import cairn.packages.SmokePrograms;
import cairn.recipe.RecipeBuilder;

/** The recipe of {@code rocprofiler-systems}. */
public final class RocprofilerSystems extends RocmComponent {
  public RocprofilerSystems() {
    super("rocprofiler-systems");
  }

  @Override
  protected void component(RecipeBuilder r) {
    r.description("Profiles whole applications on CPUs and GPUs (Omnitrace before 6.3)");
    r.homepage("https://github.com/ROCm/rocprofiler-systems");
    r.tags("rocm-tool");
    r.license("MIT");
    hipCode(r);
    uses(r, "hsa-rocr-dev", "rocprofiler-sdk");
    uses(r.when("@:6.3"), "rocprofiler-dev", "roctracer-dev");
    uses(r.when("@:6"), "rocm-smi-lib");
    uses(r.when("@7:"), "amdsmi");
    links(r, "elfutils", "sqlite");
    buildsWith(r, "autoconf", "automake", "libtool");
    buildsWithHost(r, "boost/thread.hpp", "libboost-all-dev");
    buildsWithHost(r, "libiberty/libiberty.h", "libiberty-dev");
    buildsWithHost(r, "tbb/tbb.h", "libtbb-dev");
    debs(r, "rocprofiler-systems");
    proveFile(r, "bin/rocprof-sys-run");
    SmokePrograms.answers(r, "--help", "${prefix}/bin/rocprof-sys-run", "--help");
  }

  @Override
  protected void fromSource(RecipeBuilder r, String directory) {
    cmake(r, directory)
        .define("ROCPROFSYS_BUILD_DYNINST", "ON")
        .define("ROCPROFSYS_BUILD_LIBUNWIND", "ON")
        .define("ROCPROFSYS_USE_PAPI", "OFF")
        .define("ROCPROFSYS_USE_MPI", "OFF")
        .define("ROCPROFSYS_USE_PYTHON", "OFF");
  }
}
