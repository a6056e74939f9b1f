package cairn.solver.encode;

import cairn.solver.problem.Criterion;
import cairn.solver.problem.Toolchain;
import cairn.solver.problem.VirtualFacts;
import cairn.solver.sat.Formula;
import cairn.solver.sat.Ints;
import cairn.spec.FlagConstraint;
import cairn.spec.Spec;
import cairn.spec.SpecEdge;
import cairn.spec.VariantConstraint;
import java.util.List;
import java.util.Map;

/** {@code ++v}, {@code cflags==} and {@code %%x}: constraints that pass down from a node. */
final class PropagationRules {
  /** An unmet {@code %%} weighs twice an unmet preference. */
  private static final int EDGE_WEIGHT = 2;

  private final GraphVars graph;
  private final Formula formula;
  private final Conditions conditions;

  PropagationRules(GraphVars graph, Conditions conditions) {
    this.graph = graph;
    this.formula = graph.formula;
    this.conditions = conditions;
  }

  void constrain() {
    for (GraphVars.Propagation propagation : List.copyOf(graph.propagations)) {
      Spec spec = propagation.spec();
      Reachability below =
          new Reachability(
              graph,
              node -> node == propagation.source() ? propagation.cause() : Formula.FALSE,
              edge -> spec.variants().isEmpty() ? edge.outlivesBuild(formula) : edge.present);
      for (NodeVars node : graph.nodes) {
        spec.variants().forEach(variant -> bind(node, variant, below));
        spec.flags().forEach(flag -> inherit(node, flag, below));
        spec.edges().forEach(specEdge -> prefer(node, specEdge, below));
      }
    }
  }

  /**
   * below the source and the variant allows the value and not external -> the node has the value.
   */
  private void bind(NodeVars node, VariantConstraint wanted, Reachability below) {
    VariantVars variant = node.variants.get(wanted.name());
    if (variant == null || variant.facts == null) {
      return;
    }
    Ints exempt = new Ints();
    for (int i = 0; i < node.picks.length; i++) {
      if (node.candidate(i).isExternal()) {
        exempt.add(node.picks[i]);
      }
    }
    for (String value : wanted.values()) {
      Ints allowing = new Ints();
      for (int i = 0; i < variant.inForce.length; i++) {
        if (variant.facts.definitions().get(i).allows(value)) {
          allowing.add(variant.inForce[i]);
        }
      }
      int bound = formula.and(below.of(node), formula.or(allowing), -formula.or(exempt));
      formula.clause(-bound, variant.has(value));
      variant.propagatedBy(value, bound);
    }
  }

  /**
   * below the source -> no pick that was compiled without the flags. The decoder gives them to new
   * nodes.
   */
  private void inherit(NodeVars node, FlagConstraint flag, Reachability below) {
    for (int i = 0; i < node.picks.length; i++) {
      boolean compiled =
          !node.facts.candidates().get(i).compilers().isEmpty() && !node.candidate(i).isExternal();
      if (compiled
          && !node.candidate(i)
              .flags()
              .getOrDefault(flag.name(), List.of())
              .containsAll(flag.flags())) {
        formula.clause(-below.of(node), -node.picks[i]);
      }
    }
  }

  /** below the source and could have the edge and lacks it: costs {@link #EDGE_WEIGHT}. */
  private void prefer(NodeVars node, SpecEdge specEdge, Reachability below) {
    if (specEdge.virtuals().isEmpty() && !node.facts.def().buildable()) {
      // On Spack's recipes its count holds, in which every node pays that lacks the edge.
      graph.charge(
          Criterion.REQUIREMENT,
          node,
          formula.and(below.of(node), -conditions.hasEdge(node, specEdge)),
          EDGE_WEIGHT);
      return;
    }
    Ints could = new Ints();
    for (Map.Entry<String, NeedVars> need : node.needs.entrySet()) {
      if (specEdge.virtuals().isEmpty()
          ? need.getValue().virtual.facts.providers().contains(specEdge.spec().name())
          : specEdge.virtuals().contains(need.getKey())) {
        could.add(need.getValue().needed);
      }
    }
    for (EdgeVars edge : node.edgesTo(specEdge.spec().name())) {
      could.add(specEdge.virtuals().isEmpty() ? edge.present : Formula.FALSE);
    }
    Ints compiled = new Ints();
    for (String language : Toolchain.LANGUAGES) {
      VirtualFacts virtual = graph.problem.virtual(language);
      if (specEdge.virtuals().isEmpty()
          ? virtual != null && virtual.providers().contains(specEdge.spec().name())
          : specEdge.virtuals().contains(language)) {
        node.recordedCompilers(language, formula).values().forEach(compiled::add);
      }
    }
    if (!could.isEmpty() || !compiled.isEmpty()) {
      graph.charge(
          Criterion.REQUIREMENT,
          node,
          formula.and(
              below.of(node),
              formula.or(formula.and(node.built, formula.or(could)), formula.or(compiled)),
              -conditions.hasEdge(node, specEdge)),
          EDGE_WEIGHT);
    }
  }
}
