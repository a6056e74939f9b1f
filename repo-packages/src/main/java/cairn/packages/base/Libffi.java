package cairn.packages.base;

import cairn.packages.BasePackages;
import cairn.packages.SmokePrograms;
import cairn.recipe.Recipe;
import cairn.recipe.RecipeBuilder;

/** The recipe of {@code libffi}. */
public final class Libffi extends Recipe {
  public Libffi() {
    super("libffi");
  }

  @Override
  protected void declare(RecipeBuilder r) {
    r.description("Calls functions whose signatures are known only at run time");
    r.homepage("https://sourceware.org/libffi/");
    r.license("MIT");
    r.version(
        "3.5.2",
        "https://github.com/libffi/libffi/releases/download/v3.5.2/libffi-3.5.2.tar.gz",
        "f3a3082a23b37c293a4fcd1053147b371f2ff91fa7ea1b2a52e335676bac82dc");
    r.version(
        "3.4.4",
        "https://github.com/libffi/libffi/releases/download/v3.4.4/libffi-3.4.4.tar.gz",
        "d66c56ad259a82cf2a9dfc408b32bf5da52371500b84745f7fb8b645712df676");
    BasePackages.onMachine(r, "libffi", "{,*-linux-gnu/}ffi.h", "libffi");
    RecipeBuilder source = BasePackages.fromConda(r, "@3.5.2", "libffi");
    source.languages("c", "cxx");
    source.steps().autotools().args("--disable-docs", "--disable-multi-os-directory");
    r.checks().library("lib/libffi.so");
    SmokePrograms.inC(
        r,
        "ffi.h",
        "ffi_cif c; return ffi_prep_cif(&c, FFI_DEFAULT_ABI, 0, &ffi_type_void, 0);",
        "-lffi");
  }
}
