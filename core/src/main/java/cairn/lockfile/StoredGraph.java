package cairn.lockfile;

import cairn.diagnostic.CairnException;
import cairn.graph.ConcreteGraph;
import cairn.graph.ConcreteNode;
import cairn.graph.Edge;
import cairn.graph.External;
import cairn.graph.VariantValue;
import cairn.json.FactPerLine;
import cairn.json.JsonDocument;
import cairn.platform.Architecture;
import cairn.recipe.VariantDef;
import cairn.spec.DepType;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.commons.io.function.IOConsumer;

/**
 * A graph as files hold it. Edges name ids, so a new hash changes one line. It is written and read
 * key by key, since binding a stack's lock to records takes longer than solving a root.
 */
public final class StoredGraph {
  private final ConcreteGraph graph;
  private final FactPerLine out;

  private StoredGraph(ConcreteGraph graph, FactPerLine out) {
    this.graph = graph;
    this.out = out;
  }

  /** The keys {@code roots}, {@code heads} and {@code nodes}. What is empty is mostly left out. */
  public static FactPerLine.Part of(ConcreteGraph graph) {
    requireReadable(graph);
    return out -> new StoredGraph(graph, out).write();
  }

  /** The graph under those keys of a document. Keys that a node does not have are passed over. */
  public static ConcreteGraph read(JsonDocument document) {
    return new GraphReader(document, false).read();
  }

  /** Locks, records and cache entries are all written here, and none may be refused later. */
  private static void requireReadable(ConcreteGraph graph) {
    if (graph.nodes().size() <= GraphReader.LONGEST_CHAIN) {
      return;
    }
    Map<ConcreteNode, Integer> chains = new HashMap<>();
    for (ConcreteNode node : ConcreteGraph.closure(graph.tops(), edge -> true)) {
      int below = 0;
      for (Edge edge : node.edges()) {
        below = Math.max(below, chains.getOrDefault(edge.node(), 0));
      }
      if (below == GraphReader.LONGEST_CHAIN) {
        throw CairnException.badInput(
            "the chain of dependencies from "
                + node.label()
                + " is longer than the limit of "
                + GraphReader.LONGEST_CHAIN);
      }
      chains.put(node, below + 1);
    }
  }

  private void write() throws IOException {
    out.key("roots").texts(graph.roots().stream().map(graph::id).toList());
    out.anyTexts("heads", graph.heads().stream().map(graph::id).toList());
    out.key("nodes").open('{', false);
    for (ConcreteNode node : graph.nodes()) {
      out.key(graph.id(node)).open('{', false);
      write(node);
      out.close('}');
    }
    out.close('}');
  }

  private void write(ConcreteNode node) throws IOException {
    out.key("version").text(node.version().toString());
    out.key("hash").text(node.hash());
    out.key("namespace").text(node.namespace());
    if (!node.family().isEmpty()) {
      out.key("family").text(node.family());
    }
    Architecture arch = node.architecture();
    out.key("arch").open('{', true).key("platform").text(arch.platform());
    out.key("os").text(arch.os()).key("target").text(arch.target()).close('}');
    if (!node.recipeDigest().isEmpty()) {
      out.key("recipe").text(node.recipeDigest());
    }
    writeAny("variants", node.variants(), this::writeVariant);
    writeAny("flags", node.flags(), out::texts);
    writeAny("provides", node.provides(), set -> out.text(set.isAny() ? ":" : set.toString()));
    External external = node.external();
    if (external != null) {
      out.key("external").open('{', false).key("prefix").text(external.prefix());
      out.anyTexts("modules", external.modules());
      writeAny("attributes", external.attributes(), out::text);
      out.close('}');
    }
    if (!node.edges().isEmpty()) {
      out.key("dependencies").open('[', false);
      for (Edge edge : node.edges()) {
        write(edge);
      }
      out.close(']');
    }
  }

  private void write(Edge edge) throws IOException {
    out.item().open('{', true).key("id").text(graph.id(edge.node()));
    out.key("types").texts(DepType.labels(edge.types()));
    out.anyTexts("virtuals", edge.virtuals());
    out.close('}');
  }

  /** A variant is a truth value, a text, or a list of texts if it takes several. */
  private void writeVariant(VariantValue value) throws IOException {
    if (value.kind() == VariantDef.Kind.BOOL) {
      out.literal(value.isOn());
    } else if (value.kind() == VariantDef.Kind.SINGLE && value.values().size() == 1) {
      out.text(value.values().get(0));
    } else {
      out.texts(value.values());
    }
  }

  private <T> void writeAny(String key, Map<String, T> entries, IOConsumer<T> writer)
      throws IOException {
    if (!entries.isEmpty()) {
      out.key(key).open('{', false);
      for (Map.Entry<String, T> entry : entries.entrySet()) {
        out.key(entry.getKey());
        writer.accept(entry.getValue());
      }
      out.close('}');
    }
  }
}
