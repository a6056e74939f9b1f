package cairn.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import cairn.files.FileTrees;
import cairn.harness.Checkout;
import cairn.harness.Result;
import cairn.harness.Sandbox;
import cairn.harness.SpackReference;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Times {@code concretize} on whole stacks of Spack's CI. Its argument, if any, is the launcher of
 * another cairn, whose runs alternate with this one's.
 */
public final class StackBenchmark {
  private static final int RUNS = Integer.getInteger("runs", 3);
  private static final int SHORT_RUNS = 21;

  /** A root of neither stack. */
  private static final String ADDED = "eccodes";

  /** GNU time knows the peak memory, but cuts times down to hundredths of a second. */
  private static final String TIMED = "TIMEFORMAT='%R\n%U\n%S'; time /usr/bin/time -f %M \"$@\"";

  private record Usage(double seconds, double processor, double mebibytes) {}

  private StackBenchmark() {}

  public static void main(String[] arguments) throws IOException {
    Path scratch = Files.createTempDirectory("cairn-benchmark");
    List<String> launchers = new ArrayList<>(List.of(arguments));
    launchers.add(0, System.getProperty("cairn.checkout") + "/bin/cairn");
    Sandbox user = new Sandbox(scratch);
    launchers.forEach(launcher -> once(user, launcher, "spec", "zlib-ng"));
    for (String stack : List.of("hep", "e4s")) {
      String manifest = Files.readString(Checkout.shared("spack/stacks/" + stack + "/spack.yaml"));
      for (String unify : List.of("false", "when_possible")) {
        String[] solve = {"-c", "concretizer:unify:" + unify, "-e", "env", "concretize", "-q"};
        Map<String, List<Usage>> runs = new LinkedHashMap<>();
        for (int run = 0; run < RUNS * launchers.size(); run++) {
          String launcher = launchers.get(run % launchers.size());
          FileTrees.delete(scratch.resolve("env"));
          user.write("env/spack.yaml", manifest);
          runs.computeIfAbsent(launcher, key -> new ArrayList<>()).add(once(user, launcher, solve));
        }
        System.out.println(stack + ", unify " + unify);
        runs.forEach(StackBenchmark::print);
        oneMoreRoot(user, launchers.get(0), solve);
      }
    }
    FileTrees.delete(scratch);
  }

  private static void oneMoreRoot(Sandbox user, String launcher, String[] solve)
      throws IOException {
    user.cairn("-C", SpackReference.site().toString(), "-e", "env", "add", ADDED).succeeds();
    Path lock = user.root().resolve("env/cairn.lock");
    String before = Files.readString(lock);
    List<Usage> added = new ArrayList<>();
    List<Usage> alone = new ArrayList<>();
    for (int run = 0; run < SHORT_RUNS; run++) {
      // A lock that is still on its way to disk would be flushed at this run's expense.
      Files.writeString(
          lock, before, StandardOpenOption.TRUNCATE_EXISTING, StandardOpenOption.SYNC);
      added.add(once(user, launcher, solve));
      assertThat(Files.readString(lock).equals(before)).as("the lock is unchanged").isFalse();
      alone.add(once(user, launcher, "-e", "env", "spec", ADDED));
    }
    print("one more root", added);
    print("that root alone", alone);
  }

  private static Usage once(Sandbox user, String launcher, String... words) {
    ProcessBuilder process = user.launcher(words);
    process.command().set(0, launcher);
    process.command().addAll(1, List.of("-C", SpackReference.site().toString()));
    process.command().addAll(0, List.of("bash", "-c", TIMED, "bash"));
    Result result = user.run(process);
    assertThat(result.exitCode()).as(result.err()).isZero();
    List<String> lines = result.err().lines().toList();
    double[] figures =
        lines.subList(lines.size() - 4, lines.size()).stream()
            .mapToDouble(Double::parseDouble)
            .toArray();
    return new Usage(figures[1], figures[2] + figures[3], figures[0] / 1024);
  }

  private static void print(String what, List<Usage> runs) {
    System.out.printf(
        Locale.ROOT,
        "  %7.3f s, %6.2f s of processor time, %4.0f MiB: %s%n",
        ToyTree.median(runs.stream().map(Usage::seconds).toList()),
        ToyTree.median(runs.stream().map(Usage::processor).toList()),
        ToyTree.median(runs.stream().map(Usage::mebibytes).toList()),
        what);
  }
}
