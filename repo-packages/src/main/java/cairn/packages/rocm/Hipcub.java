package cairn.packages.rocm;

import cairn.packages.SmokePrograms;
import cairn.recipe.RecipeBuilder;

/** The recipe of {@code hipcub}. */
public final class Hipcub extends RocmComponent {
  public Hipcub() {
    super("hipcub");
  }

  @Override
  protected void component(RecipeBuilder r) {
    r.description("The CUB interface to rocPRIM, as headers");
    r.homepage("https://github.com/ROCm/hipCUB");
    r.license("BSD-3-Clause");
    hipCode(r);
    uses(r, "rocprim");
    debs(r, "hipcub-dev");
    proveFile(r, "include/hipcub/hipcub_version.hpp");
    SmokePrograms.inHip(
        source(r),
        "hipcub/hipcub.hpp",
        "size_t n; int *p = nullptr; return hipcub::DeviceReduce::Sum(p, n, p, p, 8);");
    statesVersion(r, "hipcub/hipcub_version.hpp", "HIPCUB_VERSION");
  }

  @Override
  protected void fromSource(RecipeBuilder r, String directory) {
    hipCmake(r, directory).define("BUILD_TEST", "OFF").define("BUILD_BENCHMARK", "OFF");
  }
}
