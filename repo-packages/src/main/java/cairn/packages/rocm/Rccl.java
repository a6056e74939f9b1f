package cairn.packages.rocm;

import static cairn.spec.DepType.BUILD;
import static cairn.spec.DepType.LINK;

import cairn.packages.LibraryUse;
import cairn.packages.SmokePrograms;
import cairn.recipe.BuildBuilder;
import cairn.recipe.Instruction.Env;
import cairn.recipe.RecipeBuilder;
import cairn.recipe.Rule;
import java.util.List;

/** The recipe of {@code rccl}. */
public final class Rccl extends RocmComponent {
  public Rccl() {
    super("rccl");
  }

  @Override
  protected void component(RecipeBuilder r) {
    r.description("Collective communication between AMD GPUs");
    r.homepage("https://github.com/ROCm/rccl");
    r.tags("communication");
    r.license("BSD-3-Clause");
    gpuCode(r);
    // The final link was measured at 21.7 GB for one target.
    source(r).steps().needs(22, 0);
    uses(r, "hsa-rocr-dev", "rocm-smi-lib", "rocm-core");
    uses(r.when("@6.4:"), "roctracer-dev", "rocprofiler-register");
    links(r.when("@7:"), "fmt");
    buildsWith(r, "hipify-clang", "python");
    library(r, "rccl", "librccl", "rccl/rccl.h");

    option(
        r,
        "mscclpp",
        false,
        "Use MSCCL++ for small collectives; upstream builds it on Ubuntu and CentOS only");
    option(r, "tests", false, "Build the unit tests, and install them apart in libexec/rccl-tests");
    option(r, "asan", false, "Instrument with AddressSanitizer");
    option(r, "ubsan", false, "Instrument with UndefinedBehaviorSanitizer");
    option(r, "msccl_kernel", true, "Build the MSCCL kernels");
    r.when("+mscclpp")
        .requires(
            "@6.3:6.4",
            "MSCCL++ is a git submodule, which only the sources of 6.3 and 6.4 include");
    r.when("+mscclpp")
        .requires(
            Rule.Requirement.Policy.ANY_OF,
            List.of(
                "amdgpu_target=gfx942",
                "amdgpu_target=gfx942:xnack+",
                "amdgpu_target=gfx942:xnack-"),
            "for other GPUs, upstream leaves MSCCL++ out with only a warning");
    r.when("+mscclpp").dependsOn("numactl");
    r.when("+tests").dependsOn("googletest", BUILD, LINK);
    r.when("+asan").requires("@6.1:", "sanitizer builds need ROCm 6.1 or later");
    SmokePrograms.inHip(
        source(r).when("~asan~ubsan"),
        "rccl/rccl.h",
        "int version; return ncclGetVersion(&version);",
        "-lrccl");
    calls(r.when("~asan~ubsan"), "librccl", LibraryUse.returnsZero("ncclGetVersion", "out"));
  }

  @Override
  protected void fromSource(RecipeBuilder r, String directory) {
    // The generators' first lines name interpreters by fixed paths, which not every machine has.
    r.steps()
        .command(
            directory,
            "find",
            ".",
            "-type",
            "f",
            "(",
            "-name",
            "*.sh",
            "-o",
            "-name",
            "*.py",
            ")",
            "-exec",
            "sed",
            "-i",
            "-E",
            "1s,^#! */(usr/)?bin/(bash|python3) *$,#!/usr/bin/env \\2,",
            "{}",
            "+");
    // RCCL reads its buffers through pointers of other types.
    flags(r, "-fno-strict-aliasing");
    flags(r.when("+ubsan"), "-Xarch_host -fsanitize=undefined");
    BuildBuilder cmake =
        gpuCmake(r, directory)
            .define("ROCMCORE_PATH", "${prefix:rocm-core}")
            .define("EXPLICIT_ROCM_VERSION", "${version:rocm-core}")
            .define("ENABLE_MSCCLPP", "${variant:mscclpp}")
            .define("ENABLE_MSCCL_KERNEL", "${variant:msccl_kernel}")
            .define("BUILD_ADDRESS_SANITIZER", "${variant:asan}")
            .define("BUILD_TESTS", "${variant:tests}");
    for (Release release : ReleaseTable.RELEASES) {
      if (release.uses().containsKey(name())) {
        cmake.when("@=" + release.version()).define("ROCM_PATCH_VERSION", release.code());
      }
    }
    r.steps()
        .when("+tests")
        .command(".", "mkdir", "-p", "${prefix}/libexec/rccl-tests")
        .command(".", "mv", "${prefix}/bin/rccl-UnitTests", "${prefix}/libexec/rccl-tests/");
    r.checks().when("+tests").files("libexec/rccl-tests/rccl-UnitTests");
  }

  /** A switch that AMD's binaries have at its default, so that changing it takes a source build. */
  private static void option(RecipeBuilder r, String name, boolean on, String description) {
    r.flag(name, on, description);
    for (String origin : List.of("amd", "therock")) {
      r.when("origin=" + origin)
          .conflicts((on ? "~" : "+") + name, "only a build from source can change " + name);
    }
  }

  private static void flags(RecipeBuilder r, String flags) {
    r.steps().env(Env.Scope.BUILD, Env.Operation.APPEND_FLAGS, "CXXFLAGS", flags);
  }
}
