package cairn.solver;

import cairn.diagnostic.CairnException;
import cairn.diagnostic.Diagnostic;
import cairn.graph.ConcreteGraph;
import cairn.graph.ConcreteNode;
import cairn.graph.Edge;
import cairn.graph.SpecMatcher;
import cairn.recipe.Rule;
import cairn.solver.explain.Line;
import cairn.solver.explain.Proposals;
import cairn.solver.explain.UnmetPreferences;
import cairn.solver.problem.Answer;
import cairn.solver.problem.ConfiguredRules;
import cairn.solver.problem.Criterion;
import cairn.solver.problem.Problem;
import cairn.solver.sat.Deadline;
import cairn.solver.verify.AnswerGraph;
import cairn.spec.Spec;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeSet;

/** Questions about one solved request: why an edge is there, and why another choice is not. */
public final class Inquiry {
  private static final String RECIPES = "the recipes";
  private static final Explanation.Reason OUT_OF_TIME =
      new Explanation.Reason("time ran out before the cause was found", "concretizer:timeout");

  /**
   * A rule that calls for an edge.
   *
   * @param needs the package or virtual, as the rule names it
   * @param when empty when the rule always applies
   */
  public record EdgeReason(String needs, String when, String where) {}

  /** A configured preference that the graph does not meet, and what overrode it. */
  public record UnmetPreference(
      String wanted, String where, String actual, Explanation.Reason cause) {}

  /** What stands between the graph and a choice. */
  public sealed interface Verdict {
    /** The graph has that choice already. */
    record Chosen(ConcreteNode node) implements Verdict {}

    /** No graph has it. */
    record RuledOut(List<Explanation.Reason> reasons) implements Verdict {}

    /** The best graph that has it, which costs no less. */
    record Possible(Outcome.Solved alternative, List<CostChange> changes) implements Verdict {}

    /** Time ran out. */
    record Undecided() implements Verdict {}
  }

  /** A criterion at which two graphs differ. */
  public record CostChange(int priority, long from, long to) {}

  private final Concretizer concretizer;
  private final Request request;
  private final Outcome.Solved solved;
  private final Problem problem;
  private final AnswerGraph graph;

  Inquiry(Concretizer concretizer, Request request, Outcome.Solved solved) {
    this.concretizer = concretizer;
    this.request = request;
    this.solved = solved;
    this.problem = concretizer.problem(request);
    Set<ConcreteNode> installed =
        new HashSet<>(ConcreteGraph.closure(problem.query().reusable(), edge -> true));
    Set<ConcreteNode> built = new HashSet<>();
    for (ConcreteNode node : solved.graph().nodes()) {
      if (!node.isExternal() && (node.isFamilyHead() || !installed.contains(node))) {
        built.add(node);
      }
    }
    this.graph =
        new AnswerGraph(problem, new Answer(solved.graph().roots(), solved.graph().heads(), built));
  }

  /** Where the graph's build of MPI may not be the one for its compiler. */
  public List<Diagnostic> mpiDoubts() {
    return problem.mpiDoubts(solved.graph());
  }

  /** What a priority of {@link Outcome.Solved#costs} counts. */
  public static String describe(int priority) {
    for (Criterion criterion : Criterion.values()) {
      if (criterion.priority(true) == priority || criterion.priority(false) == priority) {
        return criterion.description()
            + (!criterion.hasColumns()
                ? ""
                : criterion.priority(true) == priority ? " (new)" : " (reused)");
      }
    }
    throw new IllegalArgumentException("no criterion has priority " + priority);
  }

  /** The rules of the parent's recipe that call for the edge; none when its recipe is gone. */
  public List<EdgeReason> reasons(ConcreteNode parent, Edge edge) {
    if (problem.find(parent.name()) == null || parent.isExternal()) {
      return List.of();
    }
    List<Rule.Dependency> rules =
        graph.firing(parent).stream()
            .filter(
                rule ->
                    rule.spec().name().equals(edge.node().name())
                        || edge.virtuals().contains(rule.spec().name()))
            .toList();
    return rules.stream()
        .map(
            rule ->
                new EdgeReason(
                    rule.spec().toString(), rule.when().toString(), rule.location().toString()))
        .distinct()
        .toList();
  }

  /**
   * The configured preferences that the graph does not meet. Where no single rule is the cause,
   * finding it takes another solve; after one of those times out, no more are tried.
   */
  public List<UnmetPreference> unmetPreferences() {
    List<UnmetPreference> all = new ArrayList<>();
    boolean inTime = solved.proved();
    for (UnmetPreferences.Unmet unmet :
        UnmetPreferences.unmet(problem, graph).stream().distinct().toList()) {
      Line plain = unmet.cause();
      Explanation.Reason cause =
          plain != null ? Explanation.Reason.of(plain) : inTime ? overriding(unmet) : OUT_OF_TIME;
      inTime &= !cause.equals(OUT_OF_TIME);
      all.add(
          new UnmetPreference(
              unmet.wanted().toString(), unmet.location().toString(), unmet.actual(), cause));
    }
    return all;
  }

  private Explanation.Reason overriding(UnmetPreferences.Unmet unmet) {
    try {
      Concretizer forced = forcing(unmet.subject(), checked(unmet.wanted()));
      List<Spec> leftOut = solved.together() < 2 ? List.of() : forced.leftOut(request);
      for (Spec root : leftOut) {
        Request alone = request.withRoots(List.of(root));
        if (!forced.hasGraph(alone)) {
          return lastRule(forced.reasons(alone));
        }
      }
      if (request.roots().size() - leftOut.size() < solved.together()) {
        return new Explanation.Reason("fewer roots would then share a graph", "concretizer:unify");
      }
      SortedMap<Integer, Long> costs = forced.costsAgainst(request, solved.costs());
      return costs == null ? lastRule(forced.reasons(request)) : firstLoss(costs);
    } catch (Deadline.Expired e) {
      return OUT_OF_TIME;
    } catch (CairnException unknown) {
      // A preference may name what does not exist, and must not fail a request that has solved.
      return new Explanation.Reason(unknown.diagnostic().message(), RECIPES);
    }
  }

  private static Explanation.Reason lastRule(List<Explanation.Reason> reasons) {
    List<Explanation.Reason> rules =
        reasons.stream()
            .filter(reason -> !reason.where().equals(ConfiguredRules.QUESTION.source()))
            .toList();
    Explanation.Reason last = rules.get(rules.size() - 1);
    // A reason that names no rule applies only if the preference is forced, hence "otherwise".
    return last.where().equals(RECIPES)
        ? new Explanation.Reason("otherwise " + last.text(), RECIPES)
        : last;
  }

  private Explanation.Reason firstLoss(SortedMap<Integer, Long> costs) {
    return new Explanation.Reason(
        changes(costs).stream()
            .filter(change -> change.to() > change.from())
            .findFirst()
            .map(change -> "it would cost more in " + describe(change.priority()))
            .orElse("it would cost the same"),
        "the order of the criteria");
  }

  /**
   * Solves again with the choice forced: on the package if the graph has it, else as a dependency.
   */
  public Verdict whyNot(Spec given) {
    Spec choice = checked(given);
    Optional<ConcreteNode> chosen = find(choice, solved);
    if (chosen.isPresent()) {
      return new Verdict.Chosen(chosen.get());
    }
    if (find(Spec.named(choice.name()), solved).isPresent()) {
      Verdict verdict = verdict(forcing(choice.name(), choice), request);
      // A graph without the package also meets the requirement, but does not answer the question.
      if (!(verdict instanceof Verdict.Possible possible)
          || find(choice, possible.alternative()).isPresent()) {
        return verdict;
      }
    }
    return verdict(
        concretizer, request.withRoots(Proposals.constrain(problem.query().asWritten(), choice)));
  }

  private Spec checked(Spec given) {
    return concretizer.problem(request.withRoots(List.of(given))).query().asWritten().get(0);
  }

  private static Optional<ConcreteNode> find(Spec spec, Outcome.Solved within) {
    return within.graph().nodes().stream()
        .filter(node -> SpecMatcher.matchesQuery(node, spec))
        .findFirst();
  }

  private Concretizer forcing(String subject, Spec choice) {
    return concretizer.requiring(
        subject, choice.name().equals(subject) ? choice.withName("") : choice);
  }

  private Verdict verdict(Concretizer solver, Request changed) {
    Outcome outcome = solver.solve(changed);
    if (outcome instanceof Outcome.Solved alternative) {
      return new Verdict.Possible(alternative, changes(alternative.costs()));
    }
    return outcome instanceof Outcome.Unsatisfiable
        ? new Verdict.RuledOut(solver.reasons(changed))
        : new Verdict.Undecided();
  }

  private List<CostChange> changes(SortedMap<Integer, Long> costs) {
    SortedSet<Integer> priorities = new TreeSet<>(Collections.reverseOrder());
    priorities.addAll(solved.costs().keySet());
    priorities.addAll(costs.keySet());
    return priorities.stream()
        .map(
            priority ->
                new CostChange(
                    priority,
                    solved.costs().getOrDefault(priority, 0L),
                    costs.getOrDefault(priority, 0L)))
        .filter(change -> change.from() != change.to())
        .toList();
  }
}
