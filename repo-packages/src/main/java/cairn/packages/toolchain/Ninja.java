package cairn.packages.toolchain;

import cairn.packages.BasePackages;
import cairn.packages.Conventions;
import cairn.recipe.Recipe;
import cairn.recipe.RecipeBuilder;

/** The recipe of {@code ninja}. */
public final class Ninja extends Recipe {
  public Ninja() {
    super("ninja");
  }

  @Override
  protected void declare(RecipeBuilder r) {
    r.description("A small, fast build system");
    r.homepage("https://ninja-build.org");
    r.license("Apache-2.0");
    r.version(
        "1.13.2",
        "https://github.com/ninja-build/ninja/archive/v1.13.2.tar.gz",
        "974d6b2f4eeefa25625d34da3cb36bdcebe7fbce40f4c16ac0835fd1c0cbae17");
    r.version(
        "1.12.1",
        "https://github.com/ninja-build/ninja/archive/v1.12.1.tar.gz",
        "821bdff48a3f683bc4bb3b6f0b5fe7b2d647cf65d52aeb63328c91a6c6df285a");

    RecipeBuilder source = BasePackages.fromConda(r, "@1.13.2", "ninja");
    source.languages("c", "cxx");
    source.steps().cmake().define("BUILD_TESTING", "OFF");
    Conventions.tool(r, "ninja", "");
  }
}
