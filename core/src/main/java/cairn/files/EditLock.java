package cairn.files;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The sole right to edit one file: a kernel lock on a hidden file beside it, which holds the edit's
 * note and is deleted afterwards. Where the file system has no locks, creating that file is the
 * lock, and one that outstays {@link #PATIENCE_MILLIS} was left by a killed process.
 */
final class EditLock implements AutoCloseable {
  private static final long PATIENCE_MILLIS = 10_000;
  private static final long POLL_MILLIS = 10;

  private final Path file;
  private final Path path;
  private final FileChannel channel;
  // Closing any channel of the file drops the lock, so all stay open until the end.
  private final List<FileChannel> channels = new ArrayList<>();
  private @Nullable EditNote note;
  private boolean held;

  private EditLock(Path file, FileChannel channel) {
    this.file = file;
    this.path = beside(file);
    this.channel = channel;
    channels.add(channel);
  }

  static Path beside(Path file) {
    return file.resolveSibling("." + file.getFileName() + ".cairn-edit");
  }

  static EditLock acquire(Path file) throws IOException {
    for (long waited = 0; ; waited += POLL_MILLIS) {
      boolean overdue = waited > PATIENCE_MILLIS;
      EditLock lock = create(file);
      boolean created = lock != null;
      lock = created ? lock : open(file, overdue);
      if (lock != null && lock.take(created || overdue)) {
        return lock;
      }
      try {
        Thread.sleep(POLL_MILLIS);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new InterruptedIOException("interrupted");
      }
    }
  }

  /** The note copies the file's content, so the same people may read it, and no others. */
  private static @Nullable EditLock create(Path file) throws IOException {
    Set<PosixFilePermission> own = PosixFilePermissions.fromString("rw-------");
    FileChannel channel;
    try {
      channel =
          FileChannel.open(
              beside(file),
              Set.of(
                  StandardOpenOption.CREATE_NEW, StandardOpenOption.READ, StandardOpenOption.WRITE),
              PosixFilePermissions.asFileAttribute(own));
    } catch (FileAlreadyExistsException e) {
      return null;
    }
    Rewriter.shareLike(file, beside(file));
    return new EditLock(file, channel);
  }

  private static @Nullable EditLock open(Path file, boolean overdue) throws IOException {
    try {
      return new EditLock(file, channelOf(beside(file)));
    } catch (NoSuchFileException e) {
      return null;
    } catch (AccessDeniedException e) {
      if (overdue) {
        throw e;
      }
      return null;
    }
  }

  private static FileChannel channelOf(Path path) throws IOException {
    return FileChannel.open(
        path, StandardOpenOption.READ, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS);
  }

  private boolean take(boolean mineWithoutLocks) throws IOException {
    try {
      boolean locked;
      try {
        channel.lock();
        locked = true;
      } catch (IOException noLocks) {
        locked = false;
      }
      if (locked ? isStillInPlace() : mineWithoutLocks) {
        byte[] bytes = Channels.newInputStream(channel).readAllBytes();
        note = EditNote.read(bytes, FileTrees.parent(file)).orElse(null);
        held = true;
      }
      return held;
    } finally {
      if (!held) {
        close();
      }
    }
  }

  /** The last holder deletes the file. Java refuses a second lock only on the very same file. */
  private boolean isStillInPlace() throws IOException {
    try {
      FileChannel again = channelOf(path);
      channels.add(again);
      again.tryLock();
      return false;
    } catch (OverlappingFileLockException same) {
      return true;
    } catch (NoSuchFileException | AccessDeniedException replaced) {
      return false;
    }
  }

  Optional<EditNote> note() {
    return Optional.ofNullable(note);
  }

  void write(EditNote written) throws IOException {
    written.write(Channels.newOutputStream(channel.position(0)), FileTrees.parent(file));
    channel.force(true);
    AtomicFile.sync(FileTrees.parent(file));
    note = written;
  }

  void clear() throws IOException {
    channel.truncate(0);
    note = null;
  }

  /** A note that was not cleared stays for the next process. */
  @Override
  public void close() {
    try {
      if (held && note == null) {
        Files.deleteIfExists(path);
      }
    } catch (IOException e) {
      // An empty file that stays is harmless.
    }
    for (FileChannel open : channels) {
      try {
        open.close();
      } catch (IOException e) {
        // All that mattered was flushed.
      }
    }
  }
}
