package cairn.app;

import cairn.catalog.CatalogRepository;
import cairn.config.ConcretizerSettings;
import cairn.config.ExternalSetting;
import cairn.config.Located;
import cairn.config.PackageSettings;
import cairn.config.SolverSettings;
import cairn.diagnostic.Location;
import cairn.graph.ConcreteGraph;
import cairn.graph.External;
import cairn.platform.Architecture;
import cairn.platform.Machine;
import cairn.recipe.PackageOrigin;
import cairn.solver.Concretizer;
import cairn.solver.Outcome;
import cairn.solver.Request;
import cairn.spec.Spec;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A tiny request that takes the solver down its usual paths. It reads and writes no file. */
public final class ToySolve {
  /** It has each common kind of rule, and a conflict that takes a search. */
  private static final String CATALOG =
      """
      {"name":"app","versions":[{"version":"2.0"},{"version":"1.0rc1","deprecated":true}],\
      "variants":[{"name":"gpu","kind":"bool","default":["false"],"when":"@1:"},\
      {"name":"libs","kind":"multi","default":["shared"],"values":["shared","static"]}],\
      "dependencies":[{"spec":"c","types":["build"]},{"spec":"api@1:","when":"+gpu"},\
      {"spec":"tool","types":["build"]},{"spec":"lib~old","when":"^api platform=linux"},\
      {"spec":"make@1","types":["build"]}],\
      "conflicts":[{"spec":"^lib@2","when":"^tool@2"}],\
      "requires":[{"specs":["%gcc","libs=static"],"policy":"any_of"}]}
      {"name":"lib","versions":[{"version":"2"},{"version":"1"}],\
      "variants":[{"name":"old","kind":"bool","default":["true"]}],\
      "dependencies":[{"spec":"tool@1","when":"@2"},{"spec":"tool@2","when":"@2"},{"spec":"tool"},\
      {"spec":"make@2","types":["build"]}],\
      "provides":[{"spec":"api@:1"},{"spec":"abi"}],"provided_together":[{"virtuals":["api","abi"]}]}
      {"name":"tool","versions":[{"version":"2"},{"version":"1"}],\
      "conflicts":[{"spec":"target=aarch64:"}]}
      {"name":"make","tags":["build-tools"],"versions":[{"version":"2"},{"version":"1"}],\
      "dependencies":[{"spec":"lib","when":"@2 target=aarch64:"}]}
      {"name":"gcc","tags":["compiler"],"versions":[{"version":"12"}],"provides":[{"spec":"c"}]}
      {"name":"gcc-runtime","tags":["runtime"],"dependencies":[{"spec":"gcc","types":["build"]}]}
      {"name":"glibc","tags":["runtime"],"versions":[{"version":"2.36"}],"provides":[{"spec":"libc"}]}
      """;

  private ToySolve() {}

  public static ConcreteGraph run() {
    Machine machine =
        new Machine(
            new Architecture("linux", "toy", "x86_64_v3"),
            new Machine.Libc("glibc", "2.36", "/toy"),
            List.of());
    Concretizer solver = new Concretizer(CatalogRepository.parse(CATALOG), settings(), machine);
    Request request = Request.of(List.of(Spec.parse("app@2+gpu libs=shared ^lib@1:")));
    Outcome.Solved solved = (Outcome.Solved) solver.solve(request);
    solver.inquire(request, solved).unmetPreferences();

    return solved.graph();
  }

  /** Reading these from YAML would only repeat what the main thread is doing. */
  private static SolverSettings settings() {
    ExternalSetting gcc =
        new ExternalSetting(Spec.parse("gcc@12"), External.at("/toy"), Location.DEFAULT);
    PackageSettings all =
        new PackageSettings(
            null,
            List.of(),
            List.of(),
            Map.of("api", List.of(new Located<>(Spec.named("lib"), Location.DEFAULT))),
            List.of(),
            List.of(),
            List.of());
    return new SolverSettings(
        Map.of("gcc", PackageSettings.NONE.adding(gcc), SolverSettings.ALL, all),
        new ConcretizerSettings(
            ConcretizerSettings.Reuse.ALL,
            ConcretizerSettings.Unify.TOGETHER,
            Map.of("tool", 2, "make", 2, "c", 2),
            ConcretizerSettings.Mixing.ANYWHERE,
            true,
            true,
            false,
            new Located<>(Set.of(PackageOrigin.SOURCE), Location.DEFAULT),
            Duration.ofMinutes(1)));
  }
}
