package cairn.spec;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A constraint on a dependency.
 *
 * @param virtuals the virtual packages that the dependency must provide
 * @param types the types that the edge must have
 * @param when the constraint binds only while the parent satisfies this
 */
public record SpecEdge(Kind kind, Spec spec, List<String> virtuals, Set<DepType> types, Spec when) {
  /** How near the dependency must be. */
  public enum Kind {
    /** {@code ^}: a direct dependency, or anywhere in the link and run closure. */
    TRANSITIVE("^"),
    /** {@code %}: a direct dependency. */
    DIRECT("%"),
    /** {@code %%}: a direct dependency, and the preferred one throughout the closure. */
    PROPAGATED("%%");

    private final String sigil;

    Kind(String sigil) {
      this.sigil = sigil;
    }

    public String sigil() {
      return sigil;
    }
  }

  public SpecEdge {
    virtuals = List.copyOf(virtuals.size() > 1 ? new TreeSet<>(virtuals) : virtuals);
    types = DepType.setOf(types);
  }

  public static SpecEdge of(Kind kind, Spec spec) {
    return new SpecEdge(kind, spec, List.of(), Set.of(), Spec.ANY);
  }

  public boolean isDirect() {
    return kind != Kind.TRANSITIVE;
  }

  public SpecEdge withSpec(Spec other) {
    return new SpecEdge(kind, other, virtuals, types, when);
  }

  public SpecEdge withVirtuals(List<String> others) {
    return new SpecEdge(kind, spec, others, types, when);
  }

  /** One edge for each of its virtuals, or itself if it has none. */
  public List<SpecEdge> byVirtual() {
    return virtuals.isEmpty()
        ? List.of(this)
        : virtuals.stream().map(virtual -> withVirtuals(List.of(virtual))).toList();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof SpecEdge edge
        && kind == edge.kind
        && spec.equals(edge.spec)
        && virtuals.equals(edge.virtuals)
        && types.equals(edge.types)
        && when.equals(edge.when);
  }

  @Override
  public int hashCode() {
    return Objects.hash(spec, virtuals, when);
  }
}
