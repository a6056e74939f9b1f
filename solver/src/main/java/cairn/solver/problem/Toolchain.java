package cairn.solver.problem;

import cairn.diagnostic.Location;
import cairn.graph.ConcreteNode;
import cairn.platform.CpuTargets;
import cairn.recipe.PackageDef;
import cairn.recipe.Repository;
import cairn.recipe.Rule;
import cairn.recipe.Tags;
import cairn.spec.DepType;
import cairn.spec.Spec;
import cairn.version.Version;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/** The edges that using a compiler brings, which no recipe declares. */
public final class Toolchain {
  public static final String C = "c";
  public static final String CXX = "cxx";
  public static final String FORTRAN = "fortran";
  public static final List<String> LANGUAGES = List.of(C, CXX, FORTRAN);
  public static final String GCC = "gcc";
  public static final Location ORIGIN = Location.of("the compiler");
  static final String FORTRAN_RUNTIME = "fortran-rt";
  public static final String LIBC = "libc";
  private static final String WRAPPER = "compiler-wrapper";
  private static final Set<DepType> LINK = DepType.setOf(List.of(DepType.LINK));
  private static final Set<DepType> BUILD = DepType.setOf(List.of(DepType.BUILD));

  private record Libraries(String compiler, String name, String fortranLibrary) {}

  private static final List<Libraries> RUNTIMES =
      List.of(
          new Libraries(GCC, "gcc-runtime", "libgfortran"),
          new Libraries("intel-oneapi-compilers", "intel-oneapi-runtime", "libifcore"));

  private final Repository repository;
  private final Candidates candidates;
  private final Map<String, List<Rule>> rulesByLanguage = new HashMap<>();

  Toolchain(Repository repository, Candidates candidates) {
    this.repository = repository;
    this.candidates = candidates;
  }

  public static boolean isLanguage(String name) {
    return name.equals(C) || name.equals(CXX) || name.equals(FORTRAN);
  }

  /** The compiler whose libraries a package holds; empty for any other package. */
  public static String compilerOfRuntime(String name) {
    for (int i = 0; i < RUNTIMES.size(); i++) {
      if (RUNTIMES.get(i).name().equals(name)) {
        return RUNTIMES.get(i).compiler();
      }
    }
    return "";
  }

  /** Whether a compiler generates code for a CPU target. Only GCC's limits are known. */
  public static boolean supports(ConcreteNode compiler, String target) {
    return !compiler.name().equals(GCC)
        || compiler.version().compareTo(Version.parse(CpuTargets.firstGcc(target))) >= 0;
  }

  /** The versions at which a package is external or installed, newest first. */
  List<Version> versionsOf(String name) {
    SortedSet<Version> versions = new TreeSet<>(Collections.reverseOrder());
    for (Candidate candidate : candidates.of(name)) {
      versions.add(candidate.node().version());
    }
    return List.copyOf(versions);
  }

  /** The dependencies of the package's nodes that use the language. */
  List<Rule> rulesFor(String language, PackageDef user) {
    return rulesByLanguage.computeIfAbsent(
        language + user.buildable(), unused -> declare(language, user.buildable()));
  }

  /** cairn's own builds need neither Spack's wrapper nor its copy of a compiler's libraries. */
  private boolean serves(String name, boolean ownBuild) {
    return repository
        .find(name)
        .filter(def -> (def.buildable() || !ownBuild) && !def.hasTag(Tags.INSTALLED_ONLY))
        .isPresent();
  }

  private List<Rule> declare(String language, boolean ownBuild) {
    List<Rule> rules = new ArrayList<>();
    Spec used = Spec.parse("%" + language);
    if (serves(WRAPPER, ownBuild)) {
      rules.add(dependency(WRAPPER, BUILD, used));
    }
    if (candidates.knowsLibc()) {
      rules.add(dependency(LIBC, LINK, used));
    }
    for (Libraries runtime : RUNTIMES) {
      List<Version> versions = versionsOf(runtime.compiler());
      if (versions.isEmpty() || !serves(runtime.name(), ownBuild)) {
        continue;
      }
      String byCompiler = "%" + language + "=" + runtime.compiler();
      for (Version version : versions) {
        rules.add(
            dependency(
                runtime.name() + "@" + version + ":",
                LINK,
                Spec.parse(byCompiler + "@=" + version)));
      }
      if (language.equals(FORTRAN)) {
        rules.add(dependency(FORTRAN_RUNTIME, LINK, Spec.parse(byCompiler)));
        rules.add(dependency(runtime.fortranLibrary(), LINK, Spec.parse(byCompiler)));
      }
    }
    return rules;
  }

  private static Rule dependency(String spec, Set<DepType> types, Spec when) {
    return new Rule.Dependency(Spec.parse(spec), types, false, when, ORIGIN);
  }
}
