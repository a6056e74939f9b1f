package cairn.packages.rocm;

import cairn.packages.SmokePrograms;
import cairn.recipe.RecipeBuilder;

/** The recipe of {@code migraphx}. */
public final class Migraphx extends RocmComponent {
  public Migraphx() {
    super("migraphx");
  }

  @Override
  protected void component(RecipeBuilder r) {
    r.description("Optimises and runs the graphs of trained models");
    r.homepage("https://github.com/ROCm/AMDMIGraphX");
    r.license("MIT");
    gpuCode(r);
    uses(r, "miopen-hip", "rocblas");
    uses(r.when("@6.3:"), "hipblas", "hipblaslt");
    links(r, "msgpack-c", "nlohmann-json", "sqlite");
    buildsWith(r, "half", "pkgconfig", "python");
    buildsWithHost(r, "google/protobuf/message.h", "libprotobuf-dev");
    buildsWithHost(r.when("@:6.0"), "blaze/Blaze.h", "Blaze");
    debs(r, "migraphx");
    debs(r.when("@6.2:"), "migraphx-dev");
    uses(r.when("origin=amd"), "half");
    proveFile(r, "bin/migraphx-driver");
    SmokePrograms.answers(r, "^convolution", "${prefix}/bin/migraphx-driver", "op", "--list");
  }

  @Override
  protected void fromSource(RecipeBuilder r, String directory) {
    gpuCmake(r, directory)
        .define("MIGRAPHX_ENABLE_MLIR", "OFF")
        .define("MIGRAPHX_ENABLE_PYTHON", "OFF")
        .define("MIGRAPHX_USE_COMPOSABLEKERNEL", "OFF")
        .define("BUILD_TESTING", "OFF");
  }
}
