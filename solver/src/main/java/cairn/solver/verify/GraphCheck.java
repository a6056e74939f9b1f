package cairn.solver.verify;

import cairn.config.ConcretizerSettings;
import cairn.graph.ConcreteNode;
import cairn.graph.Edge;
import cairn.recipe.PackageDef;
import cairn.recipe.Rule;
import cairn.recipe.VariantDef;
import cairn.solver.problem.Candidate;
import cairn.solver.problem.Criterion;
import cairn.solver.problem.Toolchain;
import cairn.solver.problem.VirtualFacts;
import cairn.spec.DepType;
import cairn.spec.VariantConstraint;
import cairn.version.Version;
import cairn.version.VersionSet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Checks and weighs what concerns several nodes: virtuals, compilers, copies and releases. */
final class GraphCheck {
  private final AnswerGraph graph;
  private final Findings found;

  GraphCheck(AnswerGraph graph, Findings found) {
    this.graph = graph;
    this.found = found;
  }

  void checkVirtuals(RuleCheck rules) {
    graph
        .providers()
        .forEach(
            (name, providers) -> {
              VirtualFacts virtual = Objects.requireNonNull(graph.problem.virtual(name));
              found.require(providers.size() <= virtual.copies(), name, "has too many providers");
              found.pay(Criterion.DUPLICATES, true, providers.size() - 1);
              for (ConcreteNode provider : providers) {
                checkProvider(virtual, provider, rules);
              }
              List<ConcreteNode> able =
                  graph.answer.roots().stream()
                      .filter(
                          root ->
                              graph.problem.query().roots().stream()
                                  .anyMatch(asked -> asked.name().equals(root.name())))
                      .filter(root -> !virtual.isLanguage() && !graph.offers(root, name).isEmpty())
                      .toList();
              found.require(
                  able.isEmpty() || !Collections.disjoint(able, providers),
                  name,
                  "comes from none of the roots that can provide it");
            });
    found
        .virtualRanges()
        .forEach(
            (name, ranges) ->
                found.require(
                    ranges.stream().allMatch(first -> ranges.stream().allMatch(first::intersects)),
                    name,
                    "has no version that suits all"));
    for (ConcreteNode node : graph.nodes()) {
      for (Edge edge : graph.edges(node)) {
        if (!edge.virtuals().isEmpty()) {
          checkTogether(node, edge);
        }
      }
    }
  }

  private void checkProvider(VirtualFacts virtual, ConcreteNode provider, RuleCheck rules) {
    List<VersionSet> offers = graph.offers(provider, virtual.name());
    found.require(
        !offers.isEmpty() && !(virtual.isLanguage() && graph.isBuilt(provider)),
        provider,
        "cannot provide " + virtual.name());
    offers.forEach(range -> found.confine(virtual.name(), range));
    found.pay(
        Criterion.ofProvider(virtual.name(), graph.isRoot(provider)),
        graph.isBuilt(provider),
        virtual.rank(provider.name()));
    if (virtual.copies() > 1 && virtual.rank(provider.name()) > 0 && !graph.isRoot(provider)) {
      long dependents =
          graph.nodes().stream()
              .flatMap(node -> graph.edges(node).stream())
              .filter(edge -> edge.node().equals(provider))
              .count();
      found.pay(Criterion.EDGE_COMPILER, true, dependents * virtual.rank(provider.name()));
    }
    for (Rule.Requirement requirement : virtual.requirements()) {
      if (graph.holds(provider, requirement.when())) {
        rules.checkRequirement(
            provider, requirement, virtual.isLanguage() ? users(provider, virtual.name()) : 1);
      }
    }
  }

  private long users(ConcreteNode compiler, String language) {
    return graph.nodes().stream()
        .filter(
            node -> graph.isBuilt(node) && node.dependency(language).equals(Optional.of(compiler)))
        .count();
  }

  private void checkTogether(ConcreteNode client, Edge edge) {
    for (Rule.ProvidedTogether rule : graph.facts(edge.node()).rules(Rule.ProvidedTogether.class)) {
      if (!Collections.disjoint(rule.virtuals(), edge.virtuals())
          && graph.holds(edge.node(), rule.when())) {
        found.require(
            graph.edges(client).stream()
                .allMatch(
                    other ->
                        other.node().equals(edge.node())
                            || Collections.disjoint(other.virtuals(), rule.virtuals())),
            client,
            rule);
      }
    }
  }

  void checkCompilers(RuleCheck rules) {
    Set<ConcreteNode> onlyInRecords = new HashSet<>();
    boolean building = false;
    for (ConcreteNode node : graph.nodes()) {
      List<ConcreteNode> compilers = new Candidate(node, List.of()).compilers();
      found.pay(Criterion.COMPILER_MIX, graph.isBuilt(node), compilers.size() - 1);
      if (graph.isBuilt(node)) {
        building |= !graph.facts(node).isRuntime() && !node.isFamilyHead();
        checkCompilersOf(node);
      } else {
        compilers.stream()
            .filter(compiler -> !graph.nodes().contains(compiler))
            .forEach(onlyInRecords::add);
      }
    }
    found.pay(Criterion.REUSED_COMPILER, false, building ? onlyInRecords.size() : 0);
    checkSplitCompilers(rules);
    ConcretizerSettings.Mixing mixing = graph.problem.settings().concretizer().compilerMixing();
    for (String language : mixing.anywhere() ? List.<String>of() : Toolchain.LANGUAGES) {
      found.require(
          graph.closure(graph.answer.roots(), Edge::outlivesBuild).stream()
                  .filter(node -> !mixing.allows(node.name()))
                  .flatMap(node -> node.dependency(language).stream())
                  .distinct()
                  .count()
              < 2,
          language,
          "comes from several compilers");
    }
  }

  /**
   * A node of Spack's recipes sees one provider of a language, unless the other serves its Fortran
   * and can count as two copies.
   */
  private void checkSplitCompilers(RuleCheck rules) {
    Set<ConcreteNode> split = new HashSet<>();
    for (String language : Toolchain.LANGUAGES) {
      Set<ConcreteNode> providers = graph.providers().getOrDefault(language, Set.of());
      List<ConcreteNode> users =
          providers.size() < 2
              ? List.of()
              : graph.nodes().stream()
                  .filter(node -> graph.isBuilt(node) && !graph.facts(node).def().buildable())
                  .filter(node -> node.dependency(language).isPresent())
                  .toList();
      for (ConcreteNode node : users) {
        for (Edge edge : node.edges()) {
          if (providers.contains(edge.node()) && !edge.virtuals().contains(language)) {
            found.require(
                edge.virtuals().contains(Toolchain.FORTRAN)
                    && canSplit(edge.node(), language, users),
                node,
                "depends on two providers of " + language);
            split.add(edge.node());
          }
        }
      }
    }
    for (ConcreteNode compiler : split) {
      found.pay(Criterion.DUPLICATES, true, 1);
      for (Rule.Requirement rule : graph.facts(compiler).rules(Rule.Requirement.class)) {
        if (graph.holds(compiler, rule.when())) {
          rules.checkRequirement(compiler, rule, 1);
        }
      }
    }
  }

  private boolean canSplit(ConcreteNode compiler, String language, List<ConcreteNode> users) {
    return graph.nodes().stream().filter(node -> node.name().equals(compiler.name())).count()
            < graph.facts(compiler).copies()
        && users.stream()
            .flatMap(node -> node.edges().stream())
            .filter(edge -> edge.node().equals(compiler))
            .noneMatch(edge -> edge.virtuals().containsAll(List.of(language, Toolchain.FORTRAN)));
  }

  private void checkCompilersOf(ConcreteNode node) {
    Optional<ConcreteNode> c = node.dependency(Toolchain.C);
    Optional<ConcreteNode> cxx = node.dependency(Toolchain.CXX);
    found.require(
        c.isEmpty() || cxx.isEmpty() || c.equals(cxx),
        node,
        "takes C and C++ from different compilers");

    for (Edge edge : node.edges()) {
      String compiler = Toolchain.compilerOfRuntime(edge.node().name());
      found.require(
          compiler.isEmpty() || edge.node().dependency(compiler).isPresent(),
          node,
          "links to a runtime of no compiler");
    }
    Version own = gccOf(node);
    for (ConcreteNode below :
        own == null
                || graph.facts(node.dependency(Toolchain.GCC).orElseThrow()).candidates().size() < 2
            ? Set.<ConcreteNode>of()
            : graph.closure(List.of(node), edge -> edge.types().contains(DepType.LINK))) {
      Version other = graph.isBuilt(below) ? gccOf(below) : null;
      found.require(
          other == null || other.compareTo(Objects.requireNonNull(own)) <= 0,
          node,
          "links to what a newer GCC builds");
    }
  }

  private static @Nullable Version gccOf(ConcreteNode node) {
    for (Edge edge : node.edges()) {
      if (edge.node().name().equals(Toolchain.GCC)
          && !Collections.disjoint(edge.virtuals(), Toolchain.LANGUAGES)) {
        return edge.node().version();
      }
    }
    return null;
  }

  void checkCopies() {
    Map<String, List<ConcreteNode>> copies = new TreeMap<>();
    for (ConcreteNode node : graph.nodes()) {
      copies.computeIfAbsent(node.name(), unused -> new ArrayList<>()).add(node);
    }
    copies.values().removeIf(nodes -> nodes.size() == 1);
    copies.forEach(
        (name, nodes) -> {
          found.require(
              nodes.size() <= graph.problem.facts(name).copies(), name, "has too many copies");
          long ownTools =
              nodes.stream()
                  .filter(
                      node ->
                          graph.edges(node).stream()
                              .anyMatch(edge -> edge.node().name().equals(name)))
                  .count();
          found.pay(Criterion.DUPLICATES, true, nodes.size() - 1 - ownTools);
          checkInterpreter(name);
        });
    if (!copies.isEmpty()) {
      checkSets();
    }
  }

  private void checkSets() {
    List<ConcreteNode> shared = new ArrayList<>();
    Set<List<ConcreteNode>> sets = new LinkedHashSet<>(List.of(graph.answer.roots()));
    for (ConcreteNode node : graph.nodes()) {
      for (Edge edge : graph.edges(node)) {
        if (!edge.outlivesBuild() && graph.facts(edge.node()).copies() > 1) {
          sets.add(List.of(edge.node()));
        } else if (!edge.outlivesBuild()) {
          shared.add(edge.node());
        }
      }
    }
    sets.add(shared);
    for (List<ConcreteNode> sources : sets) {
      Set<String> names = new HashSet<>();
      for (ConcreteNode node : graph.closure(sources, Edge::outlivesBuild)) {
        found.require(names.add(node.name()), node, "is linked together with another copy");
      }
    }
  }

  private void checkInterpreter(String name) {
    Set<ConcreteNode> extensions =
        graph.nodes().stream()
            .filter(
                node ->
                    graph.isBuilt(node)
                        && node.dependency(name).isPresent()
                        && graph.firing(node).stream()
                            .anyMatch(rule -> rule.extendee() && rule.spec().name().equals(name)))
            .collect(Collectors.toSet());
    for (ConcreteNode node : extensions) {
      for (Edge edge : node.edges()) {
        found.require(
            !extensions.contains(edge.node())
                || edge.node().dependency(name).equals(node.dependency(name)),
            node,
            "extends another " + name + " than its dependency");
      }
    }
  }

  void checkFamilies() {
    for (ConcreteNode node : graph.nodes()) {
      if (node.isFamilyMember()) {
        ConcreteNode head = graph.head(node.family());
        found.require(
            head != null
                && (head.values(PackageDef.MIXED).contains(VariantConstraint.TRUE)
                    || (head.version().equals(node.release())
                        && head.values(VariantDef.ORIGIN)
                            .containsAll(node.values(VariantDef.ORIGIN)))),
            node,
            "is not of its family's release");
      }
    }
  }
}
