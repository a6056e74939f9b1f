package cairn.solver.problem;

import cairn.recipe.PackageDef;
import cairn.recipe.VersionDef;
import cairn.version.Version;
import cairn.version.VersionSet;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Ranks the versions of one package. */
final class VersionRanks {
  private static final Comparator<VersionDef> BEST_FIRST =
      (one, other) -> {
        int order = one.status().compareTo(other.status());
        order = order != 0 ? order : unripeness(one.version()) - unripeness(other.version());
        return order != 0 ? order : other.version().compareTo(one.version());
      };

  private final PackageDef def;
  private final Map<Version, RankedVersion> ranked = new LinkedHashMap<>();
  private final Map<Version, VersionDef> declared = new LinkedHashMap<>();

  /** A version that is listed twice takes up two places, as in Spack. */
  private int next;

  VersionRanks(PackageDef def) {
    this.def = def;
    List<VersionDef> best = new ArrayList<>(def.versions());
    best.sort(BEST_FIRST);
    for (VersionDef version : best) {
      declared.put(version.version(), version);
    }
  }

  /** Being a branch counts for more than being a pre-release. */
  private static int unripeness(Version version) {
    return (version.isBranch() ? 2 : 0) + (version.isPrerelease() ? 1 : 0);
  }

  /** Ranks next a version that {@code @=} names and the recipe does not. */
  void addUndeclared(VersionSet wanted) {
    Optional<Version> exact = wanted.exact();
    if (exact.isPresent() && !declared.containsKey(exact.get())) {
      add(exact.get(), true);
    }
  }

  /** Ranks next the version that a git reference counts as. It is no release, so not deprecated. */
  void addFromGit(VersionSet wanted) {
    wanted
        .exact()
        .ifPresent(
            version ->
                ranked.putIfAbsent(version, new RankedVersion(version, next++, 0, true, false)));
  }

  void addPreferred(VersionSet preferred) {
    addUndeclared(preferred);
    addAll(
        def.versions().stream()
            .map(VersionDef::version)
            .filter(version -> preferred.contains(version) && !ranked.containsKey(version))
            .sorted(Comparator.reverseOrder())
            .toList());
  }

  void addDeclared() {
    addAll(declared.keySet());
  }

  void addAll(Collection<Version> versions) {
    for (Version version : versions) {
      add(version, true);
    }
  }

  private void add(Version version, boolean buildable) {
    VersionDef known = declared.get(version);
    boolean deprecated = known != null && known.status() == VersionDef.Status.DEPRECATED;
    ranked.putIfAbsent(version, new RankedVersion(version, next++, 0, buildable, deprecated));
  }

  /** Ranks the versions of the reuse candidates, given newest first, and returns all. */
  List<RankedVersion> finish(List<Version> reusable, boolean allowDeprecated) {
    int buildable = next;
    for (RankedVersion version : ranked.values()) {
      if (version.deprecated() && !allowDeprecated) {
        buildable--;
      }
    }
    for (Version version : reusable) {
      add(version, false);
      RankedVersion known = Objects.requireNonNull(ranked.get(version));
      ranked.put(
          version,
          new RankedVersion(
              version, known.rank(), buildable++, known.declared(), known.deprecated()));
    }
    return List.copyOf(ranked.values());
  }
}
