package cairn.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import cairn.harness.Checkout;
import cairn.harness.Result;
import cairn.harness.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs each file of {@code tests/scenarios}. A line {@code --- NAME: TEXT} is a YAML recipe, {@code
 * --- NAME.yaml} starts a configuration file (or a catalog, with .jsonl), and {@code $ ARGUMENTS}
 * is a command whose output follows. {@code -Dcairn.refresh} writes what the commands print now
 * into the files.
 */
class ScenariosTest {
  private static final Pattern WORD = Pattern.compile("'([^']*)'|(\\S+)");
  private static final String MACHINE = "{os: debian12, cpu: zen3, libc: glibc@2.36}";

  @TempDir Path scratch;

  @TestFactory
  Stream<DynamicTest> eachScenario() throws IOException {
    try (Stream<Path> files = Files.list(Checkout.root().resolve("tests/scenarios"))) {
      return files.sorted().toList().stream()
          .map(file -> DynamicTest.dynamicTest(file.getFileName().toString(), () -> check(file)));
    }
  }

  private void check(Path file) throws IOException {
    String expected = Files.readString(file);
    String setUp = expected.substring(0, expected.indexOf("\n$ ") + 1);
    Sandbox user =
        prepare(
            new Sandbox(scratch.resolve(file.getFileName().toString())).unset("CAIRN_ORIGINS"),
            setUp);
    StringBuilder actual = new StringBuilder(setUp);
    for (String line : expected.lines().filter(one -> one.startsWith("$ ")).toList()) {
      actual.append(line).append('\n').append(run(user, line.substring(2))).append('\n');
    }
    String text = actual.toString().stripTrailing() + "\n";
    if (System.getProperty("cairn.refresh") != null) {
      Files.writeString(file, text);
    }
    assertThat(text).doesNotContain("internal error").isEqualTo(Files.readString(file));
  }

  private static Sandbox prepare(Sandbox user, String setUp) {
    user.write("m.yaml", MACHINE);
    for (String part : setUp.split("(?m)^--- ")) {
      Matcher recipe = Pattern.compile("([\\w-]+):\\s(.*)", Pattern.DOTALL).matcher(part);
      if (recipe.matches()) {
        user.write("recipes/packages/" + recipe.group(1) + ".yaml", recipe.group(2));
        user.write("site/repos.yaml", "repos::\n  test: ../recipes\n");
      } else if (part.matches("(?s)\\w+\\.(yaml|jsonl)\n.*")) {
        user.write(
            "site/" + part.substring(0, part.indexOf('\n')),
            part.substring(part.indexOf('\n') + 1));
      }
    }
    return user;
  }

  /** Hashes, this machine's paths and the line numbers of Java recipes are left out. */
  private static String run(Sandbox user, String line) {
    List<String> arguments = new ArrayList<>(List.of("-C", "site", "--machine", "m.yaml"));
    WORD.matcher(line)
        .results()
        .forEach(word -> arguments.add(word.group(1) != null ? word.group(1) : word.group(2)));
    user.directory("site");
    Result result = user.cairn(arguments.toArray(new String[0]));
    return (result.err() + result.out())
        .replace("-C site --machine m.yaml ", "")
        .replace("-C site ", "")
        .replace("--machine m.yaml ", "")
        .replaceAll("[^\\s(]*/([^\\s/]+\\.(yaml|jsonl))", "$1")
        .replaceAll("(?<=\\.java):\\d+", "")
        .replaceAll("(?m)^( - |\\[.\\])  [a-z2-7]{7}  ", "$1 ")
        .replace("\n\n", "\n");
  }
}
