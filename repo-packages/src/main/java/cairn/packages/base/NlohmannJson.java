package cairn.packages.base;

import cairn.packages.BasePackages;
import cairn.packages.SmokePrograms;
import cairn.recipe.Recipe;
import cairn.recipe.RecipeBuilder;

/** The recipe of {@code nlohmann-json}. */
public final class NlohmannJson extends Recipe {
  public NlohmannJson() {
    super("nlohmann-json");
  }

  @Override
  protected void declare(RecipeBuilder r) {
    r.description("JSON for C++, as headers");
    r.homepage("https://github.com/nlohmann/json");
    r.license("MIT");
    r.version(
        "3.12.0",
        "https://github.com/nlohmann/json/archive/v3.12.0.tar.gz",
        "4b92eb0c06d10683f7447ce9406cb97cd4b453be18d7279320f7b2f025c10187");
    r.version(
        "3.11.3",
        "https://github.com/nlohmann/json/archive/v3.11.3.tar.gz",
        "0d8ef5af7f9794e3263480193c491549b2ba6cc74bb018906202ada498a79406");
    BasePackages.versionFromPkgConfig(r.when("@3.11:"), "nlohmann_json");
    r.checks().detectFiles("", "include/nlohmann/json.hpp");
    RecipeBuilder source = BasePackages.fromConda(r, "@3.12.0", "nlohmann_json");
    source.languages("cxx");
    source.steps().cmake().define("JSON_BuildTests", "OFF");
    r.checks().files("include/nlohmann/json.hpp");
    SmokePrograms.inCxx(r, "nlohmann/json.hpp", "return nlohmann::json::parse(\"[6]\")[0] != 6;");
  }
}
