package cairn.cli;

import cairn.app.ToySolve;
import cairn.cli.command.query.SpecCommand;
import java.lang.reflect.Field;

/**
 * Half of a first solve goes to loading and linking code. A spare core does that ahead of the main
 * thread, which is still reading the command line and the configuration.
 */
final class Rehearsal implements Runnable {
  private Rehearsal() {}

  /** Starts the thread, if there is a core for it and the process may have one. */
  static void begin() {
    if (Runtime.getRuntime().availableProcessors() < 2) {
      return;
    }
    Thread thread = new Thread(new Rehearsal(), "rehearsal");
    thread.setDaemon(true);
    try {
      thread.start();
    } catch (OutOfMemoryError e) {
      // A login node may allow no more threads.
    }
  }

  @Override
  @SuppressWarnings("ReturnValueIgnored")
  public void run() {
    Thread.currentThread().setUncaughtExceptionHandler((thread, fault) -> {});
    // Java generates a class for each kind of annotation that it meets.
    SpecCommand.class.getAnnotations();
    for (Field field : SpecCommand.class.getDeclaredFields()) {
      field.getAnnotations();
    }
    ToySolve.run();
  }
}
