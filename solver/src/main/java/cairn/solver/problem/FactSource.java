package cairn.solver.problem;

import cairn.config.HostPackages;
import cairn.config.Located;
import cairn.config.PackageSettings;
import cairn.config.SolverSettings;
import cairn.diagnostic.CairnException;
import cairn.diagnostic.Diagnostic;
import cairn.diagnostic.Location;
import cairn.graph.ConcreteGraph;
import cairn.graph.ConcreteNode;
import cairn.platform.Machine;
import cairn.recipe.PackageDef;
import cairn.recipe.Repository;
import cairn.recipe.Rule;
import cairn.recipe.Tags;
import cairn.recipe.VariantDef;
import cairn.spec.GitVersion;
import cairn.spec.Spec;
import cairn.spec.SpecEdge;
import cairn.spec.VariantConstraint;
import cairn.version.Version;
import cairn.version.VersionSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Gathers packages' facts. Those of a package that the request does not mention are the same for
 * any roots, so all solves of a stack share them, from any thread.
 */
final class FactSource {
  /** The virtuals whose providers the machine may have without the configuration saying so. */
  private static final Set<String> BASE_VIRTUALS = Set.of("elf", "pkgconfig", "zlib-api");

  final Repository repository;
  final SolverSettings settings;
  final Machine machine;

  /** Of its roots, only the hashes matter here. */
  private final Query query;

  private final Candidates candidates;
  private final Toolchain toolchain;
  private final ConfiguredRules configured;
  private final MpiBuilds mpiBuilds;
  private final Map<String, List<VersionSet>> requiredVersions = new HashMap<>();
  private final Map<String, Optional<PackageFacts>> packages = new ConcurrentHashMap<>();
  private final Map<String, Optional<VirtualFacts>> virtuals = new ConcurrentHashMap<>();

  FactSource(Repository repository, SolverSettings settings, Machine machine, Query query) {
    this.repository = repository;
    this.settings = settings;
    this.machine = machine;
    this.query = query;
    Externals externals = new Externals(repository, settings, machine, query.gpuTargets().value());
    candidates = new Candidates(repository, settings.concretizer(), machine, externals);
    mpiBuilds = new MpiBuilds(repository, settings, externals, candidates);
    candidates.allowCheckoutsOf(query);
    query.reusable().forEach(candidates::offer);
    toolchain = new Toolchain(repository, candidates);
    configured = new ConfiguredRules(repository, settings, query);
    for (Map.Entry<String, PackageSettings> section :
        new TreeMap<>(settings.packages()).entrySet()) {
      noteRequiredVersions(section.getKey(), section.getValue());
    }
  }

  boolean suits(Query other) {
    return query.gpuTargets().value().equals(other.gpuTargets().value())
        && query.gpuTargets().location().equals(other.gpuTargets().location())
        && query.exclusions().equals(other.exclusions())
        && query.rootHashes().equals(other.rootHashes())
        && query.reusable().equals(other.reusable());
  }

  @Nullable PackageFacts unmentioned(String name) {
    Optional<PackageFacts> facts = packages.get(name);
    if (facts == null) {
      Optional<PackageFacts> gathered = gather(name, List.of());
      facts = Objects.requireNonNullElse(packages.putIfAbsent(name, gathered), gathered);
    }
    return facts.orElse(null);
  }

  @Nullable VirtualFacts virtual(String name) {
    Optional<VirtualFacts> facts = virtuals.get(name);
    if (facts == null) {
      List<String> providers = repository.providersOf(name);
      facts =
          providers.isEmpty() || repository.find(name).isPresent()
              ? Optional.empty()
              : Optional.of(VirtualFacts.of(name, providers, settings, repository));
      virtuals.put(name, facts);
    }
    return facts.orElse(null);
  }

  /** Whether a provider can be reused. Cheap tests come first, to avoid loading most recipes. */
  synchronized boolean hasCandidates(String name, String virtual) {
    boolean possible =
        !settings.of(name).externals().isEmpty()
            || !settings.of(virtual).externals().isEmpty()
            || !query.reusable().isEmpty()
            || virtual.equals(Toolchain.LIBC)
            || (!settings.host().equals(HostPackages.NONE) && BASE_VIRTUALS.contains(virtual));
    return possible && !candidates.of(name).isEmpty();
  }

  synchronized List<Diagnostic> mpiDoubts(ConcreteGraph graph) {
    return mpiBuilds.doubts(graph);
  }

  Optional<PackageFacts> gather(String name, List<Spec> mentions) {
    return repository.find(name).map(def -> gather(def, mentions));
  }

  private synchronized PackageFacts gather(PackageDef def, List<Spec> mentions) {
    List<Rule> rules = new ArrayList<>(def.rules());
    Set<String> languages = new TreeSet<>();
    for (Rule rule : def.rules()) {
      if (rule instanceof Rule.Dependency dependency
          && Toolchain.isLanguage(dependency.spec().name())) {
        languages.add(dependency.spec().name());
      }
    }
    for (String language : languages) {
      rules.addAll(toolchain.rulesFor(language, def));
    }
    String compiler = Toolchain.compilerOfRuntime(def.name());
    if (!compiler.isEmpty()) {
      rules.add(new Rule.SameVersion(compiler, Spec.ANY, Toolchain.ORIGIN));
    }
    rules.addAll(mpiBuilds.rulesFor(def, languages));
    rules.addAll(configured.of(def, mentions));

    return new PackageFacts(
        def,
        versions(def, mentions),
        variants(def, mentions),
        rules,
        candidates.of(def.name()),
        unbuildable(def),
        copies(def),
        isNearSystemRelease(def));
  }

  private int copies(PackageDef def) {
    return def.family().isEmpty()
        ? settings.concretizer().maxDuplicates().getOrDefault(def.name(), 1)
        : 1;
  }

  private boolean isNearSystemRelease(PackageDef def) {
    if (def.isFamilyHead()) {
      return !externalReleases(def).isEmpty();
    }
    // A catalog's packages have no origins, so their many dependencies need not be looked at.
    return def.buildable()
        && def.rules(Rule.Dependency.class).stream()
            .map(rule -> rule.spec().name())
            .filter(name -> !settings.of(name).externals().isEmpty())
            .anyMatch(name -> repository.find(name).filter(PackageDef::isFamilyMember).isPresent());
  }

  private List<RankedVersion> versions(PackageDef def, List<Spec> mentions) {
    VersionRanks ranks = new VersionRanks(def);
    for (Spec mention : mentions) {
      if (mention.variant(GitVersion.VARIANT).isPresent()) {
        ranks.addFromGit(mention.versions());
      } else {
        ranks.addUndeclared(mention.versions());
      }
    }
    for (Located<VersionSet> preferred : settings.of(def.name()).versions()) {
      checkPreferred(def, preferred);
      ranks.addPreferred(preferred.value());
    }
    for (VersionSet required : requiredVersions.getOrDefault(def.name(), List.of())) {
      ranks.addUndeclared(required);
    }
    ranks.addDeclared();
    String compiler = Toolchain.compilerOfRuntime(def.name());
    if (!compiler.isEmpty()) {
      ranks.addAll(toolchain.versionsOf(compiler));
    }
    if (def.isFamilyHead()) {
      ranks.addAll(releasesAtHand(def));
    }
    return ranks.finish(toolchain.versionsOf(def.name()), settings.concretizer().allowDeprecated());
  }

  /** Spack's recipes are held to Spack's rule. cairn's own list fewer versions, and get a note. */
  private void checkPreferred(PackageDef def, Located<VersionSet> preferred) {
    if (!def.buildable()
        && !def.versions().isEmpty()
        && preferred.value().exact().isEmpty()
        && def.versions().stream().noneMatch(one -> preferred.value().contains(one.version()))
        && toolchain.versionsOf(def.name()).stream().noneMatch(preferred.value()::contains)) {
      throw CairnException.badInput(
              preferred.location(), def.name() + " has no version " + preferred.value())
          .withHint("cairn info " + def.name() + " lists all");
    }
  }

  /** A requirement can add a version to any package that it names. A preference adds none. */
  private void noteRequiredVersions(String section, PackageSettings own) {
    for (Rule.Requirement rule : own.requirements()) {
      for (Spec option : rule.options()) {
        if (rule.policy() != Rule.Requirement.Policy.CONFLICT
            && (rule.policy() != Rule.Requirement.Policy.PREFER
                || option.variant(GitVersion.VARIANT).isPresent())) {
          noteVersions(option.isAnonymous() ? section : option.name(), option);
        }
      }
    }
  }

  private void noteVersions(String name, Spec spec) {
    if (!spec.versions().isAny()) {
      requiredVersions.computeIfAbsent(name, unused -> new ArrayList<>()).add(spec.versions());
    }
    for (SpecEdge edge : spec.edges()) {
      noteVersions(edge.spec().name(), edge.spec());
    }
  }

  /** The releases of external and installed members, which the head's recipe may not list. */
  private Set<Version> releasesAtHand(PackageDef head) {
    Set<Version> releases = externalReleases(head);
    for (ConcreteNode node : query.reusable()) {
      if (node.family().equals(head.name())) {
        releases.add(node.release());
      }
    }
    return releases;
  }

  private Set<Version> externalReleases(PackageDef head) {
    return UnlistedReleases.onMachine(head.name(), repository, settings);
  }

  private Map<String, VariantFacts> variants(PackageDef def, List<Spec> mentions) {
    Map<String, List<VariantDef>> byName = new TreeMap<>();
    for (VariantDef variant : def.variants()) {
      byName.computeIfAbsent(variant.name(), unused -> new ArrayList<>(1)).add(variant);
    }
    Map<String, VariantFacts> variants = new LinkedHashMap<>();
    for (Map.Entry<String, List<VariantDef>> named : byName.entrySet()) {
      VariantFacts plain = new VariantFacts(named.getKey(), named.getValue(), null);
      Located<List<String>> preferred = preferredValues(def, plain, mentions);
      variants.put(
          plain.name(),
          preferred == null
              ? plain
              : new VariantFacts(plain.name(), plain.definitions(), preferred));
    }
    return variants;
  }

  private @Nullable Located<List<String>> preferredValues(
      PackageDef def, VariantFacts variant, List<Spec> mentions) {
    if (variant.last().role() == VariantDef.Role.GPU_TARGET) {
      return query.gpuTargets().value().isEmpty()
              || GpuTargets.isOnlyPreferred(def, query.gpuTargets())
          ? null
          : query.gpuTargets();
    }
    List<Located<Spec>> sources = new ArrayList<>();
    // Of several copies, only the one that the request is about takes its values as defaults.
    for (Spec mention : copies(def) > 1 ? List.<Spec>of() : mentions) {
      sources.add(new Located<>(mention, Location.REQUEST));
    }
    List<Located<Spec>> own = settings.of(def.name()).variants();
    sources.addAll(own.isEmpty() ? settings.of(SolverSettings.ALL).variants() : own);
    for (Located<Spec> source : sources) {
      Optional<VariantConstraint> wanted = source.value().variant(variant.name());
      if (wanted.isPresent()
          && !wanted.get().isWildcard()
          && wanted.get().values().stream().allMatch(variant::allows)) {
        return new Located<>(wanted.get().values(), source.location());
      }
    }
    return null;
  }

  private @Nullable Location unbuildable(PackageDef def) {
    if (def.hasTag(Tags.INSTALLED_ONLY)) {
      return def.location();
    }
    Located<Boolean> buildable = settings.of(def.name()).buildable();
    for (Rule.Provides provides : def.rules(Rule.Provides.class)) {
      if (buildable == null) {
        buildable = settings.of(provides.virtual().name()).buildable();
      }
    }
    if (buildable == null && def.isFamilyMember()) {
      buildable = settings.of(def.family()).buildable();
    }
    if (buildable == null) {
      buildable = settings.of(SolverSettings.ALL).buildable();
    }
    return buildable == null || buildable.value() || def.isFamilyHead()
        ? null
        : buildable.location();
  }
}
