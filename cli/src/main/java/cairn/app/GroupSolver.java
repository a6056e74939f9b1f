package cairn.app;

import cairn.config.ConcretizerSettings.Reuse;
import cairn.config.ConcretizerSettings.Unify;
import cairn.config.SolverSettings;
import cairn.diagnostic.CairnException;
import cairn.environment.Root;
import cairn.environment.RootGroup;
import cairn.files.FileTrees;
import cairn.graph.ConcreteGraph;
import cairn.graph.ConcreteNode;
import cairn.graph.Edge;
import cairn.recipe.VariantDef;
import cairn.solver.Concretizer;
import cairn.solver.Outcome;
import cairn.solver.Request;
import cairn.spec.Spec;
import cairn.version.VersionSet;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Splits one group of an environment into solves, as its {@code unify} setting says. */
final class GroupSolver {
  /** What a solve of some of the roots starts from. */
  record Start(SolverSettings settings, List<ConcreteNode> reusable) {}

  /** Gives the start for some roots, from the solver of their group. */
  interface Starts {
    Start of(Solving solving, List<Root> roots);
  }

  private final Solving solving;
  private final RootGroup group;
  private final Starts starts;
  private final List<Request.Exclusion> exclusions;
  private final RootResults results;
  private final Map<Root, ConcreteNode> held = new HashMap<>();
  private final Set<Root> open = new LinkedHashSet<>();

  /** Reused whatever the settings say: what needed groups have, and what this one has locked. */
  private final List<ConcreteNode> shared = new ArrayList<>();

  private @Nullable Concretizer latest;
  private @Nullable SolverSettings latestSettings;

  GroupSolver(
      Solving solving,
      RootGroup group,
      Starts starts,
      List<Request.Exclusion> exclusions,
      RootResults results) {
    this.solving = solving;
    this.group = group;
    this.starts = starts;
    this.exclusions = solving.exclusions(exclusions);
    this.results = results;
  }

  RootGroup group() {
    return group;
  }

  private Unify unify() {
    return solving.settings().concretizer().unify();
  }

  /** Settles the roots that need no solve, and reports those with a name that is unknown. */
  void hold(Map<Root, ConcreteNode> kept, List<ConcreteNode> heads) {
    Concretizer names = solving.concretizer();
    // One walk spares a stack without ROCm a walk for each root.
    boolean hasFamilies =
        ConcreteGraph.closure(kept.values(), Edge::outlivesBuild).stream()
            .anyMatch(node -> !node.family().isEmpty());
    for (Root root : group.roots()) {
      ConcreteNode node = kept.get(root);
      if (node != null) {
        held.put(root, node);
        // A family's head lists the members of one solve, so unified roots get theirs anew.
        (hasFamilies ? headsOf(node, heads) : Optional.of(List.<ConcreteNode>of()))
            .filter(own -> own.isEmpty() || unify() == Unify.SEPARATELY)
            .ifPresentOrElse(own -> results.keep(root, node, own), () -> open.add(root));
        continue;
      }
      try {
        List<ConcreteNode> hashed =
            root.spec().toString().contains("/") ? solving.site().reusable() : List.of();
        names.checkNames(Request.of(List.of(root.spec())).reusing(hashed));
        open.add(root);
      } catch (CairnException e) {
        results.refused(root, e);
      }
    }
  }

  /** The head with just the family members that the node runs on; empty if the lock lacks it. */
  private static Optional<List<ConcreteNode>> headsOf(ConcreteNode node, List<ConcreteNode> heads) {
    Set<ConcreteNode> members = membersOf(node);
    return members.isEmpty() && !node.isFamilyHead()
        ? Optional.of(List.of())
        : heads.stream().filter(head -> membersOf(head).equals(members)).findFirst().map(List::of);
  }

  private static Set<ConcreteNode> membersOf(ConcreteNode node) {
    return node.runtimeClosure().stream()
        .filter(ConcreteNode::isFamilyMember)
        .collect(Collectors.toSet());
  }

  /** Call it once the groups that this one needs have been solved. */
  List<Solves.Solve> solves(BiPredicate<Root, Root> compatible) {
    for (String need : group.needs()) {
      if (!results.hasAllOf(need)) {
        solving
            .site()
            .frontend()
            .note("The group " + group.name() + " is tried without what failed in " + need + ".");
      }
      shared.addAll(ConcreteGraph.closure(results.of(need), Edge::outlivesBuild));
    }
    if (open.isEmpty()) {
      return List.of();
    }
    if (unify() != Unify.SEPARATELY) {
      shared.addAll(ConcreteGraph.closure(held.values(), edge -> true));
    }
    return switch (unify()) {
      case SEPARATELY -> open.stream().map(root -> solve(List.of(root))).toList();
      case TOGETHER -> together();
      case WHEN_POSSIBLE -> batches(compatible).stream().map(this::solve).toList();
    };
  }

  private List<List<Root>> batches(BiPredicate<Root, Root> compatible) {
    List<List<Root>> batches = new ArrayList<>();
    for (Root root : open) {
      batches.stream()
          .filter(
              batch ->
                  batch.stream()
                      .allMatch(other -> compatible.test(root, other) && sameGpus(root, other)))
          .findFirst()
          .ifPresentOrElse(
              batch -> batch.add(root), () -> batches.add(new ArrayList<>(List.of(root))));
    }
    return batches;
  }

  /** One solve has one set of GPU targets, wherever in a request they are named. */
  private static boolean sameGpus(Root one, Root other) {
    Set<String> first = gpuTargets(one.spec());
    Set<String> second = gpuTargets(other.spec());
    return first.isEmpty() || second.isEmpty() || first.equals(second);
  }

  private static Set<String> gpuTargets(Spec spec) {
    Set<String> targets = new TreeSet<>();
    spec.variant(VariantDef.GPU_TARGET).ifPresent(variant -> targets.addAll(variant.values()));
    spec.edges().forEach(edge -> targets.addAll(gpuTargets(edge.spec())));
    return targets;
  }

  /** Namesakes are the usual clash, and take a moment to try where the whole takes many seconds. */
  private List<Solves.Solve> together() {
    List<Root> all =
        group.roots().stream()
            .filter(root -> open.contains(root) || held.containsKey(root))
            .toList();
    Map<String, List<Root>> byName = new LinkedHashMap<>();
    open.forEach(
        root -> byName.computeIfAbsent(root.spec().name(), name -> new ArrayList<>()).add(root));
    List<Runnable> fixes = new ArrayList<>();
    for (List<Root> namesakes : byName.values()) {
      if (namesakes.size() > 1 && namesakes.size() < all.size()) {
        Attempt attempt = attempt(namesakes);
        if (attempt.concretizer().isPlainlyImpossible(attempt.request())) {
          fixes.add(report(attempt));
        }
      }
    }
    fixes.forEach(Runnable::run);
    if (all.stream().anyMatch(results::hasFailed)) {
      return eachAlone(open);
    }
    if (open.size() == all.size()) {
      return List.of(solve(all));
    }
    // The new roots mostly fit the locked ones by themselves, in a far smaller solve.
    Attempt added = attempt(List.copyOf(open));
    return List.of(
        () ->
            added.concretizer().solve(added.request()) instanceof Outcome.Solved solved
                    && isUnified(solved.graph())
                ? accepted(added, solved)
                : solve(all).run());
  }

  /**
   * Whether new and held roots run on one copy of each package, and one provider of each virtual.
   */
  private boolean isUnified(ConcreteGraph added) {
    List<ConcreteNode> roots = new ArrayList<>(added.roots());
    roots.addAll(held.values());
    Set<ConcreteNode> locked =
        Set.copyOf(ConcreteGraph.closure(held.values(), Edge::outlivesBuild));
    Map<String, ConcreteNode> chosen = new HashMap<>();
    for (ConcreteNode node : ConcreteGraph.closure(roots, Edge::outlivesBuild)) {
      for (String name :
          Stream.concat(Stream.of(node.name()), node.provides().keySet().stream()).toList()) {
        ConcreteNode other = chosen.computeIfAbsent(name, unused -> node);
        if (!other.equals(node) && !(locked.contains(other) && locked.contains(node))) {
          return false;
        }
      }
    }
    return true;
  }

  /** Some roots, ready for the solver. */
  private record Attempt(List<Root> roots, Concretizer concretizer, Request request) {}

  private Solves.Solve solve(List<Root> roots) {
    Attempt attempt = attempt(roots);
    return () -> {
      Outcome outcome = attempt.concretizer().solve(attempt.request());
      if (outcome instanceof Outcome.Solved solved) {
        return accepted(attempt, solved);
      }
      if (outcome instanceof Outcome.TimedOut timedOut) {
        return () -> roots.forEach(root -> results.refused(root, Solving.failure(timedOut)));
      }
      return () -> explain(attempt);
    };
  }

  private Runnable accepted(Attempt attempt, Outcome.Solved solved) {
    List<Solving.Remark> remarks =
        solving.remarks(attempt.concretizer(), attempt.request(), solved);
    return () -> results.solved(attempt.roots(), solved.graph(), remarks);
  }

  /** Each root that is impossible by itself is reported; only without any is the whole to blame. */
  private void explain(Attempt attempt) {
    if (attempt.roots().size() > 1) {
      Solves.run(eachAlone(attempt.roots()));
    }
    if (attempt.roots().stream().noneMatch(results::hasFailed)) {
      blame(attempt);
    }
  }

  private List<Solves.Solve> eachAlone(Collection<Root> roots) {
    List<Solves.Solve> solves = new ArrayList<>();
    for (Root root : roots) {
      if (!results.hasFailedAlone(root)) {
        Attempt alone = attempt(List.of(root));
        solves.add(
            () -> alone.concretizer().isSolvable(alone.request()) ? () -> {} : () -> blame(alone));
      }
    }
    return solves;
  }

  private void blame(Attempt attempt) {
    report(attempt).run();
  }

  /** Returns what looks for the fixes. */
  private Runnable report(Attempt attempt) {
    return results.impossible(
        attempt.roots(), held.keySet(), () -> attempt.concretizer().diagnose(attempt.request()));
  }

  private Attempt attempt(List<Root> roots) {
    Start from = starts.of(solving, roots);
    SolverSettings settings = from.settings();
    Set<ConcreteNode> reusable = new LinkedHashSet<>(from.reusable());
    if (!shared.isEmpty() && settings.concretizer().reuse() == Reuse.NONE) {
      settings = settings.with(settings.concretizer().withReuse(Reuse.ALL));
      reusable.removeIf(node -> roots.stream().noneMatch(root -> namesByHash(root.spec(), node)));
    }
    reusable.addAll(shared);
    reusable.addAll(
        ConcreteGraph.closure(
            roots.stream().map(held::get).filter(Objects::nonNull).toList(), edge -> true));
    reusable.removeIf(node -> node.isExternal() || node.isFamilyHead());
    Site site = solving.site();
    DevPaths paths = new DevPaths(site, FileTrees.parent(site.manifest().orElseThrow()));
    return new Attempt(
        roots,
        concretizer(settings),
        new Request(
            roots.stream()
                .map(root -> paths.absolute(pinned(root)))
                .map(solving.gitVersions()::pinned)
                .toList(),
            List.copyOf(reusable),
            exclusions));
  }

  /** Solves that have one solver share the facts that it has gathered. */
  private synchronized Concretizer concretizer(SolverSettings settings) {
    if (latest == null || !settings.equals(latestSettings)) {
      latest = new Concretizer(solving.site().repository(), settings, solving.site().machine());
      latestSettings = settings;
    }
    return latest;
  }

  private static boolean namesByHash(Spec spec, ConcreteNode node) {
    return (!spec.hash().isEmpty() && node.hash().startsWith(spec.hash()))
        || spec.edges().stream().anyMatch(edge -> namesByHash(edge.spec(), node));
  }

  /**
   * Externals come from the configuration and heads from their members, so neither has a hash to
   * ask for.
   */
  private Spec pinned(Root root) {
    ConcreteNode node = held.get(root);
    Spec request = root.spec();
    if (node == null) {
      return request;
    }
    Spec named = request.name().equals(node.name()) ? request : Spec.named(node.name());
    return node.isExternal() || node.isFamilyHead()
        ? named.withVersions(VersionSet.exactly(node.version()))
        : named.withHash(node.hash());
  }
}
