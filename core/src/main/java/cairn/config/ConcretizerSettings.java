package cairn.config;

import cairn.recipe.PackageOrigin;
import java.time.Duration;
import java.util.Map;
import java.util.Set;

/**
 * The {@code concretizer} section, with the other switches that steer a solve.
 *
 * @param maxDuplicates how many copies of a package or virtual a graph may hold; 1 when absent
 * @param genericTargets prefer levels such as x86_64_v3 to a vendor's design
 * @param hostCompatible consider only targets that the machine runs
 * @param origins the origins that may be used
 */
public record ConcretizerSettings(
    Reuse reuse,
    Unify unify,
    Map<String, Integer> maxDuplicates,
    Mixing compilerMixing,
    boolean genericTargets,
    boolean hostCompatible,
    boolean allowDeprecated,
    Located<Set<PackageOrigin>> origins,
    Duration timeout) {
  public static ConcretizerSettings defaults() {
    return ConcretizerReader.read(Configuration.withoutFiles());
  }

  /** Which nodes may be taken from what is already installed or cached. */
  public enum Reuse {
    ALL,
    DEPENDENCIES,
    NONE
  }

  /** Which packages may have another compiler than those that they are linked with. */
  public record Mixing(boolean anywhere, Set<String> packages) {
    public static final Mixing ANYWHERE = new Mixing(true, Set.of());

    public boolean allows(String name) {
      return anywhere || packages.contains(name);
    }
  }

  /** Whether several roots share one copy of each package. */
  public enum Unify {
    TOGETHER,
    WHEN_POSSIBLE,
    SEPARATELY
  }

  public ConcretizerSettings withReuse(Reuse other) {
    return new ConcretizerSettings(
        other,
        unify,
        maxDuplicates,
        compilerMixing,
        genericTargets,
        hostCompatible,
        allowDeprecated,
        origins,
        timeout);
  }

  public ConcretizerSettings withDeprecatedAllowed() {
    return new ConcretizerSettings(
        reuse,
        unify,
        maxDuplicates,
        compilerMixing,
        genericTargets,
        hostCompatible,
        true,
        origins,
        timeout);
  }
}
