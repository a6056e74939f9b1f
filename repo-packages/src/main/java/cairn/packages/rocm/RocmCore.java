package cairn.packages.rocm;

import cairn.packages.LibraryUse;
import cairn.recipe.PackageOrigin;
import cairn.recipe.RecipeBuilder;

/** The recipe of {@code rocm-core}. */
public final class RocmCore extends RocmComponent {
  public RocmCore() {
    super("rocm-core");
  }

  @Override
  protected void component(RecipeBuilder r) {
    r.description("The record of which ROCm release a prefix holds");
    r.homepage("https://github.com/ROCm/rocm-core");
    r.tags("rocm-runtime");
    r.license("MIT");
    hostCode(r);
    debs(r, "rocm-core");
    r.steps().binaries(PackageOrigin.CONDA, "rocm-core");
    proveLibrary(r, "lib/librocm-core.so.*");

    calls(r, "librocm-core", LibraryUse.returnsZero("getROCmVersion", "out, out + 1, out + 2"));
  }

  @Override
  protected void fromSource(RecipeBuilder r, String directory) {
    cmake(r, directory).define("ROCM_VERSION", "${version}");
  }
}
