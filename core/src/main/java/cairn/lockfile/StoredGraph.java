package cairn.lockfile;

import cairn.diagnostic.CairnException;
import cairn.graph.ConcreteGraph;
import cairn.graph.ConcreteNode;
import cairn.graph.Edge;
import cairn.graph.External;
import cairn.graph.VariantValue;
import cairn.json.JsonDocument;
import cairn.platform.Architecture;
import cairn.recipe.VariantDef;
import cairn.spec.DepType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * A graph as files hold it. Edges name ids, so a new hash changes one line. It is written and read
 * key by key, since binding a stack's lock to records takes longer than solving a root.
 */
public final class StoredGraph {
  private static final JsonNodeFactory JSON = JsonNodeFactory.instance;

  private StoredGraph() {}

  /** The keys {@code roots}, {@code heads} and {@code nodes}. What is empty is mostly left out. */
  public static ObjectNode of(ConcreteGraph graph) {
    requireReadable(graph);
    ObjectNode stored = JSON.objectNode();
    stored.set("roots", list(graph.roots().stream().map(graph::id).toList()));
    putAny(stored, "heads", graph.heads().stream().map(graph::id).toList());
    ObjectNode nodes = stored.putObject("nodes");
    for (ConcreteNode node : graph.nodes()) {
      nodes.set(graph.id(node), stored(node, graph));
    }
    return stored;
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

  private static ObjectNode stored(ConcreteNode node, ConcreteGraph graph) {
    ObjectNode stored = JSON.objectNode();
    stored.put("version", node.version().toString());
    stored.put("hash", node.hash());
    stored.put("namespace", node.namespace());
    if (!node.family().isEmpty()) {
      stored.put("family", node.family());
    }
    Architecture arch = node.architecture();
    stored
        .putObject("arch")
        .put("platform", arch.platform())
        .put("os", arch.os())
        .put("target", arch.target());
    if (!node.recipeDigest().isEmpty()) {
      stored.put("recipe", node.recipeDigest());
    }
    putAny(stored, "variants", node.variants(), StoredGraph::stored);
    putAny(stored, "flags", node.flags(), StoredGraph::list);
    putAny(
        stored,
        "provides",
        node.provides(),
        versions -> JSON.textNode(versions.isAny() ? ":" : versions.toString()));
    External external = node.external();
    if (external != null) {
      ObjectNode place = stored.putObject("external").put("prefix", external.prefix());
      putAny(place, "modules", external.modules());
      putAny(place, "attributes", external.attributes(), JSON::textNode);
    }
    if (!node.edges().isEmpty()) {
      ArrayNode edges = stored.putArray("dependencies");
      for (Edge edge : node.edges()) {
        edges.add(stored(edge, graph));
      }
    }
    return stored;
  }

  private static ObjectNode stored(Edge edge, ConcreteGraph graph) {
    ObjectNode stored = JSON.objectNode().put("id", graph.id(edge.node()));
    ArrayNode types = stored.putArray("types");
    for (DepType type : edge.types()) {
      types.add(type.label());
    }
    putAny(stored, "virtuals", edge.virtuals());
    return stored;
  }

  /** A variant is a truth value, a text, or a list of texts if it takes several. */
  private static JsonNode stored(VariantValue value) {
    if (value.kind() == VariantDef.Kind.BOOL) {
      return JSON.booleanNode(value.isOn());
    }
    boolean single = value.kind() == VariantDef.Kind.SINGLE && value.values().size() == 1;
    return single ? JSON.textNode(value.values().get(0)) : list(value.values());
  }

  static void putAny(ObjectNode object, String key, List<String> texts) {
    if (!texts.isEmpty()) {
      object.set(key, list(texts));
    }
  }

  private static <T> void putAny(
      ObjectNode object, String key, Map<String, T> entries, Function<T, JsonNode> writer) {
    if (!entries.isEmpty()) {
      ObjectNode inner = object.putObject(key);
      entries.forEach((name, value) -> inner.set(name, writer.apply(value)));
    }
  }

  private static ArrayNode list(List<String> texts) {
    ArrayNode list = JSON.arrayNode(texts.size());
    for (String text : texts) {
      list.add(text);
    }
    return list;
  }
}
