package cairn.packages.rocm;

import cairn.packages.LibraryUse;
import cairn.packages.SmokePrograms;
import cairn.recipe.PackageOrigin;
import cairn.recipe.RecipeBuilder;

/** The recipe of {@code rocm-smi-lib}. */
public final class RocmSmiLib extends RocmComponent {
  public RocmSmiLib() {
    super("rocm-smi-lib");
  }

  @Override
  protected void component(RecipeBuilder r) {
    r.description(
        "The older library and rocm-smi command for monitoring GPUs; it replaced the ROC-smi script after 4.2");
    r.homepage("https://github.com/ROCm/rocm_smi_lib");
    r.tags("rocm-tool");
    r.license("NCSA");
    hostCode(r);
    links(r.when("@6.4:"), "libdrm");
    buildsWith(r.when("@6.4:"), "pkgconfig");
    debs(r, "rocm-smi-lib");
    loadsFromHost(r.when("@6.4:"), HostLibrary.DRM, HostLibrary.DRM_AMDGPU);
    r.steps().binaries(PackageOrigin.CONDA, "rocm-smi");
    proveLibrary(r, "lib/librocm_smi64.so.*");
    SmokePrograms.inCxx(
        source(r),
        "rocm_smi/rocm_smi.h",
        "rsmi_version_t v; return rsmi_version_get(&v);",
        "-lrocm_smi64");
    calls(r, "librocm_smi64", LibraryUse.returnsZero("rsmi_version_get", "out"));
  }

  @Override
  protected void fromSource(RecipeBuilder r, String directory) {
    mendScopeGuard(r, directory);
    cmake(r, directory).define("BUILD_TESTS", "OFF");
  }
}
