package cairn.packages.rocm;

import static cairn.spec.DepType.BUILD;

import cairn.packages.LibraryUse;
import cairn.packages.SmokePrograms;
import cairn.recipe.BuildBuilder;
import cairn.recipe.BuildSystem;
import cairn.recipe.Instruction.HostNeed;
import cairn.recipe.PackageOrigin;
import cairn.recipe.Recipe;
import cairn.recipe.RecipeBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * A part of ROCm. The release table gives it versions, origins and sources; the solver keeps all
 * parts in a graph at one release and origin.
 */
public abstract class RocmComponent extends Recipe {
  private static final String DEVEL_WHEEL = "rocm-sdk-devel";

  protected RocmComponent(String name) {
    super(name);
  }

  /** Declares all but the steps of a source build. */
  protected abstract void component(RecipeBuilder r);

  /** Declares the steps for the releases whose source lies in {@code directory}. */
  protected abstract void fromSource(RecipeBuilder r, String directory);

  @Override
  protected final void declare(RecipeBuilder r) {
    r.family("rocm");
    r.tags("rocm");
    Set<String> directories = new TreeSet<>();
    Set<String> wheels = new TreeSet<>();
    for (Release release : ReleaseTable.RELEASES) {
      Release.Use use = release.uses().get(name());
      String wheel = release.wheels().get(name());
      if (release.has(name())) {
        ReleaseRules.version(r, release, use == null ? null : use.source());
      }
      if (use != null) {
        directories.add(use.directory());
      }
      if (wheel != null) {
        wheels.add(wheel);
      }
    }
    for (PackageOrigin origin : ReleaseRules.origins(r, release -> release.originsOf(name()))) {
      if (origin != PackageOrigin.SOURCE) {
        r.when("origin=" + origin.label())
            .requires("target=x86_64:", "its binaries are made for x86-64 only");
      }
    }
    for (String wheel : wheels) {
      r.when(ReleaseTable.range(release -> wheel.equals(release.wheels().get(name()))))
          .steps()
          .binaries(PackageOrigin.THEROCK, wheel);
    }
    component(r);
    for (String directory : directories) {
      RecipeBuilder view =
          directories.size() == 1 ? source(r) : source(r).when(releasesIn(directory));
      fromSource(view, directory);
    }
  }

  /** The declarations that hold for a build from source. */
  protected static RecipeBuilder source(RecipeBuilder r) {
    return r.when("origin=source");
  }

  /** AMD's packages by their names in apt, from which those of the RPMs follow. */
  protected static void debs(RecipeBuilder r, String... packages) {
    r.steps().binaries(PackageOrigin.AMD, packages);
  }

  /** Declares the switch {@code dev}: whether these headers are there, from AMD's package. */
  protected final void headers(RecipeBuilder r, String glob, String... packages) {
    r.flag("dev", true, "Has the headers and CMake files to build against");
    source(r).requires("+dev", "a source build always installs its headers");
    RecipeBuilder dev = r.when("+dev");
    if (packages.length > 0) {
      debs(dev, packages);
    }
    if (ReleaseTable.RELEASES.get(0).wheels().containsKey(name())) {
      dev.steps().binaries(PackageOrigin.THEROCK, DEVEL_WHEEL);
    }
    dev.checks().files(glob);
  }

  /** A library that AMD packages as {@code deb}, with its headers in {@code deb-dev}. */
  protected final void library(RecipeBuilder r, String deb, String library, String header) {
    debs(r, deb);
    headers(r, "include/" + header, deb + "-dev");
    proveLibrary(r, library, "include/" + header);
  }

  /** A shared library must load, and proves an external in AMD's or Debian's layout. */
  protected static void proveLibrary(RecipeBuilder r, String library, String header) {
    r.checks().library("lib/" + library + ".so.*");
    for (String folder : List.of("lib/", "lib/*-linux-gnu/")) {
      r.checks().detectFiles("~dev", folder + library + ".so.*");
    }
    for (String folder : List.of("lib/", "lib/*-linux-gnu/")) {
      r.checks().detectFiles("+dev", folder + library + ".so.*", header);
    }
  }

  /** The same for a library that has no separate headers. */
  protected static void proveLibrary(RecipeBuilder r, String glob) {
    r.checks().library(glob).detectFiles("", glob);
  }

  /** A program uses the library, whatever its origin. */
  protected static void calls(RecipeBuilder r, String library, LibraryUse use) {
    SmokePrograms.linked(r, use, "lib/" + library + ".so*");
  }

  /** The same for a library that the HSA runtime loads, and which may count on its symbols. */
  protected static void callsBesideHsa(RecipeBuilder r, String library, LibraryUse use) {
    SmokePrograms.linked(r, use, "lib/" + library + ".so*", "lib/libhsa-runtime64.so*");
  }

  /** A binary install may have no hipcc, so the machine's compiler reads the version's header. */
  protected static void statesVersion(RecipeBuilder r, String header, String macro) {
    SmokePrograms.inCxx(r, header, "return !(" + macro + ");", "-include", "string");
  }

  /** A file that every install has, and that proves an external. */
  protected static void proveFile(RecipeBuilder r, String glob) {
    r.checks().files(glob).detectFiles("", glob);
  }

  /** Libraries of the operating system that AMD's binaries load. */
  static void loadsFromHost(RecipeBuilder r, HostLibrary... libraries) {
    for (HostLibrary library : libraries) {
      r.when("origin=amd")
          .checks()
          .hostNeeds(HostNeed.Kind.LIBRARY, library.file(), library.remedy());
    }
  }

  /** Something that a source build takes from the operating system, as no recipe provides it. */
  protected static void buildsWithHost(RecipeBuilder r, String header, String debianPackage) {
    source(r)
        .checks()
        .hostNeeds(
            HostNeed.Kind.HEADER,
            header,
            "install the system's " + debianPackage + " package, or use origin=amd");
  }

  /** Components that it needs at run time, whatever its origin. */
  protected static void uses(RecipeBuilder r, String... components) {
    for (String component : components) {
      r.dependsOn(component);
    }
  }

  /** Packages that a source build links to. */
  protected static void links(RecipeBuilder r, String... specs) {
    uses(source(r), specs);
  }

  /** Packages that a source build needs only while it runs. */
  protected static void buildsWith(RecipeBuilder r, String... specs) {
    RecipeBuilder source = source(r);
    for (String spec : specs) {
      source.dependsOn(spec, BUILD);
    }
  }

  /** Is written in C and C++ for the host. */
  protected static void hostCode(RecipeBuilder r) {
    source(r).languages("c", "cxx");
  }

  /** Uses HIP, and is compiled by hipcc. */
  protected static void hipCode(RecipeBuilder r) {
    uses(r, "hip");
    hostCode(r);
    buildsWith(r, "hipcc", "llvm-amdgpu", "rocm-cmake");
  }

  /** Holds code for GPUs, so it takes only targets that its release supports. */
  protected static void gpuCode(RecipeBuilder r) {
    hipCode(r);
    r.variant(ReleaseRules.gpuTargets());
  }

  /** A CMake build that installs in the layout of /opt/rocm. */
  protected static BuildBuilder cmake(RecipeBuilder r, String directory) {
    return r.steps()
        .build(BuildSystem.CMAKE, directory)
        .define("CMAKE_INSTALL_LIBDIR", "lib")
        .define("ROCM_PATH", "${rocm}")
        .define("BUILD_FILE_REORG_BACKWARD_COMPATIBILITY", "OFF");
  }

  protected static BuildBuilder hipCmake(RecipeBuilder r, String directory) {
    r.steps().buildEnv("CXX", "${rocm}/bin/hipcc").buildEnv("HIP_PLATFORM", "amd");
    return cmake(r, directory)
        .define("CMAKE_CXX_COMPILER", "${rocm}/bin/hipcc")
        .define("ROCM_SYMLINK_LIBS", "OFF");
  }

  /** Upstream reads the targets under two names, depending on component and release. */
  protected static BuildBuilder gpuCmake(RecipeBuilder r, String directory) {
    return hipCmake(r, directory)
        .define("AMDGPU_TARGETS", "${variant:amdgpu_target}")
        .define("GPU_TARGETS", "${variant:amdgpu_target}");
  }

  /** For builds that use FindHIP.cmake, which Debian keeps in a folder of its own. */
  protected static BuildBuilder withHipModule(BuildBuilder cmake) {
    String folder = "${rocm}/lib/cmake/hip";
    cmake.define("CMAKE_MODULE_PATH", folder);
    cmake
        .when("%hip origin=system")
        .define("CMAKE_MODULE_PATH", folder + ";/usr/lib/x86_64-linux-gnu/cmake/hip");
    return cmake;
  }

  /** Some copies of AMD's ScopeGuard assign to a const object, which newer compilers notice. */
  protected static void mendScopeGuard(RecipeBuilder r, String directory) {
    String edit = "s/^  bool dismiss_;/  mutable bool dismiss_;/";
    for (String compiler : List.of("%gcc@14:", "%llvm@19:")) {
      r.when(compiler)
          .steps()
          .command(
              directory, "find", ".", "-name", "*util*.h", "-exec", "sed", "-i", edit, "{}", "+");
    }
  }

  /** Unpacks the source of another row of the same release at {@code destination}. */
  protected static void alsoUnpack(RecipeBuilder r, String row, String destination) {
    for (Release release : ReleaseTable.RELEASES) {
      Release.Use use = release.uses().get(row);
      if (use != null && use.source() != null) {
        r.at(release.location())
            .when("@=" + release.version())
            .steps()
            .resource(destination, use.source(), destination);
      }
    }
  }

  /** A folder changes only when upstream moves the source, so its releases are one range. */
  private String releasesIn(String directory) {
    List<String> versions = new ArrayList<>();
    for (Release release : ReleaseTable.RELEASES) {
      Release.Use use = release.uses().get(name());
      if (use != null && use.directory().equals(directory)) {
        versions.add(release.version());
      }
    }
    return "@" + versions.get(versions.size() - 1) + ":" + versions.get(0);
  }
}
