package cairn.solver.problem;

import cairn.config.ExternalSetting;
import cairn.config.SolverSettings;
import cairn.diagnostic.CairnException;
import cairn.diagnostic.Location;
import cairn.graph.ConcreteNode;
import cairn.graph.Edge;
import cairn.graph.External;
import cairn.graph.NodeBuilder;
import cairn.graph.VariantValue;
import cairn.platform.Architecture;
import cairn.platform.CpuTargets;
import cairn.platform.Machine;
import cairn.recipe.PackageDef;
import cairn.recipe.PackageOrigin;
import cairn.recipe.Repository;
import cairn.recipe.Rule;
import cairn.recipe.VariantDef;
import cairn.spec.ArchConstraint;
import cairn.spec.DepType;
import cairn.spec.FlagConstraint;
import cairn.spec.Spec;
import cairn.spec.SpecEdge;
import cairn.spec.VariantConstraint;
import cairn.version.Version;
import cairn.version.VersionSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Turns the configuration's externals into decided nodes, filling in default variants. */
final class Externals {
  private static final String PYTHON = "python";

  private final Repository repository;
  private final SolverSettings settings;
  private final Machine machine;
  private final List<String> gpuTargets;
  private final Map<String, List<ConcreteNode>> nodes = new HashMap<>();

  Externals(
      Repository repository, SolverSettings settings, Machine machine, List<String> gpuTargets) {
    this.repository = repository;
    this.settings = settings;
    this.machine = machine;
    this.gpuTargets = gpuTargets;
  }

  /** The externals of a package, in the order configured. */
  List<ConcreteNode> of(PackageDef def) {
    List<ConcreteNode> found = nodes.get(def.name());
    if (found == null) {
      // Stored before it is filled, which ends the recursion if two externals name each other.
      found = new ArrayList<>();
      nodes.put(def.name(), found);
      for (ExternalSetting setting : configured(def)) {
        found.add(complete(def, setting));
      }
    }
    return found;
  }

  private List<ExternalSetting> configured(PackageDef def) {
    List<ExternalSetting> all = new ArrayList<>(settings.externalsOf(def));
    Machine.Libc libc = machine.libc();
    if (all.isEmpty() && libc != null && libc.name().equals(def.name())) {
      Spec spec =
          Spec.named(def.name()).withVersions(VersionSet.exactly(Version.parse(libc.version())));
      all.add(new ExternalSetting(spec, External.at(libc.prefix()), Location.DEFAULT));
    }
    return all;
  }

  private ConcreteNode complete(PackageDef def, ExternalSetting setting) {
    Spec spec = setting.spec();
    Version version =
        spec.versions()
            .single()
            .orElseThrow(
                () ->
                    CairnException.badInput(
                        setting.location(),
                        "the external '"
                            + spec
                            + "' needs one version, as in "
                            + def.name()
                            + "@1.2"));
    NodeBuilder node =
        new NodeBuilder(def.name(), version, architecture(def.name(), spec.arch()))
            .external(setting.place());
    for (VariantConstraint variant : spec.variants()) {
      List<VariantDef> defs = def.variants(variant.name());
      VariantDef.Kind guessed = variant.isSwitch() ? VariantDef.Kind.BOOL : VariantDef.Kind.MULTI;
      node.variant(
          variant.name(),
          new VariantValue(
              defs.isEmpty() ? guessed : defs.get(defs.size() - 1).kind(), variant.values()));
    }
    for (FlagConstraint flag : spec.flags()) {
      node.flags(flag.name(), flag.flags());
    }
    // Which edges the recipe has depends on the variants, and some variants depend on edges.
    fillDefaults(def, node);
    for (SpecEdge edge : spec.edges()) {
      // Sites often name compilers that are gone.
      fitting(edge).stream()
          .findFirst()
          .ifPresent(other -> node.edge(edge(def, node, edge, other)));
    }
    for (ExternalSetting.Dependency dependency : setting.dependencies()) {
      node.edge(edge(def, node, dependency.edge(), only(dependency)));
    }
    if (spec.edges().isEmpty() && setting.dependencies().isEmpty()) {
      linkInterpreter(def, node);
    }
    fillDefaults(def, node);
    if (def.isFamilyMember()) {
      linkSiblings(def, node);
    }
    return node.build(def);
  }

  /**
   * Gives an external member the dependencies of AMD's package of it that are in the same prefix.
   */
  private void linkSiblings(PackageDef def, NodeBuilder node) {
    ConcreteNode own = node.preview();
    NodeBuilder packaged = new NodeBuilder(def.name(), own.version(), own.architecture());
    own.variants().forEach(packaged::variant);
    ConcreteNode asPackaged =
        packaged
            .variant(VariantDef.ORIGIN, VariantValue.single(PackageOrigin.AMD.label()))
            .preview();
    Map<String, Set<DepType>> needed = new TreeMap<>();
    for (Rule.Dependency rule : def.rules(Rule.Dependency.class)) {
      if (!rule.types().equals(Set.of(DepType.BUILD))
          && own.dependency(rule.spec().name()).isEmpty()
          && (own.satisfies(rule.when()) || asPackaged.satisfies(rule.when()))) {
        needed.computeIfAbsent(rule.spec().name(), name -> new HashSet<>()).addAll(rule.types());
      }
    }
    needed.forEach(
        (name, types) ->
            repository.find(name).filter(other -> other.family().equals(def.family())).stream()
                .flatMap(other -> of(other).stream())
                .filter(other -> isBeside(own, other))
                .findFirst()
                .ifPresent(other -> node.edge(new Edge(other, types, List.of()))));
  }

  private static boolean isBeside(ConcreteNode one, ConcreteNode other) {
    return one.release().equals(other.release())
        && Objects.requireNonNull(one.external())
            .prefix()
            .equals(Objects.requireNonNull(other.external()).prefix());
  }

  /** As in Spack, an external that names no target has the one that is always required. */
  private @Nullable String requiredTarget(String name) {
    for (String section : List.of(name, SolverSettings.ALL)) {
      for (Rule.Requirement rule : settings.of(section).requirements()) {
        String target = rule.options().get(0).arch().target();
        if (rule.policy() == Rule.Requirement.Policy.ONE_OF
            && rule.options().size() == 1
            && rule.when().isUnconstrained()
            && target != null
            && CpuTargets.names().contains(target)) {
          return target;
        }
      }
    }
    return null;
  }

  private Architecture architecture(String name, ArchConstraint given) {
    Architecture host = machine.architecture();
    String target = given.target() != null ? given.target() : requiredTarget(name);
    return new Architecture(
        Objects.requireNonNullElse(given.platform(), host.platform()),
        Objects.requireNonNullElse(given.os(), host.os()),
        target == null ? CpuTargets.family(host.target()) : target.replace(":", ""));
  }

  /** As in Spack, a Python package that names no dependency runs on the one configured Python. */
  private void linkInterpreter(PackageDef def, NodeBuilder node) {
    if (settings.of(PYTHON).externals().size() == 1
        && def.rules(Rule.Dependency.class).stream()
            .anyMatch(
                rule ->
                    rule.extendee()
                        && rule.spec().name().equals(PYTHON)
                        && node.preview().satisfies(rule.when()))) {
      SpecEdge python = SpecEdge.of(SpecEdge.Kind.TRANSITIVE, Spec.named(PYTHON));
      fitting(python).forEach(other -> node.edge(edge(def, node, python, other)));
    }
  }

  private List<ConcreteNode> fitting(SpecEdge edge) {
    return repository.find(edge.spec().name()).map(this::of).orElse(List.of()).stream()
        .filter(other -> other.satisfies(edge.spec()))
        .toList();
  }

  private ConcreteNode only(ExternalSetting.Dependency dependency) {
    List<ConcreteNode> found =
        fitting(dependency.edge()).stream()
            .filter(
                other -> dependency.place() == null || dependency.place().equals(other.external()))
            .distinct()
            .toList();
    if (found.size() != 1) {
      throw CairnException.badInput(
              dependency.location(),
              (found.isEmpty() ? "no external is" : "several externals are")
                  + " the dependency '"
                  + dependency.edge().spec()
                  + "'")
          .withHint(
              found.isEmpty()
                  ? "list it under externals too; externals cannot depend on each other in a circle"
                  : "give one an id, and name that");
    }
    return found.get(0);
  }

  /** What the configuration does not say of an edge is taken from the recipe, as in Spack. */
  private static Edge edge(PackageDef def, NodeBuilder node, SpecEdge given, ConcreteNode other) {
    List<String> languages = new ArrayList<>(Toolchain.LANGUAGES);
    languages.retainAll(other.provides().keySet());
    if (given.isDirect() && !languages.isEmpty()) {
      List<String> used = new ArrayList<>();
      for (Rule.Dependency rule : def.rules(Rule.Dependency.class)) {
        if (languages.contains(rule.spec().name()) && node.preview().satisfies(rule.when())) {
          used.add(rule.spec().name());
        }
      }
      // cairn's own recipes name languages only for their builds from source.
      if (!used.isEmpty() && !def.buildable()) {
        languages.retainAll(used);
      }
      return new Edge(
          other,
          given.types().isEmpty() ? Set.of(DepType.BUILD) : given.types(),
          given.virtuals().isEmpty() ? languages : given.virtuals());
    }
    Set<DepType> types = new HashSet<>(given.types());
    Set<String> virtuals = new TreeSet<>(given.virtuals());
    if (types.isEmpty() && virtuals.isEmpty()) {
      ConcreteNode own = node.preview();
      for (Rule.Dependency rule : def.rules(Rule.Dependency.class)) {
        String name = rule.spec().name();
        boolean virtual = other.provides().containsKey(name);
        if ((virtual || name.equals(other.name())) && own.satisfies(rule.when())) {
          types.addAll(rule.types());
          if (virtual) {
            virtuals.add(name);
          }
        }
      }
      types.remove(DepType.TEST);
    }
    return new Edge(
        other,
        types.isEmpty() ? Set.of(DepType.BUILD, DepType.LINK) : types,
        List.copyOf(virtuals));
  }

  /** Repeats because one variant's default can bring another into being. */
  private void fillDefaults(PackageDef def, NodeBuilder node) {
    for (VariantDef variant : def.variants()) {
      if (variant.role() == VariantDef.Role.ORIGIN) {
        node.variant(variant.name(), VariantValue.single(PackageOrigin.SYSTEM.label()));
      }
    }
    boolean grew = true;
    while (grew) {
      grew = false;
      ConcreteNode soFar = node.preview();
      for (VariantDef variant : def.variants()) {
        if (!soFar.variants().containsKey(variant.name()) && soFar.satisfies(variant.when())) {
          // An external that lists no GPU targets is taken to hold those asked for.
          boolean asked = variant.role() == VariantDef.Role.GPU_TARGET && !gpuTargets.isEmpty();
          node.variant(
              variant.name(),
              new VariantValue(variant.kind(), asked ? gpuTargets : variant.defaults()));
          grew = true;
        }
      }
    }
  }
}
