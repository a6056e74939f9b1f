package cairn.packages.base;

import static cairn.spec.DepType.BUILD;

import cairn.packages.BasePackages;
import cairn.packages.LibraryUse;
import cairn.packages.SmokePrograms;
import cairn.recipe.Recipe;
import cairn.recipe.RecipeBuilder;
import java.util.List;

/** The recipe of {@code googletest}. */
public final class Googletest extends Recipe {
  public Googletest() {
    super("googletest");
  }

  @Override
  protected void declare(RecipeBuilder r) {
    r.description("Google's test and mock framework for C++");
    r.homepage("https://github.com/google/googletest");
    r.license("BSD-3-Clause");
    r.version(
        "1.17.0",
        "https://github.com/google/googletest/archive/refs/tags/v1.17.0.tar.gz",
        "65fab701d9829d38cb77c14acdc431d2108bfdbf8979e40eb8ae567edf10b27c");
    r.version(
        "1.14.0",
        "https://github.com/google/googletest/archive/refs/tags/v1.14.0.tar.gz",
        "8ad598c73ad796e0d8280b082cebd82a630d73e73cd3c70057938a6501bba5d7");
    r.version(
        "1.12.1",
        "https://github.com/google/googletest/archive/refs/tags/release-1.12.1.tar.gz",
        "81964fe578e9bd7c94dfdb09c8e4d6e6759e19967e397dbea48d1c10e45d0df2");
    r.flag("gmock", true, "Build the mock framework too");
    r.flag("shared", true, "Build shared libraries");
    BasePackages.versionFromPkgConfig(r, "gtest");
    for (String library : List.of("gtest", "gmock")) {
      String header = "include/" + library + "/" + library + ".h";
      String mock = library.equals("gmock") ? "+gmock" : "~gmock";
      r.checks()
          .detectFiles(mock + "~shared", header, BasePackages.LIB + "/lib" + library + ".a")
          .detectFiles(mock + "+shared", header, BasePackages.LIB + "/lib" + library + ".so");
    }
    RecipeBuilder source = BasePackages.fromConda(r, "@1.17.0 +gmock+shared", "gtest", "gmock");
    source.languages("c", "cxx");
    source.when("@1.17:").dependsOn("cmake@3.16:", BUILD);
    source
        .steps()
        .cmake()
        .define("BUILD_GMOCK", "${variant:gmock}")
        .define("BUILD_SHARED_LIBS", "${variant:shared}")
        .define("CMAKE_INSTALL_LIBDIR", "lib");
    r.checks().files("include/gtest/gtest.h");
    r.checks().when("+shared").library("lib/libgtest*.so");
    r.checks().when("~shared").files("lib/libgtest.a");
    SmokePrograms.inCxx(
        source,
        "gtest/gtest.h",
        "testing::InitGoogleTest(&argc, argv); return RUN_ALL_TESTS();",
        "-std=c++17",
        "-lgtest",
        "-pthread");
    // Its header takes longer to compile than conda's build does to install.
    SmokePrograms.linked(
        r.when("origin=conda"),
        new LibraryUse(
            "void *_ZN7testing8UnitTest11GetInstanceEv();",
            "_ZN7testing8UnitTest11GetInstanceEv()"),
        "lib/libgtest.so*");
  }
}
