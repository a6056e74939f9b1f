package cairn.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.ByteArrayBuilder;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;

/**
 * The layout of stored files, made for diffs. An object in a list, an architecture and an inner
 * list of texts each stay on one line. The bytes of locks depend on these rules.
 */
public final class FactPerLine {
  private static final JsonFactory FACTORY = new JsonFactory().setRootValueSeparator(null);
  private static final char[] LINE_START = ("\n" + "  ".repeat(TreeParser.DEEPEST)).toCharArray();

  private final JsonGenerator json;

  private FactPerLine(JsonGenerator json) {
    this.json = json;
  }

  /** The file in UTF-8. */
  public static byte[] bytes(ObjectNode document) {
    ByteArrayBuilder bytes = new ByteArrayBuilder();
    try (JsonGenerator json = FACTORY.createGenerator(bytes)) {
      new FactPerLine(json).write(document, 1, false);
      json.writeRaw('\n');
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private void write(JsonNode value, int depth, boolean flat) throws IOException {
    switch (value.getNodeType()) {
      case OBJECT -> object(value, depth, flat);
      case ARRAY -> list(value, depth, flat || (depth > 2 && value.path(0).isTextual()));
      case BOOLEAN, NUMBER, NULL -> json.writeRaw(value.asText());
      default -> json.writeString(value.asText());
    }
  }

  private void object(JsonNode object, int depth, boolean flat) throws IOException {
    json.writeRaw('{');
    int written = 0;
    for (Map.Entry<String, JsonNode> entry : object.properties()) {
      separate(written++, depth, flat);
      json.writeString(entry.getKey());
      json.writeRaw(':');
      json.writeRaw(' ');
      boolean architecture = entry.getKey().equals("arch") && entry.getValue().has("platform");
      write(entry.getValue(), depth + 1, flat || architecture);
    }
    finish(object, depth, flat, '}');
  }

  private void list(JsonNode list, int depth, boolean flat) throws IOException {
    json.writeRaw('[');
    for (int i = 0; i < list.size(); i++) {
      separate(i, depth, flat);
      write(list.get(i), depth + 1, true);
    }
    finish(list, depth, flat, ']');
  }

  private void separate(int index, int depth, boolean flat) throws IOException {
    if (index > 0) {
      json.writeRaw(',');
    }
    if (!flat) {
      newLine(depth);
    } else if (index > 0) {
      json.writeRaw(' ');
    }
  }

  private void finish(JsonNode container, int depth, boolean flat, char bracket)
      throws IOException {
    if (!flat && !container.isEmpty()) {
      newLine(depth - 1);
    }
    json.writeRaw(bracket);
  }

  private void newLine(int indent) throws IOException {
    json.writeRaw(LINE_START, 0, 1 + 2 * indent);
  }
}
