package cairn.stack;

import static org.assertj.core.api.Assertions.assertThat;

import cairn.graph.ConcreteGraph;
import cairn.graph.ConcreteNode;
import cairn.graph.ResolvedRecipe;
import cairn.harness.Checkout;
import cairn.harness.Evidence;
import cairn.recipe.Instruction;
import cairn.recipe.PackageDef;
import cairn.recipe.PackageOrigin;
import cairn.recipe.Rule;
import cairn.recipe.Template;
import cairn.recipe.VariantDef;
import cairn.recipe.VersionDef;
import cairn.version.Version;
import cairn.version.VersionSet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Solves all that the recipes claim. The components of one release and origin share a request. */
class EveryRecipeTest {
  private static final List<PackageDef> RECIPES =
      BareMachine.RECIPES.names().stream().map(BareMachine.RECIPES::require).toList();

  private final Evidence evidence = new Evidence(EveryRecipeTest.class);

  @Test
  void everyVersionSolvesFromEveryOriginThatItClaims() throws IOException {
    for (VersionDef release : BareMachine.RECIPES.require("rocm").versions()) {
      for (PackageOrigin origin : PackageOrigin.values()) {
        solveRelease(release.version(), origin);
      }
    }
    for (PackageDef def : RECIPES) {
      if (def.family().isEmpty()) {
        def.versions().forEach(version -> solveAlone(def, version));
      }
    }
    evidence.confirm();
  }

  @Test
  void everyComponentOfAmdsMatrixComesFromAmdInEachReleaseSinceItsFirst() throws IOException {
    List<Version> releases =
        BareMachine.RECIPES.require("rocm").versions().stream()
            .map(VersionDef::version)
            .filter(VersionSet.parse("5.7.1:7.2")::contains)
            .toList();
    assertThat(releases).hasSize(31);
    for (List<String> row : Facts.rows("rocm-mk-6.3.tsv")) {
      PackageDef def = BareMachine.RECIPES.require(row.get(0));
      List<Version> own =
          def.versions().stream().map(VersionDef::version).filter(releases::contains).toList();
      // MIOpen's third-party inputs are no package of AMD's.
      if (!def.name().equals("miopen-deps")) {
        assertThat(own)
            .as(def.name())
            .contains(Version.parse("6.3.3"))
            .isEqualTo(releases.subList(0, own.size()))
            .allMatch(version -> claims(def, version, PackageOrigin.AMD));
      }
      assertThat(claims(def, Version.parse("6.3.3"), PackageOrigin.SOURCE)).as(def.name()).isTrue();
    }
  }

  @Test
  void everyRecipeHasALicence() {
    for (PackageDef def : RECIPES) {
      assertThat(def.about().licenses()).as(def.name()).isNotEmpty();
    }
  }

  @Test
  void noVariantSettlesForAnImportOrAFileTest() {
    // With +oss, the module of py-torch-ucc is empty.
    assertThat(
            RECIPES.stream()
                .flatMap(
                    def ->
                        def.steps().stream()
                            .filter(step -> step.instruction() instanceof Instruction.CheckCommand)
                            .filter(step -> !SmokeRule.usesThePackage(step.instruction()))
                            .map(step -> def.name() + step.when())))
        .containsExactly("py-torch-ucc+oss");
  }

  @Test
  void theLongerBuildsOnRecordAreOnesThatProveRecipesRepeats() throws IOException {
    List<String> listed =
        Files.readAllLines(Checkout.root().resolve("tests/src/test/resources/builds/builds.txt"))
            .stream()
            .filter(line -> !line.startsWith("#"))
            .map(line -> line.split("[ @~+]+"))
            .map(
                row ->
                    String.join(
                        " ",
                        "prove-recipes",
                        row[2].replaceAll("archive|binary", "built"),
                        row[3],
                        row[2].equals("binary") ? "conda" : "source",
                        row[4]))
            .toList();

    assertThat(Files.readAllLines(Evidence.FILE))
        .filteredOn(line -> line.startsWith("prove-recipes "))
        .isNotEmpty()
        .isSubsetOf(listed);
  }

  @Test
  void everyLineOfTheRecordBelongsToATestThatConfirmsIt() throws IOException {
    List<Path> sources;
    try (Stream<Path> walk = Files.walk(Checkout.root().resolve("tests/src/test/java"))) {
      sources = walk.toList();
    }
    Set<String> tests =
        Files.readAllLines(Evidence.FILE).stream()
            .filter(line -> !line.startsWith("#") && !line.startsWith("prove-recipes "))
            .map(line -> line.split(" ")[0])
            .collect(Collectors.toSet());
    assertThat(tests).contains("EveryRecipeTest");
    for (String test : tests) {
      String[] parts = test.split("/");
      String arguments = parts[0] + ".class" + (parts.length > 1 ? ", \"" + parts[1] + "\"" : "");
      assertThat(sources)
          .filteredOn(file -> file.endsWith(parts[0] + ".java"))
          .singleElement()
          .satisfies(
              file ->
                  assertThat(file)
                      .content()
                      .contains("new Evidence(" + arguments + ")", ".confirm()"));
    }
  }

  private void solveRelease(Version release, PackageOrigin origin) {
    List<String> names =
        RECIPES.stream()
            .filter(def -> def.isFamilyMember() && claims(def, release, origin))
            .map(PackageDef::name)
            .toList();
    if (names.isEmpty()) {
      return;
    }
    BareMachine machine = new BareMachine();
    if (origin == PackageOrigin.SYSTEM) {
      names.forEach(name -> machine.external(name + "@" + release, "/opt/rocm-" + release));
    }
    ConcreteGraph graph =
        machine.solve(String.join(" ", names) + " rocm@" + release + " origin=" + origin.label());
    for (ConcreteNode root : graph.roots()) {
      assertThat(root.version()).as(root.name()).isEqualTo(release);
      assertThat(root.values(VariantDef.ORIGIN)).as(root.label()).containsExactly(origin.label());
      accept(root);
    }
  }

  private void solveAlone(PackageDef def, VersionDef version) {
    String spec = def.name() + "@=" + version.version();
    if (def.variants(VariantDef.ORIGIN).isEmpty()) {
      accept(new BareMachine().solve(spec).roots().get(0));
      return;
    }
    for (PackageOrigin origin :
        List.of(PackageOrigin.CONDA, PackageOrigin.WHEEL, PackageOrigin.SOURCE)) {
      if (claims(def, version.version(), origin)
          && (origin != PackageOrigin.SOURCE || version.source() != null)) {
        accept(new BareMachine().solve(spec + " origin=" + origin.label()).roots().get(0));
      }
    }
  }

  /** A placeholder that names nothing would otherwise show only in the middle of a build. */
  private void accept(ConcreteNode node) {
    Set<String> reached = new HashSet<>(List.of("", node.name()));
    node.edges().stream()
        .flatMap(edge -> edge.node().runtimeClosure().stream())
        .forEach(other -> reached.add(other.name()));
    Predicate<String> isDependency =
        name -> reached.contains(name) || node.dependency(name).isPresent();
    Function<Template.Placeholder, String> check =
        placeholder -> {
          boolean known =
              switch (placeholder.key()) {
                case PREFIX, VERSION -> isDependency.test(placeholder.first());
                case VERSION_TO -> isDependency.test(placeholder.second());
                case SITE_PACKAGES -> isDependency.test("python");
                case VARIANT -> node.variants().containsKey(placeholder.first());
                case ROCM, SOURCE, JOBS, COMPILER -> true;
              };
          assertThat(known).as("%s in %s", placeholder, node).isTrue();
          return "";
        };
    if (node.origin() == PackageOrigin.SOURCE) {
      ResolvedRecipe.of(BareMachine.RECIPES.require(node.name()), node).instructions().stream()
          .flatMap(instruction -> instruction.fingerprint().stream())
          .forEach(word -> Template.expand(word, check));
    }
    SmokeRule.require(BareMachine.RECIPES.require(node.name()), node);
    evidence.solved(node);
  }

  private static boolean claims(PackageDef def, Version version, PackageOrigin origin) {
    if (def.version(version).isEmpty()
        || !def.variants(VariantDef.ORIGIN).get(0).values().contains(origin.label())) {
      return false;
    }
    if (origin == PackageOrigin.SYSTEM) {
      return def.steps().stream()
          .anyMatch(step -> step.instruction() instanceof Instruction.DetectFiles);
    }
    return def.rules(Rule.Requirement.class).stream()
        .filter(rule -> rule.when().toString().equals("origin=" + origin.label()))
        .allMatch(rule -> rule.options().get(0).versions().contains(version));
  }
}
