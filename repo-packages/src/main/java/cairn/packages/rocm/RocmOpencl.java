package cairn.packages.rocm;

import cairn.packages.LibraryUse;
import cairn.recipe.RecipeBuilder;

/** The recipe of {@code rocm-opencl}. */
public final class RocmOpencl extends RocmComponent {
  public RocmOpencl() {
    super("rocm-opencl");
  }

  @Override
  protected void component(RecipeBuilder r) {
    r.description("AMD's OpenCL runtime; its source is in clr from 5.6");
    r.homepage("https://github.com/ROCm/clr");
    r.tags("rocm-runtime");
    r.license("MIT");
    hostCode(r);
    uses(r, "comgr", "hsa-rocr-dev");
    links(r, "numactl");
    buildsWithHost(r, "GL/glx.h", "libgl-dev");
    debs(r, "rocm-opencl");
    debs(r.when("@6.1:"), "rocm-opencl-dev");
    r.steps().runEnv("OCL_ICD_FILENAMES", "${rocm}/lib/libamdocl64.so");
    proveLibrary(r, "lib/libamdocl64.so*");
    calls(r, "libamdocl64", LibraryUse.binds("clIcdGetPlatformIDsKHR"));
  }

  @Override
  protected void fromSource(RecipeBuilder r, String directory) {
    cmake(r, directory)
        .define("CLR_BUILD_OCL", "ON")
        .define("CLR_BUILD_HIP", "OFF")
        .define("BUILD_ICD", "ON");
  }
}
