package cairn.lockfile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cairn.diagnostic.CairnException;
import cairn.graph.ConcreteGraph;
import cairn.graph.ConcreteNode;
import cairn.graph.NodeBuilder;
import cairn.graph.VariantValue;
import cairn.platform.Architecture;
import cairn.recipe.RecipeBuilder;
import cairn.spec.DepType;
import cairn.version.Version;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LockFileTest {
  private static final Architecture ARCH = new Architecture("linux", "debian12", "zen3");

  private static LockFile read(byte[] bytes) throws IOException {
    return LockFile.read(new ByteArrayInputStream(bytes), "cairn.lock");
  }

  private static String sample(String libVersion) {
    ConcreteNode lib =
        new NodeBuilder("lib", Version.parse(libVersion), ARCH)
            .variant("shared", VariantValue.of(true))
            .build(new RecipeBuilder("lib", "test").build());
    ConcreteNode app =
        new NodeBuilder("app", Version.parse("1"), ARCH)
            .edge(lib, DepType.LINK)
            .build(new RecipeBuilder("app", "test").build());
    return new String(
        new LockFile(ConcreteGraph.of(List.of(app)), List.of("app")).toBytes(),
        StandardCharsets.UTF_8);
  }

  @Test
  void aNewVersionChangesItsOwnLineAndTheHashesAboveIt() {
    List<String> changed = new ArrayList<>(sample("2").lines().toList());
    changed.removeAll(sample("3").lines().toList());
    assertThat(changed)
        .map(line -> line.strip().split(":")[0])
        .containsExactly("\"hash\"", "\"version\"", "\"hash\"");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "\"shared\": true|\"shared\": false|cairn.lock:23: the hash of 'lib' does not match",
        "\"version\": 1,|\"version\": 3,|cairn.lock:3: this is format version 3",
        "\"id\": \"lib\"|\"id\": \"lob\"|cairn.lock:18: there is no node 'lob'",
        "\"id\": \"lib\"|\"id\": \"app\"|cairn.lock:18: 'app' depends on itself",
        "\"variants\"|\"varaints\"|did you mean variants?",
        "\"link\"|\"lnk\"|cairn.lock:18: 'lnk' is not a dependency type",
        "\"version\": \"2\"|\"version\": 2|cairn.lock:22: 'version' must be text in quotes",
        "\"lib\"|\"../lib\"|'../lib' is not a package name",
        "\"lib\": {|<<<<<<< HEAD|cairn.lock:21: this is not valid JSON",
        "\"version\": \"2\",|` `|cairn.lock:21: 'version' is missing",
        "\"zen3\"|null|cairn.lock:25: 'target' is missing",
        "[\"link\"]|\"link\"|cairn.lock:18: 'types' must be a list",
        "\"shared\": true|\"shared\": 1|cairn.lock:28: 'shared' must be a list",
        "\"version\": 1,|\"version\": 1.5,|cairn.lock:3: 'version' must be a whole number",
        "\"hash\"|\"version\"|cairn.lock:13: this is not valid JSON: Duplicate field 'version'",
        "\"types\"|\"tipes\"|cairn.lock:18: unknown key 'tipes'",
        "\"requests\"|\"request\"|cairn.lock:4: unknown key 'request'",
        "[\"link\"]|[null]|cairn.lock:18: 'types' is missing",
        "\"format\"|\"_meta\"|'lockfile-version' is missing"
      })
  void aFlawIsNamedWithItsLine(String from, String to, String message) {
    byte[] edited = sample("2").replace(from, to).getBytes(StandardCharsets.UTF_8);
    assertThatThrownBy(() -> read(edited))
        .isInstanceOf(CairnException.class)
        .hasMessageContaining(message);
  }

  @Test
  void aFileAsEditorsSaveItReadsTheSame() throws IOException {
    String text = sample("2");
    LockFile clean = read(text.getBytes(StandardCharsets.UTF_8));
    assertThat(read(("\uFEFF" + text.replace("\n", "\r\n")).getBytes(StandardCharsets.UTF_8)))
        .isEqualTo(clean);
    assertThat(read(text.getBytes(StandardCharsets.UTF_16))).isEqualTo(clean);
  }

  @Test
  void anyGraphComesBackWholeAndAsTheSameBytes() throws IOException {
    Random random = new Random(1);
    for (int i = 0; i < 200; i++) {
      LockFile written = LockFile.of(RandomGraphs.next(random));
      LockFile read = read(written.toBytes());
      assertThat(RandomGraphs.describe(read.graph()))
          .isEqualTo(RandomGraphs.describe(written.graph()));
      assertThat(read.toBytes()).isEqualTo(written.toBytes());
    }
  }

  @Test
  void damageIsRefusedAsBadInputOrChangesNoHash() throws IOException {
    Random random = new Random(2);
    int refused = 0;
    for (int i = 0; i < 3000; i++) {
      ConcreteGraph graph = RandomGraphs.next(random);
      byte[] bytes = damage(LockFile.of(graph).toBytes(), random);
      try {
        assertThat(graph.nodes()).containsAll(read(bytes).graph().nodes());
      } catch (CairnException e) {
        assertThat(e.kind()).isEqualTo(CairnException.Kind.BAD_INPUT);
        assertThat(e.getMessage()).startsWith("cairn.lock").doesNotContain("jackson", "java.");
        refused++;
      }
    }
    assertThat(refused).isGreaterThan(2000);
  }

  private static byte[] damage(byte[] bytes, Random random) {
    int at = random.nextInt(bytes.length);
    switch (random.nextInt(4)) {
      case 0 -> bytes[at] = (byte) random.nextInt(256);
      case 1 -> bytes[at] = (byte) "{}[]\",:0tn".charAt(random.nextInt(10));
      case 2 -> {
        return Arrays.copyOf(bytes, at);
      }
      default -> {
        List<String> lines =
            new ArrayList<>(new String(bytes, StandardCharsets.UTF_8).lines().toList());
        Collections.swap(lines, at % lines.size(), random.nextInt(lines.size()));
        return String.join("\n", lines).getBytes(StandardCharsets.UTF_8);
      }
    }
    return bytes;
  }
}
