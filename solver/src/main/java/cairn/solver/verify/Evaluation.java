package cairn.solver.verify;

import cairn.solver.problem.Answer;
import cairn.solver.problem.Problem;
import java.util.List;
import java.util.SortedMap;

/**
 * The independent verdict on an answer.
 *
 * @param violations empty when the answer is valid
 * @param costs by priority, highest first, zeros left out
 */
public record Evaluation(List<String> violations, SortedMap<Integer, Long> costs) {
  public static Evaluation of(Problem problem, Answer answer) {
    AnswerGraph graph = new AnswerGraph(problem, answer);
    Findings found = new Findings(graph);
    RuleCheck rules = new RuleCheck(graph, found);
    rules.checkRequest();
    graph.nodes().forEach(rules::checkNode);
    GraphCheck whole = new GraphCheck(graph, found);
    whole.checkVirtuals(rules);
    whole.checkCompilers(rules);
    whole.checkCopies();
    whole.checkFamilies();
    graph.nodes().forEach(new NodeCheck(graph, found)::check);
    return new Evaluation(found.violations, found.costs);
  }
}
