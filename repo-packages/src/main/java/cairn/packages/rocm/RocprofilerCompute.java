package cairn.packages.rocm;

import static cairn.spec.DepType.BUILD;
import static cairn.spec.DepType.RUN;

import cairn.packages.SmokePrograms;
import cairn.recipe.RecipeBuilder;

/** The recipe of {@code rocprofiler-compute}. */
public final class RocprofilerCompute extends RocmComponent {
  public RocprofilerCompute() {
    super("rocprofiler-compute");
  }

  @Override
  protected void component(RecipeBuilder r) {
    r.description(
        "Analyses GPU kernels (Omniperf before 6.3); pip installs the packages in its requirements.txt");
    r.homepage("https://github.com/ROCm/rocprofiler-compute");
    r.tags("rocm-tool");
    r.license("MIT");
    hostCode(r);
    r.dependsOn("rocprofiler-dev", RUN);
    source(r).dependsOn("python", BUILD, RUN);
    debs(r, "rocprofiler-compute");
    r.checks().files("libexec/*/requirements.txt").detectFiles("", "bin/rocprof-compute");
    // It first says which of its requirements pip has yet to install.
    SmokePrograms.answers(
        r,
        "(compute|[Oo]mniperf) version|the requirements file|or higher is required",
        "sh",
        "-c",
        "for p in rocprof-compute omniperf; do \"$0/bin/$p\" --version; done",
        "${prefix}");
  }

  @Override
  protected void fromSource(RecipeBuilder r, String directory) {
    cmake(r, directory).define("CHECK_PYTHON_DEPS", "OFF").define("ENABLE_TESTS", "OFF");
  }
}
