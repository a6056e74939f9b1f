package cairn.packages.base;

import cairn.packages.BasePackages;
import cairn.packages.SmokePrograms;
import cairn.recipe.Recipe;
import cairn.recipe.RecipeBuilder;

/** The recipe of {@code zlib}. */
public final class Zlib extends Recipe {
  public Zlib() {
    super("zlib");
  }

  @Override
  protected void declare(RecipeBuilder r) {
    r.description("The classic deflate library");
    r.homepage("https://zlib.net");
    r.license("Zlib");
    r.version(
        "1.3.2",
        "http://zlib.net/fossils/zlib-1.3.2.tar.gz",
        "bb329a0a2cd0274d05519d61c667c062e06990d72e125ee2dfa8de64f0119d16");
    r.provides("zlib-api");
    BasePackages.onMachine(r, "zlib", "zlib.h", "libz");
    RecipeBuilder source = BasePackages.fromConda(r, "@1.3.2", "zlib");
    source.languages("c");
    source.steps().autotools();
    r.checks().files("include/zlib.h").library("lib/libz.so");
    SmokePrograms.inC(
        r, "zlib.h", "return crc32(0, (const Bytef *) \"a\", 1) != 0xe8b7be43;", "-lz");
  }
}
