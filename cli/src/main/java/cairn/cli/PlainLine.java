package cairn.cli;

import cairn.cli.command.GlobalOption;
import cairn.cli.command.Subcommand;
import cairn.cli.command.environment.ConcretizeCommand;
import cairn.cli.command.query.SpecCommand;
import cairn.cli.render.Terminal;
import cairn.cli.session.GlobalOptions;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The usual lines that only solve, recognised at sight: starting the parser is a tenth of such a
 * run. Any other line, and so every mistake, is the parser's.
 */
final class PlainLine {
  private PlainLine() {}

  /** Null unless the line is -C, -c and -e with their values, and then a plain command. */
  static @Nullable ParsedLine read(List<String> words) {
    List<String> scopes = new ArrayList<>();
    List<String> settings = new ArrayList<>();
    String environment = null;
    int at = 0;
    for (; at + 1 < words.size() && !words.get(at + 1).startsWith("-"); at += 2) {
      if (GlobalOption.SCOPE.names().contains(words.get(at))) {
        scopes.add(words.get(at + 1));
      } else if (GlobalOption.SETTING.names().contains(words.get(at))) {
        settings.add(words.get(at + 1));
      } else if (GlobalOption.ENVIRONMENT.names().contains(words.get(at))) {
        environment = words.get(at + 1);
      } else {
        break;
      }
    }
    Subcommand command =
        at < words.size() ? command(words.get(at), words.subList(at + 1, words.size())) : null;
    GlobalOptions options =
        new GlobalOptions(scopes, settings, environment, null, Terminal.Color.AUTO, false);
    return command == null ? null : new ParsedLine(options, false, false, null, command);
  }

  private static @Nullable Subcommand command(String name, List<String> rest) {
    if (name.equals("concretize") && (rest.isEmpty() || rest.equals(List.of("-q")))) {
      return ConcretizeCommand.of(!rest.isEmpty());
    }
    for (String word : rest) {
      if (word.startsWith("-")) {
        return null;
      }
    }
    return name.equals("spec") ? SpecCommand.of(rest) : null;
  }
}
