package cairn.lockfile;

import cairn.graph.ConcreteGraph;
import cairn.graph.ConcreteNode;
import cairn.graph.Edge;
import cairn.graph.External;
import cairn.graph.SpackMark;
import cairn.graph.VariantValue;
import cairn.json.JsonDocument;
import cairn.platform.Architecture;
import cairn.recipe.VariantDef;
import cairn.spec.DepType;
import cairn.version.Version;
import cairn.version.VersionSet;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Links the nodes of a {@link StoredGraph}, and recomputes every hash. */
final class GraphReader {
  static final int LONGEST_CHAIN = 2000;
  private static final Pattern ID = Pattern.compile("(\\w[\\w.+-]*)(/[0-9]+)?");

  private static final List<String> NODE_KEYS =
      List.of(
          "version",
          "hash",
          "namespace",
          "arch",
          "recipe",
          "variants",
          "dependencies",
          "family",
          "flags",
          "provides",
          "external");
  private static final List<String> ARCH_KEYS = List.of("platform", "os", "target");
  private static final List<String> EDGE_KEYS = List.of("id", "types", "virtuals");
  private static final List<String> EXTERNAL_KEYS = List.of("prefix", "modules", "attributes");

  private record ReadEdge(JsonNode json, Edge edge) {}

  private final JsonDocument document;
  private final boolean refusesUnknownKeys;
  private final Map<String, JsonDocument> written;
  private final Map<String, ConcreteNode> built = new HashMap<>();
  private final Map<ConcreteNode, ReadEdge> lastEdges = new HashMap<>();
  private final Set<String> open = new HashSet<>();

  GraphReader(JsonDocument document, boolean refusesUnknownKeys) {
    this.document = document;
    this.refusesUnknownKeys = refusesUnknownKeys;
    this.written = document.at("nodes").required().entries(node -> node);
  }

  ConcreteGraph read() {
    List<ConcreteNode> roots = resolveAll(document.at("roots").required());
    List<ConcreteNode> heads = resolveAll(document.at("heads"));
    written.forEach(
        (id, place) -> {
          if (!built.containsKey(id)) {
            throw place.error("no root needs '" + id + "'");
          }
        });
    return new ConcreteGraph(roots, heads);
  }

  private List<ConcreteNode> resolveAll(JsonDocument ids) {
    return ids.items(this::resolve);
  }

  private ConcreteNode resolve(JsonDocument reference) {
    String id = reference.text();
    ConcreteNode node = built.get(id);
    if (node != null) {
      return node;
    }
    JsonDocument place = written.get(id);
    if (place == null) {
      throw reference.error("there is no node '" + id + "'");
    }
    if (!open.add(id)) {
      throw reference.error("'" + id + "' depends on itself");
    }
    if (open.size() > LONGEST_CHAIN) {
      throw reference.error("a chain of dependencies is longer than " + LONGEST_CHAIN);
    }
    // One frame for each link keeps the longest chain within any thread's stack.
    List<Edge> edges = new ArrayList<>();
    for (JsonDocument edge : object(place, NODE_KEYS).at("dependencies").items(item -> item)) {
      edges.add(edge(edge, resolve(edge.object().at("id"))));
    }
    node = node(id, place, edges);
    if (!SpackMark.hashFits(node)) {
      throw place
          .at("hash")
          .error("the hash of '" + id + "' does not match what is written about it")
          .withHint("the file was edited, merged or damaged; restore it, or solve again");
    }
    open.remove(id);
    built.put(id, node);
    return node;
  }

  private JsonDocument object(JsonDocument place, List<String> keys) {
    return refusesUnknownKeys ? place.objectOf(keys) : place.object();
  }

  /** Most edges to a node are written alike, so the last one usually serves again. */
  private Edge edge(JsonDocument place, ConcreteNode below) {
    ReadEdge last = lastEdges.get(below);
    if (last == null || !last.json().equals(place.tree())) {
      List<DepType> types =
          object(place, EDGE_KEYS)
              .at("types")
              .required()
              .items(type -> type.parsed(DepType::parse));
      last =
          new ReadEdge(
              place.tree(), new Edge(below, DepType.setOf(types), place.at("virtuals").texts()));
      lastEdges.put(below, last);
    }
    return last.edge();
  }

  private ConcreteNode node(String id, JsonDocument node, List<Edge> edges) {
    Matcher name = ID.matcher(id);
    if (!name.matches()) {
      throw node.error("'" + id + "' is not a package name");
    }
    JsonDocument arch = object(node.at("arch"), ARCH_KEYS);
    return new ConcreteNode(
        name.group(1),
        node.at("namespace").text(),
        node.at("version").parsed(Version::parse),
        node.at("variants").entries(GraphReader::variant),
        node.at("flags").entries(JsonDocument::texts),
        new Architecture(
            arch.at("platform").text(), arch.at("os").text(), arch.at("target").text()),
        edges,
        node.at("external").isAbsent() ? null : external(node.at("external")),
        node.at("family").optionalText(),
        node.at("provides").entries(versions -> versions.parsed(VersionSet::parse)),
        node.at("recipe").optionalText(),
        node.at("hash").text());
  }

  private External external(JsonDocument place) {
    return new External(
        object(place, EXTERNAL_KEYS).at("prefix").text(),
        place.at("modules").texts(),
        place.at("attributes").entries(JsonDocument::text));
  }

  private static VariantValue variant(JsonDocument place) {
    JsonNode value = place.tree();
    if (value.isBoolean()) {
      return VariantValue.of(value.booleanValue());
    }
    return value.isTextual()
        ? VariantValue.single(value.textValue())
        : new VariantValue(VariantDef.Kind.MULTI, place.texts());
  }
}
