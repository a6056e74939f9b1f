package cairn.packages.rocm;

import cairn.recipe.RecipeBuilder;

/** The recipe of {@code miopen-deps}. */
public final class MiopenDeps extends RocmComponent {
  public MiopenDeps() {
    super("miopen-deps");
  }

  @Override
  protected void component(RecipeBuilder r) {
    r.description("The third-party libraries that MIOpen is built with");
    r.homepage("https://github.com/ROCm/MIOpen");
    r.license("MIT");
    links(r, "boost", "bzip2", "nlohmann-json", "sqlite");
    source(r).checks().files("${prefix:boost}/include/boost/version.hpp");
  }

  @Override
  protected void fromSource(RecipeBuilder r, String directory) {
    // A group has nothing of its own to build.
  }
}
