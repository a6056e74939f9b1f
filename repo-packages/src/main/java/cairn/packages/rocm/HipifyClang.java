package cairn.packages.rocm;

import cairn.packages.Conventions;
import cairn.packages.SmokePrograms;
import cairn.recipe.RecipeBuilder;

/** The recipe of {@code hipify-clang}. */
public final class HipifyClang extends RocmComponent {
  public HipifyClang() {
    super("hipify-clang");
  }

  @Override
  protected void component(RecipeBuilder r) {
    r.description("Translates CUDA source into HIP");
    r.homepage("https://github.com/ROCm/HIPIFY");
    r.tags("compiler");
    r.license("MIT");
    hostCode(r);
    links(r, "zlib-api");
    buildsWith(r, "llvm-amdgpu");
    debs(r, "hipify-clang");
    loadsFromHost(r, HostLibrary.TINFO, HostLibrary.Z, HostLibrary.ZSTD);
    Conventions.hostPerl(r);
    proveFile(r, "bin/hipify-perl");
    SmokePrograms.answers(
        r,
        "hipMalloc",
        "sh",
        "-c",
        "echo 'cudaMalloc(&p, 8);' >smoke.cu; \"$0\" smoke.cu",
        "${prefix}/bin/hipify-perl");
  }

  @Override
  protected void fromSource(RecipeBuilder r, String directory) {
    cmake(r, directory)
        .define("LLVM_DIR", "${rocm}/llvm/lib/cmake/llvm")
        .define("HIPIFY_CLANG_TESTS", "OFF");
  }
}
