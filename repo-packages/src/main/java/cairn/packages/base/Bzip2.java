package cairn.packages.base;

import cairn.packages.BasePackages;
import cairn.packages.SmokePrograms;
import cairn.recipe.Recipe;
import cairn.recipe.RecipeBuilder;

/** The recipe of {@code bzip2}. */
public final class Bzip2 extends Recipe {
  public Bzip2() {
    super("bzip2");
  }

  @Override
  protected void declare(RecipeBuilder r) {
    r.description("A block-sorting compressor");
    r.homepage("https://sourceware.org/bzip2/");
    r.license("bzip2-1.0.6");
    r.version(
        "1.0.8",
        "https://sourceware.org/pub/bzip2/bzip2-1.0.8.tar.gz",
        "ab5a03176ee106d3f0fa90e381da478ddae405918153cca248e682cd0c4a2269");
    r.checks()
        .detectVersion("include/bzlib.h", "version (\\d+(?:\\.\\d+)+) of")
        .detectFiles("", BasePackages.LIB + "/libbz2.so");
    RecipeBuilder source = BasePackages.fromConda(r, "@1.0.8", "bzip2");
    source.languages("c");
    // Only the static library is built, as code that shared libraries can take in.
    source.steps().make().define("CC", "cc").define("CFLAGS", "-O2 -fPIC -D_FILE_OFFSET_BITS=64");
    r.checks().files("include/bzlib.h", "lib/libbz2.a");
    SmokePrograms.inC(r, "bzlib.h", "return !*BZ2_bzlibVersion();", "-lbz2");
  }
}
