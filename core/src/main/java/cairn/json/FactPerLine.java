package cairn.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.ByteArrayBuilder;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;

/**
 * Writes stored files in a layout made for diffs. An object in a list, an architecture and an inner
 * list of texts each stay on one line. The bytes of locks depend on these rules.
 */
public final class FactPerLine {
  /** Writes some keys of a file's object. */
  public interface Part {
    void writeTo(FactPerLine out) throws IOException;
  }

  private static final JsonFactory FACTORY = new JsonFactory().setRootValueSeparator(null);
  private static final char[] LINE_START = ("\n" + "  ".repeat(TreeParser.DEEPEST)).toCharArray();
  private static final int NOT_FLAT = Integer.MAX_VALUE;

  private final JsonGenerator json;
  private int depth;
  private int flatFrom = NOT_FLAT;
  private boolean isEmpty = true;

  private FactPerLine(JsonGenerator json) {
    this.json = json;
  }

  /** The file in UTF-8. */
  public static byte[] bytes(Part keys) {
    ByteArrayBuilder bytes = new ByteArrayBuilder();
    try (JsonGenerator json = FACTORY.createGenerator(bytes)) {
      FactPerLine out = new FactPerLine(json).open('{', false);
      keys.writeTo(out);
      out.close('}');
      json.writeRaw('\n');
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  /** Starts an object or a list. Within a flat one, all is on one line. */
  public FactPerLine open(char bracket, boolean flat) throws IOException {
    json.writeRaw(bracket);
    depth++;
    flatFrom = flat ? Math.min(flatFrom, depth) : flatFrom;
    isEmpty = true;
    return this;
  }

  public void close(char bracket) throws IOException {
    if (!isEmpty && depth < flatFrom) {
      json.writeRaw(LINE_START, 0, 2 * depth - 1);
    }
    json.writeRaw(bracket);
    flatFrom = --depth < flatFrom ? NOT_FLAT : flatFrom;
    isEmpty = false;
  }

  /** Comes before each value of a list. */
  public FactPerLine item() throws IOException {
    if (!isEmpty) {
      json.writeRaw(',');
    }
    if (depth < flatFrom) {
      json.writeRaw(LINE_START, 0, 2 * depth + 1);
    } else if (!isEmpty) {
      json.writeRaw(' ');
    }
    isEmpty = false;
    return this;
  }

  /** Comes before each value of an object. */
  public FactPerLine key(String key) throws IOException {
    item().text(key);
    json.writeRaw(':');
    json.writeRaw(' ');
    return this;
  }

  public FactPerLine text(String text) throws IOException {
    json.writeString(text);
    return this;
  }

  /** A number or a truth value. */
  public void literal(Object value) throws IOException {
    json.writeRaw(value.toString());
  }

  public void texts(List<String> texts) throws IOException {
    open('[', depth > 1);
    for (int i = 0; i < texts.size(); i++) {
      item().text(texts.get(i));
    }
    close(']');
  }

  /** A key and its texts, unless there are none. */
  public void anyTexts(String key, List<String> texts) throws IOException {
    if (!texts.isEmpty()) {
      key(key).texts(texts);
    }
  }

  /** The keys and values of an object. */
  public void keysOf(JsonNode object) throws IOException {
    for (Map.Entry<String, JsonNode> entry : object.properties()) {
      JsonNode value = entry.getValue();
      key(entry.getKey()).tree(value, entry.getKey().equals("arch") && value.has("platform"));
    }
  }

  private void tree(JsonNode value, boolean flat) throws IOException {
    switch (value.getNodeType()) {
      case OBJECT -> {
        open('{', flat).keysOf(value);
        close('}');
      }
      case ARRAY -> {
        open('[', flat || (depth > 1 && value.path(0).isTextual()));
        for (JsonNode item : value) {
          item().tree(item, true);
        }
        close(']');
      }
      case BOOLEAN, NUMBER, NULL -> literal(value.asText());
      default -> text(value.asText());
    }
  }
}
