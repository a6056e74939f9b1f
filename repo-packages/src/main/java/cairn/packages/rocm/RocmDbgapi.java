package cairn.packages.rocm;

import cairn.packages.LibraryUse;
import cairn.packages.SmokePrograms;
import cairn.recipe.RecipeBuilder;

/** The recipe of {@code rocm-dbgapi}. */
public final class RocmDbgapi extends RocmComponent {
  public RocmDbgapi() {
    super("rocm-dbgapi");
  }

  @Override
  protected void component(RecipeBuilder r) {
    r.description("The library with which debuggers control GPUs");
    r.homepage("https://github.com/ROCm/ROCdbgapi");
    r.tags("rocm-tool");
    r.license("MIT");
    hostCode(r);
    uses(r, "comgr");
    buildsWith(r, "hsa-rocr-dev");
    debs(r, "rocm-dbgapi");
    proveLibrary(r, "lib/librocm-dbgapi.so.*");
    SmokePrograms.inCxx(
        source(r),
        "amd-dbgapi/amd-dbgapi.h",
        "return !amd_dbgapi_get_build_name();",
        "-lrocm-dbgapi");
    calls(r, "librocm-dbgapi", LibraryUse.returnsText("amd_dbgapi_get_build_name", ""));
  }

  @Override
  protected void fromSource(RecipeBuilder r, String directory) {
    cmake(r, directory);
  }
}
