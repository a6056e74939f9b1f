package cairn.json;

import cairn.diagnostic.CairnException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.ArrayUtils;

/** A kind of JSON file that starts with these two keys. Reading accepts any version up to this. */
public record StoredFormat(String format, int version) {
  /** The file's bytes: the header, then the keys of each record. */
  public byte[] write(Object... parts) {
    return Json.file(ArrayUtils.insert(0, parts, this));
  }

  public JsonDocument read(Path file) throws IOException {
    return check(JsonDocument.read(file));
  }

  public JsonDocument read(byte[] bytes, String source) throws IOException {
    return check(JsonDocument.read(bytes, source));
  }

  /** Empty if the file is absent, damaged or of another format. A newer one is still refused. */
  public <T> Optional<T> readIfSound(Path file, Class<T> type) {
    try {
      return Optional.of(read(file).as(type));
    } catch (NewerFormatException e) {
      throw e;
    } catch (IOException | CairnException e) {
      return Optional.empty();
    }
  }

  /** Returns the document, provided that it is of this format and no newer. */
  public JsonDocument check(JsonDocument document) {
    if (!document.tree().path("format").asText().equals(format)) {
      throw document.error("this is not a " + format + " file");
    }
    JsonDocument stated = document.at("version");
    long found = stated.wholeNumber();
    if (found > version) {
      throw new NewerFormatException(stated.location(), found, version);
    }
    if (found < 1) {
      throw stated.error("'version' must be 1 or more");
    }
    return document;
  }

  /** To be called before a file is replaced or removed. It reads only the header. */
  public void refuseNewer(Path file) {
    Set<String> missing = new HashSet<>(List.of("format", "version"));
    try {
      check(JsonDocument.readUntil(file, key -> !missing.remove(key) && missing.isEmpty()));
    } catch (NewerFormatException e) {
      throw e;
    } catch (IOException | CairnException e) {
      // It is absent, damaged or of another format, and the caller knows what that means.
    }
  }
}
