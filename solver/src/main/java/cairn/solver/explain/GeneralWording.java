package cairn.solver.explain;

import cairn.config.ExternalSetting;
import cairn.diagnostic.Location;
import cairn.graph.ConcreteNode;
import cairn.platform.Architecture;
import cairn.platform.CpuTargets;
import cairn.recipe.GitSources;
import cairn.recipe.PackageDef;
import cairn.recipe.Rule;
import cairn.recipe.VariantDef;
import cairn.solver.problem.Candidate;
import cairn.solver.problem.PackageFacts;
import cairn.solver.problem.Premise;
import cairn.solver.problem.Problem;
import cairn.solver.problem.RankedVersion;
import cairn.solver.problem.RequestPart;
import cairn.solver.problem.Toolchain;
import cairn.solver.problem.VariantFacts;
import cairn.solver.problem.VirtualFacts;
import cairn.spec.ArchConstraint;
import cairn.spec.GitVersion;
import cairn.spec.Spec;
import cairn.spec.VariantConstraint;
import cairn.version.Version;
import cairn.version.VersionRange;
import cairn.version.VersionSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Words the solver's own rules, each with the facts that make it apply. */
final class GeneralWording {
  static final Location SOLVER = Location.of("cairn's rules");

  private final Clash clash;
  private final Problem problem;
  private final MachineWording machine;

  GeneralWording(Clash clash) {
    this.clash = clash;
    this.problem = clash.problem();
    this.machine = new MachineWording(problem.machine());
  }

  Line of(Premise.General premise) {
    String owner = premise.owner();
    String detail = premise.detail();
    return switch (premise.kind()) {
      case DEPRECATED -> deprecated(problem.facts(owner));
      case UNBUILDABLE -> unbuildable(problem.facts(owner));
      case VARIANT_CONDITION ->
          List.of(VariantDef.COMMIT, GitVersion.VARIANT, VariantDef.PATCHES).contains(detail)
              ? otherSource(problem.facts(owner).def(), detail)
              : new Line(
                  owner
                      + " has the variant "
                      + detail
                      + " only when "
                      + Phrases.conditions(
                          variant(owner, detail).definitions().stream().map(VariantDef::when)),
                  variant(owner, detail).last().location());
      case VALUE_CONDITION -> valueCondition(owner, detail);
      case STICKY -> sticky(owner, variant(owner, detail));
      case GROUPS ->
          new Line(
              owner + " cannot combine these values of " + detail,
              variant(owner, detail).last().location());

      case GPU_CLASH ->
          new Line(
              owner
                  + " cannot be compiled for both "
                  + detail.replace(",", " and ")
                  + ": give xnack or sramecc in all targets of one GPU, or in none",
              Toolchain.ORIGIN);
      case PROVIDES -> provides(problem.facts(owner), detail);
      case ONE_PROVIDER ->
          detail.isEmpty()
              ? providerLimit(owner)
              : new Line("a package takes C and C++ from one compiler", SOLVER);
      case ONE_COMPILER ->
          new Line(
              "packages that are used together have one " + owner + " compiler",
              Location.of("concretizer:compiler_mixing"));
      case COMPILER -> compiler(owner);
      case SAME_RELEASE -> new FamilyWording(clash).sameRelease(owner);
      case SAME_ORIGIN -> new FamilyWording(clash).sameOrigin(owner);
      case SYSTEM_ORIGIN ->
          new Line(
              "origin=system takes "
                  + owner
                  + " from the machine, where cairn knows of "
                  + atHand(problem.facts(owner), true)
                  + "; "
                  + machine.howToAddExternals(),
              SOLVER);
      case TARGET ->
          new Line(
              owner.isEmpty()
                  ? "a package's CPU target must run what it links to"
                  : "the " + owner + " at hand is too old for this CPU target",
              SOLVER);
      case ONE_COPY ->
          new Line(
              detail.isEmpty()
                  ? "packages that are used together share one " + owner
                  : "a package cannot link to one that a newer " + owner + " builds",
              SOLVER);
      case ACYCLIC -> new Line("these dependencies would form a cycle", SOLVER);
    };
  }

  private Line providerLimit(String virtual) {
    VirtualFacts facts = Objects.requireNonNull(problem.virtual(virtual));
    int most = facts.copies();
    boolean root =
        !Toolchain.isLanguage(virtual)
            && clash.roots().stream()
                .map(index -> problem.query().roots().get(index).name())
                .anyMatch(facts.providers()::contains);
    return most == 1
        ? new Line(
            "one package provides "
                + virtual
                + " for the whole graph"
                + (root ? ", and that is a root if one can" : ""),
            SOLVER)
        : new Line(
            "a graph has at most " + most + " " + virtual + " compilers",
            Location.of("concretizer:duplicates:max_dupes"));
  }

  /** Why parts of a request clash when no rule of a recipe is involved. */
  Line ofRequestAlone() {
    for (RequestPart part : clash.asked()) {
      String name = Edits.nodeOf(problem.query().roots(), part).name();
      String target = part.spec().arch().target();

      if (target != null
          && problem.targets().all().stream()
              .noneMatch(possible -> CpuTargets.satisfies(possible, target))) {
        return machine.cannotRun(target);
      }
      if (!part.spec().arch().isAny()) {
        return machine.architecture();
      }
      Optional<Line> onlyReused = onlyReused(name);
      if (onlyReused.isPresent()) {
        return onlyReused.get();
      }
    }
    if (clash.asked().stream().allMatch(part -> part.isOn(clash.asked().get(0)))) {
      return new Line("no graph can give it all of that", Location.of("the recipes"));
    }
    List<RequestPart> constraints = clash.asked().stream().filter(part -> !part.isWhole()).toList();
    List<String> names =
        constraints.stream()
            .map(part -> Edits.nodeOf(problem.query().roots(), part).name())
            .distinct()
            .toList();
    if (names.size() == 1
        && constraints.stream().anyMatch(part -> !part.isOn(constraints.get(0)))) {
      return clash.spansRoots()
          ? new Line(
              "roots that are solved together share one " + names.get(0),
              Location.of("concretizer:unify"))
          : new Line("packages that are used together share one " + names.get(0), SOLVER);
    }
    return new Line(
        "no graph has all of that; each way to bring these together breaks another rule",
        Location.of("the recipes"));
  }

  /** For a package that the graph can only take as it is, such as a compiler. */
  Optional<Line> onlyReused(String name) {
    return clash.slice().packages().stream()
        .filter(sliced -> sliced.facts().name().equals(name) && !sliced.buildable())
        .findFirst()
        .map(
            sliced ->
                new Line(
                    name
                        + " must be installed already, and there is "
                        + atHand(sliced.facts(), false),
                    SOLVER));
  }

  private static Line otherSource(PackageDef def, String variant) {
    List<String> fromGit =
        def.versions().stream()
            .filter(one -> one.commit() != null)
            .map(one -> one.version().toString())
            .toList();
    String text;
    if (variant.equals(VariantDef.PATCHES)) {
      text = "only its recipe can give " + def.name() + " patches";
    } else if (!fromGit.isEmpty()) {
      text =
          "of "
              + def.name()
              + ", only "
              + Phrases.some(fromGit, "and")
              + " can take a commit; the others are archives";
    } else if (def.buildable() && GitSources.repository(def, null).isPresent()) {
      text = "another commit of " + def.name() + " needs origin=source";
    } else {
      text = "no version of " + def.name() + " comes from git";
    }
    return new Line(text, def.location());
  }

  private VariantFacts variant(String owner, String name) {
    return Objects.requireNonNull(Problem.variant(problem.facts(owner), name));
  }

  /** The deprecated versions that the other constraints of the clash leave. */
  private Line deprecated(PackageFacts facts) {
    List<VersionSet> limits = new ArrayList<>();
    problem.query().mentions(facts.name()).forEach(spec -> limits.add(spec.versions()));
    List<Version> deprecated =
        facts.versions().stream()
            .filter(RankedVersion::deprecated)
            .map(RankedVersion::version)
            .sorted()
            .toList();
    List<Version> wanted =
        deprecated.stream()
            .filter(version -> limits.stream().allMatch(limit -> limit.contains(version)))
            .toList();
    List<Version> shown = wanted.isEmpty() ? deprecated : wanted;
    VersionSet versions =
        Phrases.merged(
            facts,
            shown.stream()
                .map(version -> new VersionSet(List.of(VersionRange.between(version, version))))
                .toList());
    return new Line(
        Spec.named(facts.name()).withVersions(versions) + " is deprecated",
        facts.def().version(shown.get(0)).orElseThrow().location());
  }

  private Line unbuildable(PackageFacts facts) {
    return new Line(
        facts.name() + " may not be built, and there is " + atHand(facts, false),
        Objects.requireNonNull(facts.unbuildable()));
  }

  private String atHand(PackageFacts facts, boolean externalsOnly) {
    List<Spec> demands = clash.demandsOn(facts);
    List<String> found =
        facts.candidates().stream()
            .map(Candidate::node)
            .filter(node -> !externalsOnly || node.isExternal())
            .map(node -> asFarAs(node, demands))
            .distinct()
            .toList();
    return (found.isEmpty()
            ? (externalsOnly ? "none" : "no external or installed one")
            : "only " + Phrases.some(found, "and"))
        + foreign(facts);
  }

  /** Names the configured externals that are left out because of their architecture. */
  private String foreign(PackageFacts facts) {
    List<String> specs =
        problem.settings().externalsOf(facts.def()).stream()
            .map(ExternalSetting::spec)
            .filter(spec -> !spec.arch().isAny())
            .map(
                spec -> Spec.named(spec.name()).withVersions(spec.versions()).withArch(spec.arch()))
            .filter(
                spec -> facts.candidates().stream().noneMatch(one -> one.node().satisfies(spec)))
            .map(Spec::toString)
            .toList();
    return specs.isEmpty() ? "" : "; this machine cannot use " + Phrases.some(specs, "or");
  }

  /** The node, with those of its attributes that the demands speak of. */
  private String asFarAs(ConcreteNode node, List<Spec> demands) {
    Spec spec = node.toSpec();
    spec =
        spec.withVariants(
            spec.variants().stream()
                .filter(
                    own ->
                        demands.stream().anyMatch(demand -> demand.variant(own.name()).isPresent()))
                .toList());
    if (demands.stream().anyMatch(demand -> !demand.arch().isAny())) {
      Architecture own = node.architecture();
      spec = spec.withArch(new ArchConstraint(null, own.os(), own.target()));
    }
    if (!clash.limitsCompilers() && demands.stream().allMatch(demand -> demand.edges().isEmpty())) {
      return spec.toString();
    }
    List<String> compilers =
        new Candidate(node, List.of())
            .compilers().stream().map(compiler -> " %" + compiler.label()).toList();
    return spec + (compilers.isEmpty() ? " (which names no compiler)" : String.join("", compilers));
  }

  private Line valueCondition(String owner, String assignment) {
    String value = assignment.substring(assignment.indexOf('=') + 1);
    VariantFacts variant = variant(owner, assignment.substring(0, assignment.indexOf('=')));
    if (variant.name().equals(VariantDef.COMMIT)) {
      return new Line(
          "this version of " + owner + " names another commit", variant.last().location());
    }
    Stream<Spec> when =
        variant.definitions().stream()
            .filter(def -> def.allows(value))
            .map(def -> Objects.requireNonNullElse(def.conditionOf(value), def.when()));
    List<Spec> specs = when.toList();
    boolean versionsOnly =
        specs.stream().allMatch(spec -> spec.withVersions(VersionSet.ANY).isUnconstrained());
    if (specs.contains(Spec.ANY) || specs.isEmpty()) {
      return new Line(owner + " does not offer " + assignment + " here", variant.last().location());
    }
    return new Line(
        versionsOnly
            ? "only "
                + Spec.named(owner)
                    .withVersions(
                        Phrases.merged(
                            problem.facts(owner), specs.stream().map(Spec::versions).toList()))
                + " supports "
                + assignment
            : owner + " offers " + assignment + " only when " + Phrases.conditions(specs.stream()),
        variant.last().location());
  }

  private static Line sticky(String owner, VariantFacts variant) {
    List<String> defaults = variant.defaults(variant.last());
    String kept =
        defaults.isEmpty()
            ? "no " + variant.name()
            : new VariantConstraint(variant.name(), defaults, false, false).toString();
    return new Line(
        owner + " keeps " + kept + " unless you choose otherwise", variant.last().location());
  }

  private static Line provides(PackageFacts facts, String virtual) {
    List<Rule.Provides> offers =
        facts.def().rules(Rule.Provides.class).stream()
            .filter(offer -> offer.virtual().name().equals(virtual))
            .toList();
    return new Line(
        facts.name()
            + " provides "
            + virtual
            + " only when "
            + Phrases.conditions(offers.stream().map(Rule::when)),
        offers.get(0).location());
  }

  private Line compiler(String language) {
    List<String> known = new ArrayList<>();
    for (String provider : clash.slice().providers().getOrDefault(language, List.of())) {
      problem
          .facts(provider)
          .candidates()
          .forEach(candidate -> known.add(candidate.node().label()));
    }
    return new Line(
        "a "
            + language
            + " compiler must be installed already, and cairn knows of "
            + (known.isEmpty() ? "none" : "only " + Phrases.some(known, "and"))
            + "; "
            + machine.howToAddCompilers(),
        SOLVER);
  }
}
