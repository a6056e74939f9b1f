package cairn.solver.encode;

import cairn.platform.Architecture;
import cairn.recipe.Rule;
import cairn.solver.problem.RankedVersion;
import cairn.solver.sat.Formula;
import cairn.solver.sat.Ints;
import cairn.spec.ArchConstraint;
import cairn.spec.DepType;
import cairn.spec.FlagConstraint;
import cairn.spec.Spec;
import cairn.spec.SpecEdge;
import cairn.spec.VariantConstraint;
import cairn.version.Version;
import cairn.version.VersionSet;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Literals that say whether a node satisfies a spec. A spec sees only direct dependencies. */
final class Conditions {
  private final GraphVars graph;
  private final Formula formula;

  Conditions(GraphVars graph) {
    this.graph = graph;
    this.formula = graph.formula;
  }

  /** The node is present and satisfies the spec, which may name it, a virtual or nothing. */
  int holds(NodeVars node, Spec spec) {
    if (spec.isAnonymous() && spec.isUnconstrained()) {
      return node.present;
    }
    Integer known = node.conditions.get(spec);
    if (known == null) {
      known = compute(node, spec);
      node.conditions.put(spec, known);
    }
    return known;
  }

  private int compute(NodeVars node, Spec spec) {
    int all = identity(node, spec);
    for (int i = 0; i < spec.variants().size(); i++) {
      VariantConstraint variant = spec.variants().get(i);
      all = both(node, all, variant(node, variant));
    }
    if (!spec.arch().isAny()) {
      all = both(node, all, architecture(node, spec.arch()));
    }
    if (!spec.hash().isEmpty()) {
      all = both(node, all, reusedWhere(node, Spec.ANY.withHash(spec.hash())));
    }
    for (int i = 0; i < spec.flags().size(); i++) {
      FlagConstraint flag = spec.flags().get(i);
      all = both(node, all, flags(node, flag));
    }
    for (int i = 0; i < spec.edges().size(); i++) {
      SpecEdge specEdge = spec.edges().get(i);
      if (!formula.isFalse(all)) {
        all =
            both(
                node,
                all,
                formula.or(
                    formula.and(node.present, -holds(node, specEdge.when())),
                    hasEdge(node, specEdge)));
      }
    }
    return all;
  }

  /** first and second. Every attribute implies presence, so "present and x" is just x. */
  private int both(NodeVars node, int first, int second) {
    if (first == node.present || second == node.present) {
      return first == node.present ? second : first;
    }
    return formula.and(first, second);
  }

  /** The node has the spec's name and one of its versions. */
  int identity(NodeVars node, Spec spec) {
    if (spec.isAnonymous() || spec.name().equals(node.name)) {
      return versions(node, spec.versions());
    }
    VirtualVars virtual = graph.virtuals.get(spec.name());
    int provides = virtual == null ? Formula.FALSE : virtual.chosen(node);
    if (spec.versions().isAny() || provides == Formula.FALSE) {
      return provides;
    }
    for (Rule.Provides offer : node.facts.rules(Rule.Provides.class)) {
      if (offer.virtual().name().equals(spec.name())
          && !offer.virtual().versions().intersects(spec.versions())) {
        provides = formula.and(provides, -holds(node, offer.when()));
      }
    }
    return provides;
  }

  /** version in the set <-> for some run of ranks i to j in it: ladder[i] and not ladder[j + 1]. */
  int versions(NodeVars node, VersionSet wanted) {
    if (wanted.isAny()) {
      return node.present;
    }
    Integer known = node.ranges.get(wanted);
    if (known == null) {
      known = runsOfRanks(node, wanted);
      node.ranges.put(wanted, known);
    }
    return known;
  }

  private int runsOfRanks(NodeVars node, VersionSet wanted) {
    List<RankedVersion> versions = node.sliced.versions();
    int any = Formula.FALSE;
    int first = -1;
    for (int i = 0; i <= versions.size(); i++) {
      boolean inside = i < versions.size() && wanted.contains(versions.get(i).version());
      if (inside && first < 0) {
        first = i;
      } else if (!inside && first >= 0) {
        any = formula.or(any, formula.and(node.ladder[first], -node.ladder[i]));
        first = -1;
      }
    }
    return any;
  }

  int version(NodeVars node, Version version) {
    return runsOfRanks(node, VersionSet.exactly(version));
  }

  int value(NodeVars node, String variant, String value) {
    VariantVars literals = node.variants.get(variant);
    return literals == null ? Formula.FALSE : literals.has(value);
  }

  /** The node has the wanted values. A propagated variant also holds on a package that lacks it. */
  int variant(NodeVars node, VariantConstraint wanted) {
    VariantVars variant = node.variants.get(wanted.name());
    if (variant == null) {
      return wanted.propagated() ? node.present : Formula.FALSE;
    }
    if (wanted.isWildcard()) {
      return formula.or(variant.all());
    }
    int all = Formula.TRUE;
    for (int i = 0; i < wanted.values().size(); i++) {
      String value = wanted.values().get(i);
      all = formula.and(all, variant.has(value));
    }
    for (int i = 0; wanted.exact() && i < variant.literals.length; i++) {
      if (!wanted.values().contains(variant.values.get(i))) {
        all = formula.and(all, -variant.literals[i]);
      }
    }
    return wanted.propagated() && !node.facts.variants().containsKey(wanted.name())
        ? formula.or(all, formula.and(node.present, -formula.or(variant.all())))
        : all;
  }

  int architecture(NodeVars node, ArchConstraint wanted) {
    Architecture host = graph.problem.machine().architecture();
    Ints accepted = new Ints();
    for (int i = 0; i < node.targets.length; i++) {
      if (wanted.accepts(
          new Architecture(host.platform(), host.os(), graph.slice.targets().get(i)))) {
        accepted.add(node.targets[i]);
      }
    }
    int fresh =
        accepted.size() == node.targets.length && !accepted.isEmpty()
            ? node.built
            : formula.or(accepted);
    return node.picks.length == 0
        ? fresh
        : formula.or(fresh, reusedWhere(node, Spec.ANY.withArch(wanted)));
  }

  int flags(NodeVars node, FlagConstraint wanted) {
    return formula.or(
        formula.and(
            node.built,
            node.askedFlags.computeIfAbsent(wanted, unused -> new DerivedFact(formula)).literal),
        reusedWhere(node, Spec.ANY.withFlags(List.of(wanted))));
  }

  DerivedFact flagGroup(NodeVars node, FlagConstraint flag) {
    return node.flags.computeIfAbsent(
        new FlagConstraint(flag.name(), flag.flags(), false), unused -> new DerivedFact(formula));
  }

  /** The node is a candidate whose record satisfies the spec. */
  int reusedWhere(NodeVars node, Spec spec) {
    Ints matching = new Ints();
    for (int i = 0; i < node.picks.length; i++) {
      if (node.candidate(i).satisfies(spec)) {
        matching.add(node.picks[i]);
      }
    }
    return matching.size() == node.picks.length ? node.reused : formula.or(matching);
  }

  /** The node has a direct dependency that satisfies the edge, in the graph or in its record. */
  int hasEdge(NodeVars node, SpecEdge specEdge) {
    if (node.sliced.isFrontier()) {
      return formula.and(node.present, formula.newVariable());
    }
    Ints options = new Ints();
    NodeVars head = familyHead(specEdge.spec());
    if (head != null) {
      options.add(formula.and(touchesFamily(node, head), holds(head, specEdge.spec())));
    }
    NeedVars need = node.needs.get(specEdge.spec().name());
    if (need != null
        && specEdge.spec().isUnconstrained()
        && specEdge.virtuals().isEmpty()
        && specEdge.types().isEmpty()) {
      options.add(need.needed);
    } else {
      for (EdgeVars edge : edgesFor(node, specEdge.spec())) {
        options.add(matches(edge, specEdge));
      }
    }
    if (node.picks.length > 0) {
      options.add(
          reusedWhere(
              node,
              Spec.ANY.withEdges(
                  List.of(
                      new SpecEdge(
                          SpecEdge.Kind.DIRECT,
                          specEdge.spec(),
                          specEdge.virtuals(),
                          specEdge.types(),
                          Spec.ANY)))));
    }
    return formula.or(options);
  }

  /** The edge exists, with the wanted attributes, and its end satisfies the wanted spec. */
  int matches(EdgeVars edge, SpecEdge specEdge) {
    int through = attributes(edge, specEdge);
    return specEdge.spec().isUnconstrained()
        ? through
        : formula.and(through, holds(edge.child, specEdge.spec()));
  }

  /**
   * The edge exists, with the wanted types and virtuals. A virtual's name counts as one of them.
   */
  int attributes(EdgeVars edge, SpecEdge specEdge) {
    int all = edge.present;
    List<String> virtuals = specEdge.virtuals();
    if (graph.virtuals.containsKey(specEdge.spec().name())) {
      virtuals = new ArrayList<>(virtuals);
      virtuals.add(specEdge.spec().name());
    }
    for (String virtual : virtuals) {
      NeedVars need = edge.parent.needs.get(virtual);
      int from = need == null ? Formula.FALSE : need.from(edge.child);
      all = all == edge.present ? from : formula.and(all, from);
    }
    for (DepType type : specEdge.types()) {
      all = formula.and(all, edge.askType(type, formula));
    }
    return all;
  }

  /** The possible edges of a node that could end at the named package or virtual. */
  List<EdgeVars> edgesFor(NodeVars node, Spec dependency) {
    NeedVars need = node.needs.get(dependency.name());
    if (need == null && !dependency.isAnonymous()) {
      return node.edgesTo(dependency.name());
    }
    List<EdgeVars> found = new ArrayList<>();
    for (List<EdgeVars> edges : node.edges.values()) {
      for (EdgeVars edge : edges) {
        if (need == null || need.virtual.providers.contains(edge.child)) {
          found.add(edge);
        }
      }
    }
    return found;
  }

  @Nullable NodeVars familyHead(Spec spec) {
    List<NodeVars> nodes = graph.copiesOf(spec.name());
    return !nodes.isEmpty() && nodes.get(0).facts.def().isFamilyHead() ? nodes.get(0) : null;
  }

  /** The node is a member of the family, or depends directly on one. */
  private int touchesFamily(NodeVars node, NodeVars head) {
    if (node.facts.def().family().equals(head.name)) {
      return node.present;
    }
    Ints members = new Ints();
    for (EdgeVars edge : edgesFor(node, Spec.ANY)) {
      if (edge.child.facts.def().family().equals(head.name)) {
        members.add(edge.present);
      }
    }
    return formula.or(members);
  }
}
