package cairn.spec;

import java.util.List;
import java.util.Objects;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * One of {@code +name}, {@code ~name}, {@code name=a,b} or {@code name:=a,b}.
 *
 * @param values sorted; "true" or "false" for a switch, "*" for any value
 * @param exact no other value may be present
 * @param propagated written {@code ++}, {@code ~~} or {@code ==}
 */
public record VariantConstraint(
    String name, List<String> values, boolean exact, boolean propagated) {
  public static final String TRUE = "true";
  public static final String FALSE = "false";
  public static final String ANY = "*";

  public VariantConstraint {
    values = List.copyOf(values.size() > 1 ? new TreeSet<>(values) : values);
  }

  public static VariantConstraint of(String name, String value) {
    return new VariantConstraint(name, List.of(value), false, false);
  }

  public boolean isSwitch() {
    return values.size() == 1 && (values.get(0).equals(TRUE) || values.get(0).equals(FALSE));
  }

  public boolean isWildcard() {
    return values.size() == 1 && values.get(0).equals(ANY);
  }

  /** Whether a node whose variant has these values meets the constraint. */
  public boolean accepts(List<String> actual) {
    return isWildcard()
        || (actual.containsAll(values) && (!exact || actual.size() == values.size()));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof VariantConstraint variant
        && name.equals(variant.name)
        && values.equals(variant.values)
        && exact == variant.exact
        && propagated == variant.propagated;
  }

  @Override
  public int hashCode() {
    return Objects.hash(name, values);
  }

  @Override
  public String toString() {
    return SpecPrinter.print(this);
  }
}
