package cairn.cli;

import cairn.cli.command.CommandTable;
import cairn.cli.command.Conventions;
import cairn.cli.command.GlobalOption;
import cairn.cli.command.Subcommand;
import cairn.cli.session.GlobalOptions;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/**
 * A command line, read.
 *
 * @param command the parser of the innermost command named; null when there is none
 * @param subcommand what is to run, with its options set; null if the line names nothing that runs
 */
public record ParsedLine(
    GlobalOptions options,
    boolean wantsHelp,
    boolean wantsVersion,
    @Nullable CommandLine command,
    @Nullable Subcommand subcommand) {
  /** Reads the words after {@code cairn} and runs nothing; a mistake is thrown as bad input. */
  public static ParsedLine of(List<String> arguments) {
    try {
      return parse(arguments);
    } catch (ParameterException e) {
      throw Mistakes.explain(e);
    }
  }

  private static ParsedLine parse(List<String> arguments) {
    CommandSpec root = CommandSpec.create().name("cairn");
    root.addPositional(PositionalParamSpec.builder().type(String[].class).arity("0..*").build());
    List<ParseResult> levels = new ArrayList<>();
    levels.add(
        Conventions.apply(new CommandLine(root))
            .setStopAtPositional(true)
            .parseArgs(arguments.toArray(new String[0])));
    List<String> rest = new ArrayList<>(root.positionalParameters().get(0).originalStringValues());
    if (!rest.isEmpty() && rest.get(0).equals("help")) {
      rest.remove(0);
      // There is one kind of help, whichever option asks for another.
      rest.removeIf(word -> word.startsWith("-"));
      if (!rest.isEmpty()) {
        rest.add("--help");
      }
      return finish(levels, rest, true);
    }
    return finish(levels, rest, false);
  }

  private static ParsedLine finish(List<ParseResult> levels, List<String> rest, boolean help) {
    CommandLine innermost = null;
    if (!rest.isEmpty()) {
      CommandLine command = build(rest.get(0));
      if (rest.size() > 1 && SpackPointers.looksLikeASpec(rest.get(0), rest.get(1))) {
        throw Mistakes.unknownWord(command.getCommandSpec(), rest.get(1));
      }
      int dashes = rest.indexOf("--");
      int end = rest.size();
      if (dashes >= 0 && command.getCommand() instanceof Subcommand.WithProgram runner) {
        runner.program(List.copyOf(rest.subList(dashes + 1, end)));
        end = dashes;
      }
      for (ParseResult level = command.parseArgs(rest.subList(1, end).toArray(new String[0]));
          level != null;
          level = level.subcommand()) {
        levels.add(level);
        innermost = level.commandSpec().commandLine();
      }
    }
    return new ParsedLine(
        GlobalOption.read(levels),
        help || GlobalOption.HELP.isGiven(levels),
        GlobalOption.VERSION.isGiven(levels),
        innermost,
        innermost != null && innermost.getCommand() instanceof Subcommand named ? named : null);
  }

  private static CommandLine build(String name) {
    return CommandTable.find(name).orElseThrow(() -> Mistakes.unknownCommand(name)).commandLine();
  }
}
