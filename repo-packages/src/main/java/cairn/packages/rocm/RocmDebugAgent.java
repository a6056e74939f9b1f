package cairn.packages.rocm;

import cairn.packages.LibraryUse;
import cairn.recipe.RecipeBuilder;

/** The recipe of {@code rocm-debug-agent}. */
public final class RocmDebugAgent extends RocmComponent {
  public RocmDebugAgent() {
    super("rocm-debug-agent");
  }

  @Override
  protected void component(RecipeBuilder r) {
    r.description("Prints the state of a GPU kernel that faults");
    r.homepage("https://github.com/ROCm/rocr_debug_agent");
    r.tags("rocm-tool");
    r.license("NCSA");
    hostCode(r);
    uses(r, "hsa-rocr-dev", "rocm-dbgapi");
    links(r, "elfutils");
    buildsWith(r, "hip", "hipcc");
    debs(r, "rocm-debug-agent");
    loadsFromHost(r, HostLibrary.DW, HostLibrary.ELF);
    proveLibrary(r, "lib/librocm-debug-agent.so.*");
    callsBesideHsa(r, "librocm-debug-agent", LibraryUse.binds("OnLoad"));
  }

  @Override
  protected void fromSource(RecipeBuilder r, String directory) {
    withHipModule(cmake(r, directory));
  }
}
