package cairn.process;

import cairn.diagnostic.CairnException;
import cairn.diagnostic.Diagnostic;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A program to run, without a shell. It sees only the environment given, and is looked up on that
 * environment's PATH. A program that cannot be started is a {@link CairnException}; one that fails
 * is an {@link Exit}. Interrupting the thread kills the program and throws {@link Interrupted}.
 */
public record Command(
    List<String> words,
    Map<String, String> environment,
    Path directory,
    Path input,
    @Nullable Duration timeout) {
  private static final long MILLIS_TO_DRAIN = 10_000;

  public Command {
    words = List.copyOf(words);
    environment = Collections.unmodifiableMap(new TreeMap<>(environment));
  }

  /** Runs in cairn's working directory, with no input and no time limit. */
  public static Command of(List<String> words, Map<String, String> environment) {
    return new Command(words, environment, Path.of(""), Path.of("/dev/null"), null);
  }

  public Command in(Path newDirectory) {
    return new Command(words, environment, newDirectory, input, timeout);
  }

  /** Reads standard input from a file. */
  public Command reading(Path file) {
    return new Command(words, environment, directory, file.toAbsolutePath(), timeout);
  }

  public Command within(Duration limit) {
    return new Command(words, environment, directory, input, limit);
  }

  /** Runs to the end, and returns what it printed. */
  public Exit capture() {
    return run(builder(), true);
  }

  /** Runs to the end, appending all that it prints to a file. */
  public Exit logTo(Path log) {
    return run(
        builder()
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile())),
        false);
  }

  /** The words, as they would be typed. */
  @Override
  public String toString() {
    return Shell.SH.join(words);
  }

  private Exit run(ProcessBuilder builder, boolean captured) {
    if (Thread.currentThread().isInterrupted()) {
      throw new Interrupted();
    }
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    List<Thread> readers = new ArrayList<>();
    try {
      Process process;
      boolean finished;
      try (ProcessGroup group = ProcessGroup.start(builder, input, !captured)) {
        process = group.process();
        if (captured) {
          readers.add(drain(process.getInputStream(), out));
          readers.add(drain(process.getErrorStream(), err));
        }
        finished = await(process);
      }
      for (Thread reader : readers) {
        reader.join(MILLIS_TO_DRAIN);
      }
      return new Exit(
          process.waitFor(),
          !finished,
          out.toString(StandardCharsets.UTF_8),
          err.toString(StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw cannotRun(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new Interrupted();
    }
  }

  private boolean await(Process process) throws InterruptedException {
    if (timeout != null) {
      return process.waitFor(timeout.toMillis(), TimeUnit.MILLISECONDS);
    }
    process.waitFor();
    return true;
  }

  private static Thread drain(InputStream from, ByteArrayOutputStream to) {
    Thread thread =
        new Thread(
            () -> {
              try (from) {
                from.transferTo(to);
              } catch (IOException e) {
                to.writeBytes(("\n" + e.getMessage()).getBytes(StandardCharsets.UTF_8));
              }
            },
            "cairn-output");
    thread.setDaemon(true);
    thread.start();
    return thread;
  }

  private ProcessBuilder builder() {
    String name = words.get(0);
    Path program =
        Programs.find(name, environment, directory)
            .orElseThrow(
                () ->
                    new CairnException(
                        CairnException.Kind.SYSTEM,
                        name.contains("/")
                            ? name + " is not a program that can be run"
                            : "there is no program named '" + name + "' on PATH"));
    List<String> resolved = new ArrayList<>(words);
    resolved.set(0, program.toString());
    ProcessBuilder builder = new ProcessBuilder(resolved);
    if (!directory.toString().isEmpty()) {
      builder.directory(directory.toFile());
    }
    // Inherited values that stay are not set again, which keeps bytes that Java cannot decode.
    Map<String, String> actual = builder.environment();
    actual.entrySet().removeIf(entry -> !entry.getValue().equals(environment.get(entry.getKey())));
    Set<String> kept = new HashSet<>(actual.keySet());
    environment.forEach(
        (key, value) -> {
          if (!kept.contains(key)) {
            actual.put(key, value);
          }
        });
    return builder;
  }

  private CairnException cannotRun(IOException cause) {
    Throwable reason = cause.getCause() == null ? cause : cause.getCause();
    return new CairnException(
        CairnException.Kind.SYSTEM,
        Diagnostic.of("cannot run " + words.get(0) + ": " + reason.getMessage()),
        cause);
  }
}
