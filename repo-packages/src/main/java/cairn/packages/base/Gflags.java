package cairn.packages.base;

import cairn.packages.BasePackages;
import cairn.packages.SmokePrograms;
import cairn.recipe.Recipe;
import cairn.recipe.RecipeBuilder;

/** The recipe of {@code gflags}. */
public final class Gflags extends Recipe {
  public Gflags() {
    super("gflags");
  }

  @Override
  protected void declare(RecipeBuilder r) {
    r.description("Parses command-line flags in C++");
    r.homepage("https://github.com/gflags/gflags");
    r.license("BSD-3-Clause");
    r.version(
        "2.2.2",
        "https://github.com/gflags/gflags/archive/v2.2.2.tar.gz",
        "34af2f15cf7367513b352bdcd2493ab14ce43692d2dcd9dfc499492966c64dcf");
    BasePackages.onMachine(r, "gflags", "gflags/gflags.h", "libgflags");
    RecipeBuilder source = BasePackages.fromConda(r, "@2.2.2", "gflags");
    source.languages("c", "cxx");
    source
        .steps()
        .cmake()
        .define("BUILD_SHARED_LIBS", "ON")
        .define("REGISTER_INSTALL_PREFIX", "OFF")
        .define("CMAKE_POLICY_VERSION_MINIMUM", "3.5");
    r.checks().library("lib/libgflags.so");
    SmokePrograms.inCxx(
        r, "gflags/gflags.h", "gflags::ParseCommandLineFlags(&argc, &argv, true);", "-lgflags");
  }
}
