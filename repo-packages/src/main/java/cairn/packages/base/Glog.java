package cairn.packages.base;

import cairn.packages.BasePackages;
import cairn.packages.SmokePrograms;
import cairn.recipe.Recipe;
import cairn.recipe.RecipeBuilder;

/** The recipe of {@code glog}. */
public final class Glog extends Recipe {
  public Glog() {
    super("glog");
  }

  @Override
  protected void declare(RecipeBuilder r) {
    r.description("Google's logging library for C++");
    r.homepage("https://github.com/google/glog");
    r.license("BSD-3-Clause");
    r.version(
        "0.7.1",
        "https://github.com/google/glog/archive/v0.7.1.tar.gz",
        "00e4a87e87b7e7612f519a41e491f16623b12423620006f59f5688bfd8d13b08");
    r.version(
        "0.6.0",
        "https://github.com/google/glog/archive/v0.6.0.tar.gz",
        "8a83bf982f37bb70825df71a9709fa90ea9f4447fb3c099e1d720a439d88bad6");
    BasePackages.onMachine(r.when("@0.6:"), "libglog", "glog/logging.h", "libglog");
    RecipeBuilder source = BasePackages.fromConda(r, "@0.7.1", "glog");
    source.languages("c", "cxx");
    source
        .steps()
        .cmake()
        .define("WITH_GFLAGS", "OFF")
        .define("WITH_GTEST", "OFF")
        .define("WITH_UNWIND", "none")
        .define("BUILD_TESTING", "OFF");
    r.checks().library("lib/libglog.so");
    SmokePrograms.inCxx(
        r,
        "glog/logging.h",
        "google::InitGoogleLogging(argv[0]);",
        "-std=c++14",
        "-DGLOG_USE_GLOG_EXPORT",
        "-lglog");
  }
}
