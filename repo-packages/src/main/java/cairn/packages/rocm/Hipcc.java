package cairn.packages.rocm;

import static cairn.spec.DepType.RUN;

import cairn.packages.Conventions;
import cairn.packages.SmokePrograms;
import cairn.recipe.RecipeBuilder;
import java.util.List;

/** The recipe of {@code hipcc}. */
public final class Hipcc extends RocmComponent {
  public Hipcc() {
    super("hipcc");
  }

  @Override
  protected void component(RecipeBuilder r) {
    r.description("The HIP compiler driver, with the compiler and device libraries that it runs");
    r.homepage("https://github.com/ROCm/llvm-project");
    r.tags("compiler");
    r.license("MIT");
    hostCode(r);
    r.dependsOn("llvm-amdgpu", RUN);
    r.dependsOn("rocm-device-libs", RUN);
    buildsWith(r, "rocm-cmake");
    // From source the order is the other way round: HIP's build needs hipcc.
    for (String origin : List.of("amd", "therock")) {
      r.when("origin=" + origin).dependsOn("hip+dev", RUN);
      r.when("origin=" + origin).dependsOn("rocminfo", RUN);
    }
    debs(r, "hipcc");
    Conventions.hostPerl(r.when("@:6.1"));
    proveFile(r, "bin/hipcc");
    SmokePrograms.answers(r, "HIP version", "${prefix}/bin/hipcc", "--version");
  }

  @Override
  protected void fromSource(RecipeBuilder r, String directory) {
    cmake(r, directory).define("HIPCC_BACKWARD_COMPATIBILITY", "OFF");
  }
}
