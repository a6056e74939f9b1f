package cairn.graph;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A solution: the requested roots and all that they need.
 *
 * <p>A family's head, such as rocm, joins every graph that holds one of its members. It depends on
 * the members that the roots use at run time, and usually nothing depends on it, so the hashes of
 * other nodes are the same whichever members come along.
 */
public final class ConcreteGraph {
  private final List<ConcreteNode> roots;
  private final List<ConcreteNode> heads;
  private final List<ConcreteNode> nodes;
  private final Map<ConcreteNode, List<Artifact>> downloads = new HashMap<>();
  private final Map<ConcreteNode, String> ids = new HashMap<>();

  /** A graph of the roots, in the order requested, and of the heads that nobody asked for. */
  public ConcreteGraph(List<ConcreteNode> roots, List<ConcreteNode> heads) {
    this.roots = List.copyOf(roots);
    this.heads = List.copyOf(heads);
    // The copy that the roots use at run time keeps the plain name as its id.
    Set<ConcreteNode> ordered = reached(tops(), Edge::outlivesBuild);
    ordered.addAll(reached(tops(), edge -> true));
    Map<String, Integer> copies = new HashMap<>();
    for (ConcreteNode node : ordered) {
      int copy = copies.merge(node.name(), 1, Integer::sum);
      ids.put(node, copy == 1 ? node.name() : node.name() + "/" + copy);
    }
    this.nodes = ordered.stream().sorted(Comparator.comparing(ConcreteNode::name)).toList();
  }

  public static ConcreteGraph of(List<ConcreteNode> roots) {
    return new ConcreteGraph(roots, List.of());
  }

  /** The given nodes and all that the accepted edges lead to, dependencies first. */
  public static List<ConcreteNode> closure(Collection<ConcreteNode> start, Predicate<Edge> follow) {
    return List.copyOf(reached(start, follow));
  }

  private static Set<ConcreteNode> reached(Collection<ConcreteNode> start, Predicate<Edge> follow) {
    Set<ConcreteNode> done = new LinkedHashSet<>();
    for (ConcreteNode node : start) {
      visit(node, follow, done);
    }
    return done;
  }

  private static void visit(ConcreteNode node, Predicate<Edge> follow, Set<ConcreteNode> done) {
    if (done.contains(node)) {
      return;
    }
    List<Edge> edges = node.edges();
    for (int i = 0, count = edges.size(); i < count; i++) {
      Edge edge = edges.get(i);
      if (follow.test(edge)) {
        visit(edge.node(), follow, done);
      }
    }
    done.add(node);
  }

  public List<ConcreteNode> roots() {
    return roots;
  }

  public List<ConcreteNode> heads() {
    return heads;
  }

  /** The roots, then the heads: every node is reachable from these. */
  public List<ConcreteNode> tops() {
    List<ConcreteNode> tops = new ArrayList<>(roots);
    tops.addAll(heads);
    return tops;
  }

  /** Every node, sorted by name. */
  public List<ConcreteNode> nodes() {
    return nodes;
  }

  /** The node's name, or {@code name/2} for a second copy. */
  public String id(ConcreteNode node) {
    return Objects.requireNonNull(ids.get(node), "the node is not in this graph");
  }

  /** The files that are pinned for a node; none until they are known. */
  public List<Artifact> downloads(ConcreteNode node) {
    return downloads.getOrDefault(node, List.of());
  }

  /** All pins. An empty list means that an upgrade wants the node's files chosen anew. */
  public Map<ConcreteNode, List<Artifact>> downloads() {
    return Collections.unmodifiableMap(downloads);
  }

  /** Whether an upgrade has dropped the node's pins, and no install has chosen others yet. */
  public boolean awaitsNewDownloads(ConcreteNode node) {
    return downloads.containsKey(node) && downloads(node).isEmpty();
  }

  /** The same graph, in which the nodes that have no files pinned take these. */
  public ConcreteGraph pinning(Map<ConcreteNode, List<Artifact>> known) {
    if (known.isEmpty()) {
      return this;
    }
    ConcreteGraph pinned = new ConcreteGraph(roots, heads);
    pinned.downloads.putAll(downloads);
    known.forEach(
        (node, files) -> {
          if (ids.containsKey(node) && downloads(node).isEmpty()) {
            pinned.downloads.put(node, List.copyOf(files));
          }
        });
    return pinned;
  }

  /** The first copy of a package. */
  public Optional<ConcreteNode> find(String name) {
    return nodes.stream().filter(node -> node.name().equals(name)).findFirst();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ConcreteGraph graph
        && roots.equals(graph.roots)
        && heads.equals(graph.heads)
        && downloads.equals(graph.downloads);
  }

  @Override
  public int hashCode() {
    return roots.hashCode();
  }
}
