package cairn.spec;

import cairn.diagnostic.CairnException;
import cairn.platform.Architecture;
import cairn.platform.CpuTargets;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a spec says of platform, operating system and CPU; null leaves a part open. */
public record ArchConstraint(
    @Nullable String platform, @Nullable String os, @Nullable String target) {
  public static final ArchConstraint ANY = new ArchConstraint(null, null, null);

  public boolean isAny() {
    return platform == null && os == null && target == null;
  }

  public boolean accepts(Architecture actual) {
    return (platform == null || platform.equals(actual.platform()))
        && (os == null || os.equals(actual.os()))
        && (target == null || CpuTargets.satisfies(actual.target(), target));
  }

  ArchConstraint and(ArchConstraint other) {
    return other.isAny()
        ? this
        : new ArchConstraint(
            agree("platform", platform, other.platform),
            agree("os", os, other.os),
            agree("target", target, other.target));
  }

  private static @Nullable String agree(
      String key, @Nullable String first, @Nullable String second) {
    if (first != null && second != null && !first.equals(second)) {
      throw CairnException.badInput(key + " is given twice, as " + first + " and as " + second);
    }
    return first == null ? second : first;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ArchConstraint arch
        && Objects.equals(platform, arch.platform)
        && Objects.equals(os, arch.os)
        && Objects.equals(target, arch.target);
  }

  @Override
  public int hashCode() {
    return Objects.hash(platform, os, target);
  }
}
