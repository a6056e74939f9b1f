package cairn.solver.encode;

import cairn.graph.ConcreteNode;
import cairn.solver.problem.Criterion;
import cairn.solver.problem.Premise;
import cairn.solver.problem.Toolchain;
import cairn.solver.sat.Formula;
import cairn.solver.sat.Ints;
import cairn.spec.DepType;
import cairn.spec.Spec;
import cairn.spec.SpecEdge;
import cairn.version.Version;
import cairn.version.VersionRange;
import cairn.version.VersionSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/** Which compilers may meet in a node or a graph, and what mixing them costs. */
final class CompilerRules {
  private final GraphVars graph;
  private final Formula formula;
  private final Conditions conditions;
  private final Set<NodeVars> compilers = new LinkedHashSet<>();

  CompilerRules(GraphVars graph, Conditions conditions) {
    this.graph = graph;
    this.formula = graph.formula;
    this.conditions = conditions;
    for (VirtualVars virtual : graph.virtuals.values()) {
      if (virtual.facts.isLanguage()) {
        compilers.addAll(virtual.providers);
      }
    }
  }

  void constrain(Reachability linked, CandidateIndex index) {
    if (compilers.size() > 1) {
      for (NodeVars node : graph.nodes) {
        constrainNode(node);
      }
      barNewerGccBelow();
    }
    if (!graph.problem.settings().concretizer().compilerMixing().anywhere()) {
      forbidMixing(linked);
    }
    weighRecords(index);
    keepRuntimesFresh();
  }

  private int from(NodeVars node, String language, NodeVars compiler) {
    NeedVars need = node.needs.get(language);
    return need == null ? Formula.FALSE : need.from(compiler);
  }

  private int needs(NodeVars node, String language) {
    NeedVars need = node.needs.get(language);
    return need == null ? Formula.FALSE : need.needed;
  }

  /** C from x and needs C++ -> C++ from x. Fortran from another compiler costs one. */
  private void constrainNode(NodeVars node) {
    Ints mixed = new Ints();
    for (NodeVars compiler : compilers) {
      int c = from(node, Toolchain.C, compiler);
      int cxx = from(node, Toolchain.CXX, compiler);
      formula.clause(
          -graph.guards.of(Premise.Kind.ONE_PROVIDER, Toolchain.C, Toolchain.CXX),
          -c,
          -needs(node, Toolchain.CXX),
          cxx);
      if (node.needs.containsKey(Toolchain.FORTRAN)) {
        mixed.add(
            formula.and(
                formula.or(c, cxx),
                needs(node, Toolchain.FORTRAN),
                -from(node, Toolchain.FORTRAN, compiler)));
      }
    }
    graph.charge(Criterion.COMPILER_MIX.priority(true), formula.or(mixed), 1);
  }

  /** For each language: at most one compiler has built, or builds, what the roots link to. */
  private void forbidMixing(Reachability linked) {
    for (String language : Toolchain.LANGUAGES) {
      Map<ConcreteNode, Ints> clients = new LinkedHashMap<>();
      for (NodeVars node : graph.nodes) {
        if (!graph.problem.settings().concretizer().compilerMixing().allows(node.name)) {
          compilersOf(node, language)
              .forEach(
                  (compiler, chosen) ->
                      clients
                          .computeIfAbsent(compiler, unused -> new Ints())
                          .add(formula.and(linked.of(node), chosen)));
        }
      }
      Ints used = new Ints();
      clients.values().forEach(any -> used.add(formula.or(any)));
      formula.atMostOne(graph.guards.of(Premise.Kind.ONE_COMPILER, language), used);
    }
  }

  /** The compilers that a node can have, new or reused, each with the literal that it does. */
  private Map<ConcreteNode, Integer> compilersOf(NodeVars node, String language) {
    Map<ConcreteNode, Integer> options = node.recordedCompilers(language, formula);
    for (NodeVars compiler : compilers) {
      int from = from(node, language, compiler);
      for (int i = 0; from != Formula.FALSE && i < compiler.picks.length; i++) {
        options.merge(
            compiler.candidate(i),
            formula.and(from, compiler.picks[i]),
            (a, b) -> formula.or(a, b));
      }
    }
    return options;
  }

  /** linked from a node that GCC v compiles -> not compiled by a GCC newer than v. */
  private void barNewerGccBelow() {
    List<NodeVars> gcc = graph.copiesOf(Toolchain.GCC);
    SortedSet<Version> versions = new TreeSet<>();
    for (int i = 0; gcc.size() > 1 && i < gcc.get(0).picks.length; i++) {
      versions.add(gcc.get(0).candidate(i).version());
    }
    for (Version version : versions.isEmpty() ? versions : versions.headSet(versions.last())) {
      VersionSet newer =
          new VersionSet(
              versions.tailSet(version).stream().skip(1).map(VersionRange::exactly).toList());
      Reachability below =
          new Reachability(
              graph,
              node -> compiledBy(node, gcc, VersionSet.exactly(version)),
              edge -> edge.hasType(DepType.LINK, DepType.LINK, formula));
      for (NodeVars node : graph.nodes) {
        int byNewer = compiledBy(node, gcc, newer);
        if (byNewer != Formula.FALSE) {
          formula.clause(
              -graph.guards.of(Premise.Kind.ONE_COPY, Toolchain.GCC, "newer"),
              -below.of(node),
              -byNewer);
        }
      }
    }
  }

  private int compiledBy(NodeVars node, List<NodeVars> copies, VersionSet versions) {
    int any = Formula.FALSE;
    for (NodeVars compiler : copies) {
      for (String language : Toolchain.LANGUAGES) {
        any =
            formula.or(
                any,
                formula.and(
                    from(node, language, compiler), conditions.versions(compiler, versions)));
      }
    }
    return any;
  }

  private int anythingBuilt() {
    Ints built = new Ints();
    for (NodeVars node : graph.nodes) {
      if (!node.facts.isRuntime() && !node.facts.def().isFamilyHead()) {
        built.add(node.built);
      }
    }
    return formula.or(built);
  }

  /**
   * A reused node pays for each extra compiler that it was built with. If anything is built, each
   * such compiler that is not in the graph costs one too.
   */
  private void weighRecords(CandidateIndex index) {
    Map<ConcreteNode, Ints> picksByCompiler = new LinkedHashMap<>();
    for (NodeVars node : graph.nodes) {
      for (int i = 0; i < node.picks.length; i++) {
        List<ConcreteNode> recorded = node.facts.candidates().get(i).compilers();
        graph.charge(Criterion.COMPILER_MIX.priority(false), node.picks[i], recorded.size() - 1);
        for (ConcreteNode compiler : recorded) {
          picksByCompiler.computeIfAbsent(compiler, unused -> new Ints()).add(node.picks[i]);
        }
      }
    }
    int building = picksByCompiler.isEmpty() ? Formula.FALSE : anythingBuilt();
    picksByCompiler.forEach(
        (compiler, picks) -> {
          Ints inGraph = new Ints();
          for (NodeVars node : graph.copiesOf(compiler.name())) {
            inGraph.add(index.pick(node, compiler));
          }
          graph.charge(
              Criterion.REUSED_COMPILER.priority(false),
              formula.and(building, formula.or(picks), -formula.or(inGraph)),
              1);
        });
  }

  /** edge from a new node to a reused runtime -> that runtime was built from its compiler. */
  private void keepRuntimesFresh() {
    for (NodeVars node : graph.nodes) {
      for (EdgeVars edge :
          node.picks.length == 0 || Toolchain.compilerOfRuntime(node.name).isEmpty()
              ? List.<EdgeVars>of()
              : node.incoming) {
        formula.clause(
            -edge.present,
            -edge.parent.built,
            -node.reused,
            conditions.hasEdge(
                node,
                SpecEdge.of(
                    SpecEdge.Kind.DIRECT, Spec.named(Toolchain.compilerOfRuntime(node.name)))));
      }
    }
  }
}
