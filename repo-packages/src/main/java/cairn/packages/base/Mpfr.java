package cairn.packages.base;

import cairn.packages.BasePackages;
import cairn.packages.LibraryUse;
import cairn.packages.SmokePrograms;
import cairn.recipe.Recipe;
import cairn.recipe.RecipeBuilder;

/** The recipe of {@code mpfr}. */
public final class Mpfr extends Recipe {
  public Mpfr() {
    super("mpfr");
  }

  @Override
  protected void declare(RecipeBuilder r) {
    r.description("Correctly rounded floating point of any precision");
    r.homepage("https://www.mpfr.org");
    r.license("LGPL-3.0-or-later");
    r.version(
        "4.2.2",
        "https://ftpmirror.gnu.org/mpfr/mpfr-4.2.2.tar.bz2",
        "9ad62c7dc910303cd384ff8f1f4767a655124980bb6d8650fe62c815a231bb7b");
    BasePackages.onMachine(r, "mpfr", "mpfr.h", "libmpfr");
    RecipeBuilder source = BasePackages.fromConda(r, "@4.2.2", "mpfr");
    source.languages("c");
    source.dependsOn("gmp");
    source.steps().autotools().args("--with-gmp=${prefix:gmp}");
    r.checks().library("lib/libmpfr.so");
    SmokePrograms.inC(source, "mpfr.h", "return !*mpfr_get_version();", "-lmpfr");
    // Its header needs GMP's, which conda's prefix does not keep.
    SmokePrograms.linked(
        r.when("origin=conda"), LibraryUse.returnsText("mpfr_get_version", ""), "lib/libmpfr.so*");
  }
}
