package cairn.solver.problem;

import cairn.diagnostic.CairnException;
import cairn.diagnostic.Location;
import cairn.graph.Edge;
import cairn.recipe.PackageDef;
import cairn.recipe.Rule;
import cairn.recipe.VariantDef;
import cairn.spec.DepType;
import cairn.spec.Spec;
import cairn.spec.SpecEdge;
import cairn.spec.VariantConstraint;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Walks from the roots to a fixed point, keeping the packages, values and rules that can matter.
 */
final class Slicer {
  /** A package in reach, with the rules that have not been able to fire yet. */
  private static final class Reached {
    final SlicedPackage sliced;
    List<Rule> dormant;
    final List<Rule.SameVariant> forwarding = new ArrayList<>(0);
    boolean queued;

    Reached(SlicedPackage sliced) {
      this.sliced = sliced;
      this.dormant = sliced.facts().rules();
    }
  }

  private final Problem problem;
  private final Breadth breadth;
  private final @Nullable Set<String> expanded;
  private final Map<String, Reached> reached = new LinkedHashMap<>();
  private final SortedMap<String, List<String>> providers = new TreeMap<>();

  /** Values called for on a package or virtual that may come into reach later. */
  private final Map<String, List<VariantConstraint>> calls = new HashMap<>();

  private final List<VariantConstraint> propagated = new ArrayList<>();

  private final PossibleConditions conditions;
  private final Deque<Reached> queue = new ArrayDeque<>();
  private final Set<String> targetConstraints = new TreeSet<>();

  /**
   * Follows the dependencies of the {@code expanded} packages only, or of all when that is null.
   */
  Slicer(Problem problem, Breadth breadth, @Nullable Set<String> expanded) {
    this.expanded = expanded;
    this.problem = problem;
    this.conditions = new PossibleConditions(problem, this::sliced);
    this.breadth = breadth;
  }

  Slice run(List<VariantConstraint> rootValues) {
    rootValues.forEach(value -> call(problem.query().roots().get(0).name(), value));
    for (Spec root : problem.query().roots()) {
      reach(root.name(), true, Location.REQUEST);
      call(root.name(), root);
      // The parent of a requested dependency may lie beyond the slice; its own rules still bind.
      for (SpecEdge edge : expanded == null ? List.<SpecEdge>of() : root.edges()) {
        if (!edge.isDirect() && problem.find(edge.spec().name()) != null) {
          reach(edge.spec().name(), true, Location.REQUEST);
        }
      }
    }
    while (!queue.isEmpty()) {
      scan(queue.poll());
    }
    List<SlicedPackage> packages = new ArrayList<>();
    List<Candidate> candidates = new ArrayList<>();
    for (Reached one : reached.values()) {
      keepConflicts(one);
      packages.add(one.sliced);
      candidates.addAll(one.sliced.facts().candidates());
    }
    for (Spec root : problem.query().roots()) {
      note(root.name(), root);
    }
    return new Slice(
        problem,
        breadth,
        packages,
        providers,
        problem.targets().distinguishedBy(targetConstraints, candidates));
  }

  private @Nullable SlicedPackage sliced(String name) {
    Reached one = reached.get(name);
    return one == null ? null : one.sliced;
  }

  private void reach(String name, boolean toBuild, Location location) {
    Reached one = reached.get(name);
    if (one == null) {
      VirtualFacts virtual = problem.virtual(name);
      if (virtual != null) {
        reachVirtual(virtual);
        return;
      }
      PackageFacts facts = problem.find(name);
      if (facts == null) {
        throw problem.unknown(name, location);
      }
      one = enter(facts);
    }
    if (toBuild
        && !one.sliced.buildable()
        && (one.sliced.facts().unbuildable() == null || breadth == Breadth.UNPRUNED)) {
      one.sliced.makeBuildable();
      enqueue(one);
    }
  }

  private Reached enter(PackageFacts facts) {
    boolean deprecated =
        problem.settings().concretizer().allowDeprecated() || breadth == Breadth.UNPRUNED;
    Reached one =
        new Reached(new SlicedPackage(facts, breadth, binding(facts), deprecated, horizon(facts)));
    reached.put(facts.name(), one);
    changed(one);
    for (VariantConstraint variant : calls.getOrDefault(facts.name(), List.of())) {
      call(one, variant);
    }
    for (VariantConstraint variant : propagated) {
      call(one, variant);
    }
    if (facts.def().isFamilyMember()) {
      reach(facts.def().family(), true, facts.def().location());
    }
    for (Candidate candidate :
        one.sliced.isFrontier() ? List.<Candidate>of() : facts.candidates()) {
      for (Edge edge : candidate.pinned()) {
        reach(edge.node().name(), false, Location.DEFAULT);
        for (String virtual : edge.virtuals()) {
          if (problem.virtual(virtual) != null && !Toolchain.isLanguage(virtual)) {
            reach(virtual, true, Location.DEFAULT);
          }
        }
      }
    }
    return one;
  }

  private SlicedPackage.Horizon horizon(PackageFacts facts) {
    if (expanded == null) {
      return SlicedPackage.Horizon.WHOLE;
    }
    if (!expanded.contains(facts.name())) {
      return SlicedPackage.Horizon.FRONTIER;
    }
    List<Spec> roots = problem.query().roots();
    boolean hasNoParent =
        roots.size() == 1 && roots.get(0).name().equals(facts.name()) && facts.copies() == 1;
    return hasNoParent ? SlicedPackage.Horizon.WHOLE : SlicedPackage.Horizon.PARENTS_UNKNOWN;
  }

  /** The parts of the request that bind the only node that a package can have. */
  private List<Spec> binding(PackageFacts facts) {
    List<Spec> specs = new ArrayList<>(0);
    for (Spec root :
        breadth.hasOptionalRequest() || facts.copies() > 1
            ? List.<Spec>of()
            : problem.query().roots()) {
      if (root.name().equals(facts.name())) {
        specs.add(root);
      }
      for (SpecEdge edge : root.edges()) {
        if (edge.spec().name().equals(facts.name())
            && edge.when().isUnconstrained()
            && isAlwaysBuilt(root)) {
          specs.add(edge.spec());
        }
      }
    }
    return specs;
  }

  /**
   * A reused root can satisfy {@code ^dep} by its record, and then the spec does not bind dep's
   * node.
   */
  private boolean isAlwaysBuilt(Spec root) {
    return problem.virtual(root.name()) == null
        && problem.facts(root.name()).candidates().isEmpty();
  }

  private void reachVirtual(VirtualFacts virtual) {
    if (providers.containsKey(virtual.name())) {
      return;
    }
    List<String> kept = new ArrayList<>();
    providers.put(virtual.name(), kept);
    for (String provider : virtual.providers()) {
      boolean allowed = breadth == Breadth.UNPRUNED || virtual.allows(provider);
      boolean usual =
          breadth != Breadth.USUAL_PROVIDERS
              || virtual.rank(provider) == 0
              || virtual.name().equals(Toolchain.FORTRAN_RUNTIME);
      boolean toBuild =
          allowed && usual && !virtual.isLanguage() && !virtual.name().equals(Toolchain.LIBC);
      if (toBuild || problem.hasCandidates(provider, virtual.name())) {
        kept.add(provider);
        reach(provider, toBuild, Location.DEFAULT);
      }
    }
    for (VariantConstraint variant : List.copyOf(calls.getOrDefault(virtual.name(), List.of()))) {
      call(virtual.name(), variant);
    }
    for (Rule.Requirement requirement : virtual.requirements()) {
      for (Spec option : requirement.options()) {
        call(option.isAnonymous() ? virtual.name() : option.name(), option);
        note(option.name(), option);
      }
    }
  }

  /** Notes the values that imposing a spec would set, on its package and along its edges. */
  private void call(String name, Spec spec) {
    for (VariantConstraint variant : spec.variants()) {
      if (variant.propagated() && !propagated.contains(variant)) {
        propagated.add(variant);
        for (Reached one : reached.values()) {
          call(one, variant);
        }
      } else if (!variant.isWildcard()) {
        call(name, variant);
      }
    }
    for (SpecEdge edge : spec.edges()) {
      call(edge.spec().name(), edge.spec());
    }
  }

  private void call(String name, VariantConstraint variant) {
    Reached one = reached.get(name);
    List<String> behind = providers.get(name);
    if (one != null) {
      call(one, variant);
    } else if (behind != null) {
      for (String provider : behind) {
        call(provider, variant);
      }
    }
    if (one == null) {
      calls.computeIfAbsent(name, unused -> new ArrayList<>()).add(variant);
    }
  }

  private void call(Reached one, VariantConstraint wanted) {
    VariantFacts variant = Problem.variant(one.sliced.facts(), wanted.name());
    for (String value : wanted.values()) {
      if (variant != null && variant.allows(value) && one.sliced.call(wanted.name(), value)) {
        changed(one);
      }
    }
  }

  private void changed(Reached one) {
    enqueue(one);
    for (String watcher : conditions.watchersOf(one.sliced.facts().name())) {
      enqueue(Objects.requireNonNull(reached.get(watcher)));
    }
  }

  private void enqueue(Reached one) {
    if (!one.queued) {
      one.queued = true;
      queue.add(one);
    }
  }

  private void scan(Reached one) {
    one.queued = false;
    List<Rule> waiting = one.dormant;
    one.dormant = new ArrayList<>();
    Rule.Visitor firing = new Firing(one, one.sliced.facts().name());
    for (int i = 0; i < waiting.size(); i++) {
      waiting.get(i).accept(firing);
    }
    for (Rule.SameVariant rule : one.forwarding) {
      call(
          rule.dependency(),
          new VariantConstraint(rule.variant(), one.sliced.values(rule.variant()), false, false));
    }
  }

  /** Takes each rule that can fire into the slice, with what it reaches; the rest stay dormant. */
  private final class Firing implements Rule.Visitor {
    private final Reached one;
    private final String name;
    private @Nullable Spec lastCondition;
    private boolean lastMayHold;

    Firing(Reached one, String name) {
      this.one = one;
      this.name = name;
    }

    /** Neighbouring rules often have one condition. If it could not hold, a change will tell. */
    @SuppressWarnings("ReferenceEquality") // Comparing two specs costs as much as judging one.
    private boolean mayFire(Spec when) {
      if (when != lastCondition) {
        lastCondition = when;
        lastMayHold = conditions.mayHoldWhenBuilt(one.sliced, when);
      }
      return lastMayHold;
    }

    private boolean keepIf(boolean canFire, Rule rule) {
      (canFire ? one.sliced.rules() : one.dormant).add(rule);
      if (canFire) {
        note(name, rule.when());
      }
      return canFire;
    }

    @Override
    public void visit(Rule.Dependency rule) {
      if (one.sliced.isFrontier()
          || DepType.isOnlyForTests(rule.types())
          || !keepIf(mayFire(rule.when()), rule)) {
        return;
      }
      Spec spec = rule.spec();
      if (!reached.containsKey(spec.name()) && isDeadEnd(rule)) {
        return;
      }
      reach(spec.name(), !spec.name().equals(Toolchain.compilerOfRuntime(name)), rule.location());
      if (spec.isUnconstrained()) {
        return;
      }
      if (spec.variant(PackageDef.MIXED).isPresent()
          && problem.find(spec.name()) != null
          && problem.facts(spec.name()).def().isFamilyHead()) {
        throw CairnException.badInput(
            rule.location(), "only a request or the configuration may let releases mix");
      }
      call(spec.name(), spec);
      note(spec.name(), spec);
    }

    /** As in Spack, needing a package that does not exist only rules out the rule's condition. */
    private boolean isDeadEnd(Rule.Dependency rule) {
      return !one.sliced.facts().def().buildable()
          && !rule.when().isUnconstrained()
          && problem.virtual(rule.spec().name()) == null
          && problem.find(rule.spec().name()) == null;
    }

    @Override
    public void visit(Rule.Conflict rule) {
      // A conflict reaches nothing, so keepConflicts judges it once the walk has ended.
    }

    @Override
    public void visit(Rule.Provides rule) {
      keepIf(true, rule);
    }

    @Override
    public void visit(Rule.ProvidedTogether rule) {
      keepIf(true, rule);
    }

    @Override
    public void visit(Rule.Requirement rule) {
      if (keepIf(conditions.mayHoldForRequirement(one.sliced, rule.when()), rule)) {
        for (Spec option : rule.options()) {
          if (rule.policy() != Rule.Requirement.Policy.CONFLICT) {
            call(name, option);
          }
          note(name, option);
        }
      }
    }

    @Override
    public void visit(Rule.SameVersion rule) {
      keepIf(conditions.mayHoldWhenBuilt(one.sliced, rule.when()), rule);
    }

    @Override
    public void visit(Rule.SameVariant rule) {
      if (keepIf(conditions.mayHoldWhenBuilt(one.sliced, rule.when()), rule)) {
        one.forwarding.add(rule);
      }
    }
  }

  private void keepConflicts(Reached one) {
    String name = one.sliced.facts().name();
    for (Rule.Conflict conflict : one.sliced.facts().rules(Rule.Conflict.class)) {
      if (conditions.mayHoldWhenBuilt(one.sliced, conflict.spec())
          && conditions.mayHold(one.sliced, conflict.when())) {
        one.sliced.rules().add(conflict);
        note(name, conflict.spec());
        note(name, conflict.when());
      }
    }
    for (VariantDef variant : one.sliced.facts().def().variants()) {
      note(name, variant.when());
      for (Spec condition : variant.valueConditions().values()) {
        note(name, condition);
      }
    }
  }

  /**
   * Records the CPU targets and free-form values that a spec names, so that the slice keeps them.
   */
  private void note(String name, Spec spec) {
    String target = spec.arch().target();
    if (target != null) {
      targetConstraints.add(target);
    }
    Reached one = breadth.isNarrow() || spec.variants().isEmpty() ? null : reached.get(name);
    for (int i = 0; one != null && i < spec.variants().size(); i++) {
      one.sliced.name(spec.variants().get(i));
    }
    for (int i = 0; i < spec.edges().size(); i++) {
      SpecEdge edge = spec.edges().get(i);
      note(edge.spec().name(), edge.spec());
      note(name, edge.when());
    }
  }
}
