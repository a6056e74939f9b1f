package cairn.process;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A program in a session of its own, with a watcher that reads a pipe from this JVM. The kernel
 * closes the pipe however the JVM ends, and the watcher then kills the session. Both are children
 * of the JVM, which reaps them: a container's first process may reap no orphan.
 */
final class ProcessGroup implements AutoCloseable {
  private static final int SECONDS_TO_DIE = 30;

  // The program starts only once it is watched.
  private static final String GATE = "read -r _ && exec <\"$0\" && exec \"$@\"";

  // Linux weighs a session as a whole, at a niceness of its own. A user may set ten a second.
  private static final String YIELD =
      """
      [ -w /proc/self/autogroup ] && for _ in 1 2 3 4 5 6 7 8 9 10; do
        echo %d >/proc/self/autogroup && break; sleep 0.1
      done 2>/dev/null
      """;

  // Ninja gives each job a group of its own, so an unfinished session is searched for in /proc.
  private static final String WATCHER =
      """
      trap '' HUP INT TERM PIPE
      echo; read -r line
      if kill -STOP $0; then
        for pass in 1 2 3 4 5 6 7 8; do
          found=
          for stat in /proc/[0-9]*/stat; do
            read -r line <"$stat" || continue
            pid=${line%% *}
            set -- ${line##*) }
            [ "$4" = $0 ] && [ "$1" != Z ] && [ $pid != $0 ] || continue
            kill -KILL $pid && found=1
          done
          [ "$found" ] || break
        done
        kill -KILL $0
      fi
      kill -KILL -$0
      """;

  private final Process process;
  private final @Nullable Process watcher;

  private ProcessGroup(Process process, @Nullable Process watcher) {
    this.process = process;
    this.watcher = watcher;
  }

  /** With {@code lasting}, the session gets the niceness of the caller. */
  static ProcessGroup start(ProcessBuilder builder, Path input, boolean lasting)
      throws IOException {
    Optional<Path> setsid =
        Programs.find("setsid", Map.of()).or(() -> Programs.find("setsid", System.getenv()));
    if (setsid.isEmpty()) {
      return new ProcessGroup(builder.redirectInput(input.toFile()).start(), null);
    }
    int niceness = lasting ? niceness() : 0;
    String script = niceness > 0 ? YIELD.replace("%d", Integer.toString(niceness)) + GATE : GATE;
    List<String> words = shell(setsid.get(), script, input.toString());
    words.addAll(builder.command());
    Process process = builder.command(words).start();
    Process watcher = null;
    try (OutputStream gate = process.getOutputStream()) {
      watcher =
          new ProcessBuilder(shell(setsid.get(), WATCHER, Long.toString(process.pid())))
              .redirectError(ProcessBuilder.Redirect.DISCARD)
              .start();
      try (InputStream ready = watcher.getInputStream()) {
        if (ready.read() < 0) {
          throw new IOException("the shell that watches it did not start");
        }
      }
      gate.write('\n');
    } catch (IOException e) {
      new ProcessGroup(process, watcher).close();
      throw e;
    }
    return new ProcessGroup(process, watcher);
  }

  private static int niceness() {
    try {
      String stat =
          Files.readString(Path.of("/proc/thread-self/stat"), StandardCharsets.ISO_8859_1);
      return Integer.parseInt(stat.substring(stat.lastIndexOf(") ")).split(" ", -1)[17]);
    } catch (IOException withoutProc) {
      return 0;
    }
  }

  private static List<String> shell(Path setsid, String script, String name) {
    return new ArrayList<>(List.of(setsid.toString(), "/bin/sh", "-c", script, name));
  }

  Process process() {
    return process;
  }

  /** Kills whatever is left of the group, and waits for the program. */
  @Override
  public void close() throws IOException {
    if (watcher != null) {
      watcher.getOutputStream().close();
      awaitEnd(watcher);
    } else {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
    }
    awaitEnd(process);
  }

  private static void awaitEnd(Process child) {
    boolean interrupted = Thread.interrupted();
    try {
      if (!child.waitFor(SECONDS_TO_DIE, TimeUnit.SECONDS)) {
        child.destroyForcibly();
      }
    } catch (InterruptedException e) {
      interrupted = true;
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
