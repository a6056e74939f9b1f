package cairn.graph;

import cairn.recipe.VariantDef;
import cairn.spec.VariantConstraint;
import java.util.List;
import java.util.TreeSet;

/** The decided values of a variant, sorted; a switch has "true" or "false". */
public record VariantValue(VariantDef.Kind kind, List<String> values) {
  private static final VariantValue ON =
      new VariantValue(VariantDef.Kind.BOOL, List.of(VariantConstraint.TRUE));
  private static final VariantValue OFF =
      new VariantValue(VariantDef.Kind.BOOL, List.of(VariantConstraint.FALSE));

  public VariantValue {
    values = List.copyOf(values.size() > 1 ? new TreeSet<>(values) : values);
  }

  public static VariantValue of(boolean on) {
    return on ? ON : OFF;
  }

  public static VariantValue single(String value) {
    return new VariantValue(VariantDef.Kind.SINGLE, List.of(value));
  }

  public boolean isOn() {
    return kind == VariantDef.Kind.BOOL && values.contains(VariantConstraint.TRUE);
  }
}
