package cairn.solver;

import cairn.config.ConcretizerSettings;
import cairn.config.Located;
import cairn.config.PackageSettings;
import cairn.config.SolverSettings;
import cairn.diagnostic.CairnException;
import cairn.diagnostic.Location;
import cairn.graph.SecondRuntime;
import cairn.platform.Machine;
import cairn.recipe.Repository;
import cairn.recipe.Rule;
import cairn.solver.explain.Clash;
import cairn.solver.explain.Refutation;
import cairn.solver.explain.Wording;
import cairn.solver.problem.ConfiguredRules;
import cairn.solver.problem.Problem;
import cairn.solver.problem.Query;
import cairn.solver.problem.QueryReader;
import cairn.solver.problem.UnlistedReleases;
import cairn.solver.sat.Deadline;
import cairn.spec.Spec;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Solves requests against one repository, configuration and machine. The {@linkplain cairn.solver
 * package's description} is a guide to how.
 */
public final class Concretizer {
  private final Repository repository;
  private final SolverSettings settings;
  private final Machine machine;
  private final Supplier<Deadline> deadlines;

  /** The next problem may share this one's facts. */
  private volatile @Nullable Problem latest;

  public Concretizer(Repository repository, SolverSettings settings, Machine machine) {
    this(repository, settings, machine, () -> Deadline.after(settings.concretizer().timeout()));
  }

  Concretizer(
      Repository repository,
      SolverSettings settings,
      Machine machine,
      Supplier<Deadline> deadlines) {
    this.repository = new UnlistedReleases(repository, settings);
    this.settings = settings;
    this.machine = machine;
    this.deadlines = deadlines;
  }

  /** The best graph. An unknown package, variant, value or version is bad input. */
  public Outcome solve(Request request) {
    Outcome best = cheapest(request);
    Optional<SecondRuntime> clash =
        best instanceof Outcome.Solved solved && isOneGraph(request)
            ? SecondRuntime.among(solved.graph().roots())
            : Optional.empty();
    if (clash.isEmpty()) {
      return best;
    }
    // No recipe's rule can speak of other roots. A request that insists keeps its bundle.
    List<Request.Exclusion> exclusions = new ArrayList<>(request.exclusions());
    clash
        .get()
        .toAvoid()
        .forEach(
            spec -> exclusions.add(new Request.Exclusion(spec, "a process has one HIP runtime")));
    Outcome shared = cheapest(request.excluding(exclusions));
    return shared instanceof Outcome.Solved ? shared : best;
  }

  private Outcome cheapest(Request request) {
    try {
      return rounds().solve(query(request, settings), settings.concretizer().unify());
    } catch (Deadline.Expired e) {
      return new Outcome.TimedOut(settings.concretizer().timeout());
    }
  }

  private Rounds rounds() {
    return new Rounds(this::problemOf, deadlines.get());
  }

  /** The roots that {@code when_possible} leaves out of its first graph; none in other modes. */
  List<Spec> leftOut(Request request) {
    if (settings.concretizer().unify() != ConcretizerSettings.Unify.WHEN_POSSIBLE) {
      return List.of();
    }
    List<Integer> group = rounds().largestGroup(query(request, settings));
    return IntStream.range(0, request.roots().size())
        .filter(root -> !group.contains(root))
        .mapToObj(request.roots()::get)
        .toList();
  }

  /** As {@link #isSolvable}, but it throws {@link Deadline.Expired}. */
  boolean hasGraph(Request request) {
    return new Optimiser(problem(request), deadlines.get()).isSolvable();
  }

  /** Whether the roots fit into one graph, found without looking for the best. */
  public boolean isSolvable(Request request) {
    try {
      return hasGraph(request);
    } catch (Deadline.Expired e) {
      throw new CairnException(CairnException.Kind.SYSTEM, "the solver ran out of time");
    }
  }

  /** Why a request that {@link #solve} found impossible is so, with up to three fixes. */
  public Explanation explain(Request request) {
    Diagnosis diagnosis = diagnose(request);
    List<Explanation.Fix> fixes = new ArrayList<>();
    diagnosis.findFixes(fixes::add);
    return new Explanation(diagnosis.reasons(), List.copyOf(fixes));
  }

  /** The reasons of {@link #explain} alone, which takes less time. */
  public List<Explanation.Reason> reasons(Request request) {
    return diagnose(request).reasons();
  }

  /** Answers questions about why a graph that solves the request is as it is. */
  public Inquiry inquire(Request request, Outcome.Solved solved) {
    return new Inquiry(this, request, solved);
  }

  /** As {@link #explain}, but the fixes are left until they are asked for. */
  public Diagnosis diagnose(Request whole) {
    Deadline deadline = deadlines.get();
    try {
      Request request = impossiblePart(whole);
      Problem problem = problem(request);
      Clash clash = new ClashFinder(deadline).find(problem);
      List<Spec> written = problem.query().asWritten();
      return new Diagnosis(
          written,
          clash.roots(),
          Wording.of(clash).stream().map(Explanation.Reason::of).toList(),
          found ->
              new FixFinder(
                      proposal ->
                          problem(request.withRoots(proposal.roots()), proposal.applyTo(settings)),
                      written,
                      deadline,
                      found)
                  .find(clash));
    } catch (Deadline.Expired e) {
      Explanation.Reason reason =
          new Explanation.Reason(
              "time ran out before the clashing constraints were found", "concretizer:timeout");
      return new Diagnosis(whole.roots(), List.of(), List.of(reason), found -> {});
    }
  }

  /** Throws what {@link #solve} would for an unknown package, variant, value or version. */
  public void checkNames(Request request) {
    query(request, settings);
  }

  /** Whether a clash lies so near the roots that it is found at once. */
  public boolean isPlainlyImpossible(Request request) {
    try {
      return Refutation.nearby(problem(request), deadlines.get()) != null;
    } catch (Deadline.Expired e) {
      return false;
    }
  }

  /** Roots that need not share a graph cannot clash with each other, so one of them is to blame. */
  private Request impossiblePart(Request request) {
    for (Spec root : isOneGraph(request) ? List.<Spec>of() : request.roots()) {
      if (solve(request.withRoots(List.of(root))) instanceof Outcome.Unsatisfiable) {
        return request.withRoots(List.of(root));
      }
    }
    return request;
  }

  /**
   * What the best graph costs, as far as it takes to find the first criterion at which that is more
   * than {@code rival}; null when there is no graph. Throws when time runs out.
   */
  @Nullable SortedMap<Integer, Long> costsAgainst(Request request, Map<Integer, Long> rival) {
    if (isOneGraph(request)) {
      return new Optimiser(problem(request), deadlines.get()).costsAgainst(rival);
    }
    Outcome outcome = solve(request);
    if (outcome instanceof Outcome.Unsatisfiable) {
      return null;
    }
    if (outcome instanceof Outcome.Solved solved && solved.proved()) {
      return solved.costs();
    }
    throw new Deadline.Expired();
  }

  private boolean isOneGraph(Request request) {
    return settings.concretizer().unify() == ConcretizerSettings.Unify.TOGETHER
        || request.roots().size() == 1;
  }

  /** A solver for which a package, or a virtual's provider, must satisfy a spec. */
  Concretizer requiring(String name, Spec choice) {
    Map<String, PackageSettings> packages = new TreeMap<>(settings.packages());
    List<Rule.Requirement> requirements = new ArrayList<>(settings.of(name).requirements());
    requirements.add(
        new Rule.Requirement(
            Rule.Requirement.Policy.ONE_OF,
            List.of(choice),
            "",
            Spec.ANY,
            ConfiguredRules.QUESTION));
    packages.put(name, settings.of(name).withRequirements(requirements));
    return new Concretizer(repository, settings.with(packages), machine, deadlines);
  }

  Problem problem(Request request) {
    return problemOf(query(request, settings));
  }

  private Problem problemOf(Query query) {
    Problem earlier = latest;
    Problem problem =
        earlier == null ? new Problem(repository, settings, machine, query) : earlier.with(query);
    latest = problem;
    return problem;
  }

  private Problem problem(Request request, SolverSettings used) {
    return used.equals(settings)
        ? problem(request)
        : new Problem(repository, used, machine, query(request, used));
  }

  private Query query(Request request, SolverSettings used) {
    List<Located<Spec>> exclusions = new ArrayList<>();
    for (Request.Exclusion exclusion : request.exclusions()) {
      exclusions.add(new Located<>(exclusion.spec(), Location.of(exclusion.reason())));
    }
    return QueryReader.read(
        request.roots(), request.reusable(), exclusions, repository, used, machine);
  }
}
