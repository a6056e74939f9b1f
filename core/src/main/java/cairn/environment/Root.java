package cairn.environment;

import cairn.graph.ConcreteNode;
import cairn.lockfile.LockFile;
import cairn.spec.Spec;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One request of an environment. Several groups may ask for the same spec.
 *
 * @param group empty outside any group
 */
public record Root(String group, Spec spec) {
  /** What a lock holds for each of its requests. */
  public static Map<Root, ConcreteNode> lockedIn(LockFile lock) {
    Map<Root, ConcreteNode> roots = new LinkedHashMap<>();
    for (int i = 0; i < Math.min(lock.requests().size(), lock.graph().roots().size()); i++) {
      roots.put(
          new Root(lock.groupOf(i), Spec.parse(lock.requests().get(i))),
          lock.graph().roots().get(i));
    }
    return roots;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Root root && group.equals(root.group) && spec.equals(root.spec);
  }

  @Override
  public int hashCode() {
    return Objects.hash(group, spec);
  }

  @Override
  public String toString() {
    return group.isEmpty() ? spec.toString() : spec + " (group " + group + ")";
  }
}
