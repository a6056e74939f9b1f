package cairn.packages.rocm;

import cairn.packages.LibraryUse;
import cairn.packages.SmokePrograms;
import cairn.recipe.PackageOrigin;
import cairn.recipe.RecipeBuilder;

/** The recipe of {@code hsakmt-roct}. */
public final class HsakmtRoct extends RocmComponent {
  public HsakmtRoct() {
    super("hsakmt-roct");
  }

  @Override
  protected void component(RecipeBuilder r) {
    r.description("The interface to the kernel driver; merged into hsa-rocr-dev after 6.2.4");
    r.homepage("https://github.com/ROCm/ROCT-Thunk-Interface");
    r.tags("rocm-runtime");
    r.license("MIT");
    hostCode(r);
    links(r, "libdrm", "numactl");
    buildsWith(r, "pkgconfig");
    debs(r, "hsakmt-roct-dev");
    r.steps().binaries(PackageOrigin.CONDA, "roct-thunk-interface");
    r.checks().files("lib/libhsakmt.*").detectFiles("", "lib/*-linux-gnu/libhsakmt.so.*");
    SmokePrograms.inCxx(
        source(r),
        "hsakmt/hsakmt.h",
        "return hsaKmtCloseKFD() == HSAKMT_STATUS_SUCCESS;",
        "-lhsakmt");
    // AMD's library is static, and the machine may lack the files to link libdrm and libnuma, which
    // this call does not reach.
    SmokePrograms.linked(
        r,
        LibraryUse.returnsNonZero("hsaKmtGetVersion", "out"),
        "lib/libhsakmt.*",
        "-no-pie",
        "-Wl,--unresolved-symbols=ignore-all");
  }

  @Override
  protected void fromSource(RecipeBuilder r, String directory) {
    cmake(r, directory).define("BUILD_SHARED_LIBS", "ON");
  }
}
