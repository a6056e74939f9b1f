package cairn.solver.explain;

import cairn.recipe.PackageDef;
import cairn.recipe.Rule;
import cairn.solver.problem.PackageFacts;
import cairn.solver.problem.Premise;
import cairn.solver.problem.Problem;
import cairn.solver.problem.RequestPart;
import cairn.solver.problem.Slice;
import cairn.solver.problem.Toolchain;
import cairn.spec.Spec;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A minimal set of constraints that cannot all hold, with the slice in which it was found. */
public record Clash(Slice slice, List<Premise> premises) {
  /** Parts of a request that are known to be impossible together. */
  public static Clash ofRequest(Problem problem, List<RequestPart> parts) {
    return new Clash(
        Slice.around(problem, Set.of()), parts.stream().<Premise>map(Premise.Asked::new).toList());
  }

  /**
   * Whether the clash holds rules, and a requested dependency that none of those rules mentions.
   */
  public boolean blamesReach() {
    return premises.size() > asked().size() && !new Unreachable(this).lines().isEmpty();
  }

  /** Whether it takes more than one root. */
  public boolean spansRoots() {
    return roots().size() > 1;
  }

  /** The indices of the roots that take part. */
  public List<Integer> roots() {
    return asked().stream().map(RequestPart::root).distinct().sorted().toList();
  }

  public Problem problem() {
    return slice.problem();
  }

  /**
   * Whether the premise is a head's {@code ~mixed}. The line about the release already says that.
   */
  boolean isOptOut(Premise.General premise) {
    return premise.kind() == Premise.Kind.STICKY
        && premise.detail().equals(PackageDef.MIXED)
        && problem().facts(premise.owner()).def().isFamilyHead();
  }

  List<RequestPart> asked() {
    return all(Premise.Asked.class).stream().map(Premise.Asked::part).toList();
  }

  /** All that the request and the rules of the clash say of a package, under any of its names. */
  List<Spec> demandsOn(PackageFacts facts) {
    Set<String> names = new HashSet<>(List.of(facts.name()));
    facts.rules(Rule.Provides.class).forEach(rule -> names.add(rule.virtual().name()));
    List<Spec> specs = new ArrayList<>(problem().query().roots());
    for (Premise.Ruled ruled : all(Premise.Ruled.class)) {
      specsOf(ruled.rule())
          .map(spec -> spec.isAnonymous() ? spec.withName(ruled.owner()) : spec)
          .forEach(specs::add);
    }
    for (Rule.Provides offer : facts.rules(Rule.Provides.class)) {
      if (premises.contains(
          new Premise.General(Premise.Kind.PROVIDES, facts.name(), offer.virtual().name()))) {
        specs.add(offer.when().withName(facts.name()));
      }
    }
    for (int i = 0; i < specs.size(); i++) {
      specs.get(i).edges().forEach(edge -> specs.add(edge.spec()));
    }
    return specs.stream()
        .filter(spec -> names.contains(spec.name()))
        .map(
            spec ->
                spec.withEdges(
                    spec.edges().stream().filter(edge -> isCompiler(edge.spec().name())).toList()))
        .toList();
  }

  /** Whether a rule on all users of a language takes part. */
  boolean limitsCompilers() {
    return all(Premise.Ruled.class).stream().anyMatch(ruled -> Toolchain.isLanguage(ruled.owner()))
        || all(Premise.General.class).stream()
            .anyMatch(general -> general.kind() == Premise.Kind.ONE_COMPILER);
  }

  boolean isCompiler(String name) {
    return Toolchain.LANGUAGES.stream()
        .map(problem()::virtual)
        .anyMatch(language -> language != null && language.providers().contains(name));
  }

  /** The rule's condition, and what it asks for or rules out. */
  static Stream<Spec> specsOf(Rule rule) {
    Stream<Spec> own =
        rule instanceof Rule.Dependency dependency
            ? Stream.of(dependency.spec())
            : rule instanceof Rule.Conflict conflict
                ? Stream.of(conflict.spec())
                : rule instanceof Rule.Requirement requirement
                    ? requirement.options().stream()
                    : Stream.empty();
    return Stream.concat(Stream.of(rule.when()), own);
  }

  /** The rules of one kind that take part in the clash. */
  <T extends Rule> List<T> rules(Class<T> kind) {
    return Rule.ofKind(kind, all(Premise.Ruled.class).stream().map(Premise.Ruled::rule).toList());
  }

  <T extends Premise> List<T> all(Class<T> kind) {
    return premises.stream().filter(kind::isInstance).map(kind::cast).toList();
  }
}
