package cairn.packages.ml;

import static cairn.spec.DepType.BUILD;
import static cairn.spec.DepType.LINK;
import static cairn.spec.DepType.RUN;

import cairn.packages.Conventions;
import cairn.recipe.Instruction;
import cairn.recipe.Instruction.Env;
import cairn.recipe.Instruction.HostNeed;
import cairn.recipe.PackageOrigin;
import cairn.recipe.Recipe;
import cairn.recipe.RecipeBuilder;
import cairn.recipe.Source;
import cairn.recipe.Variant;
import cairn.recipe.VariantDef;
import java.util.List;
import java.util.Locale;

/** PyTorch: conda-forge's CPU build, else a wheel, else a build from source. */
public final class PyTorch extends Recipe {
  public PyTorch() {
    super("py-torch");
  }

  @Override
  protected void declare(RecipeBuilder r) {
    r.description("PyTorch: tensors and neural networks, on CPUs or GPUs");
    r.homepage("https://pytorch.org");
    r.tags("application");
    r.license("BSD-3-Clause");
    versions(r);
    r.flag("rocm", false, "Run on AMD GPUs");
    r.flag("cuda", false, "Run on NVIDIA GPUs");
    r.flag("distributed", true, "Build torch.distributed, with the Gloo backend");
    r.flag("mpi", false, "Add the MPI backend");
    r.flag("ucc", false, "Add the UCC backend");
    r.flag("openblas", false, "Use the machine's OpenBLAS, for LAPACK, in place of Eigen");
    r.when("+rocm").flag("nccl", true, "Add the RCCL backend");
    r.when("+rocm origin=source")
        .flag("flash_attention", false, "Use the attention kernels of an external aotriton");
    r.conflicts("+rocm+cuda", "PyTorch is built for one kind of GPU");
    r.when("~distributed").conflicts("+mpi", "MPI is a backend of torch.distributed");
    r.when("~distributed").conflicts("+ucc", "UCC is a backend of torch.distributed");

    r.variant(Variant.origins(PackageOrigin.CONDA, PackageOrigin.WHEEL, PackageOrigin.SOURCE));
    RecipeBuilder source = r.when("origin=source");
    source.conflicts("@2.12.1:", "no commit is on record for it");
    fromConda(r);
    fromWheel(r.when("origin=wheel"));
    compatibility(source);
    dependencies(source);
    onRocm(source.when("+rocm"));
    build(source);

    r.checks().command("6", "python3", "-c", "import torch; print(int(torch.arange(4).sum()))");
    r.checks().when("+rocm").command("", "python3", "-c", "import torch; assert torch.version.hip");
    r.checks()
        .when("+ucc")
        .command("", "python3", "-c", "import torch.distributed as d; assert d.is_ucc_available()");
  }

  private static void fromConda(RecipeBuilder r) {
    Conventions.condaOnPython(r, "numpy=${version_to:1:py-numpy}");
    r.steps().binaries(PackageOrigin.CONDA, "pytorch-cpu");
    RecipeBuilder conda = r.when("origin=conda");
    conda.requires(
        "@2.1.2,2.3.1:2.10.0,2.12.1 ~rocm~cuda+distributed~mpi~ucc~openblas",
        "conda-forge has no other build of it");
    // These take any pybind11, but an extension needs the ABI of the one that they were built with.
    r.when("@2.5:2.6").steps().binaries(PackageOrigin.CONDA, "pybind11=2.13");
    r.when("@2.7").steps().binaries(PackageOrigin.CONDA, "pybind11=3.0");
    conda.dependsOn("py-numpy", RUN);
    conda.when("@:2.2").dependsOn("py-numpy@:1", RUN);
    Conventions.needs(conda.when("@:2.3"), "python@3.8:3.12");
    Conventions.needs(conda.when("@2.4:2.7"), "python@3.9:3.13");
    Conventions.needs(conda.when("@2.8:2.9"), "python@3.10:3.13");
    Conventions.needs(conda.when("@2.10"), "python@3.10:3.14");
    Conventions.needs(conda.when("@2.12"), "python@3.11");
  }

  private static void fromWheel(RecipeBuilder r) {
    r.conflicts("+ucc", "no wheel has the UCC backend, so +ucc means a source build");
    r.conflicts("+mpi", "no wheel has the MPI backend, so +mpi means a source build");
    r.requires(
        TorchWheels.versions(TorchWheels.ROWS.stream(), TorchWheels.Row::torch),
        "no other wheel is on record");
    r.requires("~cuda+distributed~openblas target=x86_64:", "no other wheel is on record");
    r.when("~rocm").conflicts("@2.13:", "no wheel for CPUs is on record");
    libraries(r);
    RecipeBuilder rocm = r.when("+rocm");
    rocm.requires("+nccl", "every wheel for ROCm has the RCCL backend");
    rocm.variant(Variant.gpuTargets());
    TorchWheels.releases(rocm, TorchWheels.Row::torch);
    RecipeBuilder shared = rocm.when("~" + VariantDef.BUNDLED_ROCM);
    for (String library :
        "hip hipblas hipblaslt hipfft hiprand hipsolver hipsparse miopen-hip rccl rocblas rocm-smi-lib rocsolver roctracer-dev"
            .split(" ", -1)) {
      shared.dependsOn(library, LINK);
    }
    shared.when("%rocm-core@:7.2").dependsOn("hipsparselt", LINK);
    for (TorchWheels.Row row : TorchWheels.ROWS) {
      RecipeBuilder own = r.when("@=" + row.torch() + row.variants() + row.release());
      Conventions.needs(own, "python@" + row.python());
      if (row.onRocm()) {
        own.dependsOn("py-triton@=" + row.triton() + row.bundling(), RUN);
      }
      // AMD's folder also holds builds that bundle ROCm.
      own.steps()
          .wheel(
              row.index(),
              "torch",
              row.index() == Instruction.IndexWheel.Index.AMD ? ".lw" : row.build());
    }
    r.steps().python();
    // That file would load ROCm from TheRock's Python packages; PyTorch does without it.
    shared
        .when("%rocm-core@7.9:")
        .steps()
        .command(".", "find", "${prefix}", "-name", "_rocm_init.*", "-delete")
        .env(
            Env.Scope.RUN,
            Env.Operation.PREPEND_PATH,
            "LD_LIBRARY_PATH",
            "${rocm}/lib/host-math/lib")
        .env(
            Env.Scope.RUN,
            Env.Operation.PREPEND_PATH,
            "LD_LIBRARY_PATH",
            "${rocm}/lib/rocm_sysdeps/lib");
  }

  private static void versions(RecipeBuilder r) {
    r.version("2.12.0", commit("0d62256a2b23365f8e1604297eb23a6545102aa8"));
    r.version("2.11.0", commit("70d99e998b4955e0049d13a98d77ae1b14db1f45"));
    r.version("2.10.0", commit("449b1768410104d3ed79d3bcfe4ba1d65c7f22c0"));
    r.version("2.9.1", commit("d38164a545b4a4e4e0cf73ce67173f70574890b6"));
    r.version("2.8.0", commit("ba56102387ef21a3b04b357e5b183d48f0afefc7"));
    r.version("2.7.1", commit("e2d141dbde55c2a4370fac5165b0561b6af4798b"));
    r.version("2.6.0", commit("1eba9b3aa3c43f86f4a2c807ac8e12c4a7767340"));
    r.version("2.5.1", commit("a8d6afb511a69687bbb2b7e88a3cf67917e1697e"));
    r.version("2.4.1", commit("ee1b6804381c57161c477caa380a840a84167676"));
    r.version("2.3.1", commit("63d5e9221bedd1546b7d364b5ce4171547db12a9"));
    r.version("2.2.2", commit("39901f229520a5256505ec24782f716ee7ddc843"));
    r.version("2.1.2", commit("a8e7c98cb95ff97bb30a728c6b2a1ce6bff946eb"));
    r.version("2.12.1");
    r.version("2.13.0");
  }

  private static Source commit(String commit) {
    return new Source.Git(
        "https://github.com/pytorch/pytorch.git", commit, Source.Git.ALL_SUBMODULES);
  }

  /** From the oldest to the newest ROCm that upstream builds with or AMD validates. */
  private static void compatibility(RecipeBuilder r) {
    fits(r, "@2.1", "@3.8:3.11", "@5.6:6.3.0");
    fits(r, "@2.2", "@3.8:3.12", "@5.7:6.3.3");
    fits(r, "@2.3", "@3.8:3.12", "@6.0:6.4.1");
    fits(r, "@2.4", "@3.8:3.12", "@6.1:6.4.1");
    fits(r, "@2.5", "@3.9:3.13", "@6.2:6.4.1");
    fits(r, "@2.6", "@3.9:3.13", "@6.2.4:6.4.1");
    fits(r, "@2.7", "@3.9:3.13", "@6.3,7.9:7.14");
    fits(r, "@2.8", "@3.9:3.13", "@6.4,7.9:7.14");
    fits(r, "@2.9", "@3.10:3.14", "@6.4,7.9:7.14");
    fits(r, "@2.10", "@3.10:3.14", "@7.0:7.1,7.9:7.14");
    fits(r, "@2.11:2.12", "@3.10:3.14", "@7.2:");
  }

  private static void fits(RecipeBuilder r, String torch, String python, String rocm) {
    r.when(torch).dependsOn("python" + python, BUILD, LINK, RUN);
    r.when(torch + " +rocm").dependsOn("hip" + rocm);
  }

  /** The Python packages that it imports. */
  private static void libraries(RecipeBuilder r) {
    Conventions.needs(
        r,
        "py-filelock",
        "py-fsspec",
        "py-jinja2",
        "py-networkx",
        "py-numpy",
        "py-setuptools",
        "py-sympy",
        "py-typing-extensions");
    Conventions.needs(r.when("@2.5:2.6"), "py-sympy@1.13.1");
    Conventions.needs(r.when("@2.7:"), "py-sympy@1.13.3:");
    Conventions.needs(r.when("@:2.2"), "py-numpy@:1");
  }

  private static void dependencies(RecipeBuilder r) {
    r.languages("c", "cxx");
    for (String tool :
        List.of("cmake@3.18:3", "ninja", "py-packaging", "py-pyyaml", "py-six", "py-wheel")) {
      r.dependsOn(tool, BUILD);
    }
    r.when("@2.8:").dependsOn("cmake@3.27:", BUILD);
    libraries(r);
    r.when("+cuda").dependsOn("cuda");
    r.when("+mpi").dependsOn("mpi");
    r.when("+ucc").dependsOn("ucc");
    r.when("+ucc").dependsOn("ucx");
    Conventions.keepsGpuPath(r, "ucc", "ucx", "openmpi", "mpich");
    r.when("+openblas")
        .checks()
        .hostNeeds(
            HostNeed.Kind.LIBRARY,
            "libopenblas.so",
            "install the system's libopenblas-dev package");
  }

  private static void onRocm(RecipeBuilder r) {
    Conventions.gpuCode(r);
    for (String library :
        List.of(
            "hipblas",
            "hipfft",
            "hiprand",
            "hipsolver",
            "hipsparse",
            "hsa-rocr-dev",
            "miopen-hip",
            "rocblas",
            "rocfft",
            "rocrand",
            "roctracer-dev")) {
      r.dependsOn(library + "+dev");
    }
    for (String headers : List.of("hipcub", "rocm-core", "rocprim", "rocthrust")) {
      r.dependsOn(headers, BUILD);
    }
    r.when("%hip@6:").dependsOn("hipblaslt+dev");
    r.when("@2.7:").dependsOn("rocsolver+dev");
    r.when("@2.9:").dependsOn("rocm-smi-lib");
    r.when("+nccl+distributed").dependsOn("rccl+dev");
    r.when("+flash_attention").dependsOn("aotriton");
    r.steps()
        .buildEnv("PYTORCH_ROCM_ARCH", "${variant:amdgpu_target}")
        .buildEnv("USE_FLASH_ATTENTION", "${variant:flash_attention}")
        .buildEnv("USE_MEM_EFF_ATTENTION", "${variant:flash_attention}")
        .buildEnv("USE_NCCL", "${variant:nccl}")
        .buildEnv("USE_SYSTEM_NCCL", "ON")
        .command(".", "python3", "tools/amd_build/build_amd.py");
    r.steps().when("+flash_attention").buildEnv("AOTRITON_INSTALLED_PREFIX", "${prefix:aotriton}");
  }

  private static void build(RecipeBuilder r) {
    r.steps()
        .buildEnv("PYTORCH_BUILD_VERSION", "${version}")
        .buildEnv("PYTORCH_BUILD_NUMBER", "1")
        .buildEnv("BUILD_TEST", "OFF")
        .buildEnv("USE_ROCM", "${variant:rocm}")
        .buildEnv("USE_CUDA", "${variant:cuda}")
        .buildEnv("USE_DISTRIBUTED", "${variant:distributed}")
        .buildEnv("USE_MPI", "${variant:mpi}")
        .buildEnv("USE_UCC", "${variant:ucc}")
        .buildEnv("USE_SYSTEM_UCC", "${variant:ucc}");
    // Upstream would switch off what it cannot find, and build for hours without it.
    for (String feature : List.of("ROCM", "CUDA", "MPI")) {
      Conventions.editIfThere(
          r.when("+" + feature.toLowerCase(Locale.ROOT)),
          "cmake/Dependencies.cmake",
          "s/caffe2_update_option(USE_%1$s OFF)/message(FATAL_ERROR \"%1$s was not found\")/"
              .formatted(feature));
    }
    r.steps().when("~openblas").buildEnv("BLAS", "Eigen");
    r.steps().when("+openblas").buildEnv("BLAS", "OpenBLAS");
    // From 2.7, the build would clone NCCL.
    r.steps().when("+cuda").buildEnv("CUDA_HOME", "${prefix:cuda}").buildEnv("USE_NCCL", "OFF");
    // Older releases read these; newer ones find both as CMake packages.
    r.steps()
        .when("+ucc")
        .buildEnv("UCX_HOME", "${prefix:ucx}")
        .buildEnv("UCC_HOME", "${prefix:ucc}");
    // The least free disk that upstream asks for.
    r.steps().needs(0, 10).python();
  }
}
