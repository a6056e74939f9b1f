package cairn.packages.rocm;

import cairn.packages.SmokePrograms;
import cairn.recipe.RecipeBuilder;

/** The recipe of {@code rocm-validation-suite}. */
public final class RocmValidationSuite extends RocmComponent {
  public RocmValidationSuite() {
    super("rocm-validation-suite");
  }

  @Override
  protected void component(RecipeBuilder r) {
    r.description("Stress tests and diagnostics for AMD GPUs");
    r.homepage("https://github.com/ROCm/ROCmValidationSuite");
    r.license("MIT");
    r.tags("rocm-tool");
    hipCode(r);
    uses(r, "hsa-rocr-dev", "rocblas", "rocm-core");
    uses(r.when("@6.2:"), "hiprand");
    uses(r.when("@6.3:"), "hipblaslt");
    uses(r.when("@:6"), "rocm-smi-lib");
    uses(r.when("@7:"), "amdsmi");
    buildsWithHost(r, "pci/pci.h", "libpci-dev");
    buildsWithHost(r, "yaml-cpp/yaml.h", "libyaml-cpp-dev");
    debs(r, "rocm-validation-suite");
    proveFile(r, "bin/rvs");
    SmokePrograms.answers(r, "Usage: rvs", "${prefix}/bin/rvs", "-h");
  }

  @Override
  protected void fromSource(RecipeBuilder r, String directory) {
    cmake(r, directory)
        .define("RVS_BUILD_TESTS", "OFF")
        .define("CPACK_PACKAGING_INSTALL_PREFIX", "${prefix}");
  }
}
