package cairn.solver.explain;

import cairn.diagnostic.Words;
import cairn.graph.ConcreteNode;
import cairn.recipe.Rule;
import cairn.recipe.Rule.Requirement.Policy;
import cairn.recipe.VariantDef;
import cairn.solver.problem.Candidate;
import cairn.solver.problem.ConfiguredRules;
import cairn.solver.problem.PackageFacts;
import cairn.solver.problem.Premise;
import cairn.solver.problem.Problem;
import cairn.solver.problem.RequestPart;
import cairn.solver.problem.Toolchain;
import cairn.spec.Spec;
import cairn.spec.SpecEdge;
import cairn.spec.VariantConstraint;
import cairn.version.VersionSet;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;

/**
 * Words the rules of recipes and configuration. Rules that differ only in versions share a line.
 */
final class RuleWording {
  private final Problem problem;

  RuleWording(Problem problem) {
    this.problem = problem;
  }

  /** Equal for rules that one sentence can state. */
  static String likeness(Premise.Ruled premise) {
    Rule rule = premise.rule();
    String when = premise.owner() + " " + rule.when().withVersions(VersionSet.ANY) + " ";
    if (rule instanceof Rule.Dependency dependency) {
      return when + "needs " + dependency.spec().withVersions(VersionSet.ANY);
    }
    if (rule instanceof Rule.Conflict conflict) {
      return when + "conflicts " + conflict.spec().withVersions(VersionSet.ANY) + conflict.reason();
    }
    if (rule instanceof Rule.Requirement requirement && isOriginLimit(requirement)) {
      return "origins";
    }
    return rule instanceof Rule.Provides offer
        ? when + "provides " + offer.virtual().name()
        : when + rule;
  }

  private static boolean isOriginLimit(Rule.Requirement rule) {
    Spec option = rule.options().get(0);
    return rule.policy() == Policy.CONFLICT
        && option.variant(VariantDef.ORIGIN).isPresent()
        && RequestPart.split(option).size() == 1
        && rule.when().isUnconstrained();
  }

  Line of(String owner, List<Rule> like) {
    Rule rule = like.get(0);
    String subject =
        Phrases.under(owner, rule.when().withVersions(merged(owner, like, Rule::when)));
    return new Line(sentence(owner, subject, like) + lack(owner, like), rule.location());
  }

  /** The ending for a sentence whose rule asks for something that does not exist; else empty. */
  private String lack(String owner, List<Rule> like) {
    List<Spec> wanted = new ArrayList<>();
    for (Rule rule : like) {
      if (rule instanceof Rule.Dependency dependency) {
        wanted.add(dependency.spec());
      } else if (rule instanceof Rule.Requirement requirement
          && requirement.policy() != Policy.CONFLICT) {
        requirement
            .options()
            .forEach(option -> wanted.add(option.isAnonymous() ? option.withName(owner) : option));
      }
    }
    if (wanted.isEmpty()) {
      return like.get(0) instanceof Rule.Requirement rule && barsEveryVersion(owner, rule)
          ? ", but it has no other version"
          : "";
    }
    for (SpecEdge edge : wanted.size() == 1 ? wanted.get(0).edges() : List.<SpecEdge>of()) {
      if (edge.when().isUnconstrained() && isAbsentCompiler(edge)) {
        return ", but a compiler must be installed already, and cairn knows of no "
            + edge.spec()
            + "; "
            + new MachineWording(problem.machine()).howToAddCompilers();
      }
      if (edge.when().isUnconstrained()
          && isNeverDirect(wanted.get(0).name(), edge.spec().name())) {
        return ", but a rule sees only direct dependencies, and " + edge.spec().name() + " is none";
      }
    }
    String name = wanted.get(0).name();
    if (problem.find(name) == null && problem.virtual(name) == null) {
      return ", but there is no such package";
    }
    if (name.equals(Toolchain.LIBC)
        && Objects.requireNonNull(problem.virtual(name)).providers().stream()
            .allMatch(libc -> problem.facts(libc).candidates().isEmpty())) {
      return ", but none suits both this machine and the configuration";
    }
    boolean exists =
        wanted.stream()
            .anyMatch(
                spec ->
                    problem.find(spec.name()) == null
                        || problem.facts(spec.name()).versions().stream()
                            .anyMatch(version -> spec.versions().contains(version.version())));
    return exists ? "" : ", but " + name + " has no such version";
  }

  private boolean barsEveryVersion(String owner, Rule.Requirement rule) {
    PackageFacts facts = problem.find(owner);
    Spec barred = rule.options().get(0);
    return facts != null
        && !barred.versions().isAny()
        && barred.withVersions(VersionSet.ANY).isUnconstrained()
        && facts.versions().stream().allMatch(one -> barred.versions().contains(one.version()));
  }

  private boolean isNeverDirect(String parent, String name) {
    PackageFacts facts = problem.find(parent);
    PackageFacts child = problem.find(name);
    if (facts == null || child == null || child.def().isFamilyHead()) {
      return false;
    }
    Set<String> names = new HashSet<>(List.of(name));
    child.rules(Rule.Provides.class).forEach(offer -> names.add(offer.virtual().name()));
    return facts.rules(Rule.Dependency.class).stream()
        .noneMatch(rule -> names.contains(rule.spec().name()));
  }

  private boolean isAbsentCompiler(SpecEdge edge) {
    PackageFacts facts = problem.find(edge.spec().name());
    return facts != null
        && edge.virtuals().stream().anyMatch(Toolchain::isLanguage)
        && facts.candidates().stream().noneMatch(one -> one.node().satisfies(edge.spec()));
  }

  private VersionSet merged(String name, List<Rule> like, Function<Rule, Spec> part) {
    return Phrases.merged(problem.find(name), like.stream().map(part).map(Spec::versions).toList());
  }

  private String sentence(String owner, String subject, List<Rule> like) {
    StringBuilder text = new StringBuilder();
    like.get(0)
        .accept(
            new Rule.Visitor() {
              @Override
              public void visit(Rule.Dependency rule) {
                text.append(dependencies(owner, subject, rule.spec(), like));
              }

              @Override
              public void visit(Rule.Conflict rule) {
                VersionSet versions = merged(owner, like, other -> ((Rule.Conflict) other).spec());
                text.append(conflict(owner, subject, rule.spec().withVersions(versions), rule));
                text.append(because(rule.reason()));
              }

              @Override
              public void visit(Rule.Provides rule) {
                VersionSet versions =
                    merged(rule.virtual().name(), like, other -> ((Rule.Provides) other).virtual());
                text.append(subject + " provides only " + rule.virtual().withVersions(versions));
              }

              @Override
              public void visit(Rule.ProvidedTogether rule) {
                text.append(
                    subject + " provides " + Words.list(rule.virtuals(), "and") + " only together");
              }

              @Override
              public void visit(Rule.Requirement rule) {
                text.append(requirement(subject, rule, like)).append(because(rule.reason()));
              }

              @Override
              public void visit(Rule.SameVersion rule) {
                text.append(subject + " needs " + rule.dependency() + " of the same version");
              }

              @Override
              public void visit(Rule.SameVariant rule) {
                text.append(
                    subject + " passes its " + rule.variant() + " on to " + rule.dependency());
              }
            });
    return text.toString();
  }

  private String dependencies(String owner, String subject, Spec first, List<Rule> like) {
    Function<Rule, Spec> needed = rule -> ((Rule.Dependency) rule).spec();
    if (like.size() > 1
        && like.stream()
            .allMatch(rule -> rule.when().versions().equals(needed.apply(rule).versions()))) {
      return subject + " needs " + first.withVersions(VersionSet.ANY) + " of the same version";
    }
    if (like.stream().map(rule -> rule.when().versions()).distinct().count() > 1
        && like.stream().map(needed).distinct().count() > 1) {
      // The ranges differ by version, so a union would hide the very limit that clashes.
      return like.size() > 2
          ? subject
              + " needs "
              + first.withVersions(merged(first.name(), like, needed))
              + ", depending on its version"
          : Words.list(
              like.stream()
                  .map(rule -> Phrases.under(owner, rule.when()) + " needs " + needed.apply(rule))
                  .toList(),
              "and");
    }
    String what =
        Words.list(like.stream().map(needed).distinct().map(Spec::toString).toList(), "and");
    return subject + " needs " + (Toolchain.isLanguage(what) ? "a " + what + " compiler" : what);
  }

  private String conflict(String owner, String subject, Spec spec, Rule.Conflict rule) {
    if (rule.location().equals(ConfiguredRules.EXCLUSION)) {
      return Phrases.under(owner, spec) + " cannot be had";
    }
    if (isCompiler(spec)) {
      return subject + " cannot be compiled by " + atHand(spec.edges().get(0).spec());
    }
    if (spec.isUnconstrained() || rule.when().isUnconstrained()) {
      return (spec.isUnconstrained() ? subject : Phrases.under(owner, spec)) + " is ruled out";
    }
    return subject + " conflicts with " + spec;
  }

  /** Names the machine's compilers that match the spec, or else the spec itself. */
  private String atHand(Spec compiler) {
    PackageFacts facts = problem.find(compiler.name());
    List<String> labels =
        (facts == null ? List.<Candidate>of() : facts.candidates())
            .stream()
                .map(Candidate::node)
                .filter(node -> node.satisfies(compiler))
                .map(ConcreteNode::label)
                .distinct()
                .toList();
    return labels.isEmpty() ? compiler.toString() : Phrases.some(labels, "or");
  }

  private static boolean isCompiler(Spec spec) {
    return spec.edges().size() == 1
        && spec.withEdges(List.of()).isUnconstrained()
        && spec.edges().get(0).virtuals().stream().anyMatch(Toolchain::isLanguage);
  }

  private String requirement(String subject, Rule.Requirement rule, List<Rule> like) {
    if (isOriginLimit(rule)) {
      List<String> origins =
          like.stream()
              .map(
                  other ->
                      ((Rule.Requirement) other).options().get(0).variants().get(0).values().get(0))
              .distinct()
              .toList();
      return "the origin may not be " + Words.list(origins, "or");
    }
    if (rule.location().equals(problem.query().gpuTargets().location())
        && rule.when()
            .variant(VariantDef.GPU_TARGET)
            .filter(VariantConstraint::isWildcard)
            .isPresent()) {
      return "all GPU code is for " + rule.options().get(0);
    }
    String options =
        Phrases.some(rule.options().stream().map(RuleWording::asWritten).toList(), "or");
    return switch (rule.policy()) {
      case CONFLICT -> subject + " must not be " + options;
      case ONE_OF ->
          subject + " must be " + (rule.options().size() > 1 ? "exactly one of " : "") + options;
      case ANY_OF, PREFER -> subject + " must be " + options;
    };
  }

  /** A compiler under {@code all} has become one edge for each language that is used. */
  private static String asWritten(Spec option) {
    return option
        .withEdges(
            option.edges().stream()
                .map(
                    edge ->
                        edge.when().edges().size() == 1
                                && Toolchain.isLanguage(edge.when().edges().get(0).spec().name())
                            ? new SpecEdge(
                                edge.kind(),
                                edge.spec(),
                                edge.virtuals(),
                                edge.types(),
                                edge.when().withEdges(List.of()))
                            : edge)
                .distinct()
                .toList())
        .toString();
  }

  private static String because(String reason) {
    return reason.isBlank() ? "" : ": " + reason.strip().replaceAll("\\s+", " ");
  }
}
