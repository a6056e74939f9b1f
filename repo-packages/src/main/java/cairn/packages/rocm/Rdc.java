package cairn.packages.rocm;

import cairn.packages.LibraryUse;
import cairn.packages.SmokePrograms;
import cairn.recipe.RecipeBuilder;

/** The recipe of {@code rdc}. */
public final class Rdc extends RocmComponent {
  public Rdc() {
    super("rdc");
  }

  @Override
  protected void component(RecipeBuilder r) {
    r.description(
        "The data centre tool, which collects telemetry from GPUs; a source build has the library, not the gRPC daemon");
    r.homepage("https://github.com/ROCm/rdc");
    r.tags("rocm-tool");
    r.license("MIT");
    hostCode(r);
    uses(r, "hsa-rocr-dev");
    uses(r.when("@:6.1"), "rocm-smi-lib");
    uses(r.when("@6.2:"), "amdsmi");
    buildsWithHost(r, "sys/capability.h", "libcap-dev");
    debs(r, "rdc");
    proveFile(r, "lib/librdc.so.*");
    SmokePrograms.linkedIfLoadable(
        r, LibraryUse.returnsText("rdc_status_string", "0"), "lib/librdc_bootstrap.so*");
  }

  @Override
  protected void fromSource(RecipeBuilder r, String directory) {
    cmake(r, directory)
        .define("ROCM_DIR", "${rocm}")
        .define("BUILD_STANDALONE", "OFF")
        .define("BUILD_RVS", "OFF")
        .define("BUILD_PROFILER", "OFF");
  }
}
