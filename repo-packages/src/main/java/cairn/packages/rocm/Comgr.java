package cairn.packages.rocm;

import cairn.packages.LibraryUse;
import cairn.packages.SmokePrograms;
import cairn.recipe.PackageOrigin;
import cairn.recipe.RecipeBuilder;

/** The recipe of {@code comgr}. */
public final class Comgr extends RocmComponent {
  public Comgr() {
    super("comgr");
  }

  @Override
  protected void component(RecipeBuilder r) {
    r.description(
        "The code object manager, which compiles and inspects GPU code at run time; its source is in llvm-project from 6.1");
    r.homepage("https://github.com/ROCm/llvm-project");
    r.tags("compiler");
    r.license("NCSA");
    hostCode(r);
    links(r, "zlib-api");
    buildsWith(r, "llvm-amdgpu", "rocm-device-libs", "rocm-cmake", "python");
    debs(r, "comgr");
    loadsFromHost(r, HostLibrary.TINFO, HostLibrary.Z, HostLibrary.ZSTD);
    r.steps().binaries(PackageOrigin.CONDA, "rocm-comgr");
    r.checks()
        .library("lib/libamd_comgr.so.*")
        .detectFiles("", "lib/libamd_comgr.so.*")
        .detectFiles("", "lib/*-linux-gnu/libamd_comgr.so.*");
    SmokePrograms.inCxx(
        source(r),
        "amd_comgr/amd_comgr.h",
        "size_t count; return amd_comgr_get_isa_count(&count) || !count;",
        "-lamd_comgr");
    calls(r, "libamd_comgr", LibraryUse.returnsZero("amd_comgr_get_isa_count", "out"));
  }

  @Override
  protected void fromSource(RecipeBuilder r, String directory) {
    cmake(r, directory)
        .define("LLVM_DIR", "${rocm}/llvm/lib/cmake/llvm")
        .define("Clang_DIR", "${rocm}/llvm/lib/cmake/clang")
        .define("LLD_DIR", "${rocm}/llvm/lib/cmake/lld")
        .define("BUILD_TESTING", "OFF")
        .when("@6.4:")
        .define("COMGR_DISABLE_SPIRV", "ON");
  }
}
