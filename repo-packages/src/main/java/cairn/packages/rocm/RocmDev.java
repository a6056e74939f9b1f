package cairn.packages.rocm;

import static cairn.spec.DepType.RUN;

import cairn.packages.SmokePrograms;
import cairn.packages.TextResource;
import cairn.recipe.PackageOrigin;
import cairn.recipe.RecipeBuilder;
import java.util.List;

/** The recipe of {@code rocm-dev}. */
public final class RocmDev extends RocmComponent {
  public RocmDev() {
    super("rocm-dev");
  }

  @Override
  protected void component(RecipeBuilder r) {
    r.description("AMD's group of the compiler, runtimes and developer tools");
    r.homepage("https://github.com/ROCm/ROCm");
    r.tags("rocm-runtime");
    r.license("MIT");
    for (String component :
        TextResource.words(
            "amdsmi aqlprofile comgr hip hipcc hipify-clang llvm-amdgpu rocm-bandwidth-test rocm-cmake"
                + " rocm-core rocm-dbgapi rocm-debug-agent rocm-device-libs rocm-gdb rocm-opencl"
                + " rocm-openmp-extras rocm-smi-lib rocminfo rocprofiler-compute rocprofiler-dev"
                + " rocprofiler-register rocprofiler-sdk rocprofiler-systems roctracer-dev hsa-rocr-dev")) {
      // A source build leaves out the few that have no checksum on record in its release.
      for (PackageOrigin origin : List.of(PackageOrigin.AMD, PackageOrigin.SOURCE)) {
        String releases =
            ReleaseTable.range(release -> release.originsOf(component).contains(origin));
        r.when(releases + " origin=" + origin.label()).dependsOn(component, RUN);
      }
    }
    debs(r, "rocm-dev");
    SmokePrograms.answers(r, "HIP version", "${rocm}/bin/hipcc", "--version");
    r.checks().detectFiles("", "bin/hipcc", "bin/rocgdb", "bin/rocprof");
  }

  @Override
  protected void fromSource(RecipeBuilder r, String directory) {
    // A group has nothing of its own to build.
  }
}
