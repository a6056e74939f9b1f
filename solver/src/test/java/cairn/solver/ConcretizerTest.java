package cairn.solver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cairn.config.ConcretizerSettings;
import cairn.config.Located;
import cairn.config.PackageSettings;
import cairn.config.SolverSettings;
import cairn.diagnostic.Location;
import cairn.graph.ConcreteGraph;
import cairn.graph.ConcreteNode;
import cairn.graph.NodeBuilder;
import cairn.platform.Architecture;
import cairn.platform.Machine;
import cairn.recipe.MemoryRepository;
import cairn.recipe.PackageDef;
import cairn.recipe.RecipeBuilder;
import cairn.recipe.Repository;
import cairn.solver.problem.Answer;
import cairn.solver.sat.Deadline;
import cairn.solver.verify.Evaluation;
import cairn.spec.DepType;
import cairn.spec.Spec;
import cairn.version.Version;
import cairn.version.VersionSet;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ConcretizerTest {
  private static final Machine MACHINE =
      new Machine(new Architecture("linux", "test", "x86_64"), null, List.of());
  private static final SolverSettings SETTINGS =
      new SolverSettings(Map.of(), ConcretizerSettings.defaults());

  private final Repository repository =
      new MemoryRepository(
          List.of(
              recipe(
                  "app",
                  r -> {
                    r.dependsOn("lib");
                    r.dependsOn("tool", DepType.BUILD);
                  }),
              recipe("lib", r -> r.flag("shared", true, "")),
              recipe("tool", r -> {})));
  private final Concretizer solver = new Concretizer(repository, SETTINGS, MACHINE);

  private static PackageDef recipe(String name, Consumer<RecipeBuilder> declarations) {
    RecipeBuilder r = new RecipeBuilder(name, "test");
    r.version("1");
    r.version("2");
    declarations.accept(r);
    return r.build();
  }

  private static Request request(String spec) {
    return Request.of(List.of(Spec.parse(spec)));
  }

  private ConcreteGraph solve(Request request) {
    return ((Outcome.Solved) solver.solve(request)).graph();
  }

  @Test
  void whenTimeRunsOutAnAnswerIsNeverPassedOffAsBest() {
    Set<String> seen = new LinkedHashSet<>();
    for (int checks = 0; !seen.contains("proved"); checks++) {
      AtomicInteger left = new AtomicInteger(checks);
      Outcome outcome =
          new Concretizer(
                  repository,
                  SETTINGS,
                  MACHINE,
                  () -> new Deadline(() -> left.getAndDecrement() <= 0))
              .solve(request("app"));
      seen.add(
          outcome instanceof Outcome.Solved solved
              ? (solved.proved() ? "proved" : "unproved")
              : outcome.getClass().getSimpleName());
    }
    assertThat(seen).containsExactly("TimedOut", "unproved", "proved");
  }

  @Test
  void whatIsInstalledBeatsANewerVersionUnlessTheUserWantsItFresh() {
    ConcreteGraph installed = solve(request("app@1 ^lib@1"));
    Request again = request("app").reusing(installed.nodes());
    assertThat(solve(again)).isEqualTo(installed);
    assertThat(labels(again, ConcretizerSettings.Reuse.DEPENDENCIES))
        .containsExactly("app@2", "lib@1", "tool@2");
    assertThat(labels(again, ConcretizerSettings.Reuse.NONE))
        .containsExactly("app@2", "lib@2", "tool@2");
  }

  @Test
  void whatOneRequestSaysOfAPackageDoesNotReachTheNext() {
    ConcreteGraph plain = solve(request("app"));
    assertThat(solve(request("app ^lib@=3~shared")).find("lib").orElseThrow().toSpec())
        .hasToString("lib@3~shared");
    assertThat(solve(request("app"))).isEqualTo(plain);
  }

  @Test
  void aPreferenceBlamesUnifyOnlyIfEachRootCouldMeetItAlone() {
    assertThat(whyToolIsOld("app@1", "lib@1")).contains("fewer roots");
    assertThat(whyToolIsOld("app@1 ^lib@1", "lib@1")).contains("too new");
  }

  /** With lib@1, app@1 cannot have the preferred tool@2. */
  private static String whyToolIsOld(String... roots) {
    Consumer<RecipeBuilder> app =
        r -> {
          r.dependsOn("lib");
          r.dependsOn("tool");
          r.when("@1 ^lib@1").conflicts("^tool@2", "too new");
        };
    PackageSettings tool =
        new PackageSettings(
            null,
            List.of(new Located<>(VersionSet.parse("2"), Location.of("packages.yaml"))),
            List.of(),
            Map.of(),
            List.of(),
            List.of(),
            List.of());
    ConcretizerSettings usual = SETTINGS.concretizer();
    ConcretizerSettings whenPossible =
        new ConcretizerSettings(
            usual.reuse(),
            ConcretizerSettings.Unify.WHEN_POSSIBLE,
            Map.of(),
            ConcretizerSettings.Mixing.ANYWHERE,
            true,
            true,
            false,
            usual.origins(),
            usual.timeout());
    Concretizer grouping =
        new Concretizer(
            new MemoryRepository(
                List.of(recipe("app", app), recipe("lib", r -> {}), recipe("tool", r -> {}))),
            new SolverSettings(Map.of("tool", tool), whenPossible),
            MACHINE);
    Request request = Request.of(Stream.of(roots).map(Spec::parse).toList());
    return grouping
        .inquire(request, (Outcome.Solved) grouping.solve(request))
        .unmetPreferences()
        .get(0)
        .cause()
        .text();
  }

  private List<String> labels(Request request, ConcretizerSettings.Reuse reuse) {
    Outcome outcome =
        new Concretizer(repository, SETTINGS.with(SETTINGS.concretizer().withReuse(reuse)), MACHINE)
            .solve(request);
    return ((Outcome.Solved) outcome).graph().nodes().stream().map(ConcreteNode::label).toList();
  }

  /** Twenty forks in a row, whose million paths all end at step20, which leads back to step0. */
  private static Outcome solveRingOfForks(String spec) {
    List<PackageDef> recipes = new ArrayList<>();
    for (int i = 0; i < 20; i++) {
      List<String> sides = List.of("left" + i, "right" + i);
      String next = "step" + (i + 1);
      sides.forEach(side -> recipes.add(recipe(side, r -> r.dependsOn(next))));
      recipes.add(
          recipe(
              "step" + i,
              r -> {
                r.when("@1").dependsOn(sides.get(0));
                r.when("@2").dependsOn(sides.get(1));
              }));
    }
    recipes.add(recipe("step20", r -> r.when("@2").dependsOn("step0")));
    AtomicInteger checks = new AtomicInteger();
    return new Concretizer(
            new MemoryRepository(recipes),
            SETTINGS,
            MACHINE,
            () -> new Deadline(() -> checks.incrementAndGet() > 500))
        .solve(request(spec));
  }

  @Test
  void cyclesAreNotRuledOutOneByOne() {
    assertThat(solveRingOfForks("step0 ^step20@2")).isEqualTo(new Outcome.Unsatisfiable());
    Outcome.Solved solved = (Outcome.Solved) solveRingOfForks("step0");
    assertThat(solved.proved()).isTrue();
    assertThat(solved.graph().nodes())
        .extracting(ConcreteNode::label)
        .filteredOn(label -> label.endsWith("@1"))
        .containsExactly("step20@1");
  }

  @Test
  void aHashNamesOneInstalledNode() {
    ConcreteNode old = solve(request("lib@1~shared")).roots().get(0);
    List<ConcreteNode> installed = List.of(old, solve(request("lib")).roots().get(0));
    assertThat(solve(request("app ^/" + old.shortHash()).reusing(installed)).find("lib"))
        .contains(old);
    assertThatThrownBy(() -> solve(request("app ^/zzzz").reusing(installed)))
        .hasMessage("no installed package matches /zzzz");
  }

  @Test
  void aLocalCheckoutIsNeverReused() {
    ConcreteNode local = solve(request("lib dev_path=/src/lib")).roots().get(0);
    assertThat(local.values("dev_path")).containsExactly("/src/lib");
    assertThat(solve(request("lib").reusing(List.of(local))).roots().get(0).values("dev_path"))
        .isEmpty();
  }

  @Test
  void theEvaluatorRefusesAWrongAnswer() {
    ConcreteNode lib = solve(request("lib")).roots().get(0);
    ConcreteNode lacksTool =
        new NodeBuilder("app", Version.parse("1"), MACHINE.architecture())
            .edge(lib, DepType.RUN)
            .build(repository.require("app"));
    List<String> violations =
        Evaluation.of(
                solver.problem(request("app@2")),
                new Answer(List.of(lacksTool), List.of(), Set.of(lacksTool)))
            .violations();
    assertThat(String.join("\n", violations))
        .contains(
            "is not what the request asks for",
            "spec=tool",
            "has an edge that no rule calls for",
            "may be neither built nor reused");
  }
}
