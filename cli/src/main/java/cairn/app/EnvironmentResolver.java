package cairn.app;

import cairn.diagnostic.CairnException;
import cairn.environment.Environment;
import cairn.environment.Root;
import cairn.graph.Artifact;
import cairn.graph.ConcreteGraph;
import cairn.graph.ConcreteNode;
import cairn.graph.Edge;
import cairn.graph.SpecMatcher;
import cairn.install.Resolver;
import cairn.lockfile.LockFile;
import cairn.process.Shell;
import cairn.solver.Request;
import cairn.spec.Spec;
import cairn.store.Members;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Gives the installer an environment's lock, solving first if the specs have changed. */
final class EnvironmentResolver implements Resolver {
  private final Site site;
  private final Environment environment;
  private final EnvironmentSolver solver;
  private final List<Spec> chosen;
  private final boolean settled;
  private final Map<ConcreteNode, List<Artifact>> earlierPins;
  private @Nullable LockFile lock;

  private EnvironmentResolver(
      Site site, Environment environment, Solving solving, List<Spec> chosen) {
    this.chosen = chosen;
    this.site = site;
    this.environment = environment;
    Optional<LockFile> earlier = environment.lock();
    this.solver = EnvironmentSolver.extending(environment, solving, earlier);
    this.earlierPins = earlier.map(old -> old.graph().downloads()).orElse(Map.of());
    this.lock = environment.currentLock().orElse(null);
    this.settled = lock != null;
  }

  /** For the whole environment, or the part that the specs choose; {@code add} makes them roots. */
  public static EnvironmentResolver of(Site site, Solving solving, List<Spec> typed, boolean add) {
    Environment environment = Environments.require(site, "install --add");
    List<Spec> specs =
        typed.stream()
            .map(spec -> new DevPaths(site).seenFrom(environment.folder(), spec))
            .toList();
    if (add) {
      specs.forEach(spec -> environment.add(spec, "specs"));
    }
    if (environment.requests().isEmpty() && specs.isEmpty()) {
      site.frontend().note(environment.manifest() + " has no specs; 'cairn add SPEC' adds one.");
    }
    return new EnvironmentResolver(site, environment, solving, specs);
  }

  @Override
  public ConcreteGraph solve() {
    ConcreteGraph whole = locked().graph();
    if (chosen.isEmpty()) {
      return whole;
    }
    List<ConcreteNode> roots =
        chosen.stream().flatMap(spec -> matches(spec).stream()).distinct().toList();
    List<ConcreteNode> needed = ConcreteGraph.closure(roots, Edge::outlivesBuild);
    return new ConcreteGraph(
            roots,
            whole.heads().stream()
                .filter(
                    head ->
                        needed.containsAll(
                            Members.atRunTime(head).stream()
                                .filter(ConcreteNode::isFamilyMember)
                                .toList()))
                .toList())
        .pinning(whole.downloads());
  }

  private List<ConcreteNode> matches(Spec spec) {
    Map<Root, ConcreteNode> roots = Root.lockedIn(locked());
    roots.keySet().removeIf(root -> !root.spec().equals(spec));
    Spec absolute = new DevPaths(site, environment.folder()).absolute(spec);
    List<ConcreteNode> found =
        !roots.isEmpty()
            ? List.copyOf(roots.values())
            : locked().graph().nodes().stream()
                .filter(node -> SpecMatcher.matchesQuery(node, absolute))
                .toList();
    if (found.isEmpty()) {
      throw CairnException.badInput("the environment " + environment.folder() + " has no " + spec)
          .withHint("make it a root with 'cairn install --add'");
    }
    return found;
  }

  /** The node of each root. */
  Map<Root, ConcreteNode> lockedRoots() {
    return environment.lockedRoots(locked());
  }

  private LockFile locked() {
    if (lock == null) {
      lock = solveKeepingPins();
    }
    return lock;
  }

  private LockFile solveKeepingPins() {
    return solver.solve(environment.groups()).pinning(earlierPins);
  }

  @Override
  public void obtained(ConcreteGraph pinned) {
    if (settled) {
      LockPins.keep(site, environment.lockFile(), locked(), pinned);
    }
    lock = locked().pinning(pinned.downloads());
  }

  @Override
  public Optional<ConcreteGraph> solveAgain() {
    if (settled) {
      return Optional.empty();
    }
    lock = null;
    return Optional.of(solve());
  }

  /** A lock promises its hashes, so only a solve of this run may turn to another origin. */
  @Override
  public Optional<ConcreteGraph> solveWithout(List<Exclusion> exclusions) {
    if (settled) {
      site.frontend()
          .note(
              "The lock settles the origins; to choose others, set CAIRN_ORIGINS and run 'cairn concretize --force'.");
      return Optional.empty();
    }
    solver.exclude(
        exclusions.stream().map(one -> new Request.Exclusion(one.spec(), one.reason())).toList());
    try {
      lock = solveKeepingPins();
      return Optional.of(solve());
    } catch (CairnException e) {
      if (e.kind() != CairnException.Kind.IMPOSSIBLE) {
        throw e;
      }
      return Optional.empty();
    }
  }

  @Override
  public boolean namesGpuTarget() {
    return environment.requests().stream().anyMatch(SolvingResolver::namesGpuTarget);
  }

  @Override
  public List<Spec> roots() {
    return settled ? List.of() : environment.requests();
  }

  @Override
  public String howToSolveAgain() {
    return "run 'cairn concretize --force --fresh' in the environment";
  }

  @Override
  public String request() {
    return Shell.SH.join(environment.requests().stream().map(Spec::toString).toList());
  }

  /** Saves what was installed: the specs that were added, the lock and the views. */
  public void finish() {
    if (settled) {
      environment.save();
    } else {
      environment.save(locked());
    }
    Environments.publish(site, environment, locked().graph());
  }

  /**
   * Installs the Python half, if the graph is whole.
   *
   * @param everything whether the install left no part of a spec out
   */
  void finishProject(boolean everything) {
    Projects projects = new Projects(site, environment);
    if (projects.install(locked().graph()) && everything && chosen.isEmpty()) {
      new UpToDate(site, environment).remember(locked().graph(), projects);
    }
  }
}
