package cairn.solver;

import cairn.graph.ConcreteNode;
import cairn.solver.explain.Clash;
import cairn.solver.explain.Refutation;
import cairn.solver.problem.Answer;
import cairn.solver.problem.Breadth;
import cairn.solver.problem.Problem;
import cairn.solver.problem.RequestPart;
import cairn.solver.sat.Deadline;
import cairn.spec.Spec;
import cairn.spec.SpecEdge;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the clash that makes a request impossible, by the cheapest means that proves it. */
final class ClashFinder {
  private final Deadline deadline;

  ClashFinder(Deadline deadline) {
    this.deadline = deadline;
  }

  /** Call only for a request that is known to be impossible. */
  Clash find(Problem problem) {
    Refutation nearby = Refutation.nearby(problem, deadline);
    Clash clash = nearby == null ? null : nearby.clash();
    // A nearby clash is misleading if its rules only block paths that the request never needed.
    if (clash != null && !clash.blamesReach()) {
      return clash;
    }
    List<RequestPart> parts = RequestPart.of(problem.query().roots());
    List<RequestPart> needed = null;
    Optional<RequestPart> unusual =
        parts.stream()
            .filter(part -> part.edge() != RequestPart.OWN && part.isWhole())
            .filter(part -> isAbsentWithout(problem, parts, part))
            .findFirst();
    if (unusual.isPresent()) {
      List<RequestPart> suspects = ofOneRootIfImpossible(problem, parts, unusual.get().root());
      needed = shrink(problem, aloneIfImpossible(problem, suspects, unusual.get()));
      // Blame the request alone: the rules that block every path to the dependency would fill
      // pages.
      if (needed.stream().filter(part -> part.edge() != RequestPart.OWN).count() == 1
          && !isConfigurationToBlame(keeping(problem, needed))) {
        return Clash.ofRequest(problem, needed);
      }
    }
    clash = clash == null ? Refutation.anywhere(problem, deadline) : clash;
    return clash != null
        ? clash
        : Clash.ofRequest(problem, needed == null ? shrink(problem, parts) : needed);
  }

  /** Whether the usual answer lacks a requested dependency when the request does not name it. */
  private boolean isAbsentWithout(Problem problem, List<RequestPart> parts, RequestPart edge) {
    List<RequestPart> others = parts.stream().filter(part -> !part.isOn(edge)).toList();
    List<RequestPart> own = parts.stream().filter(part -> part.edge() == RequestPart.OWN).toList();
    Answer answer = usualAnswer(problem, others);
    if (answer == null && own.size() < others.size()) {
      // Another requested dependency may be impossible too, so try without any.
      answer = usualAnswer(problem, own);
    }
    SpecEdge wanted = problem.query().roots().get(edge.root()).edges().get(edge.edge());
    Spec bare = Spec.ANY.withEdges(List.of(wanted.withSpec(Spec.named(wanted.spec().name()))));
    if (answer == null || answer.roots().get(edge.root()).satisfies(bare)) {
      return false;
    }
    // Where a rival provides its virtual, there is a path to it, and some rule is in the way.
    ConcreteNode root = answer.roots().get(edge.root());
    return (wanted.isDirect() ? Stream.of(root) : root.runtimeClosure().stream())
        .flatMap(node -> node.edges().stream())
        .filter(one -> wanted.isDirect() || one.outlivesBuild())
        .flatMap(one -> one.virtuals().stream())
        .filter(virtual -> wanted.virtuals().isEmpty() || wanted.virtuals().contains(virtual))
        .map(problem::virtual)
        .noneMatch(
            virtual -> virtual != null && virtual.providers().contains(wanted.spec().name()));
  }

  private boolean isConfigurationToBlame(Problem problem) {
    return problem
        .withoutConfiguredLimits()
        .filter(free -> new Optimiser(free, deadline).isSolvable())
        .isPresent();
  }

  private @Nullable Answer usualAnswer(Problem problem, List<RequestPart> parts) {
    return new Optimiser(keeping(problem, parts), deadline).any(Breadth.NARROW);
  }

  /** The parts of one root, if it is impossible without the others; otherwise all parts. */
  private List<RequestPart> ofOneRootIfImpossible(
      Problem problem, List<RequestPart> parts, int root) {
    List<RequestPart> own = parts.stream().filter(part -> part.root() == root).toList();
    return own.size() < parts.size() && !new Optimiser(keeping(problem, own), deadline).isSolvable()
        ? own
        : parts;
  }

  /**
   * The roots with just this dependency, if that is already impossible; otherwise all parts. One
   * such proof saves the slow one that {@link #shrink} would need for each part.
   */
  private List<RequestPart> aloneIfImpossible(
      Problem problem, List<RequestPart> parts, RequestPart edge) {
    List<RequestPart> alone =
        parts.stream()
            .filter(part -> part.equals(edge) || (part.isWhole() && part.edge() == RequestPart.OWN))
            .toList();
    boolean savesProofs = parts.size() - alone.size() > 1;
    return savesProofs && !new Optimiser(keeping(problem, alone), deadline).isSolvable()
        ? alone
        : parts;
  }

  /** Drops every part without which the request stays impossible; the roots themselves stay. */
  private List<RequestPart> shrink(Problem problem, List<RequestPart> parts) {
    List<RequestPart> kept = parts;
    for (RequestPart part : parts) {
      if ((part.isWhole() && part.edge() == RequestPart.OWN) || !kept.contains(part)) {
        continue;
      }
      List<RequestPart> trial =
          kept.stream()
              .filter(other -> !other.equals(part) && !(part.isWhole() && other.isOn(part)))
              .toList();
      if (!new Optimiser(keeping(problem, trial), deadline).isSolvable()) {
        kept = trial;
      }
    }
    return kept;
  }

  private static Problem keeping(Problem problem, List<RequestPart> parts) {
    return problem.withRoots(RequestPart.assemble(problem.query().roots(), parts));
  }
}
