package cairn.recipe;

import cairn.diagnostic.Secrets;
import java.util.ArrayList;
import java.util.List;

/**
 * Something that the installer does for a node, in the order declared. Text marked "template" may
 * hold the placeholders of {@link Template}. Paths are relative to the unpacked source unless
 * noted.
 */
public sealed interface Instruction {
  /** What the instruction adds to the node's hash; empty when it changes no installed file. */
  default List<String> fingerprint() {
    return List.of();
  }

  private static List<String> words(String kind, String first, List<String> rest) {
    List<String> words = new ArrayList<>(List.of(kind, first));
    words.addAll(rest);
    return words;
  }

  /** A further download, placed at {@code destination}. */
  record Resource(String name, Source source, String destination) implements Instruction {
    @Override
    public List<String> fingerprint() {
      return List.of("resource", source.fingerprint(), destination);
    }
  }

  /** A unified diff that is downloaded, and applied in {@code directory}. */
  record RemotePatch(Source.Archive source, int strip, String directory) implements Instruction {
    @Override
    public List<String> fingerprint() {
      return List.of("patch", source.fingerprint(), Integer.toString(strip), directory);
    }
  }

  /** A unified diff that comes with the recipe. */
  record Patch(String diff, int strip, String directory) implements Instruction {
    @Override
    public List<String> fingerprint() {
      return List.of("patch", diff, Integer.toString(strip), directory);
    }
  }

  /**
   * Replaces a regular expression by a template in the files of a glob; no match is an error. In
   * the template, {@code \1} is the first group. A glob that starts with <code>${prefix}/</code>
   * edits installed files, in its turn; any other edits the source, before the first build step.
   */
  record Replace(String glob, String pattern, String replacement) implements Instruction {
    @Override
    public List<String> fingerprint() {
      return List.of("replace", glob, pattern, replacement);
    }
  }

  /** Configures, builds and installs {@code directory}. A recipe may have several. */
  record Build(BuildSystem system, String directory) implements Instruction {
    @Override
    public List<String> fingerprint() {
      return List.of("build", system.name(), directory);
    }
  }

  /** A template, passed to one phase of a build. */
  record Argument(Build build, Phase phase, String value) implements Instruction {
    /** For plain Make, arguments of {@code CONFIGURE} go to both calls of make. */
    public enum Phase {
      CONFIGURE,
      COMPILE,
      INSTALL
    }

    @Override
    public List<String> fingerprint() {
      return words(phase.name(), value, build.fingerprint());
    }
  }

  /** A named template, spelled as the build system wants it: {@code -Dname=value} for CMake. */
  record Define(Build build, String name, String value) implements Instruction {
    @Override
    public List<String> fingerprint() {
      return words("define:" + name, value, build.fingerprint());
    }
  }

  /** Leaves out the install phase, for a build whose results {@link InstallFiles} copies. */
  record SkipInstall(Build build) implements Instruction {
    @Override
    public List<String> fingerprint() {
      return words("skip", "install", build.fingerprint());
    }
  }

  /** Runs a program without a shell; each word is a template. */
  record Command(String directory, List<String> words) implements Instruction {
    @Override
    public List<String> fingerprint() {
      return Instruction.words("command", directory, words);
    }
  }

  /** Copies what a glob matches into {@code destination}, a template relative to the prefix. */
  record InstallFiles(String glob, String destination) implements Instruction {
    @Override
    public List<String> fingerprint() {
      return List.of("install", glob, destination);
    }
  }

  /** Writes a template to a file, whose path is a template relative to the prefix. */
  record WriteFile(String path, String text, boolean executable) implements Instruction {
    @Override
    public List<String> fingerprint() {
      return List.of("write", path, text, Boolean.toString(executable));
    }
  }

  /** Makes a symbolic link; both are templates, and the path is relative to the prefix. */
  record Link(String path, String target) implements Instruction {
    @Override
    public List<String> fingerprint() {
      return List.of("link", path, target);
    }
  }

  /** Changes an environment variable; the value is a template. */
  record Env(Scope scope, Operation operation, String name, String value) implements Instruction {
    /** Whose environment changes. */
    public enum Scope {
      BUILD,
      RUN,
      DEPENDENT_BUILD
    }

    /** How it changes. */
    public enum Operation {
      SET,
      PREPEND_PATH,
      APPEND_FLAGS
    }

    @Override
    public List<String> fingerprint() {
      return scope == Scope.BUILD ? List.of("env", operation.name(), name, value) : List.of();
    }

    /** As a store or a cache records it: others read those, so a secret stays in the recipe. */
    public Env withoutSecret() {
      return Secrets.areInVariable(name, value)
          ? new Env(scope, operation, name, Secrets.MASK)
          : this;
    }

    public boolean isWithheld() {
      return value.equals(Secrets.MASK);
    }
  }

  /** Fills the prefix with a vendor's packages, by their names there, instead of building. */
  record Binaries(PackageOrigin origin, List<String> packages) implements Instruction {
    @Override
    public List<String> fingerprint() {
      return words("binaries", origin.label(), packages);
    }
  }

  /** The file that takes the place of the source when the node's origin is a wheel. */
  record Wheel(Source.PythonIndex file, long size) implements Instruction {}

  /**
   * A wheel that no recipe can pin, since it is chosen for the node's ROCm, Python and machine.
   *
   * @param build PyTorch's folder, such as rocm6.4; for AMD, what follows the release in a version
   */
  record IndexWheel(Index index, String project, String build) implements Instruction {
    /** Who publishes it. */
    public enum Index {
      /** Whichever index pip is configured with. */
      PIP,
      PYTORCH,
      AMD,
      THEROCK
    }

    @Override
    public List<String> fingerprint() {
      return List.of("wheel", index.name(), project, build);
    }
  }

  /** Of the conda packages that come along unasked, only the shared libraries are kept. */
  record TrimSupport() implements Instruction {
    @Override
    public List<String> fingerprint() {
      return List.of("trim-support");
    }
  }

  /**
   * Conda packages that the node's dependencies stand in for, as templates of match specs. They
   * steer conda's choice of builds, and stay out of the prefix.
   */
  record Supplied(List<String> specs) implements Instruction {
    @Override
    public List<String> fingerprint() {
      return words("supplied", "conda", specs);
    }
  }

  /** Smoke check: a glob template, relative to the prefix, matches a file. */
  record CheckFile(String glob) implements Instruction {}

  /** Smoke check: a command succeeds in the run environment and prints {@code expected}. */
  record CheckCommand(List<String> words, String expected) implements Instruction {}

  /**
   * Smoke check: commands succeed beside a file with this text, the first of them a compiler. A
   * build runs them in its environment, and a vendor's binaries get the machine's compiler. Words
   * are templates, and one that starts with <code>${prefix}/</code> and has a {@code *} is a
   * library's glob.
   */
  record CheckProgram(String file, String text, List<List<String>> commands)
      implements Instruction {}

  /** Once configure has run, its config.log has this line, or else it did not find the feature. */
  record CheckConfigured(Build build, String feature, String line) implements Instruction {}

  /** Smoke check: the loader finds all that the shared libraries of a glob need. */
  record CheckLibrary(String glob) implements Instruction {}

  /** Finds an external: runs a program on PATH; the pattern's first group is the version. */
  record DetectProgram(String program, List<String> arguments, String versionPattern)
      implements Instruction {}

  /** Finds an external: the pattern's first group, in a file of the glob, is the version. */
  record DetectVersion(String glob, String versionPattern) implements Instruction {}

  /**
   * Gives a variant of an external that a program found. The command runs in its prefix. The first
   * group of each match is a value, and a switch is on if there is any match.
   */
  record DetectValues(String variant, List<String> words, String pattern) implements Instruction {}

  /** Proves a package in a prefix: when every glob matches, it is there with these variants. */
  record DetectFiles(List<String> globs, String variants) implements Instruction {}

  /**
   * Something that the machine must have, and that cairn never installs.
   *
   * @param remedy how a user or an administrator provides it
   */
  record HostNeed(Kind kind, String name, String remedy) implements Instruction {
    /** What the name is. Programs and headers are needed to build, the others to run. */
    public enum Kind {
      PROGRAM,
      HEADER,
      LIBRARY,
      KERNEL_MODULE
    }
  }

  /** What a heavy build needs, where a source states it; 0 is unknown. */
  record Needs(int memoryGiB, int diskGiB, int cpus, int minutes) implements Instruction {
    public Needs(int memoryGiB, int diskGiB) {
      this(memoryGiB, diskGiB, 0, 0);
    }
  }
}
