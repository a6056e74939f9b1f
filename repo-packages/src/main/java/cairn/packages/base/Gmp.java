package cairn.packages.base;

import static cairn.spec.DepType.BUILD;

import cairn.packages.BasePackages;
import cairn.packages.SmokePrograms;
import cairn.recipe.Recipe;
import cairn.recipe.RecipeBuilder;

/** The recipe of {@code gmp}. */
public final class Gmp extends Recipe {
  public Gmp() {
    super("gmp");
  }

  @Override
  protected void declare(RecipeBuilder r) {
    r.description("Arithmetic on numbers of any size");
    r.homepage("https://gmplib.org");
    r.license("LGPL-3.0-or-later OR GPL-2.0-or-later");
    r.version(
        "6.3.0",
        "https://ftpmirror.gnu.org/gmp/gmp-6.3.0.tar.bz2",
        "ac28211a7cfb609bae2e2c8d6058d66c8fe96434f740cf6fe2e47b000d1c20cb");
    BasePackages.onMachine(r, "gmp", "{,*-linux-gnu/}gmp.h", "libgmp");
    RecipeBuilder source = BasePackages.fromConda(r, "@6.3.0", "gmp");
    source.languages("c");
    source.dependsOn("m4", BUILD);
    // Its probes are not valid C23, which newer compilers default to.
    source.steps().autotools().args("--enable-fat", "CFLAGS=-O2 -std=gnu17");
    r.checks().library("lib/libgmp.so");
    SmokePrograms.inC(
        r, "gmp.h", "mpz_t n; mpz_init_set_ui(n, 6); return mpz_get_ui(n) != 6;", "-lgmp");
  }
}
