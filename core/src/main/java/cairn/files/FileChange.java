package cairn.files;

import cairn.diagnostic.Secrets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * New content for one file, and the content that it was worked out from.
 *
 * @param before null if there was no such file
 * @param generated whether cairn writes the whole file, so that anyone who may write in its folder
 *     may replace it
 */
@SuppressWarnings("ArrayRecordComponent") // Nothing compares changes or alters their bytes.
public record FileChange(Path file, byte @Nullable [] before, byte[] after, boolean generated) {
  /** An edit of a file that its user wrote. */
  public static FileChange edit(Path file, byte @Nullable [] before, byte[] after) {
    return new FileChange(file, before, after, false);
  }

  /** Replaces whatever a file that cairn generates holds now. */
  public static FileChange generate(Path file, byte[] after) {
    try {
      return new FileChange(file, content(file), after, true);
    } catch (IOException e) {
      throw SystemErrors.cannot("read", file, e);
    }
  }

  public boolean changesAnything() {
    return !Arrays.equals(before, after);
  }

  /** Whether a line with a password or a token is new. */
  boolean addsSecret() {
    Set<String> added = linesWithSecrets(after);
    if (before != null && !added.isEmpty()) {
      added.removeAll(linesWithSecrets(before));
    }
    return !added.isEmpty();
  }

  private static Set<String> linesWithSecrets(byte[] content) {
    return Secrets.linesWithSecrets(new String(content, TextDecoder.charsetOf(content)));
  }

  static byte @Nullable [] content(Path file) throws IOException {
    return Files.exists(file) ? Files.readAllBytes(file) : null;
  }
}
