package cairn.packages.rocm;

import static cairn.spec.DepType.RUN;

import cairn.packages.Conventions;
import cairn.packages.LibraryUse;
import cairn.packages.SmokePrograms;
import cairn.recipe.PackageOrigin;
import cairn.recipe.RecipeBuilder;
import java.util.List;

/** The recipe of {@code hip}. */
public final class Hip extends RocmComponent {
  public Hip() {
    super("hip");
  }

  @Override
  protected void component(RecipeBuilder r) {
    r.description("HIP, the C++ runtime for AMD GPUs");
    r.homepage("https://github.com/ROCm/HIP");
    r.tags("rocm-runtime");
    r.license("MIT");
    hostCode(r);
    r.flag("rocm", true, "Run on AMD GPUs");
    r.requires("+rocm", "cairn has HIP for AMD GPUs only");
    uses(r, "comgr", "hsa-rocr-dev");
    r.when("+dev").dependsOn("hsa-rocr-dev+dev");
    for (String origin : List.of("amd", "therock", "source")) {
      r.when("origin=" + origin).dependsOn("rocm-core", RUN);
    }
    uses(r.when("@6.1: origin=amd"), "rocprofiler-register");
    links(r.when("@6.2:"), "rocprofiler-register");
    links(r, "numactl");
    buildsWith(r, "hipcc", "llvm-amdgpu", "python", "py-cppheaderparser");
    buildsWithHost(r, "GL/glx.h", "libgl-dev");
    Conventions.hostPerl(source(r));

    debs(r, "hip-runtime-amd");
    headers(r, "include/hip/hip_version.h", "hip-dev");
    proveLibrary(r, "libamdhip64", "include/hip/hip_version.h");
    RecipeBuilder conda = r.when("origin=conda");
    conda.flag("dev", false, "Has the headers and CMake files to build against");
    conda.conflicts("+dev", "conda-forge has HIP's runtime, but not its headers");
    r.steps().binaries(PackageOrigin.CONDA, "hip-runtime-amd");
    alsoUnpack(source(r), "hip/api", "hip-api");
    compiler(r);
    SmokePrograms.inCxx(
        source(r),
        "hip/hip_runtime_api.h",
        "return !hipGetErrorName(hipSuccess);",
        "-D__HIP_PLATFORM_AMD__",
        "-lamdhip64");
    calls(r, "libamdhip64", LibraryUse.returnsText("hipGetErrorName", "0"));
  }

  /** HIP's CMake files stop without bin/hipcc and the device libraries. */
  private static void compiler(RecipeBuilder r) {
    for (String origin : List.of("amd", "source")) {
      r.when("+dev origin=" + origin)
          .flag("compiler", true, "Bring hipcc, without which CMake's find_package(hip) fails");
    }
    source(r).when("+compiler").dependsOn("hipcc", RUN);
    // The component hipcc depends on this one, so its small package is unpacked here too.
    RecipeBuilder amd = r.when("+compiler origin=amd");
    debs(amd, "hipcc");
    for (String component : List.of("llvm-amdgpu", "rocm-device-libs", "rocminfo")) {
      amd.dependsOn(component, RUN);
    }
    amd.checks().files("bin/hipcc");
  }

  @Override
  protected void fromSource(RecipeBuilder r, String directory) {
    // The sandbox may keep /tmp read-only.
    Conventions.editIfThere(
        r, directory + "/hipamd/src/hip_embed_pch.sh", "s|tmpdir=/tmp$|tmpdir=$TMPDIR|");
    // It would copy Windows' scripts, which hipcc does not install.
    Conventions.editIfThere(
        r, directory + "/hipamd/CMakeLists.txt", "/install(PROGRAMS .*[.]bat DESTINATION bin)/d");
    cmake(r, directory)
        .define("CLR_BUILD_HIP", "ON")
        .define("CLR_BUILD_OCL", "OFF")
        .define("HIP_PLATFORM", "amd")
        .define(
            "HIP_COMMON_DIR",
            directory.equals(".") ? "${source}/hip-api" : "${source}/projects/hip")
        .define("HIPCC_BIN_DIR", "${rocm}/bin")
        .define("HIP_LLVM_ROOT", "${rocm}/llvm")
        .define("HIP_CATCH_TEST", "OFF");
  }
}
