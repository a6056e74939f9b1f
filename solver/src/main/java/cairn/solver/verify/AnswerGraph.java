package cairn.solver.verify;

import cairn.graph.ConcreteNode;
import cairn.graph.Edge;
import cairn.recipe.Rule;
import cairn.recipe.VariantDef;
import cairn.solver.problem.Answer;
import cairn.solver.problem.Candidate;
import cairn.solver.problem.PackageFacts;
import cairn.solver.problem.Problem;
import cairn.solver.problem.Toolchain;
import cairn.solver.problem.VariantFacts;
import cairn.spec.DepType;
import cairn.spec.FlagConstraint;
import cairn.spec.Spec;
import cairn.spec.SpecEdge;
import cairn.spec.VariantConstraint;
import cairn.version.VersionSet;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An answer as the rules see it: new nodes have all their edges, and reused ones only those that
 * they need at run time.
 */
public final class AnswerGraph {
  final Problem problem;
  final Answer answer;
  private final Map<ConcreteNode, List<Edge>> edges = new LinkedHashMap<>();
  private final Map<ConcreteNode, Candidate> candidates = new HashMap<>();
  private final Set<String> indexed = new HashSet<>();
  private final SortedMap<String, Set<ConcreteNode>> providers = new TreeMap<>();

  public AnswerGraph(Problem problem, Answer answer) {
    this.problem = problem;
    this.answer = answer;
    for (int i = 0; i < answer.roots().size(); i++) {
      visit(answer.roots().get(i));
      String asked = problem.query().roots().get(i).name();
      if (problem.virtual(asked) != null) {
        noteProvider(asked, answer.roots().get(i));
      }
    }
    answer.heads().forEach(this::visit);
  }

  private void visit(ConcreteNode node) {
    if (edges.containsKey(node)) {
      return;
    }
    Candidate candidate = candidate(node);
    List<Edge> own =
        isBuilt(node) ? node.edges() : candidate == null ? List.of() : candidate.pinned();
    edges.put(node, own);
    for (Edge edge : own) {
      for (String virtual : edge.virtuals()) {
        if (problem.virtual(virtual) != null && (isBuilt(node) || !Toolchain.isLanguage(virtual))) {
          noteProvider(virtual, edge.node());
        }
      }
      visit(edge.node());
    }
  }

  private void noteProvider(String virtual, ConcreteNode node) {
    providers.computeIfAbsent(virtual, unused -> new LinkedHashSet<>()).add(node);
  }

  @Nullable Candidate candidate(ConcreteNode node) {
    if (indexed.add(node.name())) {
      for (Candidate candidate : facts(node).candidates()) {
        candidates.put(candidate.node(), candidate);
      }
    }
    return candidates.get(node);
  }

  /** Parents before their dependencies. */
  public Set<ConcreteNode> nodes() {
    return edges.keySet();
  }

  public List<Edge> edges(ConcreteNode node) {
    return edges.getOrDefault(node, List.of());
  }

  public PackageFacts facts(ConcreteNode node) {
    return problem.facts(node.name());
  }

  public boolean isBuilt(ConcreteNode node) {
    return answer.built().contains(node);
  }

  boolean isRoot(ConcreteNode node) {
    return answer.roots().contains(node);
  }

  /** For each virtual in use, the nodes that provide it. */
  public SortedMap<String, Set<ConcreteNode>> providers() {
    return providers;
  }

  List<ConcreteNode> members(ConcreteNode head) {
    return nodes().stream()
        .filter(node -> node.isFamilyMember() && node.family().equals(head.name()))
        .toList();
  }

  Set<ConcreteNode> closure(Collection<ConcreteNode> start, Predicate<Edge> follow) {
    Set<ConcreteNode> seen = new LinkedHashSet<>(start);
    Deque<ConcreteNode> pending = new ArrayDeque<>(seen);
    while (!pending.isEmpty()) {
      for (Edge edge : edges(pending.pop())) {
        if (follow.test(edge) && seen.add(edge.node())) {
          pending.push(edge.node());
        }
      }
    }
    return seen;
  }

  /** The definition of a variant that is in force on a node; null when none is. */
  @Nullable VariantDef inForce(ConcreteNode node, VariantFacts variant) {
    VariantDef last = null;
    for (VariantDef def : variant.definitions()) {
      if (holds(node, def.when())) {
        last = def;
      }
    }
    return last;
  }

  /** The ranges within which a node provides a virtual; empty when it cannot. */
  List<VersionSet> offers(ConcreteNode node, String virtual) {
    return facts(node).rules(Rule.Provides.class).stream()
        .filter(offer -> offer.virtual().name().equals(virtual) && holds(node, offer.when()))
        .map(offer -> offer.virtual().versions())
        .toList();
  }

  /** Whether a node satisfies a condition, which sees the node and its direct dependencies. */
  public boolean holds(ConcreteNode node, Spec spec) {
    if (!isNamed(node, spec)) {
      return false;
    }
    if (spec.isUnconstrained()) {
      return true;
    }
    for (VariantConstraint variant : spec.variants()) {
      List<String> values = node.values(variant.name());
      boolean passesBy =
          variant.propagated() && !facts(node).variants().containsKey(variant.name());
      if (values.isEmpty() ? !passesBy : !variant.accepts(values)) {
        return false;
      }
    }
    if (!spec.arch().accepts(node.architecture()) || !node.hash().startsWith(spec.hash())) {
      return false;
    }
    for (FlagConstraint flag : spec.flags()) {
      if (!node.flags().getOrDefault(flag.name(), List.of()).containsAll(flag.flags())) {
        return false;
      }
    }
    for (SpecEdge edge : spec.edges()) {
      if (holds(node, edge.when()) && !hasEdge(node, edge)) {
        return false;
      }
    }
    return true;
  }

  private boolean isNamed(ConcreteNode node, Spec spec) {
    if (spec.isAnonymous() || spec.name().equals(node.name())) {
      return spec.versions().contains(node.version());
    }
    return providers.getOrDefault(spec.name(), Set.of()).contains(node)
        && (spec.versions().isAny()
            || offers(node, spec.name()).stream().allMatch(spec.versions()::intersects));
  }

  boolean hasEdge(ConcreteNode node, SpecEdge wanted) {
    for (Edge edge : edges(node)) {
      if (fits(edge, wanted) && holds(edge.node(), wanted.spec())) {
        return true;
      }
    }
    ConcreteNode head = head(wanted.spec().name());
    if (head != null && holds(head, wanted.spec()) && touches(node, head.name())) {
      return true;
    }
    return !isBuilt(node)
        && node.satisfies(
            Spec.ANY.withEdges(
                List.of(
                    new SpecEdge(
                        SpecEdge.Kind.DIRECT,
                        wanted.spec(),
                        wanted.virtuals(),
                        wanted.types(),
                        Spec.ANY))));
  }

  @Nullable ConcreteNode head(String name) {
    return Stream.concat(answer.heads().stream(), answer.roots().stream())
        .filter(node -> node.isFamilyHead() && node.name().equals(name))
        .findFirst()
        .orElse(null);
  }

  private boolean touches(ConcreteNode node, String family) {
    return node.family().equals(family)
        || edges(node).stream().anyMatch(edge -> edge.node().family().equals(family));
  }

  /** Whether an edge has the wanted name, types and virtuals. */
  static boolean fits(Edge edge, SpecEdge wanted) {
    String name = wanted.spec().name();
    return (name.isEmpty() || name.equals(edge.node().name()) || edge.virtuals().contains(name))
        && edge.types().containsAll(wanted.types())
        && edge.virtuals().containsAll(wanted.virtuals());
  }

  /**
   * The dependency rules that fire on a new node. A rule that looks at other dependencies fires
   * only after those have a cause of their own.
   */
  public List<Rule.Dependency> firing(ConcreteNode node) {
    List<Rule.Dependency> waiting = new ArrayList<>();
    for (Rule.Dependency rule : facts(node).rules(Rule.Dependency.class)) {
      if (holds(node, rule.when()) && !DepType.isOnlyForTests(rule.types())) {
        waiting.add(rule);
      }
    }
    List<Rule.Dependency> fired = new ArrayList<>();
    Set<String> caused = new HashSet<>();
    for (int before = -1; before < fired.size(); ) {
      before = fired.size();
      for (Iterator<Rule.Dependency> rules = waiting.iterator(); rules.hasNext(); ) {
        Rule.Dependency rule = rules.next();
        if (restsOn(node, rule.when(), caused)) {
          rules.remove();
          fired.add(rule);
          caused.add(rule.spec().name());
          node.dependency(rule.spec().name()).ifPresent(child -> caused.add(child.name()));
        }
      }
    }
    return fired;
  }

  private static boolean restsOn(ConcreteNode node, Spec when, Set<String> caused) {
    for (SpecEdge edge : when.edges()) {
      boolean isDependency = node.dependency(edge.spec().name()).isPresent();
      if (edge.when().isUnconstrained()
          && ((isDependency && !caused.contains(edge.spec().name()))
              || !caused.containsAll(edge.virtuals()))) {
        return false;
      }
    }
    return true;
  }
}
