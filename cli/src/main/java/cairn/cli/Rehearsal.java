package cairn.cli;

import cairn.app.ToySolve;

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
  public void run() {
    Thread.currentThread().setUncaughtExceptionHandler((thread, fault) -> {});

    ToySolve.run();
  }
}
