package cairn.packages.rocm;

import cairn.packages.SmokePrograms;
import cairn.recipe.RecipeBuilder;

/** The recipe of {@code rocminfo}. */
public final class Rocminfo extends RocmComponent {
  public Rocminfo() {
    super("rocminfo");
  }

  @Override
  protected void component(RecipeBuilder r) {
    r.description("Lists the GPUs that the HSA runtime sees");
    r.homepage("https://github.com/ROCm/rocminfo");
    r.tags("rocm-tool");
    r.license("NCSA");
    hostCode(r);
    uses(r, "hsa-rocr-dev");
    debs(r, "rocminfo");
    proveFile(r, "bin/rocminfo");
    // Without a driver it fails, and says so.
    SmokePrograms.answers(r, "ROCk|HSA", "${prefix}/bin/rocminfo");
  }

  @Override
  protected void fromSource(RecipeBuilder r, String directory) {
    cmake(r, directory).define("ROCM_DIR", "${rocm}").define("ROCRTST_BLD_TYPE", "Release");
  }
}
