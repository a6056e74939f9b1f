package cairn.packages.rocm;

import cairn.packages.LibraryUse;
import cairn.recipe.RecipeBuilder;

/** The recipe of {@code rpp}. */
public final class Rpp extends RocmComponent {
  public Rpp() {
    super("rpp");
  }

  @Override
  protected void component(RecipeBuilder r) {
    r.description("Primitives for processing images and audio");
    r.homepage("https://github.com/ROCm/rpp");
    r.license("MIT");
    gpuCode(r);
    uses(r, "rocm-openmp-extras");
    buildsWith(r, "half");
    links(r.when("@:5"), "boost");
    debs(r, "rpp");
    debs(r.when("@6.2:"), "rpp-dev");
    uses(r.when("origin=amd"), "half");
    proveLibrary(r, "lib/librpp.so*");
    calls(r, "librpp", LibraryUse.binds("rppCreate"));
  }

  @Override
  protected void fromSource(RecipeBuilder r, String directory) {
    gpuCmake(r, directory).define("BACKEND", "HIP");
  }
}
