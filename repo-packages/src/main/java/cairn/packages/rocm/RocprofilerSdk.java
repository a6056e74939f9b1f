package cairn.packages.rocm;

import cairn.packages.LibraryUse;
import cairn.recipe.RecipeBuilder;

/** The recipe of {@code rocprofiler-sdk}. */
public final class RocprofilerSdk extends RocmComponent {
  public RocprofilerSdk() {
    super("rocprofiler-sdk");
  }

  @Override
  protected void component(RecipeBuilder r) {
    r.description("The library for profilers and tracers, with rocprofv3");
    r.homepage("https://github.com/ROCm/rocprofiler-sdk");
    r.tags("rocm-tool");
    r.license("MIT");
    hipCode(r);
    uses(r, "aqlprofile", "comgr", "hsa-rocr-dev", "rocprofiler-register");
    links(r, "elfutils", "libdrm");
    links(r.when("@7:"), "sqlite");
    buildsWith(r, "pkgconfig", "python");
    debs(r, "rocprofiler-sdk");
    debs(r.when("@6.2.1:"), "rocprofiler-sdk-roctx");
    debs(r.when("@7:"), "rocprofiler-sdk-rocpd");
    loadsFromHost(r, HostLibrary.DRM, HostLibrary.DRM_AMDGPU, HostLibrary.DW, HostLibrary.ELF);
    proveLibrary(r, "lib/librocprofiler-sdk.so.*");
    calls(
        r,
        "librocprofiler-sdk",
        LibraryUse.returnsZero("rocprofiler_get_version", "out, out + 1, out + 2"));
  }

  @Override
  protected void fromSource(RecipeBuilder r, String directory) {
    cmake(r, directory)
        .define("ROCPROFILER_BUILD_TESTS", "OFF")
        .define("ROCPROFILER_BUILD_SAMPLES", "OFF");
  }
}
