package cairn.cli;

import cairn.cli.command.Subcommand;
import cairn.cli.render.Channel;
import cairn.cli.render.Terminal;
import cairn.cli.session.ExitCode;
import cairn.cli.session.Invocation;
import cairn.cli.session.Release;
import cairn.cli.session.Session;
import cairn.files.ChangedMeanwhile;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine;

/** The {@code cairn} program. */
public final class Main {
  /** The launcher changes these for the JVM's sake, and passes on what the user had. */
  private static final List<String> LAUNCHER_VARIABLES = List.of("LC_ALL", "MALLOC_ARENA_MAX");

  private Main() {}

  public static void main(String[] arguments) {
    tuneLibraries();
    if (Boolean.getBoolean("cairn.rehearse")) {
      Rehearsal.begin();
    }
    System.exit(
        run(
            List.of(arguments),
            new Invocation(
                userEnvironment(),
                Path.of("").toAbsolutePath(),
                System.in,
                new FileOutputStream(FileDescriptor.out),
                new FileOutputStream(FileDescriptor.err),
                true)));
  }

  static void tuneLibraries() {
    System.setProperty("java.util.logging.manager", "cairn.cli.NoLogging");
    // Java otherwise generates a class for each constructor or method that is reflected 15 times.
    System.setProperty("sun.reflect.inflationThreshold", "10000");
    // picocli otherwise looks for SQL, time and Groovy classes at every start.
    System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
    System.setProperty("picocli.disable.closures", "true");
  }

  private static Map<String, String> userEnvironment() {
    Map<String, String> environment = new HashMap<>(System.getenv());
    for (String name : LAUNCHER_VARIABLES) {
      String original = System.getProperty("cairn.original." + name);
      if (original != null && original.startsWith("=")) {
        environment.put(name, original.substring(1));
      } else if (original != null) {
        environment.remove(name);
      }
    }
    return environment;
  }

  /** Runs one command line and returns its exit code. It never throws. */
  public static int run(List<String> arguments, Invocation invocation) {
    ParsedLine line;
    try {
      ParsedLine plain = PlainLine.read(arguments);
      line = plain != null ? plain : ParsedLine.of(arguments);
    } catch (RuntimeException e) {
      return Failures.report(
          e, terminal(invocation, guessColor(arguments)), arguments.contains("--debug"));
    }
    Terminal terminal = terminal(invocation, line.options().color());
    Session session = Session.of(invocation, line.options(), terminal);
    if (invocation.ownProcess()) {
      session.signals().take();
    }
    try {
      int code = execute(line, session);
      terminal.out().flush();
      Optional<IOException> lost = terminal.out().failure();
      if (lost.isPresent()) {
        throw new IOException("cannot write the output: " + lost.get().getMessage(), lost.get());
      }
      return code;
    } catch (IOException | InterruptedException | RuntimeException | Error e) {
      return Failures.report(e, terminal, line.options().debug());
    } finally {
      session.signals().release();
    }
  }

  /** A line that cannot be parsed may still ask for no colour. */
  private static Terminal.Color guessColor(List<String> arguments) {
    return String.join("=", arguments).contains("--color=never")
        ? Terminal.Color.NEVER
        : Terminal.Color.AUTO;
  }

  private static Terminal terminal(Invocation invocation, Terminal.Color color) {
    return new Terminal(
        invocation.environment(),
        invocation.in(),
        invocation.out(),
        invocation.err(),
        invocation.ownProcess(),
        color);
  }

  private static int execute(ParsedLine line, Session session)
      throws IOException, InterruptedException {
    Terminal terminal = session.terminal();
    CommandLine command = line.command();
    if (line.wantsVersion()) {
      terminal.out().println(Release.description());
      return ExitCode.OK;
    }
    Subcommand subcommand = line.subcommand();
    if (!line.wantsHelp() && subcommand != null) {
      if (subcommand instanceof Subcommand.WithProgram) {
        return subcommand.run(session);
      }
      try (Terminal.Status unused = terminal.status("Working")) {
        // A new session reads every file again.
        return ChangedMeanwhile.<Integer, IOException, InterruptedException>retry(
            () -> subcommand.run(session.with(session.options())));
      }
    }
    Channel channel = line.wantsHelp() ? terminal.out() : terminal.err();
    if (command == null) {
      Help.printOverview(channel, terminal.width());
    } else {
      Help.printCommand(command, channel, terminal.width());
    }
    return line.wantsHelp() ? ExitCode.OK : ExitCode.BAD_INPUT;
  }
}
