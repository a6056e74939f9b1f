package cairn.solver.encode;

import cairn.solver.problem.PackageFacts;
import cairn.solver.problem.RequestPart;
import cairn.solver.sat.Formula;
import cairn.solver.sat.Ints;
import cairn.solver.sat.Model;
import cairn.spec.FlagConstraint;
import cairn.spec.Spec;
import cairn.spec.SpecEdge;
import cairn.spec.VariantConstraint;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** The roots, and what the request asks of them and their dependencies. */
final class RequestRules {
  private final GraphVars graph;
  private final Formula formula;
  private final Conditions conditions;
  private final Demands demands;
  private final List<Spec> roots;

  /** For each root, the literal that asks for it. */
  private final Ints wanted = new Ints();

  /** While the literal holds, the node is what a {@code ^} of that root is about. */
  private record Below(NodeVars root, NodeVars node, int literal) {}

  /** Those whose clause has not been needed yet. */
  private final List<Below> unencoded = new ArrayList<>();

  RequestRules(GraphVars graph, Conditions conditions, Demands demands) {
    this.graph = graph;
    this.formula = graph.formula;
    this.conditions = conditions;
    this.demands = demands;
    this.roots = graph.problem.query().roots();
  }

  /** The nodes that can be a root, each with the literal that makes it so. */
  static Map<NodeVars, Integer> choices(GraphVars graph, Spec root) {
    VirtualVars virtual = graph.virtuals.get(root.name());
    if (virtual == null) {
      return Map.of(graph.copiesOf(root.name()).get(0), Formula.TRUE);
    }
    Map<NodeVars, Integer> choices = new LinkedHashMap<>();
    for (NodeVars provider : virtual.providers) {
      choices.put(provider, virtual.chosen(provider));
    }
    return choices;
  }

  /**
   * The root is present and satisfies its spec. This comes first, so that what it implies can
   * simplify the other clauses.
   */
  void addRoots() {
    for (int index = 0; index < roots.size(); index++) {
      Spec root = roots.get(index);
      int asked = graph.guards.of(new RequestPart(index, RequestPart.OWN, Spec.ANY));
      wanted.add(asked);
      VirtualVars virtual = graph.virtuals.get(root.name());
      if (virtual != null) {
        virtual.present.causes.add(asked);
      }
      Map<NodeVars, Integer> choices = new LinkedHashMap<>(choices(graph, root));
      choices.replaceAll((node, chosen) -> formula.and(asked, chosen));
      choices.forEach(
          (node, chosen) -> {
            node.root = formula.or(node.root, chosen);
            formula.clause(-chosen, node.present);
          });
      imposeParts(index, RequestPart.OWN, root.withEdges(List.of()), choices);
    }
  }

  private void imposeParts(int root, int specEdge, Spec spec, Map<NodeVars, Integer> choices) {
    for (Spec part : RequestPart.split(spec)) {
      int guard = graph.guards.of(new RequestPart(root, specEdge, part));
      int earlier = Formula.FALSE;
      for (Map.Entry<NodeVars, Integer> choice : choices.entrySet()) {
        NodeVars node = choice.getKey();
        int cause = formula.and(choice.getValue(), guard);
        if (!part.flags().isEmpty()) {
          // Flags cost nothing, so only this keeps them off a second copy.
          formula.clause(-cause, conditions.holds(node, part.withName("")));
          cause = formula.and(cause, -earlier);
          earlier = formula.or(earlier, cause);
        }
        demands.impose(node, part.withName(spec.name()), cause, Formula.TRUE);
        noteRequested(node, part, cause);
      }
    }
  }

  private static void noteRequested(NodeVars node, Spec part, int cause) {
    for (VariantConstraint wanted : part.variants()) {
      VariantVars variant = node.variants.get(wanted.name());
      if (variant != null && node.facts.copies() > 1 && !wanted.isWildcard()) {
        wanted.values().forEach(value -> variant.requestedBy(value, cause));
      }
    }
  }

  /** Call once the causes of all edges are known. */
  void addEdges(Reachability linked, FamilyRules families) {
    for (int index = 0; index < roots.size(); index++) {
      List<SpecEdge> edges = roots.get(index).edges();
      for (int at = 0; at < edges.size(); at++) {
        int guard =
            formula.and(wanted.get(index), graph.guards.of(new RequestPart(index, at, Spec.ANY)));
        addEdge(index, at, guard, linked, families);
      }
    }
  }

  /** when -> some node in the edge's scope satisfies its spec, or the root's record does. */
  private void addEdge(int index, int at, int guard, Reachability linked, FamilyRules families) {
    SpecEdge specEdge = roots.get(index).edges().get(at);
    Map<NodeVars, Integer> parents = choices(graph, roots.get(index));
    Ints applies = new Ints();
    Ints options = new Ints();
    parents.forEach(
        (parent, chosen) -> {
          applies.add(formula.and(chosen, conditions.holds(parent, specEdge.when())));
          options.add(
              formula.and(
                  chosen, formula.and(parent.reused, conditions.hasEdge(parent, specEdge))));
          if (specEdge.kind() == SpecEdge.Kind.PROPAGATED) {
            graph.propagations.add(
                new GraphVars.Propagation(
                    parent, Spec.ANY.withEdges(specEdge.byVirtual()), formula.and(chosen, guard)));
          }
        });
    int active = formula.or(applies);
    boolean mayBeInRecord = !formula.isFalse(formula.or(options));
    int beyond = formula.and(beyondSlice(specEdge, linked), guard);
    options.add(beyond);
    VirtualVars virtual = graph.virtuals.get(specEdge.spec().name());
    Map<NodeVars, Integer> ends = new LinkedHashMap<>();
    for (NodeVars end :
        virtual == null ? graph.copiesOf(specEdge.spec().name()) : virtual.providers) {
      int inScope =
          end.facts.def().isFamilyHead()
              ? families.anyMember(end)
              : inScope(end, specEdge, parents, linked);
      boolean unique = virtual == null && graph.copiesOf(end.name).size() == 1 && !mayBeInRecord;
      // Of several possible ends, the search picks one to carry the constraints.
      int chosen = formula.and(inScope, active, unique ? Formula.TRUE : formula.newVariable());
      options.add(chosen);
      if (roots.size() > 1 && !specEdge.isDirect() && !end.facts.def().isFamilyHead()) {
        parents.forEach(
            (parent, isRoot) -> unencoded.add(new Below(parent, end, formula.and(chosen, isRoot))));
      }
      // The roots link only to first copies, even by way of packages beyond the slice.
      int same =
          formula.and(
              beyond,
              virtual != null ? virtual.chosen(end) : end.copy == 0 ? Formula.TRUE : Formula.FALSE);
      if (virtual == null) {
        end.neededBeyond = formula.or(end.neededBeyond, same);
      }
      ends.put(end, formula.or(chosen, same));
    }
    formula.impliesAny(formula.and(guard, active), options);
    imposeParts(index, at, specEdge.spec(), ends);
  }

  /**
   * Whether each {@code ^} is about a node below its own root, and not only below another. Few
   * models break this, so it is encoded only for those that do.
   */
  boolean accepts(Model model) {
    List<Below> broken = new ArrayList<>();
    for (Below below : unencoded) {
      if (model.holds(below.literal())
          && !NodeVars.closure(List.of(below.root()), edge -> model.holds(edge.present))
              .contains(below.node())) {
        broken.add(below);
      }
    }
    for (Below below : broken) {
      Reachability reach =
          new Reachability(
              graph,
              node -> node == below.root() ? node.present : Formula.FALSE,
              edge -> edge.present);
      Ints ways = Ints.of(reach.of(below.node()));
      for (NodeVars node : graph.nodes) {
        if (node.sliced.isFrontier()) {
          ways.add(reach.of(node));
        }
      }
      formula.impliesAny(below.literal(), ways);
    }
    unencoded.removeAll(broken);
    return broken.isEmpty();
  }

  /** not (one node takes two different lists that the request gives for one kind of flags). */
  void keepFlagsApart() {
    for (NodeVars node : graph.nodes) {
      if (node.flags.size() < 2) {
        continue;
      }
      Map<String, Set<Integer>> groups = new TreeMap<>();
      for (Spec mention : graph.problem.query().mentions(node.name)) {
        for (FlagConstraint flag : mention.flags()) {
          groups
              .computeIfAbsent(flag.name(), unused -> new TreeSet<>())
              .add(conditions.flagGroup(node, flag).literal);
        }
      }
      for (Set<Integer> literals : groups.values()) {
        Ints given = new Ints();
        literals.forEach(given::add);
        formula.atMostOne(Formula.TRUE, given);
      }
    }
  }

  /** The dependency may lie below a frontier node, whose own dependencies the slice leaves out. */
  private int beyondSlice(SpecEdge specEdge, Reachability linked) {
    PackageFacts wanted = graph.problem.find(specEdge.spec().name());
    // A member anywhere in the graph brings its head.
    boolean isHead = wanted != null && wanted.def().isFamilyHead();
    Ints frontier = new Ints();
    for (NodeVars node : graph.nodes) {
      if (node.sliced.isFrontier() && (isHead || !specEdge.isDirect())) {
        frontier.add(isHead ? node.present : linked.of(node));
      }
    }
    return frontier.isEmpty()
        ? Formula.FALSE
        : formula.and(formula.or(frontier), formula.newVariable());
  }

  /** The node is a direct dependency of the root or, for {@code ^}, in the link and run closure. */
  private int inScope(
      NodeVars end, SpecEdge specEdge, Map<NodeVars, Integer> parents, Reachability linked) {
    Ints ways = new Ints();
    for (EdgeVars edge : end.incoming) {
      int from = parents.getOrDefault(edge.parent, Formula.FALSE);
      if (!specEdge.isDirect() && !formula.isFalse(edge.outlivesBuild(formula))) {
        from = formula.or(from, formula.and(linked.of(edge.parent), edge.outlivesBuild(formula)));
      }
      if (from != Formula.FALSE) {
        ways.add(formula.and(from, attributes(edge, specEdge)));
      }
    }
    return formula.or(ways);
  }

  /** Of several virtuals, the edge may lack those that only other nodes take from its end. */
  private int attributes(EdgeVars edge, SpecEdge wanted) {
    if (wanted.virtuals().size() < 2) {
      return conditions.attributes(edge, wanted);
    }
    int all = conditions.attributes(edge, wanted.withVirtuals(List.of()));
    Ints carried = new Ints();
    boolean mayBeUsedBeyond = graph.nodes.stream().anyMatch(node -> node.sliced.isFrontier());
    for (String name : wanted.virtuals()) {
      VirtualVars virtual = graph.virtuals.get(name);
      NeedVars need = edge.parent.needs.get(name);
      if (!mayBeUsedBeyond) {
        all = formula.and(all, virtual == null ? Formula.FALSE : virtual.chosen(edge.child));
      }
      if (need != null) {
        all = formula.and(all, formula.or(-need.needed, need.from(edge.child)));
        carried.add(need.needed);
      }
    }
    return formula.and(all, formula.or(carried));
  }
}
