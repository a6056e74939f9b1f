package cairn.packages.rocm;

import cairn.packages.LibraryUse;
import cairn.packages.SmokePrograms;
import cairn.recipe.RecipeBuilder;

/** The recipe of {@code rocrand}. */
public final class Rocrand extends RocmComponent {
  public Rocrand() {
    super("rocrand");
  }

  @Override
  protected void component(RecipeBuilder r) {
    r.description("Random numbers on GPUs");
    r.homepage("https://github.com/ROCm/rocRAND");
    r.license("MIT");
    gpuCode(r);
    library(r, "rocrand", "librocrand", "rocrand/rocrand_version.h");
    SmokePrograms.inHip(
        source(r),
        "rocrand/rocrand.h",
        "int version; return rocrand_get_version(&version);",
        "-lrocrand");
    calls(r, "librocrand", LibraryUse.returnsZero("rocrand_get_version", "out"));
  }

  @Override
  protected void fromSource(RecipeBuilder r, String directory) {
    gpuCmake(r, directory).define("BUILD_TEST", "OFF").when("@:5").define("BUILD_HIPRAND", "OFF");
  }
}
