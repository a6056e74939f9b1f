package cairn.architecture;

import static org.assertj.core.api.Assertions.assertThat;

import cairn.app.ToySolve;
import cairn.graph.ConcreteNode;
import cairn.harness.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Start-up is most of a short command's time, so each may load only the libraries it needs. */
class StartUpTest {
  private static final String HEAVY = "okhttp3 org.jgrapht org.jsoup org.bouncycastle";

  @ParameterizedTest
  @CsvSource({
    "--help, org.sat4j org.yaml com.fasterxml",
    "install --help, org.sat4j org.yaml",
    "list, org.sat4j",
    "find, org.sat4j com.fasterxml.jackson.databind",
    "spec hip@6.3.3, jdk.proxy2 com.fasterxml.jackson.databind",
    "spec --json hip@6.3.3, org.apache.commons.compress"
  })
  void loadsNoLibraryThatItDoesNotNeed(String command, String others, @TempDir Path root)
      throws IOException {
    Path log = root.resolve("classes.log");
    new Sandbox(root)
        .set("_JAVA_OPTIONS", "-Xlog:class+load:file=" + log + ":none")
        .launch(command.split(" "))
        .succeeds();

    List<String> loaded = Files.readAllLines(log);
    assertThat(loaded).anyMatch(line -> line.startsWith("cairn.cli.Main "));
    for (String library : (HEAVY + " " + others).split(" ")) {
      assertThat(loaded.stream().filter(line -> line.startsWith(library + ".")).limit(3)).isEmpty();
    }
  }

  /** Its thread hides any failure, which would only make every solve slower. */
  @Test
  void theRehearsalSolvesItsToy() {
    assertThat(ToySolve.run().nodes().stream().map(ConcreteNode::label))
        .contains("app@2.0", "lib@1", "gcc-runtime@12");
  }
}
