package cairn.packages.rocm;

import cairn.packages.SmokePrograms;
import cairn.recipe.RecipeBuilder;

/** The recipe of {@code hipblas-common}. */
public final class HipblasCommon extends RocmComponent {
  public HipblasCommon() {
    super("hipblas-common");
  }

  @Override
  protected void component(RecipeBuilder r) {
    r.description("Headers that hipBLAS and hipBLASLt share");
    r.homepage("https://github.com/ROCm/hipBLAS-common");
    r.license("MIT");
    hostCode(r);
    buildsWith(r, "rocm-cmake");
    debs(r, "hipblas-common-dev");
    proveFile(r, "include/hipblas-common/hipblas-common.h");
    SmokePrograms.inCxx(r, "hipblas-common/hipblas-common.h", "return HIPBLAS_STATUS_SUCCESS;");
  }

  @Override
  protected void fromSource(RecipeBuilder r, String directory) {
    cmake(r, directory);
  }
}
