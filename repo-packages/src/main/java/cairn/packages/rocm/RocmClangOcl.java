package cairn.packages.rocm;

import static cairn.spec.DepType.BUILD;
import static cairn.spec.DepType.RUN;

import cairn.recipe.RecipeBuilder;
import java.util.List;

/** The recipe of {@code rocm-clang-ocl}. */
public final class RocmClangOcl extends RocmComponent {
  public RocmClangOcl() {
    super("rocm-clang-ocl");
  }

  @Override
  protected void component(RecipeBuilder r) {
    r.description(
        "Compiles OpenCL kernels offline; retired after 6.1, when llvm-amdgpu's clang took its place");
    r.homepage("https://github.com/ROCm/clang-ocl");
    r.tags("compiler");
    r.license("MIT");
    hostCode(r);
    r.dependsOn("llvm-amdgpu", BUILD, RUN);
    r.dependsOn("rocm-device-libs", BUILD, RUN);
    buildsWith(r, "rocm-cmake");
    debs(r, "rocm-clang-ocl");
    proveFile(r, "bin/clang-ocl");
    source(r)
        .checks()
        .program(
            "smoke.cl",
            "kernel void nothing() {}\n",
            List.of(
                List.of(
                    "bash", "${prefix}/bin/clang-ocl", "-mcpu=gfx906", "-o", "smoke", "smoke.cl")));
  }

  @Override
  protected void fromSource(RecipeBuilder r, String directory) {
    cmake(r, directory);
  }
}
