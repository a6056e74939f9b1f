package cairn.export;

import cairn.spec.DepType;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * An arrow from a package to one that it needs.
 *
 * @param conditions the link exists when any of these holds; empty when it always does
 * @param via the last hidden package on the path; empty for a direct dependency
 */
public record Link(
    String from, String to, Set<DepType> types, List<String> conditions, String via, Mark mark) {
  public Link {
    types = DepType.setOf(types);
    conditions = List.copyOf(conditions);
  }

  static Link direct(String from, String to, Set<DepType> types) {
    return new Link(from, to, types, List.of(), "", Mark.NONE);
  }

  public boolean isBuildOnly() {
    return !DepType.outlivesBuild(types);
  }

  public boolean isDirect() {
    return via.isEmpty();
  }

  public List<String> typeNames() {
    return DepType.labels(types);
  }

  public String condition() {
    return String.join(" or ", conditions);
  }

  Link between(String newFrom, String newTo) {
    return new Link(newFrom, newTo, types, conditions, via, mark);
  }

  Link marked(Mark other) {
    return new Link(from, to, types, conditions, via, other);
  }

  /**
   * Merges two links between the same nodes. A direct link wins over an indirect one, unless only
   * the indirect one matters at run time or always applies.
   */
  Link or(Link other) {
    if (isDirect() != other.isDirect()) {
      Link direct = isDirect() ? this : other;
      Link indirect = isDirect() ? other : this;
      if ((!direct.isBuildOnly() || indirect.isBuildOnly())
          && (direct.conditions.isEmpty() || !indirect.conditions.isEmpty())) {
        return direct;
      }
    }
    Set<DepType> both = EnumSet.noneOf(DepType.class);
    both.addAll(types);
    both.addAll(other.types);
    Set<String> either = new LinkedHashSet<>();
    if (!conditions.isEmpty() && !other.conditions.isEmpty()) {
      either.addAll(conditions);
      either.addAll(other.conditions);
    }
    return new Link(from, to, both, List.copyOf(either), other.isDirect() ? "" : via, mark);
  }

  /** Joins this link and the next into one, which is build-only if either of them is. */
  Link then(Link next) {
    DepType type;
    if (isBuildOnly() || next.isBuildOnly()) {
      type = DepType.BUILD;
    } else {
      boolean linked = types.contains(DepType.LINK) && next.types.contains(DepType.LINK);
      type = linked ? DepType.LINK : DepType.RUN;
    }
    List<String> when =
        conditions.isEmpty() && !next.conditions.isEmpty()
            ? List.of(to + " " + next.condition())
            : conditions;
    return new Link(from, next.to, Set.of(type), when, to, mark);
  }
}
