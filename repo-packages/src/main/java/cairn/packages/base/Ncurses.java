package cairn.packages.base;

import cairn.packages.BasePackages;
import cairn.packages.SmokePrograms;
import cairn.recipe.Recipe;
import cairn.recipe.RecipeBuilder;

/** The recipe of {@code ncurses}. */
public final class Ncurses extends Recipe {
  public Ncurses() {
    super("ncurses");
  }

  @Override
  protected void declare(RecipeBuilder r) {
    r.description("Controls text terminals");
    r.homepage("https://invisible-island.net/ncurses/");
    r.license("X11");
    r.version(
        "6.6",
        "https://ftpmirror.gnu.org/ncurses/ncurses-6.6.tar.gz",
        "355b4cbbed880b0381a04c46617b7656e362585d52e9cf84a67e2009b749ff11");
    r.version(
        "6.4",
        "https://ftpmirror.gnu.org/ncurses/ncurses-6.4.tar.gz",
        "6931283d9ac87c5073f30b6290c4c75f21632bb4fc3603ac8100812bed248159");
    BasePackages.onMachine(r, "ncursesw", "curses.h", "libncursesw");
    RecipeBuilder source = BasePackages.fromConda(r, "@6.6", "ncurses");
    source.languages("c");
    source
        .steps()
        .autotools()
        .args(
            "--with-shared",
            "--with-termlib",
            "--enable-widec",
            "--enable-overwrite",
            "--without-ada",
            "--without-cxx-binding",
            "--without-debug");
    r.checks().library("lib/libncursesw.so");
    SmokePrograms.inC(r, "curses.h", "return !*curses_version();", "-lncursesw", "-ltinfow");
  }
}
