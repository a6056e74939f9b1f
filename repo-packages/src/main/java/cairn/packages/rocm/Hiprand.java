package cairn.packages.rocm;

import cairn.packages.LibraryUse;
import cairn.packages.SmokePrograms;
import cairn.recipe.RecipeBuilder;

/** The recipe of {@code hiprand}. */
public final class Hiprand extends RocmComponent {
  public Hiprand() {
    super("hiprand");
  }

  @Override
  protected void component(RecipeBuilder r) {
    r.description("The portable interface to rocRAND");
    r.homepage("https://github.com/ROCm/hipRAND");
    r.license("MIT");
    hipCode(r);
    uses(r, "rocrand");
    // Before 6.0 AMD packaged it inside rocRAND.
    debs(r.when("@:5"), "rocrand");
    debs(r.when("@:5 +dev"), "rocrand-dev");
    debs(r.when("@6:"), "hiprand");
    debs(r.when("@6: +dev"), "hiprand-dev");
    headers(r, "include/hiprand/hiprand_version.h");
    proveLibrary(r, "libhiprand", "include/hiprand/hiprand_version.h");
    SmokePrograms.inHip(
        source(r),
        "hiprand/hiprand.h",
        "int version; return hiprandGetVersion(&version);",
        "-lhiprand");
    calls(r, "libhiprand", LibraryUse.returnsZero("hiprandGetVersion", "out"));
  }

  @Override
  protected void fromSource(RecipeBuilder r, String directory) {
    hipCmake(r, directory).define("BUILD_WITH_LIB", "ROCM").define("BUILD_TEST", "OFF");
  }
}
