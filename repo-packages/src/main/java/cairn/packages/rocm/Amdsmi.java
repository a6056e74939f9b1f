package cairn.packages.rocm;

import cairn.packages.LibraryUse;
import cairn.packages.SmokePrograms;
import cairn.recipe.RecipeBuilder;

/** The recipe of {@code amdsmi}. */
public final class Amdsmi extends RocmComponent {
  public Amdsmi() {
    super("amdsmi");
  }

  @Override
  protected void component(RecipeBuilder r) {
    r.description("The library and amd-smi command for monitoring and managing GPUs");
    r.homepage("https://github.com/ROCm/amdsmi");
    r.tags("rocm-tool");
    r.license("MIT");
    hostCode(r);
    links(r, "libdrm");
    buildsWith(r, "pkgconfig", "python");
    debs(r, "amd-smi-lib");
    proveLibrary(r, "lib/libamd_smi.so.*");
    SmokePrograms.inCxx(
        source(r), "amd_smi/amdsmi.h", "return argc > 1 && amdsmi_init(0);", "-lamd_smi");
    calls(r, "libamd_smi", LibraryUse.binds("amdsmi_init"));
  }

  @Override
  protected void fromSource(RecipeBuilder r, String directory) {
    mendScopeGuard(r, directory);
    // With the CPU monitor off, this release still calls it, and loses a brace.
    r.when("@=6.1.2")
        .steps()
        .command(
            directory,
            "sed",
            "-i",
            "-e",
            "/^amdsmi_status_t AMDSmiSystem::get_cpu_family/,/^amdsmi_status_t AMDSmiSystem::init/{/::init/!d}",
            "-e",
            "/AMDSmiSystem::init(/,/^#endif/{/^#ifdef/,/^#endif/{/^#endif/!d;s/.*/}/}}",
            "src/amd_smi/amd_smi_system.cc");
    // The CPU monitor would be cloned in the middle of the build.
    cmake(r, directory).define("BUILD_TESTS", "OFF").define("ENABLE_ESMI_LIB", "OFF");
  }
}
