package cairn.solver.explain;

import cairn.diagnostic.Location;
import cairn.recipe.Rule;
import cairn.solver.problem.PackageFacts;
import cairn.solver.problem.Premise;
import cairn.solver.problem.Problem;
import cairn.solver.problem.VariantFacts;
import cairn.solver.problem.VirtualFacts;
import cairn.spec.Spec;
import cairn.spec.VariantConstraint;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Words the facts on which a clash ends, but which are no rule that could be switched off: what a
 * package lacks, and that two dependents share it.
 */
final class DeadEnds {
  private final Clash clash;
  private final Problem problem;

  DeadEnds(Clash clash) {
    this.clash = clash;
    this.problem = clash.problem();
  }

  List<Line> lines() {
    List<Line> lines = new ArrayList<>();
    problem.query().roots().forEach(root -> withoutVersions(root.name()).ifPresent(lines::add));
    Map<String, Set<Spec>> needs = new TreeMap<>();
    Map<String, Set<String>> dependents = new TreeMap<>();
    for (Premise.Ruled ruled : clash.all(Premise.Ruled.class)) {
      if (ruled.rule() instanceof Rule.Dependency rule && !rule.spec().isUnconstrained()) {
        unknownValue(rule.spec().name(), rule.spec(), rule.location()).ifPresent(lines::add);
        needs.computeIfAbsent(rule.spec().name(), unused -> new HashSet<>()).add(rule.spec());
        dependents
            .computeIfAbsent(rule.spec().name(), unused -> new HashSet<>())
            .add(ruled.owner());
      } else if (ruled.rule() instanceof Rule.Requirement rule
          && rule.policy() != Rule.Requirement.Policy.CONFLICT
          && rule.options().size() == 1) {
        Spec option = rule.options().get(0);
        unknownValue(option.isAnonymous() ? ruled.owner() : option.name(), option, rule.location())
            .ifPresent(lines::add);
        new GeneralWording(clash).onlyReused(ruled.owner()).ifPresent(lines::add);
      }
    }
    for (Premise.General general : clash.all(Premise.General.class)) {
      if (general.kind() == Premise.Kind.PROVIDES) {
        new GeneralWording(clash).onlyReused(general.owner()).ifPresent(lines::add);
      }
    }
    dependents.forEach(
        (name, owners) -> {
          PackageFacts facts = problem.find(name);
          if (owners.size() > 1
              && facts != null
              && facts.copies() == 1
              && exclude(needs.getOrDefault(name, Set.of()))) {
            lines.add(new Line("a graph holds one " + name, GeneralWording.SOLVER));
          }
        });
    return lines;
  }

  private Optional<Line> withoutVersions(String name) {
    PackageFacts facts = problem.find(name);
    return facts != null && facts.versions().isEmpty()
        ? Optional.of(
            new Line(
                name + " has no version, and no external gives it one", facts.def().location()))
        : Optional.empty();
  }

  /** A variant or value that neither the package, nor any provider of the virtual, has. */
  private Optional<Line> unknownValue(String name, Spec wanted, Location location) {
    VirtualFacts virtual = problem.virtual(name);
    List<PackageFacts> owners =
        (virtual == null ? Stream.of(name) : virtual.providers().stream())
            .map(problem::find)
            .filter(Objects::nonNull)
            .toList();
    return wanted.variants().stream()
        .filter(variant -> !variant.propagated() && !variant.isWildcard() && !owners.isEmpty())
        .filter(variant -> owners.stream().noneMatch(facts -> offers(facts, variant)))
        .findFirst()
        .map(
            variant ->
                virtual == null
                    ? new Line(name + " does not offer " + variant, owners.get(0).def().location())
                    : new Line("no provider of " + name + " offers " + variant, location));
  }

  private static boolean offers(PackageFacts facts, VariantConstraint wanted) {
    VariantFacts variant = Problem.variant(facts, wanted.name());
    return variant != null && wanted.values().stream().allMatch(variant::allows);
  }

  /** Whether two of the specs have no version, or no setting of a switch, in common. */
  private static boolean exclude(Set<Spec> specs) {
    return specs.stream()
        .anyMatch(
            one ->
                specs.stream()
                    .anyMatch(
                        other ->
                            !one.versions().intersects(other.versions())
                                || one.variants().stream()
                                    .anyMatch(
                                        variant ->
                                            variant.isSwitch()
                                                && other
                                                    .variant(variant.name())
                                                    .filter(
                                                        its ->
                                                            !its.values().equals(variant.values()))
                                                    .isPresent())));
  }
}
