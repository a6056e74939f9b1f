package cairn.solver.encode;

import cairn.solver.problem.Criterion;
import cairn.solver.problem.RankedVersion;
import cairn.solver.sat.Formula;
import cairn.solver.sat.Ints;
import cairn.version.Version;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** What versions, providers and builds cost. */
final class RankCosts {
  /** A literal that raises a node's version rank by {@code weight}. */
  private record Step(int literal, int weight, boolean built) {}

  private final GraphVars graph;
  private final Formula formula;
  private final Conditions conditions;

  RankCosts(GraphVars graph, Conditions conditions) {
    this.graph = graph;
    this.formula = graph.formula;
    this.conditions = conditions;
  }

  void weigh(NodeVars node) {
    if (node.facts.def().isFamilyHead()) {
      return;
    }
    if (!node.facts.isRuntime()) {
      graph.charge(Criterion.BUILDS, node, node.built, 1);
    }
    for (Step step : steps(node)) {
      graph.charge(
          node.facts.versionCriterion(true).priority(step.built()),
          formula.and(step.literal(), node.root),
          step.weight());
      graph.charge(
          node.facts.versionCriterion(false).priority(step.built()),
          formula.and(step.literal(), -node.root),
          step.weight());
    }
    Ints externals = new Ints();
    for (int i = 0; i < node.picks.length; i++) {
      if (node.candidate(i).isExternal()) {
        externals.add(node.picks[i]);
      }
    }
    List<RankedVersion> versions = node.sliced.versions();
    for (int i = 0; i < versions.size(); i++) {
      if (versions.get(i).deprecated()) {
        graph.charge(
            Criterion.DEPRECATED,
            node,
            formula.and(node.ladder[i], -node.ladder[i + 1], -formula.or(externals)),
            1);
      }
    }
  }

  /** The rank as a sum of steps, each of which implies the one before it. */
  private List<Step> steps(NodeVars node) {
    List<Step> steps = new ArrayList<>();
    List<RankedVersion> versions = node.sliced.versions();
    for (int i = 0; i < versions.size() && !formula.isFalse(node.built); i++) {
      int weight = versions.get(i).rank() - (i == 0 ? 0 : versions.get(i - 1).rank());
      if (weight > 0) {
        steps.add(
            new Step(
                node.picks.length == 0 ? node.ladder[i] : formula.and(node.ladder[i], node.built),
                weight,
                true));
      }
    }
    if (node.picks.length > 0) {
      addReusedSteps(node, steps);
    }
    return steps;
  }

  private void addReusedSteps(NodeVars node, List<Step> steps) {
    Set<Version> reusable = new HashSet<>();
    for (int i = 0; i < node.picks.length; i++) {
      reusable.add(node.candidate(i).version());
    }
    SortedMap<Integer, Version> byRank = new TreeMap<>();
    for (RankedVersion version : node.sliced.versions()) {
      if (reusable.contains(version.version())) {
        byRank.put(version.reusedRank(), version.version());
      }
    }
    int atLeast = node.reused;
    int paid = 0;
    for (Map.Entry<Integer, Version> next : byRank.entrySet()) {
      steps.add(new Step(atLeast, next.getKey() - paid, false));
      paid = next.getKey();
      atLeast = formula.and(atLeast, -conditions.version(node, next.getValue()));
    }
  }

  void weighEdges(NodeVars node) {
    for (Step step : node.facts.copies() > 1 ? steps(node) : List.<Step>of()) {
      for (EdgeVars edge : formula.isFalse(step.literal()) ? List.<EdgeVars>of() : node.incoming) {
        graph.charge(
            Criterion.EDGE_VERSION.priority(true),
            formula.and(edge.present, step.literal()),
            step.weight());
      }
    }
  }

  void weigh(VirtualVars virtual) {
    String name = virtual.facts.name();
    int earlier = Formula.FALSE;
    for (int i = 0; i < virtual.providers.size(); i++) {
      NodeVars provider = virtual.providers.get(i);
      int chosen = virtual.chosen.get(i);
      int rank = virtual.facts.rank(provider.name);
      if (rank > 0) {
        graph.charge(
            Criterion.ofProvider(name, true), provider, formula.and(chosen, provider.root), rank);
        graph.charge(
            Criterion.ofProvider(name, false), provider, formula.and(chosen, -provider.root), rank);
      }
      if (virtual.facts.copies() > 1) {
        graph.charge(Criterion.DUPLICATES.priority(true), formula.and(chosen, earlier), 1);
        earlier = formula.or(earlier, chosen);
        for (EdgeVars edge : rank > 0 ? provider.incoming : List.<EdgeVars>of()) {
          graph.charge(
              Criterion.EDGE_COMPILER.priority(true),
              formula.and(edge.present, chosen, -provider.root),
              rank);
        }
      }
    }
  }
}
