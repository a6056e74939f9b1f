package cairn.packages.rocm;

import cairn.packages.LibraryUse;
import cairn.recipe.RecipeBuilder;

/** The recipe of {@code rocprofiler-register}. */
public final class RocprofilerRegister extends RocmComponent {
  public RocprofilerRegister() {
    super("rocprofiler-register");
  }

  @Override
  protected void component(RecipeBuilder r) {
    r.description("Lets profilers attach to ROCm's runtimes");
    r.homepage("https://github.com/ROCm/rocprofiler-register");
    r.tags("rocm-runtime");
    r.license("MIT");
    hostCode(r);
    links(r, "fmt", "glog");
    // It finds those two with find_package's GLOBAL.
    buildsWith(r, "cmake@3.24:");
    debs(r, "rocprofiler-register");
    proveLibrary(r, "lib/librocprofiler-register.so.*");
    calls(
        r,
        "librocprofiler-register",
        LibraryUse.returnsText("rocprofiler_register_error_string", "0"));
  }

  @Override
  protected void fromSource(RecipeBuilder r, String directory) {
    cmake(r, directory)
        .define("ROCPROFILER_REGISTER_BUILD_FMT", "OFF")
        .define("ROCPROFILER_REGISTER_BUILD_GLOG", "OFF");
  }
}
