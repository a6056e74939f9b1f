package cairn.packages.rocm;

import cairn.packages.LibraryUse;
import cairn.packages.SmokePrograms;
import cairn.recipe.RecipeBuilder;

/** The recipe of {@code roctracer-dev}. */
public final class RoctracerDev extends RocmComponent {
  public RoctracerDev() {
    super("roctracer-dev");
  }

  @Override
  protected void component(RecipeBuilder r) {
    r.description(
        "Traces calls of HIP and HSA; deprecated since 6.3.3 in favour of rocprofiler-sdk");
    r.homepage("https://github.com/ROCm/roctracer");
    r.tags("rocm-tool");
    r.license("MIT");
    hostCode(r);
    uses(r, "hip", "hsa-rocr-dev");
    buildsWith(r, "hipcc", "python", "py-cppheaderparser");
    library(r, "roctracer", "libroctracer64", "roctracer/roctracer.h");
    SmokePrograms.inCxx(
        source(r), "roctracer/roctracer.h", "return !roctracer_version_major();", "-lroctracer64");
    calls(r, "libroctracer64", LibraryUse.returnsNonZero("roctracer_version_major", ""));
  }

  @Override
  protected void fromSource(RecipeBuilder r, String directory) {
    // The tests hold GPU code for every target, and have no switch.
    r.steps().replace(directory + "/CMakeLists.txt", "add_subdirectory ?\\(test\\)", "");
    cmake(r, directory).define("HIP_VDI", "1");
  }
}
