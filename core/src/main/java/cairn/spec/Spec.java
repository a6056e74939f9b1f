package cairn.spec;

import cairn.diagnostic.CairnException;
import cairn.diagnostic.Location;
import cairn.version.VersionSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A constraint on a package and its dependencies. It is never a decided package.
 *
 * @param name empty for an anonymous spec such as {@code +rocm}
 * @param namespace the repository in {@code builtin.hip}; usually empty
 * @param variants all must hold; sorted by name
 * @param hash the start of an installed node's hash; usually empty
 * @param edges direct dependencies first, each kind in the order written
 */
public record Spec(
    String name,
    String namespace,
    VersionSet versions,
    List<VariantConstraint> variants,
    List<FlagConstraint> flags,
    ArchConstraint arch,
    String hash,
    List<SpecEdge> edges) {
  /** Holds for every node. */
  public static final Spec ANY = named("");

  public Spec {
    variants =
        variants.size() < 2
            ? List.copyOf(variants)
            : sorted(variants, Comparator.comparing(VariantConstraint::name));
    flags =
        flags.size() < 2
            ? List.copyOf(flags)
            : sorted(flags, Comparator.comparing(FlagConstraint::name));
    edges =
        edges.size() < 2
            ? List.copyOf(edges)
            : sorted(edges, Comparator.comparing(edge -> !edge.isDirect()));
  }

  private static <T> List<T> sorted(List<T> items, Comparator<T> order) {
    List<T> copy = new ArrayList<>(items);
    copy.sort(order);
    return List.copyOf(copy);
  }

  public static Spec named(String name) {
    return new Spec(
        name, "", VersionSet.ANY, List.of(), List.of(), ArchConstraint.ANY, "", List.of());
  }

  /** Reads one spec from a request; a syntax error shows a caret. */
  public static Spec parse(String text) {
    return SpecParser.parseOne(text, Location.REQUEST);
  }

  public boolean isAnonymous() {
    return name.isEmpty();
  }

  /** Whether the spec asks for nothing but, at most, a name. */
  public boolean isUnconstrained() {
    return versions.isAny()
        && variants.isEmpty()
        && flags.isEmpty()
        && arch.isAny()
        && hash.isEmpty()
        && edges.isEmpty();
  }

  public Optional<VariantConstraint> variant(String variantName) {
    for (VariantConstraint variant : variants) {
      if (variant.name().equals(variantName)) {
        return Optional.of(variant);
      }
    }
    return Optional.empty();
  }

  public Spec withName(String other) {
    return new Spec(other, namespace, versions, variants, flags, arch, hash, edges);
  }

  public Spec withVersions(VersionSet other) {
    return new Spec(name, namespace, other, variants, flags, arch, hash, edges);
  }

  public Spec withVariants(List<VariantConstraint> other) {
    return new Spec(name, namespace, versions, other, flags, arch, hash, edges);
  }

  public Spec withFlags(List<FlagConstraint> other) {
    return new Spec(name, namespace, versions, variants, other, arch, hash, edges);
  }

  public Spec withArch(ArchConstraint other) {
    return new Spec(name, namespace, versions, variants, flags, other, hash, edges);
  }

  public Spec withHash(String other) {
    return new Spec(name, namespace, versions, variants, flags, arch, other, edges);
  }

  public Spec withEdges(List<SpecEdge> other) {
    return new Spec(name, namespace, versions, variants, flags, arch, hash, other);
  }

  /** Both constraints at once. Contrary versions or variants give a spec that nothing satisfies. */
  public Spec and(Spec other) {
    if (!isAnonymous() && !other.isAnonymous() && !name.equals(other.name)) {
      throw CairnException.badInput("'" + this + "' and '" + other + "' name different packages");
    }
    return new Spec(
        isAnonymous() ? other.name : name,
        namespace.isEmpty() ? other.namespace : namespace,
        versions.intersection(other.versions),
        union(variants, other.variants),
        union(flags, other.flags),
        arch.and(other.arch),
        hash.length() < other.hash.length() ? other.hash : hash,
        union(edges, other.edges));
  }

  private static <T> List<T> union(List<T> first, List<T> second) {
    List<T> both = new ArrayList<>(first);
    for (T item : second) {
      if (!first.contains(item)) {
        both.add(item);
      }
    }
    return both;
  }

  /** Written out here and in the parts: Java takes 40 ms to generate them at every start. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Spec spec
        && name.equals(spec.name)
        && namespace.equals(spec.namespace)
        && versions.equals(spec.versions)
        && variants.equals(spec.variants)
        && flags.equals(spec.flags)
        && arch.equals(spec.arch)
        && hash.equals(spec.hash)
        && edges.equals(spec.edges);
  }

  @Override
  public int hashCode() {
    return Objects.hash(name, versions, variants, flags, arch, hash, edges);
  }

  /** The spec in Spack's syntax; parsing it gives an equal spec. */
  @Override
  public String toString() {
    return SpecPrinter.print(this);
  }
}
