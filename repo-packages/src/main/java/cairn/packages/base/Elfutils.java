package cairn.packages.base;

import static cairn.spec.DepType.BUILD;

import cairn.packages.BasePackages;
import cairn.packages.SmokePrograms;
import cairn.recipe.Recipe;
import cairn.recipe.RecipeBuilder;

/** The recipe of {@code elfutils}. */
public final class Elfutils extends Recipe {
  public Elfutils() {
    super("elfutils");
  }

  @Override
  protected void declare(RecipeBuilder r) {
    r.description("Libraries that read ELF and DWARF");
    r.homepage("https://sourceware.org/elfutils/");
    r.license("GPL-3.0-or-later AND ( GPL-2.0-or-later OR LGPL-3.0-or-later )");
    r.version(
        "0.194",
        "https://sourceware.org/pub/elfutils/0.194/elfutils-0.194.tar.bz2",
        "09e2ff033d39baa8b388a2d7fbc5390bfde99ae3b7c67c7daaf7433fbcf0f01e");
    r.version(
        "0.188",
        "https://sourceware.org/pub/elfutils/0.188/elfutils-0.188.tar.bz2",
        "fb8b0e8d0802005b9a309c60c1d8de32dd2951b56f0c3a3cb56d21ce01595dff");
    r.provides("elf@1");
    BasePackages.onMachine(r, "libdw", "elfutils/libdw.h", "libdw");
    RecipeBuilder source = BasePackages.fromConda(r, "@0.194", "elfutils");
    source.languages("c", "cxx");
    source.dependsOn("zlib-api");
    source.dependsOn("m4", BUILD);
    source.dependsOn("pkgconfig", BUILD);
    source
        .steps()
        .autotools()
        .args(
            "--program-prefix=eu-",
            "--disable-nls",
            "--disable-debuginfod",
            "--disable-libdebuginfod")
        .args("--without-bzlib", "--without-lzma", "--without-zstd");
    r.checks().files("include/libelf.h").library("lib/lib{elf,dw}.so");
    SmokePrograms.inC(
        r,
        "elfutils/libdw.h",
        "return elf_version(EV_CURRENT) == EV_NONE || !dwarf_errmsg(-1);",
        "-ldw",
        "-lelf");
  }
}
