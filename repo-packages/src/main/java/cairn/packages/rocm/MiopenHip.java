package cairn.packages.rocm;

import static cairn.spec.DepType.BUILD;
import static cairn.spec.DepType.RUN;

import cairn.packages.LibraryUse;
import cairn.packages.SmokePrograms;
import cairn.recipe.RecipeBuilder;

/** The recipe of {@code miopen-hip}. */
public final class MiopenHip extends RocmComponent {
  public MiopenHip() {
    super("miopen-hip");
  }

  @Override
  protected void component(RecipeBuilder r) {
    r.description("MIOpen, the primitives of deep learning");
    r.homepage("https://github.com/ROCm/MIOpen");
    r.license("MIT");
    gpuCode(r);
    uses(r, "comgr", "rocblas");
    uses(r.when("@6:"), "roctracer-dev");
    uses(r.when("@6.2:"), "rocrand");
    uses(r.when("@6.3:"), "hipblaslt");
    links(r, "miopen-deps");
    buildsWith(r, "composable-kernel", "half", "pkgconfig");
    buildsWith(r.when("@6.3:"), "hipblas");
    r.when("@:6.1").dependsOn("rocm-clang-ocl", BUILD, RUN);
    library(r, "miopen-hip", "libMIOpen", "miopen/version.h");
    SmokePrograms.inHip(
        source(r), "miopen/miopen.h", "miopenHandle_t h; return miopenCreate(&h);", "-lMIOpen");
    calls(r, "libMIOpen", LibraryUse.returnsZero("miopenGetVersion", "out, out + 1, out + 2"));
  }

  @Override
  protected void fromSource(RecipeBuilder r, String directory) {
    // rocMLIR would be a second LLVM, and the tuning models are not in the release's archive.
    gpuCmake(r, directory)
        .define("MIOPEN_BACKEND", "HIP")
        .define("MIOPEN_USE_MLIR", "OFF")
        .define("MIOPEN_ENABLE_AI_KERNEL_TUNING", "OFF")
        .define("MIOPEN_ENABLE_AI_IMMED_MODE_FALLBACK", "OFF")
        .define("MIOPEN_BUILD_DRIVER", "OFF")
        .define("Boost_USE_STATIC_LIBS", "OFF")
        .define("BUILD_TESTING", "OFF");
  }
}
