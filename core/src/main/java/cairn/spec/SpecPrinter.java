package cairn.spec;

import org.jspecify.annotations.Nullable;

/** Writes specs in Spack's syntax. */
final class SpecPrinter {
  private SpecPrinter() {}

  static String print(Spec spec) {
    StringBuilder out = new StringBuilder();
    append(out, spec);
    return out.toString().strip();
  }

  static String print(VariantConstraint variant) {
    if (variant.isSwitch()) {
      String sign = variant.values().get(0).equals(VariantConstraint.TRUE) ? "+" : "~";
      return (variant.propagated() ? sign + sign : sign) + variant.name();
    }
    return variant.name()
        + (variant.exact() ? ":" : "")
        + (variant.propagated() ? "==" : "=")
        + quote(String.join(",", variant.values()));
  }

  private static void append(StringBuilder out, Spec spec) {
    if (!spec.namespace().isEmpty() && !spec.isAnonymous()) {
      out.append(spec.namespace()).append('.');
    }
    out.append(spec.name());
    VariantConstraint reference = spec.variant(GitVersion.VARIANT).orElse(null);
    if (reference != null
        && spec.versions().exact().isPresent()
        && reference.equals(VariantConstraint.of(GitVersion.VARIANT, reference.values().get(0)))
        && GitVersion.isReference(reference.values().get(0))
        && reference.values().get(0).matches("[\\w./-]+")) {
      out.append('@').append(reference.values().get(0)).append(spec.versions());
    } else {
      reference = null;
      if (!spec.versions().isAny()) {
        out.append('@').append(spec.versions());
      }
    }
    for (VariantConstraint variant : spec.variants()) {
      if (variant.isSwitch()) {
        out.append(print(variant));
      }
    }
    for (VariantConstraint variant : spec.variants()) {
      if (!variant.isSwitch() && (reference == null || !variant.equals(reference))) {
        out.append(' ').append(print(variant));
      }
    }
    for (FlagConstraint flag : spec.flags()) {
      appendPair(out, flag.name() + (flag.propagated() ? "=" : ""), String.join(" ", flag.flags()));
    }
    appendPair(
        out,
        "namespace",
        spec.isAnonymous() && !spec.namespace().isEmpty() ? spec.namespace() : null);
    appendPair(out, "platform", spec.arch().platform());
    appendPair(out, "os", spec.arch().os());
    appendPair(out, "target", spec.arch().target());
    if (!spec.hash().isEmpty()) {
      out.append(" /").append(spec.hash());
    }
    for (SpecEdge edge : spec.edges()) {
      appendEdge(out, edge);
    }
  }

  private static void appendEdge(StringBuilder out, SpecEdge edge) {
    out.append(' ').append(edge.kind().sigil());
    StringBuilder attributes = new StringBuilder();
    if (!edge.types().isEmpty()) {
      appendPair(attributes, "deptypes", String.join(",", DepType.labels(edge.types())));
    }
    if (!edge.when().isUnconstrained() || !edge.when().isAnonymous()) {
      appendPair(attributes, "when", print(edge.when()));
    }
    String virtuals = String.join(",", edge.virtuals());
    boolean anonymous = edge.spec().isAnonymous();
    if (anonymous && !virtuals.isEmpty()) {
      appendPair(attributes, "virtuals", virtuals);
    }
    if (attributes.length() > 0) {
      out.append('[').append(attributes.substring(1)).append("] ");
    }
    if (!anonymous && !virtuals.isEmpty()) {
      out.append(virtuals).append('=');
    }
    if (anonymous) {
      out.append('*');
    }
    append(out, edge.spec());
  }

  private static void appendPair(StringBuilder out, String key, @Nullable String value) {
    if (value != null) {
      out.append(' ').append(key).append('=').append(quote(value));
    }
  }

  private static String quote(String value) {
    boolean plain = !value.isEmpty() && value.charAt(0) != '=';
    for (int i = 0; plain && i < value.length(); i++) {
      plain = SpecScanner.isValueChar(value.charAt(i));
    }
    if (plain) {
      return value;
    }
    return value.indexOf('\'') < 0 ? "'" + value + "'" : '"' + value.replace("\"", "\\\"") + '"';
  }
}
