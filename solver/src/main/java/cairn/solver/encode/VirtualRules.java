package cairn.solver.encode;

import cairn.recipe.Rule;
import cairn.solver.problem.Criterion;
import cairn.solver.problem.Premise;
import cairn.solver.problem.Toolchain;
import cairn.solver.sat.Formula;
import cairn.solver.sat.Ints;
import cairn.spec.Spec;
import cairn.version.VersionSet;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A needed virtual has a provider whose conditions hold, at a version that suits every client. */
final class VirtualRules {
  private final GraphVars graph;
  private final Formula formula;
  private final Conditions conditions;

  /** For each compiler, what makes it count as two. */
  private final Map<NodeVars, Ints> splits = new LinkedHashMap<>();

  VirtualRules(GraphVars graph, Conditions conditions) {
    this.graph = graph;
    this.formula = graph.formula;
    this.conditions = conditions;
  }

  /**
   * present <-> some node needs it; present -> exactly one provider is chosen, or up to its copies.
   */
  void constrain(VirtualVars virtual) {
    String name = virtual.facts.name();
    for (NeedVars need : virtual.needs) {
      virtual.present.causes.add(need.needed);
    }
    virtual.present.close(formula);
    Ints options = new Ints();
    options.addAll(virtual.chosen);
    if (virtual.facts.isLanguage()) {
      options.add(-graph.guards.of(Premise.Kind.COMPILER, name));
    }
    formula.impliesAny(virtual.present.literal, options);
    if (virtual.facts.copies() > 1 && virtual.providers.size() > 1) {
      chooseForEachNeed(virtual);
    } else if (virtual.providers.size() > 1) {
      formula.atMostOne(graph.guards.of(Premise.Kind.ONE_PROVIDER, name), virtual.chosen);
    }
    for (int i = 0; i < virtual.providers.size(); i++) {
      constrainProvider(virtual, virtual.providers.get(i), virtual.chosen.get(i));
    }
    if (!virtual.facts.isLanguage()) {
      rootsProvide(virtual);
    }
  }

  /** needed <-> from exactly one provider; chosen(provider) <-> some client takes it from there. */
  private void chooseForEachNeed(VirtualVars virtual) {
    for (NeedVars need : virtual.needs) {
      formula.define(need.needed, Ints.of(need.from));
      formula.atMostOne(Formula.TRUE, Ints.of(need.from));
    }
    for (int i = 0; i < virtual.providers.size(); i++) {
      seeOneProvider(virtual, i);
      Ints clients = new Ints();
      for (NeedVars need : virtual.needs) {
        clients.add(need.from[i]);
      }
      if (graph.problem.query().roots().stream()
          .anyMatch(root -> root.name().equals(virtual.facts.name()))) {
        clients.add(virtual.providers.get(i).root);
      }
      formula.define(virtual.chosen.get(i), clients);
    }
    formula.atMost(
        graph.guards.of(Premise.Kind.ONE_PROVIDER, virtual.facts.name()),
        virtual.facts.copies(),
        virtual.chosen);
  }

  /**
   * On Spack's recipes: needed, and an edge to a chosen provider -> it comes from that one. Spack
   * gets round this by taking Fortran from a second copy of the same compiler, which it can while
   * no node takes both languages from there.
   */
  private void seeOneProvider(VirtualVars virtual, int index) {
    NodeVars provider = virtual.providers.get(index);
    Ints onlyFortran = new Ints();
    Ints both = new Ints();
    for (EdgeVars edge : provider.incoming) {
      NeedVars need = edge.parent.needs.get(virtual.facts.name());
      if (need != null && !edge.parent.facts.def().buildable()) {
        NeedVars fortran = edge.parent.needs.get(Toolchain.FORTRAN);
        int forFortran =
            fortran == null || fortran == need ? Formula.FALSE : fortran.from(provider);
        formula.clause(
            -need.needed, -edge.present, -virtual.chosen.get(index), need.from[index], forFortran);
        onlyFortran.add(formula.and(forFortran, need.needed, -need.from[index]));
        both.add(formula.and(forFortran, need.from[index]));
      }
    }
    int split = formula.and(virtual.chosen.get(index), formula.or(onlyFortran));
    if (split != Formula.FALSE) {
      formula.clause(-split, -formula.or(both));
      splits.computeIfAbsent(provider, unused -> new Ints()).add(split);
    }
  }

  /**
   * split -> the package has a copy to spare, which costs one and its unmet preferences. Call after
   * all virtuals.
   */
  void weighSplitCompilers(RequirementRules requirements) {
    splits.forEach(
        (compiler, causes) -> {
          int split = formula.or(causes);
          List<NodeVars> copies = graph.copiesOf(compiler.name);
          if (copies.size() == compiler.facts.copies()) {
            formula.clause(-split, -copies.get(copies.size() - 1).present);
          }
          graph.charge(Criterion.DUPLICATES.priority(true), split, 1);
          requirements.weighAgain(compiler, split);
        });
  }

  /** chosen -> the provider is present, one of its offers holds, and a compiler is not new. */
  private void constrainProvider(VirtualVars virtual, NodeVars provider, int chosen) {
    String name = virtual.facts.name();
    formula.clause(-chosen, virtual.present.literal);
    formula.clause(-chosen, provider.present);
    formula.clause(
        -graph.guards.of(Premise.Kind.PROVIDES, provider.name, name),
        -chosen,
        canProvide(provider, name));
    if (virtual.facts.isLanguage()) {
      formula.clause(-graph.guards.of(Premise.Kind.COMPILER, name), -chosen, -provider.built);
    }
    for (Rule rule : provider.sliced.rules()) {
      if (rule instanceof Rule.Provides offer
          && offer.virtual().name().equals(name)
          && !offer.virtual().versions().isAny()) {
        virtual.confine(
            offer.virtual().versions(),
            formula.and(
                chosen,
                conditions.holds(provider, offer.when()),
                graph.guards.of(provider.name, rule)));
      } else if (rule instanceof Rule.ProvidedTogether together
          && together.virtuals().contains(name)) {
        keepTogether(virtual, provider, together);
      }
    }
  }

  private int canProvide(NodeVars provider, String virtual) {
    Ints offers = new Ints();
    for (Rule.Provides offer : provider.facts.rules(Rule.Provides.class)) {
      if (offer.virtual().name().equals(virtual)) {
        offers.add(conditions.holds(provider, offer.when()));
      }
    }
    return formula.or(offers);
  }

  /** when, and this virtual from the provider, and another needed -> that one from it too. */
  private void keepTogether(VirtualVars virtual, NodeVars provider, Rule.ProvidedTogether rule) {
    int active =
        formula.and(conditions.holds(provider, rule.when()), graph.guards.of(provider.name, rule));
    for (EdgeVars edge : provider.incoming) {
      NeedVars need = edge.parent.needs.get(virtual.facts.name());
      for (String name : need == null ? List.<String>of() : rule.virtuals()) {
        NeedVars other = edge.parent.needs.get(name);
        if (need != null && other != null && other != need) {
          formula.clause(-active, -need.from(provider), -other.needed, other.from(provider));
        }
      }
    }
  }

  /** a named root can provide it and the virtual is present -> some named root is chosen. */
  private void rootsProvide(VirtualVars virtual) {
    Ints able = new Ints();
    Ints chosen = new Ints();
    for (Spec root : graph.problem.query().roots()) {
      if (virtual.facts.providers().contains(root.name())) {
        NodeVars node = graph.copiesOf(root.name()).get(0);
        able.add(formula.and(node.root, canProvide(node, virtual.facts.name())));
        chosen.add(formula.and(node.root, virtual.chosen(node)));
      }
    }
    if (!able.isEmpty()) {
      formula.impliesAny(
          formula.and(
              graph.guards.of(Premise.Kind.ONE_PROVIDER, virtual.facts.name()),
              formula.or(able),
              virtual.present.literal),
          chosen);
    }
  }

  /** not (two disjoint ranges are both asked for). Call once all ranges are known. */
  void reconcileVersions(VirtualVars virtual) {
    List<VersionSet> ranges = new ArrayList<>(virtual.ranges.keySet());
    Ints asked = new Ints();
    for (Ints causes : virtual.ranges.values()) {
      asked.add(formula.or(causes));
    }
    for (int i = 0; i < ranges.size(); i++) {
      for (int j = 0; j < i; j++) {
        if (!ranges.get(i).intersects(ranges.get(j))) {
          formula.clause(-asked.get(i), -asked.get(j));
        }
      }
    }
  }
}
