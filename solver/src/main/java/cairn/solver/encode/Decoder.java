package cairn.solver.encode;

import cairn.graph.ConcreteNode;
import cairn.graph.Edge;
import cairn.graph.NodeBuilder;
import cairn.graph.VariantValue;
import cairn.platform.Architecture;
import cairn.recipe.Rule;
import cairn.solver.problem.Answer;
import cairn.solver.problem.VariantFacts;
import cairn.solver.sat.Model;
import cairn.spec.DepType;
import cairn.spec.FlagConstraint;
import cairn.spec.Spec;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/** Reads a checked model back into decided nodes. */
final class Decoder {
  private final GraphVars graph;
  private final Model model;
  private final Map<NodeVars, ConcreteNode> decoded = new HashMap<>();
  private final Map<NodeVars, List<FlagConstraint>> inherited = new HashMap<>();
  private final Set<ConcreteNode> built = new HashSet<>();

  Decoder(GraphVars graph, Model model) {
    this.graph = graph;
    this.model = model;
  }

  Answer answer() {
    for (GraphVars.Propagation propagation : graph.propagations) {
      for (FlagConstraint flag :
          model.holds(propagation.cause())
              ? propagation.spec().flags()
              : List.<FlagConstraint>of()) {
        passDown(flag, propagation.source(), propagation.source(), new HashSet<>());
      }
    }
    List<ConcreteNode> roots = new ArrayList<>();
    for (Spec root : graph.problem.query().roots()) {
      for (Map.Entry<NodeVars, Integer> choice : RequestRules.choices(graph, root).entrySet()) {
        if (model.holds(choice.getValue()) && model.holds(choice.getKey().root)) {
          roots.add(node(choice.getKey()));
          break;
        }
      }
    }
    List<ConcreteNode> heads = new ArrayList<>();
    for (NodeVars node : graph.nodes) {
      if (node.facts.def().isFamilyHead() && model.holds(node.present) && !model.holds(node.root)) {
        heads.add(node(node));
      }
    }
    return new Answer(roots, heads, built);
  }

  /** Flags pass down link and run edges to nodes that have only the source's compilers, if any. */
  private void passDown(FlagConstraint flag, NodeVars source, NodeVars node, Set<NodeVars> seen) {
    Set<NodeVars> own = compilers(node);
    Set<NodeVars> allowed = compilers(source);
    if (node != source && !own.isEmpty() && (allowed.isEmpty() || allowed.containsAll(own))) {
      inherited.computeIfAbsent(node, unused -> new ArrayList<>()).add(flag);
    }
    for (List<EdgeVars> edges : node.edges.values()) {
      for (EdgeVars edge : edges) {
        if (model.holds(edge.outlivesBuild(graph.formula)) && seen.add(edge.child)) {
          passDown(flag, source, edge.child, seen);
        }
      }
    }
  }

  private Set<NodeVars> compilers(NodeVars node) {
    Set<NodeVars> compilers = new HashSet<>();
    for (NeedVars need : node.needs.values()) {
      for (int i = 0; need.virtual.facts.isLanguage() && i < need.from.length; i++) {
        if (model.holds(need.from[i])) {
          compilers.add(need.virtual.providers.get(i));
        }
      }
    }
    return compilers;
  }

  private ConcreteNode node(NodeVars node) {
    ConcreteNode known = decoded.get(node);
    if (known == null) {
      int pick = firstTrue(node.picks);
      known = pick >= 0 ? node.candidate(pick) : build(node);
      decoded.put(node, known);
    }
    return known;
  }

  private int firstTrue(int[] literals) {
    for (int i = 0; i < literals.length; i++) {
      if (model.holds(literals[i])) {
        return i;
      }
    }
    return -1;
  }

  private ConcreteNode build(NodeVars node) {
    int rank = 0;
    while (model.holds(node.ladder[rank + 1])) {
      rank++;
    }
    Architecture host = graph.problem.machine().architecture();
    Architecture architecture =
        new Architecture(
            host.platform(), host.os(), graph.slice.targets().get(firstTrue(node.targets)));
    NodeBuilder builder =
        new NodeBuilder(node.name, node.sliced.versions().get(rank).version(), architecture);
    for (VariantVars variant : node.variants.values()) {
      addVariant(builder, variant);
    }
    addFlags(builder, node);
    for (List<EdgeVars> edges : node.edges.values()) {
      for (EdgeVars edge : edges) {
        if (model.holds(edge.present)) {
          builder.edge(edge(edge));
        }
      }
    }
    ConcreteNode done =
        node.facts.node(builder.attributes(), () -> builder.build(node.facts.def()));
    built.add(done);
    return done;
  }

  private void addVariant(NodeBuilder builder, VariantVars variant) {
    List<String> values = new ArrayList<>(1);
    for (int i = 0; i < variant.literals.length; i++) {
      if (model.holds(variant.literals[i])) {
        values.add(variant.values.get(i));
      }
    }
    VariantFacts facts = variant.facts;
    if (facts != null && !values.isEmpty()) {
      builder.variant(
          facts.name(),
          new VariantValue(facts.definitions().get(firstTrue(variant.inForce)).kind(), values));
    }
  }

  private void addFlags(NodeBuilder builder, NodeVars node) {
    if (node.flags.isEmpty() && inherited.isEmpty()) {
      return;
    }
    List<FlagConstraint> requested =
        graph.problem.query().mentions(node.name).stream()
            .flatMap(spec -> spec.flags().stream())
            .map(own -> new FlagConstraint(own.name(), own.flags(), false))
            .toList();
    List<FlagConstraint> groups = new ArrayList<>(node.flags.keySet());
    // The last flag wins, so the request's follow those of recipes and configuration.
    groups.sort(Comparator.comparing(requested::contains));
    Map<String, List<String>> flags = new TreeMap<>();
    for (FlagConstraint group : groups) {
      if (model.holds(Objects.requireNonNull(node.flags.get(group)).literal)) {
        flags.computeIfAbsent(group.name(), unused -> new ArrayList<>()).addAll(group.flags());
      }
    }
    for (FlagConstraint flag : inherited.getOrDefault(node, List.of())) {
      if (requested.stream().noneMatch(own -> own.name().equals(flag.name()))) {
        flags.computeIfAbsent(flag.name(), unused -> new ArrayList<>()).addAll(flag.flags());
      }
    }
    flags.values().removeIf(List::isEmpty);
    flags.forEach(builder::flags);
  }

  private Edge edge(EdgeVars edge) {
    Set<DepType> types = EnumSet.noneOf(DepType.class);
    for (EdgeCause cause : edge.causes) {
      if (model.holds(cause.literal())) {
        types.addAll(cause.types());
      }
    }
    types.remove(DepType.TEST);
    List<String> virtuals = new ArrayList<>(0);
    for (Map.Entry<String, NeedVars> need :
        edge.child.facts.rules(Rule.Provides.class).isEmpty()
            ? Set.<Map.Entry<String, NeedVars>>of()
            : edge.parent.needs.entrySet()) {
      if (model.holds(need.getValue().from(edge.child))) {
        virtuals.add(need.getKey());
      }
    }
    return new Edge(node(edge.child), types, virtuals);
  }
}
