package cairn.packages.base;

import cairn.packages.BasePackages;
import cairn.packages.SmokePrograms;
import cairn.recipe.Recipe;
import cairn.recipe.RecipeBuilder;

/** The recipe of {@code expat}. */
public final class Expat extends Recipe {
  public Expat() {
    super("expat");
  }

  @Override
  protected void declare(RecipeBuilder r) {
    r.description("A streaming XML parser");
    r.homepage("https://libexpat.github.io");
    r.license("MIT");
    r.version(
        "2.8.1",
        "https://github.com/libexpat/libexpat/releases/download/R_2_8_1/expat-2.8.1.tar.bz2",
        "f5833dd2e1cd7739ec9182804a1a29c4f0cc7c2f26b633d3a2188b7766a88ecb");
    BasePackages.onMachine(r, "expat", "expat.h", "libexpat");
    RecipeBuilder source = BasePackages.fromConda(r, "@2.8.1", "expat");
    source.languages("c", "cxx");
    source.steps().autotools().args("--without-docbook", "--without-tests", "--without-examples");
    r.checks().library("lib/libexpat.so");
    SmokePrograms.inC(
        r, "expat.h", "return !XML_Parse(XML_ParserCreate(0), \"<a/>\", 4, 1);", "-lexpat");
  }
}
