package cairn.packages.rocm;

import cairn.packages.LibraryUse;
import cairn.recipe.RecipeBuilder;

/** The recipe of {@code aqlprofile}. */
public final class Aqlprofile extends RocmComponent {
  public Aqlprofile() {
    super("aqlprofile");
  }

  @Override
  protected void component(RecipeBuilder r) {
    r.description(
        "Reads GPU performance counters; before 7.0 it exists only as AMD's x86-64 binary");
    r.homepage("https://github.com/ROCm/aqlprofile");
    r.tags("rocm-tool");
    r.license("MIT", "LicenseRef-AMD-binary");
    r.tags("binary-only");
    uses(r, "hsa-rocr-dev");
    hostCode(r.when("@7:"));
    r.when("@:6")
        .requires("target=x86_64:", "before 7.0 aqlprofile is binary-only, and made for x86-64");
    debs(r, "hsa-amd-aqlprofile");
    proveLibrary(r, "lib/libhsa-amd-aqlprofile64.so*");
    callsBesideHsa(r, "libhsa-amd-aqlprofile64", LibraryUse.binds("hsa_ven_amd_aqlprofile_start"));
  }

  @Override
  protected void fromSource(RecipeBuilder r, String directory) {
    r.steps()
        .when("@:6")
        .command(
            ".",
            "sh",
            "-ec",
            "ar x ./*.deb; tar xf data.tar.*; cp -a opt/rocm-*/. \"$0\"",
            "${prefix}");
    cmake(r.when("@7:"), directory);
  }
}
