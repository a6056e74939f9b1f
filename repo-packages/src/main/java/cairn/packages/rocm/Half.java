package cairn.packages.rocm;

import cairn.packages.SmokePrograms;
import cairn.recipe.RecipeBuilder;

/** The recipe of {@code half}. */
public final class Half extends RocmComponent {
  public Half() {
    super("half");
  }

  @Override
  protected void component(RecipeBuilder r) {
    r.description("A header for half-precision numbers");
    r.homepage("https://github.com/ROCm/half");
    r.license("MIT");
    debs(r, "half");
    proveFile(r, "include/half/half.hpp");
    source(r).languages("cxx");
    SmokePrograms.inCxx(r, "half/half.hpp", "return half_float::half(1.5f) * 2.0f != 3.0f;");
  }

  @Override
  protected void fromSource(RecipeBuilder r, String directory) {
    r.steps().install("include/half.hpp", "include/half");
  }
}
