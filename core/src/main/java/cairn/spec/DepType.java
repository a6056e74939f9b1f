package cairn.spec;

import cairn.diagnostic.CairnException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;

/** When a dependency is needed. */
public enum DepType {
  BUILD(1),
  LINK(2),
  RUN(4),
  TEST(8);

  private static final DepType[] ALL = values();

  /** Every set of types, at the sum of its members' bits. */
  private static final List<Set<DepType>> SETS = new ArrayList<>();

  private static final IdentityHashMap<Set<DepType>, List<String>> LABELS = new IdentityHashMap<>();

  static {
    for (int bits = 0; bits < 1 << ALL.length; bits++) {
      Set<DepType> set = EnumSet.noneOf(DepType.class);
      List<String> labels = new ArrayList<>();
      for (DepType type : ALL) {
        if ((bits & type.bit) != 0) {
          set.add(type);
          labels.add(type.label);
        }
      }
      SETS.add(Collections.unmodifiableSet(set));
      LABELS.put(SETS.get(bits), List.copyOf(labels));
    }
  }

  private final int bit;
  private final String label = name().toLowerCase(Locale.ROOT);

  DepType(int bit) {
    this.bit = bit;
  }

  /** The name in specs, recipes and JSON. */
  public String label() {
    return label;
  }

  /** Reads a label. */
  public static DepType parse(String label) {
    for (DepType type : ALL) {
      if (type.label().equals(label)) {
        return type;
      }
    }
    throw CairnException.badInput(
        "'" + label + "' is not a dependency type; use build, link, run or test");
  }

  /** An unmodifiable copy that iterates in declaration order. */
  public static Set<DepType> setOf(Collection<DepType> types) {
    if (types instanceof Set<DepType> set && LABELS.containsKey(set)) {
      return set;
    }
    int bits = 0;
    for (DepType type : ALL) {
      bits |= types.contains(type) ? type.bit : 0;
    }
    return SETS.get(bits);
  }

  /** The labels, in declaration order. */
  public static List<String> labels(Set<DepType> types) {
    return Objects.requireNonNull(LABELS.get(setOf(types)));
  }

  public static boolean isOnlyForTests(Set<DepType> types) {
    return types.contains(TEST) && types.size() == 1;
  }

  /** Whether an edge of these types is still needed once its parent is installed. */
  public static boolean outlivesBuild(Set<DepType> types) {
    return types.contains(LINK) || types.contains(RUN);
  }
}
