package cairn.packages.base;

import cairn.packages.BasePackages;
import cairn.packages.SmokePrograms;
import cairn.recipe.Recipe;
import cairn.recipe.RecipeBuilder;

/** The recipe of {@code xz}. */
public final class Xz extends Recipe {
  public Xz() {
    super("xz");
  }

  @Override
  protected void declare(RecipeBuilder r) {
    r.description("The LZMA compressor and its library");
    r.homepage("https://tukaani.org/xz/");
    r.license("GPL-2.0-or-later AND Public-Domain AND LGPL-2.1-or-later");
    r.version(
        "5.8.3",
        "https://prdownloads.sourceforge.net/lzmautils/files/xz-5.8.3.tar.bz2",
        "33bf69c0d6c698e83a68f77e6c1f465778e418ca0b3d59860d3ab446f4ac99a6");
    BasePackages.onMachine(r, "liblzma", "lzma.h", "liblzma");
    RecipeBuilder source = BasePackages.fromConda(r, "@5.8.3", "xz", "xz-tools", "liblzma-devel");
    source.languages("c");
    source.steps().autotools().args("--disable-nls", "--disable-doc");
    r.checks().library("lib/liblzma.so");
    SmokePrograms.inC(
        r,
        "lzma.h",
        "lzma_stream s = LZMA_STREAM_INIT; return lzma_easy_encoder(&s, 0," + " LZMA_CHECK_CRC32);",
        "-llzma");
  }
}
