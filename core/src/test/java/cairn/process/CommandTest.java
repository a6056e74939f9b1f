package cairn.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommandTest {
  private static final Map<String, String> ENV = Map.of("PATH", "/usr/bin:/bin");

  /** Leaves a sleeper in its own group and one in another, as Ninja does, and names them. */
  private static final String SPAWN =
      "sleep 600 & a=$!; set -m; sleep 600 & echo $a $! > pids.new; mv pids.new pids; wait";

  @TempDir Path dir;

  private static Command bash(String script) {
    return Command.of(List.of("bash", "-c", script), ENV);
  }

  @Test
  void capturesBothStreamsAndTheStatus() {
    assertThat(bash("echo a; echo b >&2; exit 3").capture())
        .isEqualTo(new Exit(3, false, "a\n", "b\n"));
  }

  @Test
  void findsTheProgramOnTheChildsPath() throws IOException {
    Path program = Files.writeString(dir.resolve("only-here"), "#!/bin/sh\necho \"$X$HOME\"\n");
    assertThat(program.toFile().setExecutable(true)).isTrue();
    Map<String, String> env = Map.of("PATH", dir.toString(), "X", "given");
    assertThat(Command.of(List.of("only-here"), env).capture().out()).isEqualTo("given\n");
    assertThatThrownBy(() -> Command.of(List.of("ls"), env).capture())
        .hasMessageContaining("no program named 'ls'");
  }

  @Test
  void readsAFileAndAppendsToALog() throws IOException {
    Path log = Files.writeString(dir.resolve("log"), "first\n");
    Path input = Files.writeString(dir.resolve("in put"), "second\n");
    bash("cat; echo third >&2").reading(input).logTo(log);
    assertThat(log).hasContent("first\nsecond\nthird\n");
  }

  @Test
  void aBuildsSessionIsAsNiceAsItsCaller() throws InterruptedException, IOException {
    assumeTrue(Files.exists(Path.of("/proc/self/autogroup")), "skipped: there are no autogroups");
    String before = Files.readString(Path.of("/proc/self/autogroup"));
    Path log = dir.resolve("log");
    // Niceness belongs to a thread, so the other tests keep theirs.
    FutureTask<Exit> build =
        new FutureTask<>(
            () -> {
              Path thread = Files.readSymbolicLink(Path.of("/proc/thread-self"));
              bash("renice 19 -p " + thread.getFileName()).capture();
              return bash("cat /proc/self/autogroup").logTo(log);
            });
    Thread caller = new Thread(build);
    caller.start();
    caller.join();
    assertThat(log).content().endsWith(" nice 19\n");
    assertThat(Files.readString(Path.of("/proc/self/autogroup"))).isEqualTo(before);
  }

  @Test
  void aTimeOutEndsTheProgram() {
    assertThat(bash("sleep 600").within(Duration.ofMillis(50)).capture().timedOut()).isTrue();
  }

  @Test
  void whatAProgramLeavesBehindIsKilled() throws Exception {
    bash("sleep 600 & echo $! > pids").in(dir).capture();
    assertAllEnd();
  }

  @Test
  void anInterruptKillsEveryDescendant() throws Exception {
    List<Class<?>> thrown = new ArrayList<>();
    Thread thread = new Thread(() -> bash(SPAWN).in(dir).capture());
    thread.setUncaughtExceptionHandler((unused, e) -> thrown.add(e.getClass()));
    thread.start();
    await(() -> Files.exists(dir.resolve("pids")));
    thread.interrupt();
    thread.join();
    assertThat(thrown).containsExactly(Interrupted.class);
    assertAllEnd();
  }

  @Test
  void nothingOutlivesAKilledJvm() throws Exception {
    Process jvm =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                Parent.class.getName())
            .directory(dir.toFile())
            .start();
    await(() -> Files.exists(dir.resolve("pids")));
    jvm.destroyForcibly();
    assertAllEnd();
  }

  static final class Parent {
    public static void main(String[] arguments) {
      bash(SPAWN).capture();
    }
  }

  private void assertAllEnd() throws Exception {
    for (String pid : Files.readString(dir.resolve("pids")).trim().split(" ")) {
      await(() -> !isRunning(pid));
    }
  }

  private static boolean isRunning(String pid) {
    try {
      return !Files.readString(Path.of("/proc", pid, "stat")).contains(") Z ");
    } catch (IOException e) {
      return false;
    }
  }

  private static void await(BooleanSupplier condition) throws InterruptedException {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(60);
    while (!condition.getAsBoolean()) {
      assertThat(System.nanoTime()).isLessThan(deadline);
      Thread.sleep(10);
    }
  }
}
