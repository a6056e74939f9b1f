package cairn.app;

import cairn.diagnostic.CairnException;
import cairn.diagnostic.Diagnostic;
import cairn.diagnostic.Location;
import cairn.diagnostic.Words;
import cairn.environment.Root;
import cairn.environment.RootGroup;
import cairn.graph.ConcreteGraph;
import cairn.graph.ConcreteNode;
import cairn.process.Shell;
import cairn.solver.Diagnosis;
import cairn.solver.Explanation;
import cairn.spec.Spec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Collects what has become of an environment's roots, and tells the user as each is known. */
final class RootResults {
  /** Fewer roots are solved before anyone wonders how far it has come. */
  private static final int MANY_ROOTS = 10;

  /** Fixes take far longer to find than reasons. */
  private static final int MOST_WITH_FIXES = 3;

  private final Frontend frontend;
  private final boolean explains;
  private final Map<Root, Location> locations = new LinkedHashMap<>();
  private final Map<Root, ConcreteNode> nodes = new HashMap<>();
  private final Set<ConcreteNode> heads = new TreeSet<>(ConcreteNode::compare);
  private final Set<Root> failed = new HashSet<>();
  private final Set<Root> failedAlone = new HashSet<>();
  private final Set<Solving.Remark> said = new HashSet<>();
  private CairnException.Kind kind = CairnException.Kind.IMPOSSIBLE;
  private int conflicts;
  private boolean blamesLock;

  RootResults(Frontend frontend, List<RootGroup> groups, boolean explains) {
    this.frontend = frontend;
    this.explains = explains;
    for (RootGroup group : groups) {
      group.specs().forEach((spec, line) -> locations.put(new Root(group.name(), spec), line));
    }
  }

  void keep(Root root, ConcreteNode node, List<ConcreteNode> itsHeads) {
    nodes.put(root, node);
    heads.addAll(itsHeads);
  }

  void solved(List<Root> roots, ConcreteGraph graph, List<Solving.Remark> remarks) {
    for (int i = 0; i < roots.size(); i++) {
      keep(roots.get(i), graph.roots().get(i), graph.heads());
    }
    if (explains && locations.size() >= MANY_ROOTS) {
      frontend.note(
          "["
              + (nodes.size() + failed.size())
              + "/"
              + locations.size()
              + "] solved "
              + (roots.size() == 1 ? roots.get(0) : Words.count(roots.size(), "root")));
    }
    remarks.stream().filter(said::add).forEach(remark -> remark.tell(frontend));
  }

  /** A fault that lies in some other file would be reported for every root, so it is thrown. */
  void refused(Root root, CairnException fault) {
    Diagnostic diagnostic = fault.diagnostic();
    if (!explains
        || (diagnostic.location() != null && !diagnostic.location().equals(Location.REQUEST))) {
      throw fault;
    }
    failed.add(root);
    kind = fault.kind();
    String group = root.group().isEmpty() ? "" : " (group " + root.group() + ")";
    frontend.error(
        new Diagnostic(diagnostic.message() + group, locations.get(root), diagnostic.hint()));
  }

  /**
   * Says why the roots cannot be solved together, and returns what goes on to say what would help.
   *
   * @param held those among them that were asked for as the lock has them
   */
  Runnable impossible(List<Root> roots, Set<Root> held, Supplier<Diagnosis> diagnosis) {
    if (!explains) {
      throw new CairnException(CairnException.Kind.IMPOSSIBLE, roots + " cannot be solved");
    }
    Diagnosis found = diagnosis.get();
    List<Root> blamed =
        found.roots().isEmpty() ? roots : found.roots().stream().map(roots::get).toList();
    failed.addAll(blamed);
    if (blamed.size() == 1) {
      failedAlone.addAll(blamed);
    }
    List<String> lines = new ArrayList<>(List.of(heading(blamed)));
    lines.addAll(ExplanationText.reasons(found.reasons(), frontend::aside));
    frontend.error(new Diagnostic(String.join("\n", lines), locations.get(blamed.get(0)), null));
    if (blamed.stream().anyMatch(held::contains)) {
      blamesLock = true;
    } else if (++conflicts <= MOST_WITH_FIXES) {
      String start = "Fixes for " + Words.list(blamed.stream().map(Root::toString).toList(), "and");
      return () -> found.findFixes(new FixLines(start, found.request()));
    }
    return () -> {};
  }

  private String heading(List<Root> roots) {
    if (roots.size() == 1) {
      return roots.get(0) + " is impossible:";
    }
    List<String> names = new ArrayList<>(List.of(roots.get(0).toString()));
    roots.stream()
        .skip(1)
        .forEach(root -> names.add(root + frontend.aside(" (" + locations.get(root) + ")")));
    return Words.list(names, "and") + " are impossible together:";
  }

  /** Only what changes is shown, since an environment may have hundreds of roots. */
  private final class FixLines implements Consumer<Explanation.Fix> {
    private final List<Spec> request;
    private String heading;

    FixLines(String subject, List<Spec> request) {
      this.request = request;
      this.heading = subject + ":\n";
    }

    @Override
    public void accept(Explanation.Fix fix) {
      List<String> words = new ArrayList<>(fix.options());
      fix.roots().stream()
          .filter(root -> !request.contains(root))
          .forEach(root -> words.add(root.toString()));
      frontend.note(
          heading
              + "  "
              + fix.description()
              + (words.isEmpty() ? "" : ": " + Shell.SH.join(words)));
      heading = "";
    }
  }

  boolean hasFailedAlone(Root root) {
    return failedAlone.contains(root);
  }

  boolean hasFailed(Root root) {
    return failed.contains(root);
  }

  /** Those roots of a group that are solved. */
  List<ConcreteNode> of(String group) {
    return rootsOf(group).filter(nodes::containsKey).map(this::node).toList();
  }

  boolean hasAllOf(String group) {
    return rootsOf(group).allMatch(nodes::containsKey);
  }

  private Stream<Root> rootsOf(String group) {
    return locations.keySet().stream().filter(one -> one.group().equals(group));
  }

  private ConcreteNode node(Root root) {
    return Objects.requireNonNull(nodes.get(root));
  }

  void requireAll() {
    if (!failed.isEmpty()) {
      throw new CairnException(
              kind,
              failed.size() + " of " + Words.count(locations.size(), "root") + " cannot be solved")
          .withHint(
              blamesLock
                  ? "the roots in the lock were held as they are; 'cairn concretize --force' solves all anew"
                  : null);
    }
  }

  ConcreteGraph graph(List<Root> order) {
    List<ConcreteNode> roots = order.stream().map(this::node).toList();
    return new ConcreteGraph(roots, heads.stream().filter(head -> !roots.contains(head)).toList());
  }
}
