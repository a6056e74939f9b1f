package cairn.app;

import cairn.config.Developed;
import cairn.diagnostic.Diagnostic;
import cairn.environment.Environment;
import cairn.environment.Root;
import cairn.environment.RootGroup;
import cairn.graph.ConcreteGraph;
import cairn.graph.ConcreteNode;
import cairn.lockfile.LockFile;
import cairn.solver.Request;
import cairn.spec.Spec;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Solves an environment's groups in the order that they need, around the roots that stay. */
final class EnvironmentSolver {
  private final Solving solving;
  private final Map<Root, ConcreteNode> kept;
  private final List<ConcreteNode> keptHeads;
  private final GroupSolver.Starts starts;
  private List<Request.Exclusion> exclusions = List.of();

  /**
   * The roots in {@code kept} stay at these nodes.
   *
   * @param keptHeads the family heads that may go with them
   */
  EnvironmentSolver(
      Solving solving,
      Map<Root, ConcreteNode> kept,
      List<ConcreteNode> keptHeads,
      GroupSolver.Starts starts) {
    this.solving = solving;
    this.kept = kept;
    this.keptHeads = keptHeads;
    this.starts = starts;
  }

  /**
   * Keeps the roots that the lock has for these requests, and may reuse what is installed. A root
   * that has a package whose entry in {@code develop} has changed is solved again, from its old
   * parts.
   */
  static EnvironmentSolver extending(
      Environment environment, Solving solving, Optional<LockFile> lock) {
    Site site = solving.site();
    Map<Root, ConcreteNode> kept = new LinkedHashMap<>();
    List<ConcreteNode> parts = new ArrayList<>();
    List<String> before = lock.map(LockFile::develop).orElse(List.of());
    List<String> now = Environment.developed(site.configuration());
    Set<String> moved =
        Stream.concat(before.stream(), now.stream())
            .filter(entry -> before.contains(entry) != now.contains(entry))
            .map(entry -> Spec.parse(entry).name())
            .collect(Collectors.toSet());
    Predicate<ConcreteNode> stays =
        node ->
            moved.isEmpty()
                || ConcreteGraph.closure(List.of(node), edge -> true).stream()
                    .noneMatch(other -> moved.contains(other.name()));
    if (lock.isPresent()) {
      kept.putAll(environment.lockedRoots(lock.get()));
      if (kept.values().removeIf(stays.negate())) {
        lock.get().graph().nodes().stream().filter(stays).forEach(parts::add);
      }
    }
    Lazy<List<ConcreteNode>> reusable = new Lazy<>();
    return new EnvironmentSolver(
        solving,
        kept,
        lock.map(old -> old.graph().heads()).orElse(List.of()),
        (own, roots) ->
            new GroupSolver.Start(
                own.settings(),
                reusable.get(
                    () -> Stream.concat(site.reusable().stream(), parts.stream()).toList())));
  }

  /** With these, the solve is an attempt, which fails without saying why. */
  void exclude(List<Request.Exclusion> other) {
    exclusions = other;
  }

  /** Reports every root that is unknown or impossible, and then throws. */
  LockFile solve(List<RootGroup> groups) {
    return solve(groups, (one, other) -> true);
  }

  /** Under {@code when_possible}, roots that are not {@code compatible} never share a solve. */
  LockFile solve(List<RootGroup> groups, BiPredicate<Root, Root> compatible) {
    RootResults results = new RootResults(solving.site().frontend(), groups, exclusions.isEmpty());
    Map<String, GroupSolver> waiting = new LinkedHashMap<>();
    for (RootGroup group : groups) {
      GroupSolver solver =
          new GroupSolver(
              solving.overriddenBy(group.override()), group, starts, exclusions, results);
      solver.hold(kept, keptHeads);
      waiting.put(group.name(), solver);
    }
    try (Frontend.Activity unused = solving.site().frontend().busy("Solving")) {
      while (!waiting.isEmpty()) {
        List<GroupSolver> ready =
            waiting.values().stream()
                .filter(one -> one.group().needs().stream().noneMatch(waiting::containsKey))
                .toList();
        ready.forEach(one -> waiting.remove(one.group().name()));
        Solves.run(ready.stream().flatMap(one -> one.solves(compatible).stream()).toList());
      }
    }
    results.requireAll();
    return lockOf(groups, results);
  }

  private LockFile lockOf(List<RootGroup> groups, RootResults results) {
    List<Root> sorted =
        groups.stream()
            .flatMap(group -> group.roots().stream())
            .sorted(Comparator.comparing(Root::group).thenComparing(root -> root.spec().toString()))
            .toList();
    ConcreteGraph graph = results.graph(sorted);
    warnOfUnusedCheckouts(graph);
    boolean grouped = sorted.stream().anyMatch(root -> !root.group().isEmpty());
    return new LockFile(
        solving.site().spack().finalise(graph, grouped),
        sorted.stream().map(root -> root.spec().toString()).toList(),
        grouped ? sorted.stream().map(Root::group).toList() : List.of(),
        Environment.developed(solving.site().configuration()));
  }

  private void warnOfUnusedCheckouts(ConcreteGraph graph) {
    for (Developed developed : Developed.read(solving.site().configuration())) {
      String name = developed.written().name();
      if (graph.nodes().stream().noneMatch(node -> node.name().equals(name))) {
        solving
            .site()
            .frontend()
            .warn(
                Diagnostic.at(
                        developed.location(), "no root needs " + name + ", so it is not built")
                    .withHint("'cairn add " + name + "' makes it a root"));
      }
    }
  }
}
