package cairn.cli.command.query;

import cairn.app.Locking;
import cairn.cli.command.Subcommand;
import cairn.cli.command.shared.SpecArguments;
import cairn.cli.command.solving.SolveOptions;
import cairn.cli.render.Channel;
import cairn.cli.render.GraphJson;
import cairn.cli.render.GraphTree;
import cairn.cli.session.ExitCode;
import cairn.cli.session.Session;
import cairn.graph.ConcreteGraph;
import java.util.HashSet;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code cairn spec}. */
@Command(
    description = "Marks: [+] installed, [e] external, - not installed.",
    footer = "cairn spec uccl+rocm amdgpu_target=gfx942 ^rocm@6.3.3")
public final class SpecCommand implements Subcommand {
  @Mixin private SpecArguments specs = new SpecArguments();

  @Option(
      names = {"-j", "--json"},
      description = "Print JSON")
  private boolean json;

  @Option(
      names = {"-L", "--very-long"},
      description = "Show whole hashes")
  private boolean fullHashes;

  @Option(
      names = {"-t", "--types"},
      description = "Show dependency types: build, link, run, test")
  private boolean types;

  // Spack's users type these by habit; cairn always shows what they ask for.
  @SuppressWarnings("unused")
  @Option(
      names = {"-l", "--long", "-I", "--install-status"},
      hidden = true)
  private boolean alwaysShown;

  @Mixin private SolveOptions solver = new SolveOptions();

  /** The command with these specs and no options. */
  public static Subcommand of(List<String> words) {
    SpecCommand command = new SpecCommand();
    command.specs = SpecArguments.of(words);
    return command;
  }

  @Override
  public int run(Session session) {
    ConcreteGraph graph =
        specs.words().isEmpty() && session.site().manifest().isPresent()
            ? new Locking(session.site()).preview(solver.solving(session))
            : solver.solving(session).solve(specs.required());
    Channel out = session.terminal().out();
    if (json) {
      out.printJson(GraphJson.of(graph));
    } else {
      new GraphTree(out, new HashSet<>(session.site().installed())::contains, fullHashes, types)
          .print(graph);
    }
    return ExitCode.OK;
  }
}
