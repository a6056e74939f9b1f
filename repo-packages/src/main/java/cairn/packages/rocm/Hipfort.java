package cairn.packages.rocm;

import cairn.recipe.RecipeBuilder;
import java.util.List;

/** The recipe of {@code hipfort}. */
public final class Hipfort extends RocmComponent {
  public Hipfort() {
    super("hipfort");
  }

  @Override
  protected void component(RecipeBuilder r) {
    r.description("Fortran interfaces to HIP and ROCm's libraries");
    r.homepage("https://github.com/ROCm/hipfort");
    r.license("MIT");
    hipCode(r);
    source(r).languages("fortran");
    debs(r, "hipfort-dev");
    proveFile(r, "include/hipfort/*/hipfort.mod");
    source(r)
        .checks()
        .program(
            "smoke.f90",
            "use hipfort\nend\n",
            List.of(
                List.of(
                    "${compiler:fortran}",
                    "-I${prefix}/include/hipfort/amdgcn",
                    "-c",
                    "smoke.f90")));
  }

  @Override
  protected void fromSource(RecipeBuilder r, String directory) {
    cmake(r, directory)
        .define("HIPFORT_COMPILER", "${compiler:fortran}")
        .define("HIPFORT_INSTALL_DIR", "${prefix}");
  }
}
