package cairn.packages.rocm;

import cairn.packages.LibraryUse;
import cairn.packages.SmokePrograms;
import cairn.recipe.RecipeBuilder;

/** The recipe of {@code rocm-openmp-extras}. */
public final class RocmOpenmpExtras extends RocmComponent {
  public RocmOpenmpExtras() {
    super("rocm-openmp-extras");
  }

  @Override
  protected void component(RecipeBuilder r) {
    r.description(
        "The OpenMP runtime of AMD's compiler; a source build leaves out Flang and GPU offloading");
    r.homepage("https://github.com/ROCm/aomp");
    r.tags("compiler");
    r.license("Apache-2.0 WITH LLVM-exception");
    hostCode(r);
    uses(r.when("origin=amd"), "hsa-rocr-dev", "llvm-amdgpu", "rocm-device-libs");
    buildsWith(r, "llvm-amdgpu", "python");
    debs(r, "openmp-extras-runtime", "openmp-extras-dev");
    r.checks().files("**/libomp.so").detectFiles("", "llvm/lib/libomp.so");
    SmokePrograms.linked(r, LibraryUse.returnsNonZero("omp_get_max_threads", ""), "**/libomp.so");
  }

  @Override
  protected void fromSource(RecipeBuilder r, String directory) {
    cmake(r, directory)
        .define("CMAKE_INSTALL_PREFIX", "${prefix}/lib/llvm")
        .define("CMAKE_C_COMPILER", "${rocm}/llvm/bin/clang")
        .define("CMAKE_CXX_COMPILER", "${rocm}/llvm/bin/clang++")
        .define("OPENMP_ENABLE_LIBOMPTARGET", "OFF")
        .define("LIBOMP_OMPD_SUPPORT", "OFF");
  }
}
