package cairn.packages.rocm;

import cairn.packages.SmokePrograms;
import cairn.recipe.RecipeBuilder;

/** The recipe of {@code rocm-bandwidth-test}. */
public final class RocmBandwidthTest extends RocmComponent {
  public RocmBandwidthTest() {
    super("rocm-bandwidth-test");
  }

  @Override
  protected void component(RecipeBuilder r) {
    r.description("Measures copies between CPUs and GPUs");
    r.homepage("https://github.com/ROCm/rocm_bandwidth_test");
    r.license("NCSA");
    r.tags("rocm-tool");
    hostCode(r);
    uses(r, "hsa-rocr-dev");
    hipCode(r.when("@7:"));
    links(r.when("@7:"), "numactl");
    buildsWithHost(r.when("@7:"), "curl/curl.h", "libcurl4-openssl-dev");
    debs(r, "rocm-bandwidth-test");
    proveFile(r, "bin/rocm*bandwidth*test");
    SmokePrograms.answers(
        r,
        "[[:space:]]-h|HIP error",
        "sh",
        "-c",
        "for p in \"$0\"/bin/rocm*bandwidth*test; do \"$p\" -h; done",
        "${prefix}");
  }

  @Override
  protected void fromSource(RecipeBuilder r, String directory) {
    cmake(r, directory)
        .when("@7:")
        .define("AMD_APP_STANDALONE_BUILD_PACKAGE", "OFF")
        .define("AMD_APP_ROCM_BUILD_PACKAGE", "ON");
  }
}
