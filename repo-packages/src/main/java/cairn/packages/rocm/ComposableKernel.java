package cairn.packages.rocm;

import cairn.packages.SmokePrograms;
import cairn.recipe.BuildBuilder;
import cairn.recipe.RecipeBuilder;

/** The recipe of {@code composable-kernel}. */
public final class ComposableKernel extends RocmComponent {
  public ComposableKernel() {
    super("composable-kernel");
  }

  @Override
  protected void component(RecipeBuilder r) {
    r.description("Templates and instances of kernels for machine learning");
    r.homepage("https://github.com/ROCm/composable_kernel");
    r.license("MIT");
    gpuCode(r);
    // Gentoo's figure for one compile job, so the least that it takes.
    source(r).steps().needs(3, 0);
    buildsWith(r, "python");
    debs(r, "composablekernel-dev");
    proveFile(r, "include/ck/ck.hpp");
    statesVersion(r.when("@6:"), "ck/version.h", "CK_VERSION_MAJOR");
    SmokePrograms.inHip(source(r), "ck/ck.hpp", "return ck::index_t(0);");
  }

  @Override
  protected void fromSource(RecipeBuilder r, String directory) {
    BuildBuilder cmake =
        gpuCmake(r, directory).define("BUILD_DEV", "OFF").define("BUILD_TESTING", "OFF");
    // Each of these keeps upstream from compiling all its examples too.
    cmake.when("@:6.2").define("INSTANCES_ONLY", "ON");
    cmake.when("@6.3:").define("GPU_ARCHS", "${variant:amdgpu_target}");
  }
}
