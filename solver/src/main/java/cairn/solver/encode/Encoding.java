package cairn.solver.encode;

import cairn.recipe.Rule;
import cairn.solver.problem.Answer;
import cairn.solver.problem.Criterion;
import cairn.solver.problem.Premise;
import cairn.solver.problem.Slice;
import cairn.solver.problem.Toolchain;
import cairn.solver.sat.Cost;
import cairn.solver.sat.Deadline;
import cairn.solver.sat.Formula;
import cairn.solver.sat.Ints;
import cairn.solver.sat.Model;
import cairn.solver.sat.Search;
import cairn.spec.VariantConstraint;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;

/** One slice as a formula, with its costs and the checks that complete it. */
public final class Encoding {
  public static final int LOWEST_EARLY_PRIORITY = Criterion.DEFAULT_MISSING.priority(true);

  private final GraphVars graph;
  private final Conditions conditions;
  private final Reachability linked;
  private final DuplicateRules duplicates;
  private final Cycles cycles;
  private final FoundedEdges founded;
  private final TargetRules targets;
  private final RequestRules request;
  private int factsWhenPruned;

  public Encoding(Slice slice) {
    graph = new GraphVars(slice);
    conditions = new Conditions(graph);
    Formula formula = graph.formula;
    linked = new Reachability(graph, node -> node.root, edge -> edge.outlivesBuild(formula));
    Demands demands = new Demands(graph, conditions);
    NodeRules nodeRules = new NodeRules(graph, conditions);
    VariantRules variants = new VariantRules(graph, conditions);
    DependencyRules dependencies = new DependencyRules(graph, conditions, demands);
    RequirementRules requirements = new RequirementRules(graph, conditions, demands);
    request = new RequestRules(graph, conditions, demands);
    FamilyRules families = new FamilyRules(graph, conditions);
    VirtualRules virtuals = new VirtualRules(graph, conditions);
    CandidateIndex index = new CandidateIndex(slice);

    for (NodeVars node : graph.nodes) {
      nodeRules.declare(node);
    }
    request.addRoots();
    for (NodeVars node : graph.nodes) {
      nodeRules.constrain(node);
      variants.constrain(node);
      RuleEncoder encoder = new RuleEncoder(node, dependencies, requirements);
      for (Rule rule : node.sliced.rules()) {
        rule.accept(encoder);
      }
      dependencies.pinCandidates(node, index);
      dependencies.close(node);
    }
    for (VirtualVars virtual : graph.virtuals.values()) {
      virtuals.constrain(virtual);
      requirements.add(virtual);
    }
    virtuals.weighSplitCompilers(requirements);
    for (String language : Toolchain.LANGUAGES) {
      requirements.addForRecords(language);
    }
    request.addEdges(linked, families);
    request.keepFlagsApart();
    new PropagationRules(graph, conditions).constrain();
    new CompilerRules(graph, conditions).constrain(linked, index);
    duplicates = new DuplicateRules(graph, linked);
    duplicates.constrain();
    cycles = new Cycles(graph);
    founded = new FoundedEdges(graph);

    targets = new TargetRules(graph);
    RankCosts ranks = new RankCosts(graph, conditions);
    for (VirtualVars virtual : graph.virtuals.values()) {
      virtuals.reconcileVersions(virtual);
      ranks.weigh(virtual);
      if (virtual.facts.isLanguage()) {
        targets.requireSupport(virtual);
      }
    }
    for (NodeVars node : graph.nodes) {
      families.constrain(node);
      nodeRules.requireCause(node, families.anyMember(node));
      dependencies.closeTypes(node);
      variants.weigh(node);
      targets.constrain(node);
      ranks.weigh(node);
    }
  }

  public Formula formula() {
    return graph.formula;
  }

  /** The costs from {@code highest} down to {@code lowest}, by priority. */
  public SortedMap<Integer, Cost> costs(int highest, int lowest) {
    return graph.costs.subMap(highest, lowest - 1);
  }

  /**
   * Adds the costs that have a literal for every edge, all below {@link #LOWEST_EARLY_PRIORITY}.
   * Call once, when the higher ones have been minimised and few edges are still open.
   */
  public void addEdgeCosts() {
    RankCosts ranks = new RankCosts(graph, conditions);
    for (NodeVars node : graph.nodes) {
      targets.weighMismatches(node);
      ranks.weighEdges(node);
    }
  }

  public Search search(Deadline deadline) {
    prune();
    return new Search(graph.formula, DecisionOrder.forSearch(graph), this::accepts, deadline);
  }

  /** Every check sees each model, since finding one costs far more than checking it. */
  private boolean accepts(Model model) {
    boolean accepted = cycles.accepts(model);
    accepted &= founded.accepts(model);
    for (Grounding grounding : graph.groundings) {
      accepted &= grounding.accepts(model);
    }
    accepted &= request.accepts(model);
    return duplicates.accepts(model) && accepted;
  }

  /** Rules out the nodes that what is known so far has put out of reach. */
  public void prune() {
    while (factsWhenPruned != graph.formula.facts()) {
      factsWhenPruned = graph.formula.facts();
      for (Grounding grounding : graph.groundings) {
        grounding.prune();
      }
    }
  }

  /** The order in which ties are broken. */
  public Ints tieBreak() {
    return DecisionOrder.forTies(graph);
  }

  /** For an unpruned slice: the selector of each constraint that can be blamed. */
  public SortedMap<Integer, Premise> premises() {
    return graph.guards.premises();
  }

  /** The packages of which a model has a node. */
  public List<String> present(Model model) {
    return graph.nodes.stream()
        .filter(node -> model.holds(node.present))
        .map(node -> node.name)
        .toList();
  }

  /** Each value that a package's first copy may have, with its literal. */
  public List<Map.Entry<VariantConstraint, Integer>> values(String name) {
    List<Map.Entry<VariantConstraint, Integer>> all = new ArrayList<>();
    for (Map.Entry<String, VariantVars> variant : graph.copiesOf(name).get(0).variants.entrySet()) {
      for (String value : variant.getValue().values) {
        all.add(
            Map.entry(
                VariantConstraint.of(variant.getKey(), value), variant.getValue().has(value)));
      }
    }
    return all;
  }

  public Answer decode(Model model) {
    return new Decoder(graph, model).answer();
  }
}
