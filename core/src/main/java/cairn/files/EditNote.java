package cairn.files;

import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What it takes to undo one file's part in an edit. A note can change only the file beside it.
 *
 * @param id the same in all notes of one edit
 * @param files all files of the edit
 * @param before null if the edit creates the file
 */
@SuppressWarnings("ArrayRecordComponent") // Nothing compares notes or alters their bytes.
record EditNote(long id, List<Path> files, byte @Nullable [] before, byte[] after) {
  private static final String FORMAT = "cairn-edit 1";

  /** Names are relative to the note's folder, so that a folder that was moved is still mended. */
  void write(OutputStream stream, Path folder) throws IOException {
    DataOutputStream out = new DataOutputStream(new BufferedOutputStream(stream));
    out.writeUTF(FORMAT);
    out.writeLong(id);
    out.writeInt(files.size());
    for (Path file : files) {
      out.writeUTF(folder.relativize(file).toString());
    }
    out.writeBoolean(before != null);
    for (byte[] content : List.of(before == null ? new byte[0] : before, after)) {
      out.writeInt(content.length);
      out.write(content);
    }
    out.writeUTF(FORMAT);
    out.flush();
  }

  /** Empty for a note that was cut short, which was never acted on. */
  static Optional<EditNote> read(byte[] bytes, Path folder) {
    try {
      DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes));
      String format = in.readUTF();
      long id = in.readLong();
      List<Path> files = new ArrayList<>();
      for (int count = in.readInt(); count > 0; count--) {
        files.add(folder.resolve(in.readUTF()).normalize());
      }
      boolean existed = in.readBoolean();
      byte[] before = in.readNBytes(Math.max(0, in.readInt()));
      byte[] after = in.readNBytes(Math.max(0, in.readInt()));
      return format.equals(FORMAT) && in.readUTF().equals(FORMAT)
          ? Optional.of(new EditNote(id, files, existed ? before : null, after))
          : Optional.empty();
    } catch (IOException | InvalidPathException e) {
      return Optional.empty();
    }
  }

  boolean isUnfinished(byte @Nullable [] content) {
    return Arrays.equals(content, before) || (!Arrays.equals(content, after) && isOurs(content));
  }

  /** Puts the old content back, unless someone has edited the file since. */
  void undo(Path file) throws IOException {
    byte[] content = FileChange.content(file);
    if (Arrays.equals(content, before) || !isOurs(content)) {
      return;
    }
    if (before == null) {
      Files.delete(file);
    } else {
      Rewriter.write(file, before, true);
    }
  }

  /** Whether this is the new content, or one of the two written part of the way over the other. */
  private boolean isOurs(byte @Nullable [] content) {
    return Arrays.equals(content, after)
        || (content != null
            && before != null
            && (isWrittenOver(content, after, before) || isWrittenOver(content, before, after)));
  }

  private static boolean isWrittenOver(byte[] content, byte[] top, byte[] bottom) {
    int written = Arrays.mismatch(content, top);
    return written >= 0
        && content.length == Math.max(written, bottom.length)
        && (written >= bottom.length
            || Arrays.equals(content, written, content.length, bottom, written, bottom.length));
  }
}
