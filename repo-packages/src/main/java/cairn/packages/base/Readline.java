package cairn.packages.base;

import cairn.packages.BasePackages;
import cairn.packages.SmokePrograms;
import cairn.recipe.Instruction.Argument.Phase;
import cairn.recipe.Recipe;
import cairn.recipe.RecipeBuilder;

/** The recipe of {@code readline}. */
public final class Readline extends Recipe {
  public Readline() {
    super("readline");
  }

  @Override
  protected void declare(RecipeBuilder r) {
    r.description("Edits command lines");
    r.homepage("https://tiswww.case.edu/php/chet/readline/rltop.html");
    r.license("GPL-3.0-or-later");
    r.version(
        "8.3",
        "https://ftpmirror.gnu.org/readline/readline-8.3.tar.gz",
        "fe5383204467828cd495ee8d1d3c037a7eba1389c22bc6a041f627976f9061cc");
    r.version(
        "8.2",
        "https://ftpmirror.gnu.org/readline/readline-8.2.tar.gz",
        "3feb7171f16a84ee82ca18a36d7b9be109a52c04f492a053331d7d1095007c35");
    BasePackages.onMachine(r, "readline", "readline/readline.h", "libreadline");
    RecipeBuilder source = BasePackages.fromConda(r, "@8.3", "readline");
    source.languages("c");
    source.dependsOn("ncurses");
    source.steps().autotools().args(Phase.COMPILE, "SHLIB_LIBS=-ltinfow");
    r.checks().library("lib/libreadline.so");
    SmokePrograms.inC(r, "readline/tilde.h", "return !tilde_expand(\"a\");", "-lreadline");
  }
}
