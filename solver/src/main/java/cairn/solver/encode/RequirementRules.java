package cairn.solver.encode;

import cairn.recipe.Rule;
import cairn.solver.problem.Criterion;
import cairn.solver.sat.Formula;
import cairn.solver.sat.Ints;
import cairn.spec.Spec;
import java.util.List;
import java.util.function.ToIntFunction;

/** Requirements and preferences, which bind new and reused nodes alike. */
final class RequirementRules {
  private final GraphVars graph;
  private final Formula formula;
  private final Conditions conditions;
  private final Demands demands;

  RequirementRules(GraphVars graph, Conditions conditions, Demands demands) {
    this.graph = graph;
    this.formula = graph.formula;
    this.conditions = conditions;
    this.demands = demands;
  }

  void add(NodeVars node, Rule.Requirement rule) {
    add(node, rule, conditions.holds(node, rule.when()), node.name, Ints.of(Formula.TRUE));
  }

  /** While the literal holds, the node pays for its requirements a second time. */
  void weighAgain(NodeVars node, int literal) {
    for (Rule.Requirement rule : node.sliced.rules(Rule.Requirement.class)) {
      add(node, rule, conditions.holds(node, rule.when()), node.name, Ints.of(literal));
    }
  }

  /** What is required of a virtual is required of its provider. Each user of a language pays. */
  void add(VirtualVars virtual) {
    for (Rule.Requirement rule : virtual.facts.requirements()) {
      for (int i = 0; i < virtual.providers.size(); i++) {
        NodeVars provider = virtual.providers.get(i);
        Ints users = new Ints();
        for (NeedVars need : virtual.needs) {
          users.add(need.from[i]);
        }
        add(
            provider,
            rule,
            formula.and(virtual.chosen.get(i), conditions.holds(provider, rule.when())),
            virtual.facts.name(),
            virtual.facts.isLanguage() ? users : Ints.of(Formula.TRUE));
      }
    }
  }

  /** What is required of a language is also required of the compiler that built a reused node. */
  void addForRecords(String language) {
    List<Rule.Requirement> rules = graph.problem.settings().of(language).requirements();
    for (NodeVars node : rules.isEmpty() ? List.<NodeVars>of() : graph.nodes) {
      node.recordedCompilers(language, formula)
          .forEach(
              (compiler, picked) -> {
                for (Rule.Requirement rule : rules) {
                  if (compiler.satisfies(rule.when())) {
                    add(
                        node,
                        rule,
                        picked,
                        language,
                        Ints.of(Formula.TRUE),
                        option -> compiler.satisfies(option) ? Formula.TRUE : Formula.FALSE);
                  }
                }
              });
    }
  }

  private void add(NodeVars node, Rule.Requirement rule, int active, String owner, Ints payers) {
    add(
        node,
        rule,
        active,
        owner,
        payers,
        option -> {
          int holds = conditions.holds(node, option);
          if (rule.policy() != Rule.Requirement.Policy.CONFLICT) {
            demands.set(node, option, formula.and(active, holds));
          }
          return holds;
        });
  }

  /**
   * active -> exactly one option (one_of), at least one (any_of) or none (conflict). Each option
   * before the first that holds costs one for each payer that holds.
   */
  private void add(
      NodeVars node,
      Rule.Requirement rule,
      int active,
      String owner,
      Ints payers,
      ToIntFunction<Spec> meeting) {
    if (formula.isFalse(active)) {
      return;
    }
    int guard = graph.guards.of(owner, rule);
    Rule.Requirement.Policy policy = rule.policy();
    Ints met = new Ints();
    int passedOver = active;
    for (Spec option : rule.options()) {
      int holds = meeting.applyAsInt(option);
      if (policy == Rule.Requirement.Policy.CONFLICT) {
        formula.clause(-guard, -active, -holds);
        continue;
      }
      met.add(holds);
      if (met.size() < rule.options().size() || policy == Rule.Requirement.Policy.PREFER) {
        passedOver = formula.and(passedOver, -holds);
        for (int i = 0; i < payers.size(); i++) {
          graph.charge(Criterion.REQUIREMENT, node, formula.and(passedOver, payers.get(i)), 1);
        }
      }
    }
    if (policy == Rule.Requirement.Policy.ONE_OF) {
      formula.atMostOne(formula.and(active, guard), met);
    }
    if (policy == Rule.Requirement.Policy.ONE_OF || policy == Rule.Requirement.Policy.ANY_OF) {
      met.add(-guard);
      formula.impliesAny(active, met);
    }
  }
}
