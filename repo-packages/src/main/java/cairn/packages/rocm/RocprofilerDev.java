package cairn.packages.rocm;

import cairn.packages.LibraryUse;
import cairn.recipe.RecipeBuilder;

/** The recipe of {@code rocprofiler-dev}. */
public final class RocprofilerDev extends RocmComponent {
  public RocprofilerDev() {
    super("rocprofiler-dev");
  }

  @Override
  protected void component(RecipeBuilder r) {
    r.description("The rocprof profiler; deprecated since 6.3.3 in favour of rocprofiler-sdk");
    r.homepage("https://github.com/ROCm/rocprofiler");
    r.tags("rocm-tool");
    r.license("MIT");
    hipCode(r);
    uses(r, "aqlprofile", "comgr", "hsa-rocr-dev", "roctracer-dev");
    links(r, "elfutils", "libpciaccess", "numactl");
    buildsWith(r, "python", "py-cppheaderparser");
    uses(r.when("origin=amd"), "rocminfo");
    debs(r.when("@6.1:"), "rocprofiler-plugins");
    library(r, "rocprofiler", "librocprofiler64", "rocprofiler/rocprofiler.h");
    callsBesideHsa(
        r, "librocprofiler64", LibraryUse.returnsNonZero("rocprofiler_version_major", ""));
  }

  @Override
  protected void fromSource(RecipeBuilder r, String directory) {
    withHipModule(cmake(r, directory))
        .define("ROCPROFILER_BUILD_TESTS", "OFF")
        .define("ROCPROFILER_BUILD_SAMPLES", "OFF")
        .define("ROCPROFILER_BUILD_PLUGIN_CTF", "OFF")
        .define("ROCPROFILER_BUILD_PLUGIN_PERFETTO", "OFF");
  }
}
