package cairn.build;

import cairn.diagnostic.Diagnostic;
import cairn.elf.DynamicLinks;
import cairn.graph.ConcreteNode;
import cairn.graph.ResolvedRecipe;
import cairn.process.Command;
import cairn.process.EnvEdit;
import cairn.process.Exit;
import cairn.process.Programs;
import cairn.process.Shell;
import cairn.recipe.Instruction;
import cairn.recipe.PackageOrigin;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Shows that a filled prefix works, with nothing in the environment but what cairn puts there. */
final class SmokeChecks {
  static final String PHASE = "its smoke check";
  private static final Duration LIMIT = Duration.ofMinutes(10);

  private final BuildServices services;
  private final ConcreteNode node;
  private final BuildLog log;
  private final Stage stage;
  private final Places places;
  private final Supplier<Sandbox> sandbox;
  private final Consumer<Diagnostic> warnings;

  SmokeChecks(
      BuildServices services,
      BuildLog log,
      Stage stage,
      Supplier<Sandbox> sandbox,
      Consumer<Diagnostic> warnings) {
    this.sandbox = sandbox;
    this.warnings = warnings;
    this.services = services;
    this.node = log.node();
    this.log = log;
    this.stage = stage;
    this.places = services.run().places(node.runtimeClosure());
  }

  void run(ResolvedRecipe recipe) throws IOException {
    for (Instruction instruction : recipe.instructions()) {
      if (instruction instanceof Instruction.CheckFile check) {
        // Unmerged, so that another member's file cannot stand in for this one's.
        Places unmerged = services.run().places(Closures.ofRun(node));
        find(check.glob(), node.isFamilyHead() ? places : unmerged);
      } else if (instruction instanceof Instruction.CheckLibrary check) {
        Set<Path> seen = new HashSet<>();
        for (Path library : find(check.glob(), places)) {
          if (seen.add(library.toRealPath())) {
            load(library);
            loadAlone(library);
          }
        }
      } else if (instruction instanceof Instruction.CheckCommand check) {
        command(check);
      } else if (instruction instanceof Instruction.CheckProgram check
          && !node.origin().followsSteps()) {
        program(check);
      }
    }
  }

  private List<Path> find(String glob, Places where) throws IOException {
    log.note("check: " + glob);
    List<Path> found =
        new Placeholders(node, where)
            .find(where.of(node), glob).stream().filter(Files::exists).toList();
    if (found.isEmpty()) {
      throw log.failure(PHASE, "nothing matches " + glob + " in " + where.of(node));
    }
    return found;
  }

  private void load(Path library) throws IOException {
    byte[] start;
    try (InputStream in = Files.newInputStream(library)) {
      start = in.readNBytes(4);
    }
    if (start.length == 4 && start[0] != 0x7f && Files.size(library) < 1024) {
      String text = PrefixFiles.read(library);
      if (text.contains("INPUT") || text.contains("GROUP")) {
        // A linker script, which the loader never sees.
        return;
      }
    }
    Exit exit = capture(List.of("ldd", library.toString()), Sandbox.NONE);
    List<String> faults =
        exit.text().lines().filter(line -> line.contains("not found")).distinct().toList();
    if (!exit.succeeded() || !faults.isEmpty()) {
      String reason = faults.isEmpty() ? exit.text() : String.join("\n", faults);
      throw log.failure(PHASE, "the loader cannot load " + library + quoted(reason));
    }
  }

  /** With no variable set, a binary in the node's own prefix must load its own release of ROCm. */
  private void loadAlone(Path used) throws IOException {
    List<ConcreteNode> members =
        node.runtimeClosure().stream()
            .filter(other -> other.isFamilyMember() && !other.isExternal())
            .toList();
    if (members.isEmpty() || !used.startsWith(places.of(node))) {
      return;
    }
    Path binary = places.own(node).resolve(places.of(node).relativize(used));
    List<Path> prefixes = new ArrayList<>(members.stream().map(places::own).toList());
    prefixes.addAll(places.of(members));
    log.note("check: env -i ldd " + binary);
    Exit exit =
        Command.of(
                List.of("ldd", binary.toString()), Map.of("PATH", "/usr/bin:/bin", "LC_ALL", "C"))
            .within(LIMIT)
            .capture();
    List<String> strays = new OwnRelease(prefixes).strays(exit.text());
    String fault =
        "by itself, " + binary + " does not load its own ROCm" + quoted(String.join("\n", strays));
    if (strays.isEmpty()) {
      return;
    }
    // No link can lead a vendor's binary to its libraries if it looks nowhere for them.
    if (node.origin() == PackageOrigin.AMD
        && DynamicLinks.read(binary).filter(links -> links.path().isEmpty()).isPresent()) {
      warnings.accept(
          Diagnostic.of(fault)
              .withHint("it was packaged without a run path; use it through 'cairn run'"));
      return;
    }
    throw log.failure(PHASE, fault);
  }

  private void command(Instruction.CheckCommand check) throws IOException {
    Placeholders values = new Placeholders(node, places);
    List<String> words = values.fill(check.words());
    String expected = values.fill(check.expected());
    Files.createDirectories(stage.scratch());
    Exit exit = capture(words, sandbox.get());
    if (!exit.succeeded() || !exit.text().contains(expected)) {
      String what = exit.succeeded() ? "did not print '" + expected + "'" : exit.describe();
      throw log.failure(PHASE, Shell.SH.join(words) + " " + what + quoted(exit.text()));
    }
    if (words.get(0).contains("/")) {
      loadAlone(places.of(node).resolve(words.get(0)));
    }
  }

  /** A vendor's binaries need no compiler, so a machine without one must still get them. */
  private void program(Instruction.CheckProgram check) throws IOException {
    Path source = stage.scratch().resolve(check.file());
    String compiler = check.commands().get(0).get(0);
    if (Programs.find(compiler, variables()).isEmpty()) {
      log.note("not checked with a program: the machine has no " + compiler);
      return;
    }
    PrefixFiles.write(source, check.text(), false);
    for (List<String> templates : check.commands()) {
      List<String> words =
          ProgramChecks.fill(templates, new Placeholders(node, places), places.of(node));
      boolean compiling = words.get(0).equals(compiler);
      if (compiling) {
        // What the libraries need is the loader's business, and may be newer than the linker's own.
        words.add("-Wl,--allow-shlib-undefined");
        words.addAll(ProgramChecks.runPath(places.of(node).resolve("lib")));
      } else if (words.get(0).startsWith("./")) {
        words.set(0, stage.scratch().resolve(words.get(0)).normalize().toString());
      }
      Exit exit = capture(words, sandbox.get());
      if (exit.succeeded()) {
        continue;
      }
      if (compiling && !compilesAnything(words, source)) {
        log.note("not checked with a program: the machine's " + compiler + " does not work");
        return;
      }
      throw log.failure(PHASE, Shell.SH.join(words) + " " + exit.describe() + quoted(exit.text()));
    }
  }

  private boolean compilesAnything(List<String> failed, Path source) throws IOException {
    PrefixFiles.write(source, "#include <stdio.h>\nint main(void) { return 0; }\n", false);
    List<String> words = new ArrayList<>(List.of(failed.get(0), source.toString()));
    failed.stream().filter(word -> word.startsWith("-std=")).forEach(words::add);
    return capture(words, sandbox.get()).succeeded();
  }

  private Map<String, String> variables() {
    Map<String, String> variables =
        EnvEdit.apply(
            services.run().of(List.of(node)),
            BuildEnvironment.bare(services.userEnvironment(), stage.scratch()));
    // A check must not add files to a prefix, least of all to a dependency's.
    variables.put("PYTHONDONTWRITEBYTECODE", "1");
    return variables;
  }

  private Exit capture(List<String> words, Sandbox within) throws IOException {
    log.note("check: " + Shell.SH.join(words));
    Files.createDirectories(stage.scratch());
    Map<String, String> variables = variables();
    List<String> resolved = new ArrayList<>(words);
    if (words.get(0).contains("/")) {
      resolved.set(0, places.of(node).resolve(words.get(0)).toString());
    }
    if (Programs.find(resolved.get(0), variables).isEmpty()) {
      throw log.failure(PHASE, "there is no program '" + resolved.get(0) + "' to run");
    }
    List<Path> writable =
        node.isFamilyHead() ? List.of(stage.root()) : List.of(stage.root(), places.own(node));
    Exit exit =
        Command.of(within.around(resolved, variables, writable), variables)
            .in(stage.scratch())
            .within(LIMIT)
            .capture();
    log.note(exit.describe() + "\n" + exit.text().stripTrailing());
    return exit;
  }

  private static String quoted(String output) {
    List<String> lines = output.lines().toList();
    return lines.stream()
        .skip(Math.max(0, lines.size() - 10))
        .map(line -> "\n  " + line.strip())
        .collect(Collectors.joining());
  }
}
