package cairn.packages.comm;

import static cairn.spec.DepType.BUILD;
import static cairn.spec.DepType.LINK;
import static cairn.spec.DepType.RUN;

import cairn.packages.Conventions;
import cairn.packages.LibraryUse;
import cairn.packages.SmokePrograms;
import cairn.recipe.BuildBuilder;
import cairn.recipe.BuildSystem;
import cairn.recipe.Instruction.Argument.Phase;
import cairn.recipe.Instruction.Env;
import cairn.recipe.Recipe;
import cairn.recipe.RecipeBuilder;
import cairn.recipe.Rule;
import cairn.recipe.Source;
import java.util.List;

/** UCCL on ROCm. The plugin and p2p hold no GPU code, so they need neither hipcc nor a target. */
public final class Uccl extends Recipe {
  public Uccl() {
    super("uccl");
  }

  @Override
  protected void declare(RecipeBuilder r) {
    r.description(
        "A software transport for GPU collectives and point-to-point transfers over RDMA");
    r.homepage("https://github.com/uccl-project/uccl");
    r.tags("communication");
    r.license("Apache-2.0");
    r.version("0.1.1", commit("73ee4f12ba71717d6de34ba06806e1baaabe3f42"));
    r.version("0.0.1.post6", commit("df9e1165ef981e4957028b2f3086772bf55791f9"));
    r.flag("rocm", true, "Run on AMD GPUs");
    r.flag("plugin", true, "Build the network plugin for RCCL");
    r.flag("p2p", true, "Build the Python package, with point-to-point transfers");
    r.flag("ep", false, "Build the PyTorch extension for expert parallelism");
    r.requires("+rocm", "cairn builds UCCL for ROCm only");
    r.requires("platform=linux", "UCCL runs on Linux only");
    r.requires("target=x86_64:", "UCCL's ROCm builds are for x86-64 only");
    r.conflicts("~plugin~p2p", "that leaves nothing to build");
    r.when("+ep").requires("+p2p", "ep is part of the Python package");

    r.languages("c", "cxx");
    for (String library : List.of("hip@6.2:+dev", "rccl+dev", "rdma-core", "zlib-api", "elf")) {
      r.dependsOn(library);
    }
    for (String origin : List.of("amd", "source")) {
      r.when("%hip origin=" + origin)
          .requires(
              Rule.Requirement.Policy.PREFER,
              List.of("%hip~compiler"),
              "UCCL runs without ROCm's compiler");
    }
    // UCCL names a type of HIP 7, only to describe a function that it looks up at run time.
    r.steps()
        .when("%hip@:6")
        .replace(
            "include/util/gpu_rt.h",
            "^#include <hip/hip_runtime_api\\.h>$",
            "\\0\nenum hipMemRangeHandleType { hipMemRangeHandleTypeDmaBufFd = 1 };");
    plugin(r.when("+plugin"));
    p2p(r.when("+p2p"));
    expertParallelism(r.when("+ep"));
    pythonPackage(r.when("+p2p"));
  }

  private static final String PLUGIN = "librccl-net-uccl.so";

  private static Source commit(String commit) {
    return new Source.Git(
        "https://github.com/uccl-project/uccl.git", commit, List.of("thirdparty/rccl"));
  }

  private static void plugin(RecipeBuilder r) {
    r.dependsOn("gflags");
    r.dependsOn("googletest");
    // RCCL's plugin headers want nccl.h, which upstream gets by configuring RCCL with hipcc. The
    // installed rccl.h is made from the same template.
    r.steps()
        .command(
            ".",
            "install",
            "-D",
            "-m644",
            "${rocm}/include/rccl/rccl.h",
            "thirdparty/rccl/build/release/include/nccl.h")
        // Upstream leaves HIP out, so its plugin loads only where HIP's symbols are global already.
        .replace(
            "collective/rdma/Makefile.rocm",
            "^LIBS_SHARED *=.*$",
            "\\0 -L$(HIP_HOME)/lib -lamdhip64");
    make(r, "collective/rdma").args(Phase.COMPILE, PLUGIN);
    r.steps().install("collective/rdma/" + PLUGIN, "lib");
    r.steps().when("%rccl@6.3:").runEnv("NCCL_NET_PLUGIN", "${prefix}/lib/" + PLUGIN);
    // The RCCL of 6.2 takes only the end of the file's name.
    r.steps()
        .when("%rccl@:6.2")
        .runEnv("NCCL_NET_PLUGIN", "uccl")
        .env(Env.Scope.RUN, Env.Operation.PREPEND_PATH, "LD_LIBRARY_PATH", "${prefix}/lib");
    r.checks().library("lib/" + PLUGIN);
    // Its first call would abort without an RDMA card.
    SmokePrograms.linked(r, LibraryUse.namesItself("ncclNetPlugin_v8"), "lib/" + PLUGIN + "*");
  }

  private static void p2p(RecipeBuilder r) {
    r.dependsOn("python@3.12:", BUILD, LINK, RUN);
    r.dependsOn("py-nanobind@2:", BUILD);
    make(r, "p2p");
    r.steps()
        .install("p2p/libuccl_p2p.so", "lib")
        .command(".", "install", "-D", "-t", "uccl/lib", "p2p/libuccl_p2p.so")
        .command("p2p", "cp", "p2p.abi3.so", "collective.py", "utils.py", "../uccl/");
  }

  private static void expertParallelism(RecipeBuilder r) {
    Conventions.gpuCode(r);
    r.dependsOn("hip@7:");
    r.dependsOn("py-torch+rocm", BUILD, LINK, RUN);
    Conventions.linksToTorch(r);
    for (String library :
        List.of(
            "libnl", "numactl", "hipblas+dev", "hipblaslt+dev", "hipsolver+dev", "hipsparse+dev")) {
      r.dependsOn(library);
    }
    r.dependsOn("hipcub", BUILD);
    r.dependsOn("rocthrust", BUILD);
    r.steps()
        .buildEnv("HIP_HOME", "${rocm}")
        .buildEnv("ROCM_HOME", "${rocm}")
        .buildEnv("PYTORCH_ROCM_ARCH", "${variant:amdgpu_target}")
        .buildEnv("TORCH_CUDA_ARCH_LIST", "${variant:amdgpu_target:,}")
        .command("ep", "python3", "setup.py", "build")
        .command("ep", "sh", "-ec", "cp build/lib*/*.so ../uccl/");
    SmokePrograms.python(r, "import torch, uccl.ep; uccl.ep.Config(20, 6, 256, 6, 256)");
  }

  private static void pythonPackage(RecipeBuilder r) {
    r.dependsOn("py-intervaltree", RUN);
    r.steps()
        .when("+plugin")
        .command(".", "install", "-D", "-t", "uccl/lib", "collective/rdma/" + PLUGIN);
    // An address, a port and a GPU. These ten bytes suit both forms in which releases name the GPU.
    Conventions.pythonPackage(
        r,
        "from uccl.p2p import Endpoint; assert Endpoint.parse_metadata(bytes([127, 0, 0, 1, 0, 80, 3, 48, 48, 48]))[0] == '127.0.0.1'",
        "py-setuptools",
        "py-wheel");
  }

  private static BuildBuilder make(RecipeBuilder r, String directory) {
    // CONDA_LIB_HOME would put /usr ahead of the dependencies.
    return r.steps()
        .build(BuildSystem.MAKE, directory)
        .args("-f", "Makefile.rocm")
        .define("HIP_HOME", "${rocm}")
        .define("CONDA_LIB_HOME", "${prefix:rdma-core}/lib")
        .skipInstall();
  }
}
