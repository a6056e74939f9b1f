package cairn.solver.explain;

import cairn.diagnostic.Location;
import cairn.diagnostic.Words;
import cairn.recipe.Rule;
import cairn.solver.problem.PackageFacts;
import cairn.solver.problem.Premise;
import cairn.solver.problem.Problem;
import cairn.solver.problem.RequestPart;
import cairn.solver.problem.Toolchain;
import cairn.solver.problem.VirtualFacts;
import cairn.spec.DepType;
import cairn.spec.Spec;
import cairn.spec.SpecEdge;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Words why a requested dependency cannot be in the graph. */
final class Unreachable {
  private static final Location RECIPES = Location.of("the recipes");

  private final Clash clash;
  private final Problem problem;

  Unreachable(Clash clash) {
    this.clash = clash;
    this.problem = clash.problem();
  }

  /** Lines for each requested dependency that the clash needs and no rule of it speaks of. */
  List<Line> lines() {
    List<Line> lines = new ArrayList<>();
    for (RequestPart part : clash.asked()) {
      for (SpecEdge nested : part.spec().edges()) {
        String parent = Edits.nodeOf(problem.query().roots(), part).name();
        if (neverNeeds(parent, nested) && !isUnbuildable(parent)) {
          lines.addAll(lines(parent, nested));
        }
      }
      if (part.edge() == RequestPart.OWN
          || !part.isWhole()
          || clash.asked().stream().anyMatch(other -> other.isOn(part) && !other.isWhole())) {
        continue;
      }
      Spec root = problem.query().roots().get(part.root());
      SpecEdge edge = root.edges().get(part.edge());
      if (!isSpokenOf(edge.spec().name()) && !isUnbuildable(root.name())) {
        lines.addAll(lines(root.name(), edge));
      }
    }
    return lines;
  }

  private boolean neverNeeds(String parent, SpecEdge edge) {
    return problem.find(parent) != null
        && (!uses(parent, needed -> leadsTo(needed, edge.spec().name()))
            || !unused(parent, edge).isEmpty());
  }

  private boolean uses(String name, Predicate<String> needed) {
    return problem.facts(name).rules(Rule.Dependency.class).stream()
        .anyMatch(rule -> needed.test(rule.spec().name()));
  }

  /** The edge's virtuals that no rule of the package needs. */
  private List<String> unused(String name, SpecEdge edge) {
    return edge.virtuals().stream().filter(virtual -> !uses(name, virtual::equals)).toList();
  }

  /** Then the root is one that is at hand, and the line about those says what they depend on. */
  private boolean isUnbuildable(String root) {
    return clash.all(Premise.General.class).stream()
        .anyMatch(
            premise -> premise.kind() == Premise.Kind.UNBUILDABLE && stands(premise.owner(), root));
  }

  /** Whether the two provide one virtual, so that asking for one keeps the other out. */
  private boolean areRivals(String name, String other) {
    PackageFacts facts = problem.find(name);
    return facts != null
        && facts.rules(Rule.Provides.class).stream()
            .anyMatch(rule -> stands(other, rule.virtual().name()));
  }

  private boolean isSpokenOf(String name) {
    for (Premise.Ruled ruled : clash.all(Premise.Ruled.class)) {
      Stream<Spec> specs =
          ruled.rule() instanceof Rule.Dependency
              ? Stream.of(ruled.rule().when())
              : Clash.specsOf(ruled.rule());
      boolean required = ruled.rule() instanceof Rule.Requirement;
      boolean asProvider =
          ruled.rule() instanceof Rule.ProvidedTogether together
              && together.virtuals().stream().anyMatch(virtual -> stands(name, virtual));
      if (asProvider
          || (required ? stands(name, ruled.owner()) : ruled.owner().equals(name))
          || specs
              .flatMap(spec -> spec.edges().stream())
              .anyMatch(
                  edge ->
                      edge.spec().name().equals(name)
                          || (required && areRivals(name, edge.spec().name())))) {
        return true;
      }
    }
    return clash.all(Premise.General.class).stream()
        .anyMatch(
            premise ->
                premise.owner().equals(name)
                    || (premise.kind() == Premise.Kind.ONE_PROVIDER
                        && stands(name, premise.owner())));
  }

  private boolean stands(String name, String needed) {
    VirtualFacts virtual = problem.virtual(needed);
    return needed.equals(name) || (virtual != null && virtual.providers().contains(name));
  }

  private List<Line> lines(String root, SpecEdge edge) {
    String name = edge.spec().name();
    if (edge.isDirect()
        && Toolchain.LANGUAGES.stream().anyMatch(language -> stands(name, language))
        && problem.find(name) != null
        && problem.facts(name).candidates().isEmpty()) {
      return List.of(
          new Line(
              "a compiler must be installed already, and cairn knows of no "
                  + name
                  + "; "
                  + new MachineWording(problem.machine()).howToAddCompilers(),
              GeneralWording.SOLVER));
    }
    PackageFacts facts = problem.find(root);
    if (edge.isDirect() && facts != null && !unused(root, edge).isEmpty()) {
      return List.of(
          new Line(
              root + " does not use " + Words.list(unused(root, edge), "or"),
              facts.def().location()));
    }
    List<Rule.Dependency> ways =
        facts == null
            ? List.of()
            : facts.def().rules(Rule.Dependency.class).stream()
                .filter(rule -> leadsTo(rule.spec().name(), name))
                .toList();
    List<Line> lines = new ArrayList<>();
    if (!ways.isEmpty() && ways.stream().noneMatch(rule -> rule.when().isUnconstrained())) {
      String needed =
          Phrases.some(ways.stream().map(rule -> rule.spec().name()).distinct().toList(), "or");
      lines.add(
          new Line(
              root
                  + " depends on "
                  + needed
                  + " only when "
                  + Phrases.conditions(weakest(ways.stream().map(Rule::when).toList())),
              ways.get(0).location()));
    }
    String other = lines.isEmpty() ? "" : "other ";
    if (!edge.isDirect()) {
      lines.add(
          new Line(
              "no "
                  + other
                  + "chain of link or run dependencies can lead from "
                  + root
                  + " to "
                  + name
                  + role(edge),
              RECIPES));
    } else if (lines.isEmpty()
        && ways.isEmpty()
        && facts != null
        && clash.isCompiler(name)
        && edge.virtuals().isEmpty()
        && facts.rules(Rule.Dependency.class).stream()
            .noneMatch(rule -> Toolchain.isLanguage(rule.spec().name()))) {
      lines.add(new Line(root + " uses no compiler", facts.def().location()));
    } else if (lines.isEmpty()) {
      lines.add(
          new Line(
              root + " cannot have " + name + " as a direct dependency" + role(edge), RECIPES));
    }
    return lines;
  }

  /** The package may well be there, only not in the way that the edge asks for. */
  private static String role(SpecEdge edge) {
    List<String> types = DepType.labels(edge.types());
    return (edge.virtuals().isEmpty() ? "" : " for " + Words.list(edge.virtuals(), "and"))
        + (types.isEmpty() ? "" : " with deptypes=" + String.join(",", types));
  }

  private boolean leadsTo(String needed, String name) {
    PackageFacts facts = problem.virtual(needed) == null ? problem.find(needed) : null;
    return stands(name, needed) || (facts != null && facts.def().family().equals(name));
  }

  /** Drops each condition that has all the parts of another. */
  private static Stream<Spec> weakest(List<Spec> conditions) {
    return conditions.stream()
        .filter(
            when ->
                conditions.stream()
                    .noneMatch(
                        other ->
                            !other.equals(when)
                                && RequestPart.split(when).containsAll(RequestPart.split(other))));
  }
}
