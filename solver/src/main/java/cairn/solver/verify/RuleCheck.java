package cairn.solver.verify;

import cairn.graph.ConcreteNode;
import cairn.graph.Edge;
import cairn.recipe.Rule;
import cairn.recipe.Rule.Requirement.Policy;
import cairn.recipe.VariantDef;
import cairn.solver.problem.Criterion;
import cairn.solver.problem.Toolchain;
import cairn.solver.problem.VirtualFacts;
import cairn.spec.DepType;
import cairn.spec.Spec;
import cairn.spec.SpecEdge;
import cairn.spec.VariantConstraint;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Checks the request and each node's rules, and records the values that they set. */
final class RuleCheck {
  private final AnswerGraph graph;
  private final Findings found;

  RuleCheck(AnswerGraph graph, Findings found) {
    this.graph = graph;
    this.found = found;
  }

  void checkRequest() {
    Set<ConcreteNode> linked = graph.closure(graph.answer.roots(), Edge::outlivesBuild);
    for (int i = 0; i < graph.answer.roots().size(); i++) {
      ConcreteNode root = graph.answer.roots().get(i);
      Spec asked = graph.problem.query().roots().get(i);
      Spec own = asked.withEdges(List.of());
      found.require(graph.holds(root, own), root, "is not what the request asks for");
      demand(root, own);
      found.noteRequested(root, own);
      for (SpecEdge edge : asked.edges()) {
        if (graph.holds(root, edge.when())) {
          checkRequestEdge(root, edge, linked);
        }
        if (edge.kind() == SpecEdge.Kind.PROPAGATED) {
          edge.byVirtual().forEach(one -> weighPropagatedEdge(root, one));
        }
      }
    }
  }

  private void demand(ConcreteNode node, Spec spec) {
    if (!spec.versions().isAny() && graph.problem.virtual(spec.name()) != null) {
      found.confine(spec.name(), spec.versions());
    }
    found.demand(node, spec);
  }

  private void checkRequestEdge(ConcreteNode root, SpecEdge wanted, Set<ConcreteNode> linked) {
    Set<ConcreteNode> ends = new LinkedHashSet<>();
    for (ConcreteNode node : wanted.isDirect() ? Set.of(root) : linked) {
      for (Edge edge : graph.edges(node)) {
        if ((node.equals(root) || edge.outlivesBuild()) && fitsRequest(node, edge, wanted)) {
          ends.add(edge.node());
        }
      }
    }
    if (graph.answer.roots().size() > 1) {
      ends.retainAll(graph.closure(List.of(root), edge -> true));
    }
    ConcreteNode head = graph.head(wanted.spec().name());
    if (head != null && !graph.members(head).isEmpty()) {
      ends.add(head);
    }
    ends.removeIf(end -> !graph.holds(end, wanted.spec()));
    for (ConcreteNode end : ends) {
      demand(end, wanted.spec());
      found.noteRequested(end, wanted.spec());
    }
    found.require(
        !ends.isEmpty() || (!graph.isBuilt(root) && graph.hasEdge(root, wanted)),
        root,
        "does not depend on " + wanted.spec());
  }

  /** Of several virtuals, the edge may lack those that only other nodes take from its end. */
  private boolean fitsRequest(ConcreteNode parent, Edge edge, SpecEdge wanted) {
    if (wanted.virtuals().size() < 2) {
      return AnswerGraph.fits(edge, wanted);
    }
    List<String> used = new ArrayList<>(wanted.virtuals());
    used.removeIf(
        virtual -> graph.edges(parent).stream().noneMatch(one -> one.virtuals().contains(virtual)));
    return !used.isEmpty()
        && AnswerGraph.fits(edge, wanted.withVirtuals(used))
        && wanted.virtuals().stream()
            .allMatch(
                virtual -> graph.providers().getOrDefault(virtual, Set.of()).contains(edge.node()));
  }

  private void weighPropagatedEdge(ConcreteNode root, SpecEdge wanted) {
    String name = wanted.spec().name();
    for (ConcreteNode node : graph.closure(List.of(root), Edge::outlivesBuild)) {
      boolean built = graph.isBuilt(node);
      boolean could = false;
      for (Edge edge : node.edges()) {
        could |= built && wanted.virtuals().isEmpty() && edge.node().name().equals(name);
        for (String virtual : edge.virtuals()) {
          VirtualFacts facts =
              built || Toolchain.isLanguage(virtual) ? graph.problem.virtual(virtual) : null;
          could |=
              facts != null
                  && (wanted.virtuals().isEmpty()
                      ? facts.providers().contains(name)
                      : wanted.virtuals().contains(virtual));
        }
      }
      boolean counts =
          could || (wanted.virtuals().isEmpty() && !graph.facts(node).def().buildable());
      found.pay(Criterion.REQUIREMENT, true, counts && !graph.hasEdge(node, wanted) ? 2 : 0);
    }
  }

  void checkNode(ConcreteNode node) {
    if (graph.isBuilt(node)) {
      checkDependencies(node);
    } else {
      checkRecordedCompilers(node);
    }
    Rule.Visitor check = new ActiveRule(node);
    for (Rule rule : graph.facts(node).rules()) {
      if (!(rule instanceof Rule.Dependency) && graph.holds(node, rule.when())) {
        rule.accept(check);
      }
    }
  }

  private void checkRecordedCompilers(ConcreteNode node) {
    for (String language : Toolchain.LANGUAGES) {
      ConcreteNode compiler = node.dependency(language).orElse(null);
      for (Rule.Requirement rule : graph.problem.settings().of(language).requirements()) {
        if (compiler != null && compiler.satisfies(rule.when())) {
          checkOptions(node, rule, 1, compiler::satisfies);
        }
      }
    }
  }

  /** Checks a rule whose condition holds. Only requirements bind a reused node. */
  private final class ActiveRule implements Rule.Visitor {
    private final ConcreteNode node;
    private final boolean built;

    ActiveRule(ConcreteNode node) {
      this.node = node;
      this.built = graph.isBuilt(node);
    }

    @Override
    public void visit(Rule.Dependency rule) {
      // checkDependencies takes them all together, since one may rest on another.
    }

    @Override
    public void visit(Rule.Conflict rule) {
      found.require(!built || !graph.holds(node, rule.spec()), node, rule);
    }

    @Override
    public void visit(Rule.Provides rule) {
      // It binds only a chosen provider, so GraphCheck checks it with the virtual.
    }

    @Override
    public void visit(Rule.ProvidedTogether rule) {
      // GraphCheck checks this one too.
    }

    @Override
    public void visit(Rule.Requirement rule) {
      checkRequirement(node, rule, 1);
    }

    @Override
    public void visit(Rule.SameVersion rule) {
      node.dependency(rule.dependency())
          .filter(child -> built && child.name().equals(rule.dependency()))
          .ifPresent(child -> found.require(child.version().equals(node.version()), node, rule));
    }

    @Override
    public void visit(Rule.SameVariant rule) {
      if (built) {
        node.dependency(rule.dependency()).ifPresent(child -> checkForwarded(node, child, rule));
      }
    }
  }

  private void checkForwarded(ConcreteNode node, ConcreteNode child, Rule.SameVariant rule) {
    for (String value : node.values(rule.variant())) {
      if (!value.equals(VariantDef.NONE)) {
        found.require(child.values(rule.variant()).contains(value), node, rule);
        found.demand(
            child, Spec.ANY.withVariants(List.of(VariantConstraint.of(rule.variant(), value))));
      }
    }
  }

  /** The node's edges are exactly those that its rules call for. */
  private void checkDependencies(ConcreteNode node) {
    Map<ConcreteNode, Set<DepType>> types = new HashMap<>();
    Set<String> called = new HashSet<>();
    for (Rule.Dependency rule : graph.firing(node)) {
      ConcreteNode child = node.dependency(rule.spec().name()).orElse(null);
      found.require(child != null && graph.holds(child, rule.spec()), node, rule);
      if (child != null) {
        demand(child, rule.spec());
        called.add(rule.spec().name());
        types.computeIfAbsent(child, unused -> EnumSet.noneOf(DepType.class)).addAll(rule.types());
      }
    }

    types.values().forEach(set -> set.remove(DepType.TEST));
    Set<String> names = new HashSet<>();
    for (Edge edge : node.edges()) {
      found.require(
          edge.types().equals(types.get(edge.node())) && called.containsAll(edge.virtuals()),
          node,
          "has an edge that no rule calls for");
      int expected = names.size() + 1 + edge.virtuals().size();
      names.add(edge.node().name());
      names.addAll(edge.virtuals());
      found.require(names.size() == expected, node, "sees two copies of a dependency");
    }
  }

  /** The alternative that is met is paid for so many times. */
  void checkRequirement(ConcreteNode node, Rule.Requirement rule, long times) {
    for (Spec option : checkOptions(node, rule, times, option -> graph.holds(node, option))) {
      found.demand(node, option);
    }
  }

  /** Returns the options that are met and asked for. */
  private List<Spec> checkOptions(
      ConcreteNode node, Rule.Requirement rule, long times, Predicate<Spec> isMet) {
    List<Spec> met = new ArrayList<>();
    int passedOver = 0;
    for (Spec option : rule.options()) {
      if (isMet.test(option)) {
        met.add(option);
      }
      passedOver += met.isEmpty() ? 1 : 0;
    }
    if (rule.policy() == Policy.CONFLICT) {
      found.require(met.isEmpty(), node, rule);
      return List.of();
    }
    found.require(
        rule.policy() == Policy.PREFER
            || met.size() == 1
            || (rule.policy() == Policy.ANY_OF && !met.isEmpty()),
        node,
        rule);
    found.pay(Criterion.REQUIREMENT, true, times * passedOver);
    return met;
  }
}
