package cairn.packages.comm;

import static cairn.spec.DepType.BUILD;

import cairn.packages.Conventions;
import cairn.recipe.Recipe;
import cairn.recipe.RecipeBuilder;
import cairn.recipe.Source;
import java.util.List;

/** The recipe of {@code rccl-tests}. */
public final class RcclTests extends Recipe {
  public RcclTests() {
    super("rccl-tests");
  }

  @Override
  protected void declare(RecipeBuilder r) {
    r.description("Benchmarks and correctness tests of RCCL");
    r.homepage("https://github.com/ROCm/rccl-tests");
    r.tags("application");
    r.license("BSD-3-Clause");
    // Upstream has no tags, so the version is the commit's date.
    r.version(
        "2025.10.18",
        new Source.Git(
            "https://github.com/ROCm/rccl-tests.git",
            "33cc4df1e4631d98a7a9ff1b1e0221f77ec81470",
            List.of()));
    r.flag("rocm", true, "Run on AMD GPUs");
    r.requires("+rocm", "it tests RCCL");
    r.flag("mpi", true, "Run across nodes");
    r.languages("c", "cxx");
    Conventions.gpuCode(r);
    r.dependsOn("rccl+dev");
    r.dependsOn("hipify-clang", BUILD);
    r.dependsOn("rocm-cmake", BUILD);
    r.when("+mpi").dependsOn("mpi");
    Conventions.keepsGpuPath(r, "openmpi", "mpich");
    r.steps()
        .buildEnv("CXX", "${rocm}/bin/hipcc")
        .cmake()
        .define("ROCM_PATH", "${rocm}")
        .define("EXPLICIT_ROCM_VERSION", "${version:rccl}")
        .define("GPU_TARGETS", "${variant:amdgpu_target}")
        .define("USE_MPI", "${variant:mpi}");
    r.checks().library("bin/all_reduce_perf");
    r.checks().command("USAGE", "${prefix}/bin/all_reduce_perf", "--help");
  }
}
