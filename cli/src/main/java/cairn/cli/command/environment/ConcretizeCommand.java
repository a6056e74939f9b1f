package cairn.cli.command.environment;

import cairn.app.Environments;
import cairn.app.Locking;
import cairn.cli.command.Subcommand;
import cairn.cli.command.solving.SolveOptions;
import cairn.cli.render.Channel;
import cairn.cli.render.GraphJson;
import cairn.cli.render.GraphTree;
import cairn.cli.session.ExitCode;
import cairn.cli.session.Session;
import cairn.diagnostic.Words;
import cairn.environment.Environment;
import cairn.lockfile.LockFile;
import java.util.HashSet;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code cairn concretize}. */
@Command(
    description = "Roots that the lock already has stay as they are, unless --force is given.",
    footer = "cairn -e myenv concretize")
public final class ConcretizeCommand implements Subcommand {
  @Option(
      names = {"-f", "--force"},
      description = "Solve every root anew")
  private boolean force;

  @Option(
      names = {"-q", "--quiet"},
      description = "Do not print the graph")
  private boolean quiet;

  @Option(names = "--spack-lock", description = "Also write a spack.lock, which Spack finalises")
  private boolean spackLock;

  @Option(names = "--json", description = "Print JSON")
  private boolean json;

  @Mixin private SolveOptions solver = new SolveOptions();

  /** The command with no other option. */
  public static Subcommand of(boolean quiet) {
    ConcretizeCommand command = new ConcretizeCommand();
    command.quiet = quiet;
    return command;
  }

  @Override
  public int run(Session session) {
    Environment environment = Environments.require(session.site(), "concretize");
    Locking.Locked locked =
        new Locking(session.site()).concretize(solver.solving(session), environment, force);
    LockFile lock = locked.lock();
    Channel out = session.terminal().out();
    if (json) {
      out.printJson(GraphJson.of(lock.graph()));
    } else if (!quiet) {
      new GraphTree(out, new HashSet<>(session.site().installed())::contains, false, false)
          .print(lock.graph());
    }
    session
        .terminal()
        .note(
            !locked.isNew()
                ? environment.lockFile() + " is up to date; --force solves anew"
                : "Locked "
                    + Words.count(lock.graph().nodes().size(), "package")
                    + " in "
                    + environment.lockFile());
    if (spackLock) {
      session
          .terminal()
          .note("Wrote " + new Locking(session.site()).writeSpackLock(environment, lock));
    }
    return ExitCode.OK;
  }
}
