package cairn.cli.command.inquire;

import cairn.cli.render.Channel;
import cairn.cli.render.Style;
import cairn.diagnostic.Words;
import cairn.graph.ConcreteGraph;
import cairn.graph.ConcreteNode;
import cairn.graph.Edge;
import cairn.solver.Inquiry;
import cairn.spec.DepType;
import cairn.spec.Spec;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;

/** The part of a graph that leads from its roots to one package. */
final class Paths {
  private final ConcreteGraph graph;
  private final Spec target;
  private final BiFunction<ConcreteNode, Edge, List<Inquiry.EdgeReason>> reasons;

  /** Dependencies first. */
  private final Set<ConcreteNode> onPath = new LinkedHashSet<>();

  Paths(
      ConcreteGraph graph,
      Spec target,
      BiFunction<ConcreteNode, Edge, List<Inquiry.EdgeReason>> reasons) {
    this.graph = graph;
    this.target = target;
    this.reasons = reasons;
    for (ConcreteNode node : ConcreteGraph.closure(graph.roots(), edge -> true)) {
      if (isEnd(node) || !edges(node).isEmpty()) {
        onPath.add(node);
      }
    }
  }

  boolean isEmpty() {
    return onPath.isEmpty();
  }

  /** A family's head is there because of its members. */
  private boolean isEnd(ConcreteNode node) {
    return node.satisfies(target) || (node.isFamilyMember() && node.family().equals(target.name()));
  }

  private List<Edge> edges(ConcreteNode node) {
    return node.edges().stream().filter(edge -> onPath.contains(edge.node())).toList();
  }

  void print(Channel out) {
    Set<ConcreteNode> shown = new HashSet<>();
    for (ConcreteNode root : graph.roots()) {
      if (onPath.contains(root)) {
        out.println(name(root, out) + "  requested");
        printBelow(root, "  ", shown, out);
      }
    }
  }

  private void printBelow(
      ConcreteNode parent, String indent, Set<ConcreteNode> shown, Channel out) {
    for (Edge edge : isEnd(parent) ? List.<Edge>of() : edges(parent)) {
      boolean repeated = !shown.add(edge.node()) && !isEnd(edge.node());
      String types = String.join(",", DepType.labels(edge.types()));
      out.println(
          indent
              + name(edge.node(), out)
              + "  ["
              + types
              + "] "
              + cause(parent, edge, out)
              + (repeated ? ", and on as above" : ""));
      if (!repeated) {
        printBelow(edge.node(), indent + "  ", shown, out);
      }
    }
  }

  private String name(ConcreteNode node, Channel out) {
    return isEnd(node) ? out.paint(Style.BOLD, node.label()) : node.label();
  }

  private String cause(ConcreteNode parent, Edge edge, Channel out) {
    List<String> causes = new ArrayList<>();
    for (Inquiry.EdgeReason reason : reasons.apply(parent, edge)) {
      String as = reason.needs().equals(edge.node().name()) ? "" : "as " + reason.needs() + " ";
      causes.add(
          as
              + (reason.when().isEmpty() ? "always" : "when " + reason.when())
              + out.paint(Style.FAINT, " (" + reason.where() + ")"));
    }
    String virtuals =
        edge.virtuals().isEmpty() ? "" : ", for " + Words.list(edge.virtuals(), "and");
    return causes.isEmpty() ? "as recorded" + virtuals : String.join("; ", causes);
  }

  record PathsJson(List<String> found, List<EdgeJson> edges) {}

  record EdgeJson(String from, String to, Set<DepType> types, List<Inquiry.EdgeReason> rules) {}

  PathsJson toJson() {
    List<ConcreteNode> nodes = graph.nodes().stream().filter(onPath::contains).toList();
    List<EdgeJson> edges = new ArrayList<>();
    for (ConcreteNode parent : nodes) {
      for (Edge edge : edges(parent)) {
        edges.add(
            new EdgeJson(
                graph.id(parent),
                graph.id(edge.node()),
                edge.types(),
                reasons.apply(parent, edge)));
      }
    }
    return new PathsJson(nodes.stream().filter(this::isEnd).map(graph::id).toList(), edges);
  }
}
