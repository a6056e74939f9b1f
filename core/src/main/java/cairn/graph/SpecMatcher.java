package cairn.graph;

import cairn.recipe.VariantDef;
import cairn.spec.FlagConstraint;
import cairn.spec.Spec;
import cairn.spec.SpecEdge;
import cairn.spec.VariantConstraint;
import cairn.version.VersionSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Decides whether a decided node satisfies a spec. */
public final class SpecMatcher {
  private SpecMatcher() {}

  /**
   * Matches as a user's query does: like {@link ConcreteNode#satisfies}, except that any package
   * may carry the GPU target of the nodes below it.
   */
  public static boolean matchesQuery(ConcreteNode node, Spec query) {
    Optional<VariantConstraint> target = query.variant(VariantDef.GPU_TARGET);
    if (target.isEmpty() || node.variants().containsKey(VariantDef.GPU_TARGET)) {
      return satisfies(node, query);
    }
    List<VariantConstraint> others = new ArrayList<>(query.variants());
    others.remove(target.get());
    return !query.isAnonymous()
        && satisfies(node, query.withVariants(others))
        && node.runtimeClosure().stream()
            .map(below -> below.values(VariantDef.GPU_TARGET))
            .allMatch(values -> values.isEmpty() || target.get().accepts(values));
  }

  static boolean satisfies(ConcreteNode node, Spec spec) {
    if (spec.isAnonymous() || spec.name().equals(node.name())) {
      return spec.versions().contains(node.version()) && hasOptions(node, spec);
    }
    VersionSet provided = node.provides().get(spec.name());
    return provided != null && provided.intersects(spec.versions()) && hasOptions(node, spec);
  }

  private static boolean hasOptions(ConcreteNode node, Spec spec) {
    if (!node.hash().startsWith(spec.hash())
        || !spec.arch().accepts(node.architecture())
        || !(spec.namespace().isEmpty() || spec.namespace().equals(node.namespace()))) {
      return false;
    }
    for (VariantConstraint variant : spec.variants()) {
      if (!hasVariant(node, variant)) {
        return false;
      }
    }
    for (FlagConstraint flag : spec.flags()) {
      if (!node.flags().getOrDefault(flag.name(), List.of()).containsAll(flag.flags())) {
        return false;
      }
    }
    for (SpecEdge edge : spec.edges()) {
      if (satisfies(node, edge.when()) && !hasEdge(node, edge)) {
        return false;
      }
    }
    return true;
  }

  private static boolean hasVariant(ConcreteNode node, VariantConstraint variant) {
    if (!variant.propagated()) {
      return node.variants().containsKey(variant.name())
          && variant.accepts(node.values(variant.name()));
    }
    return node.runtimeClosure().stream()
        .map(below -> below.values(variant.name()))
        .allMatch(values -> values.isEmpty() || variant.accepts(values));
  }

  private static boolean hasEdge(ConcreteNode node, SpecEdge wanted) {
    for (Edge edge : node.edges()) {
      if (matches(node, edge, wanted)) {
        return true;
      }
    }
    if (wanted.isDirect()) {
      return false;
    }
    for (ConcreteNode below : node.runtimeClosure()) {
      if (standsForRelease(below, wanted.spec())) {
        return true;
      }
      for (Edge edge : below.edges()) {
        if (edge.outlivesBuild() && matches(below, edge, wanted)) {
          return true;
        }
      }
    }
    return node.edges().stream().anyMatch(edge -> standsForRelease(edge.node(), wanted.spec()));
  }

  private static boolean matches(ConcreteNode parent, Edge edge, SpecEdge wanted) {
    return edge.types().containsAll(wanted.types())
        && (edge.virtuals().containsAll(wanted.virtuals()) || carriesAllUsed(parent, edge, wanted))
        && satisfies(edge.node(), wanted.spec());
  }

  /** {@code %c,cxx=gcc} also holds for a package that uses only C. */
  private static boolean carriesAllUsed(ConcreteNode parent, Edge edge, SpecEdge wanted) {
    List<String> used = new ArrayList<>(wanted.virtuals());
    used.removeIf(virtual -> parent.dependency(virtual).isEmpty());
    return !used.isEmpty() && edge.virtuals().containsAll(used);
  }

  /** {@code ^rocm@6.3.3 origin=amd} holds for whatever is, or uses, a part of that release. */
  private static boolean standsForRelease(ConcreteNode member, Spec head) {
    return member.isFamilyMember()
        && member.family().equals(head.name())
        && head.hash().isEmpty()
        && head.versions().contains(member.release())
        && head.variant(VariantDef.ORIGIN)
            .map(origin -> origin.accepts(List.of(member.origin().label())))
            .orElse(true);
  }
}
