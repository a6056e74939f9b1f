package cairn.solver;

import cairn.config.ConcretizerSettings;
import cairn.graph.ConcreteGraph;
import cairn.graph.ConcreteNode;
import cairn.solver.encode.Encoding;
import cairn.solver.problem.Breadth;
import cairn.solver.problem.Premise;
import cairn.solver.problem.Problem;
import cairn.solver.problem.Query;
import cairn.solver.problem.Slice;
import cairn.solver.sat.Cost;
import cairn.solver.sat.Deadline;
import cairn.solver.sat.Formula;
import cairn.solver.sat.Ints;
import cairn.solver.sat.Minimizer;
import cairn.solver.sat.Model;
import cairn.solver.sat.Search;
import cairn.solver.verify.Evaluation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Solves the roots of a request together, one by one, or in as few groups as possible. */
final class Rounds {
  /** So many roots rarely fit together, and finding that out costs as much as grouping them. */
  private static final int MANY_ROOTS = 20;

  /** Comparing groups takes a solve for each. */
  private static final int MOST_COMPARED = 8;

  private final Function<Query, Problem> problems;
  private final Deadline deadline;
  private final SortedMap<Integer, ConcreteNode> roots = new TreeMap<>();
  private final Set<ConcreteNode> heads = new LinkedHashSet<>();
  private final SortedMap<Integer, Long> costs = new TreeMap<>(Collections.reverseOrder());
  private boolean proved = true;
  private int together;

  Rounds(Function<Query, Problem> problems, Deadline deadline) {
    this.problems = problems;
    this.deadline = deadline;
  }

  Outcome solve(Query query, ConcretizerSettings.Unify unify) {
    List<Integer> all = indices(query);
    boolean solved =
        switch (unify) {
          case TOGETHER -> solve(query, all);
          case SEPARATELY -> all.stream().allMatch(root -> solve(query, List.of(root)));
          case WHEN_POSSIBLE -> solveWhenPossible(query, all);
        };
    return solved
        ? new Outcome.Solved(
            new ConcreteGraph(List.copyOf(roots.values()), List.copyOf(heads)),
            costs,
            proved,
            together)
        : new Outcome.Unsatisfiable();
  }

  /** The indices of the most roots that fit into one graph. */
  List<Integer> largestGroup(Query query) {
    return largestGroups(query, indices(query), 1).get(0);
  }

  private static List<Integer> indices(Query query) {
    return IntStream.range(0, query.roots().size()).boxed().toList();
  }

  /** Each round takes as many roots as fit together, and may reuse what earlier rounds chose. */
  private boolean solveWhenPossible(Query query, List<Integer> all) {
    List<Integer> open = new ArrayList<>(all);
    Query current = query;
    while (!open.isEmpty() && (open.size() >= MANY_ROOTS || !solve(current, open))) {
      List<Integer> group =
          cheapest(
              current, largestGroups(current, open, all.size() < MANY_ROOTS ? MOST_COMPARED : 1));
      if (group.isEmpty() || !solve(current, group)) {
        return false;
      }
      open.removeAll(group);
      List<ConcreteNode> reusable = new ArrayList<>(query.reusable());
      reusable.addAll(ConcreteGraph.closure(roots.values(), edge -> true));
      current = new Query(query.roots(), query.gpuTargets(), reusable, query.exclusions());
    }
    return true;
  }

  /** Of groups that cost the same, the first. */
  private List<Integer> cheapest(Query query, List<List<Integer>> groups) {
    List<Integer> best = groups.get(0);
    if (groups.size() == 1) {
      return best;
    }
    Map<Integer, Long> least = null;
    for (List<Integer> group : groups) {
      Optimiser.Found found = new Optimiser(problem(query, group), deadline).best();
      Map<Integer, Long> own = found == null ? null : found.provedCosts();
      if (own != null && (least == null || isCheaper(own, least))) {
        best = group;
        least = own;
      }
    }
    return best;
  }

  private static boolean isCheaper(Map<Integer, Long> own, Map<Integer, Long> rival) {
    return Stream.concat(own.keySet().stream(), rival.keySet().stream())
            .sorted(Collections.reverseOrder())
            .mapToLong(
                priority -> own.getOrDefault(priority, 0L) - rival.getOrDefault(priority, 0L))
            .filter(difference -> difference != 0)
            .findFirst()
            .orElse(0)
        < 0;
  }

  /** Up to so many of the largest groups that fit, those with the earliest roots first. */
  private List<List<Integer>> largestGroups(Query query, List<Integer> open, int most) {
    Encoding encoding = new Encoding(Slice.of(problem(query, open), Breadth.ANY_ROOTS));
    Formula formula = encoding.formula();
    int[] taken = open.stream().mapToInt(unused -> formula.newVariable()).toArray();
    encoding
        .premises()
        .forEach(
            (selector, premise) ->
                formula.clause(-taken[((Premise.Asked) premise).part().root()], selector));
    Cost left = new Cost();
    for (int literal : taken) {
      left.add(-literal, 1);
    }
    Search search = encoding.search(deadline);
    Model model =
        Minimizer.minimize(search, left, Objects.requireNonNull(search.solve(new Ints())));
    List<List<Integer>> groups = new ArrayList<>();
    while (model != null && groups.size() < most) {
      // The last group may be settled for good, which spares a large search its assumption.
      int turn = groups.size() + 1 < most ? formula.newVariable() : Formula.TRUE;
      List<Integer> group = new ArrayList<>();
      Ints another = new Ints();
      for (int i = 0; i < taken.length; i++) {
        Model with = model.holds(taken[i]) ? model : search.solve(Ints.of(turn, taken[i]));
        formula.clause(-turn, with == null ? -taken[i] : taken[i]);
        if (with != null) {
          model = with;
          group.add(open.get(i));
          another.add(-taken[i]);
        }
      }
      groups.add(group);
      formula.clause(another.toArray());
      model = groups.size() < most ? search.solve(new Ints()) : null;
    }
    return groups;
  }

  private Problem problem(Query query, List<Integer> group) {
    return problems.apply(query.withRoots(group.stream().map(query.roots()::get).toList()));
  }

  private boolean solve(Query query, List<Integer> group) {
    Problem problem = problem(query, group);
    Optimiser.Found found = new Optimiser(problem, deadline).best();
    if (found == null) {
      return false;
    }
    Evaluation evaluation = Evaluation.of(problem, found.answer());
    if (!evaluation.violations().isEmpty()
        || (found.provedCosts() != null && !evaluation.costs().equals(found.provedCosts()))) {
      throw new IllegalStateException(
          "the solver's answer fails its own check: "
              + evaluation
              + ", against "
              + found.provedCosts());
    }
    proved &= found.provedCosts() != null;
    together = Math.max(together, group.size());
    evaluation.costs().forEach((priority, cost) -> costs.merge(priority, cost, Long::sum));
    ConcreteGraph graph = FamilyHeads.gather(problem, found.answer());
    for (int i = 0; i < group.size(); i++) {
      roots.put(group.get(i), graph.roots().get(i));
    }
    heads.addAll(graph.heads());
    return true;
  }
}
