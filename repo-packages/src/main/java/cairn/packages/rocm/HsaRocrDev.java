package cairn.packages.rocm;

import cairn.packages.LibraryUse;
import cairn.packages.SmokePrograms;
import cairn.recipe.Instruction.HostNeed;
import cairn.recipe.PackageOrigin;
import cairn.recipe.RecipeBuilder;

/** The recipe of {@code hsa-rocr-dev}. */
public final class HsaRocrDev extends RocmComponent {
  public HsaRocrDev() {
    super("hsa-rocr-dev");
  }

  @Override
  protected void component(RecipeBuilder r) {
    r.description("ROCr, the HSA runtime beneath HIP");
    r.homepage("https://github.com/ROCm/ROCR-Runtime");
    r.tags("rocm-runtime");
    r.license("NCSA");
    hostCode(r);
    links(r, "elf", "libdrm", "numactl");
    links(r.when("@:6.2"), "hsakmt-roct");
    source(r).when("@6.1:").flag("profiling", true, "Let rocprofiler-sdk attach to it");
    links(r.when("@6.1: +profiling"), "rocprofiler-register");
    uses(r.when("@6.1: origin=amd"), "rocprofiler-register");
    buildsWith(r, "llvm-amdgpu", "rocm-device-libs", "pkgconfig", "xxd-standalone");
    library(r, "hsa-rocr", "libhsa-runtime64", "hsa/hsa.h");
    r.steps().binaries(PackageOrigin.CONDA, "rocr-runtime");
    loadsFromHost(r, HostLibrary.DRM, HostLibrary.DRM_AMDGPU, HostLibrary.ELF, HostLibrary.NUMA);
    r.checks()
        .hostNeeds(
            HostNeed.Kind.KERNEL_MODULE,
            "amdgpu",
            "have an administrator install AMD's amdgpu driver and run 'modprobe amdgpu'");
    SmokePrograms.inCxx(
        source(r),
        "hsa/hsa.h",
        "const char *text; return hsa_status_string(HSA_STATUS_SUCCESS, &text);",
        "-lhsa-runtime64");
    calls(r, "libhsa-runtime64", LibraryUse.returnsZero("hsa_status_string", "0, out"));
  }

  @Override
  protected void fromSource(RecipeBuilder r, String directory) {

    cmake(r, directory)
        .define("BUILD_SHARED_LIBS", "ON")
        .define("LLVM_DIR", "${rocm}/llvm/lib/cmake/llvm")
        .define("Clang_DIR", "${rocm}/llvm/lib/cmake/clang")
        .define("BITCODE_DIR", "${rocm}/amdgcn/bitcode")
        .when("@6.1: ~profiling")
        .define("CMAKE_DISABLE_FIND_PACKAGE_rocprofiler-register", "ON");
  }
}
