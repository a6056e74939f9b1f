package cairn.packages.comm;

import cairn.packages.Conventions;
import cairn.packages.LibraryUse;
import cairn.packages.SmokePrograms;
import cairn.recipe.Instruction.Env;
import cairn.recipe.Recipe;
import cairn.recipe.RecipeBuilder;
import cairn.recipe.Source;
import java.util.List;

/** The recipe of {@code aws-ofi-rccl}. */
public final class AwsOfiRccl extends Recipe {
  public AwsOfiRccl() {
    super("aws-ofi-rccl");
  }

  @Override
  protected void declare(RecipeBuilder r) {
    r.description("Lets RCCL use libfabric, for Slingshot and EFA");
    r.homepage("https://github.com/ROCm/aws-ofi-rccl");
    r.tags("communication");
    r.license("Apache-2.0");
    // Upstream has no tags; this is the version that the commit gives itself.
    r.version(
        "1.4.0",
        new Source.Git(
            "https://github.com/ROCm/aws-ofi-rccl.git",
            "65b43a0b8e553590c3a5467bf76feefc66a4a4cc",
            List.of()));
    r.flag("rocm", true, "Run on AMD GPUs");
    r.requires("+rocm", "it is a plugin of RCCL");
    r.flag("trace", false, "Print trace messages");
    r.languages("c");
    Conventions.autoreconf(r);
    r.dependsOn("hip+dev");
    r.dependsOn("rccl+dev");
    r.dependsOn("libfabric");
    Conventions.keepsGpuPath(r, "libfabric");

    // HIP 6 renamed its platform macro, and a field of hipPointerAttribute_t.
    r.steps()
        .when("%hip@6:")
        .env(
            Env.Scope.BUILD,
            Env.Operation.APPEND_FLAGS,
            "CPPFLAGS",
            "-D__HIP_PLATFORM_AMD__ -DmemoryType=type");
    r.steps()
        .command(".", "sh", "autogen.sh")
        .autotools()
        .args(
            "--with-libfabric=${prefix:libfabric}",
            "--with-hip=${rocm}",
            "--with-rccl=${rocm}",
            "--disable-tests")
        .toggle("trace", "--enable-trace", "--disable-trace");
    r.steps().env(Env.Scope.RUN, Env.Operation.PREPEND_PATH, "LD_LIBRARY_PATH", "${prefix}/lib");
    r.checks().library("lib/librccl-net.so");
    SmokePrograms.linked(r, LibraryUse.namesItself("ncclNetPlugin_v5"), "lib/librccl-net.so*");
  }
}
