package cairn.solver.encode;

import cairn.graph.ConcreteNode;
import cairn.solver.problem.PackageFacts;
import cairn.solver.problem.SlicedPackage;
import cairn.solver.sat.Formula;
import cairn.solver.sat.Ints;
import cairn.spec.FlagConstraint;
import cairn.spec.Spec;
import cairn.version.VersionSet;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** The variables of one possible node. Every attribute is false while the node is absent. */
final class NodeVars {
  final SlicedPackage sliced;
  final PackageFacts facts;
  final String name;

  /** 0 for the first copy of the package, which is the one that the roots link to. */
  final int copy;

  /** Its place among the graph's nodes. */
  final int index;

  final int present;
  final int built;
  final int reused;

  /** One literal for each of the package's candidates. */
  final int[] picks;

  /** {@code ladder[k]}: the version is the k-th best in the slice, or worse. */
  final int[] ladder;

  /** One literal for each target of the slice; for new nodes only. */
  final int[] targets;

  /** In the order of their names. */
  final Map<String, VariantVars> variants = new LinkedHashMap<>();

  /** The possible dependencies, by package. */
  final Map<String, List<EdgeVars>> edges = new LinkedHashMap<>();

  final List<EdgeVars> incoming = new ArrayList<>();

  /** The virtuals that the node may need. */
  final Map<String, NeedVars> needs = new LinkedHashMap<>();

  /** For each group of compiler flags, what can give it to the node. */
  final Map<FlagConstraint, DerivedFact> flags = new LinkedHashMap<>();

  /** The flags that conditions ask about, each with the groups that hold it. */
  final Map<FlagConstraint, DerivedFact> askedFlags = new LinkedHashMap<>();

  final IdentityHashMap<Spec, Integer> conditions = new IdentityHashMap<>(8);
  final IdentityHashMap<VersionSet, Integer> ranges = new IdentityHashMap<>(4);
  int root = Formula.FALSE;

  /** Whether the condition of one of the recipe's dependencies looks at other dependencies. */
  boolean selfReferring;

  /** Something beyond the slice depends on the node. */
  int neededBeyond = Formula.FALSE;

  NodeVars(SlicedPackage sliced, int copy, int index, List<String> allTargets, Formula formula) {
    this.sliced = sliced;
    this.facts = sliced.facts();
    this.name = facts.name();
    this.copy = copy;
    this.index = index;
    present = formula.newVariable();
    picks = new int[facts.candidates().size()];
    for (int i = 0; i < picks.length; i++) {
      picks[i] = formula.newVariable();
    }
    reused = formula.or(Ints.of(picks));
    built = picks.length == 0 ? present : formula.and(present, -reused);
    ladder = new int[sliced.versions().size() + 1];
    ladder[0] = present;
    for (int i = 1; i < ladder.length - 1; i++) {
      ladder[i] = formula.newVariable();
    }
    ladder[ladder.length - 1] = Formula.FALSE;
    targets = new int[allTargets.size()];
    List<String> possible = sliced.targetsAmong(allTargets);
    for (int i = 0; i < targets.length; i++) {
      targets[i] =
          !possible.contains(allTargets.get(i))
              ? Formula.FALSE
              : possible.size() == 1 ? built : formula.newVariable();
    }
  }

  /** The sources, and every node that the accepted edges lead to from them. */
  static Set<NodeVars> closure(List<NodeVars> sources, Predicate<EdgeVars> follow) {
    Set<NodeVars> seen = new HashSet<>(sources);
    Deque<NodeVars> pending = new ArrayDeque<>(sources);
    while (!pending.isEmpty()) {
      for (List<EdgeVars> edges : pending.pop().edges.values()) {
        for (EdgeVars edge : edges) {
          if (follow.test(edge) && seen.add(edge.child)) {
            pending.push(edge.child);
          }
        }
      }
    }
    return seen;
  }

  List<EdgeVars> edgesTo(String dependency) {
    return edges.getOrDefault(dependency, List.of());
  }

  /** The compilers that built the candidates, each with the literal that picks one of those. */
  Map<ConcreteNode, Integer> recordedCompilers(String language, Formula formula) {
    Map<ConcreteNode, Integer> compilers = new LinkedHashMap<>();
    for (int i = 0; i < picks.length; i++) {
      ConcreteNode compiler = candidate(i).dependency(language).orElse(null);
      if (compiler != null) {
        compilers.merge(compiler, picks[i], (a, b) -> formula.or(a, b));
      }
    }
    return compilers;
  }

  ConcreteNode candidate(int index) {
    return facts.candidates().get(index).node();
  }
}
