package cairn.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PlainLineTest {
  private static final List<String> WORDS =
      List.of(
          "spec|spec|spec|concretize|concretize|-C|-c|-e|--env|--config|-q|-f|--|-|a|a b|@1|${x}|\"a\"||help"
              .split("\\|"));

  @Test
  void whatItRecognisesIsWhatTheParserReads() {
    Random random = new Random(1);
    int recognised = 0;
    while (recognised < 300) {
      List<String> line =
          random.ints(random.nextInt(7), 0, WORDS.size()).mapToObj(WORDS::get).toList();
      ParsedLine plain = PlainLine.read(line);
      // Lines that start with the command would be nearly all of the sample.
      if (plain != null && (line.get(0).startsWith("-") || random.nextInt(20) == 0)) {
        assertThat(plain)
            .as(line.toString())
            .usingRecursiveComparison()
            .ignoringFields("command", "subcommand.solver.command")
            .isEqualTo(ParsedLine.of(line));
        recognised++;
      }
    }
  }
}
