package cairn.json;

import cairn.diagnostic.CairnException;
import cairn.diagnostic.Location;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.function.Predicate;
import org.apache.commons.io.function.IOSupplier;

/** Parses one text into a tree. It does without the mapper, which takes long to start. */
final class TreeParser {
  static final int DEEPEST = 32;

  private static final int USUAL_KEYS = 4;
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .streamReadConstraints(StreamReadConstraints.builder().maxNestingDepth(DEEPEST).build())
          .build();

  private final IOSupplier<InputStream> text;
  private final String source;

  TreeParser(IOSupplier<InputStream> text, String source) {
    this.text = text;
    this.source = source;
  }

  /** The document's object, up to the first of its keys that {@code stop} accepts. */
  ObjectNode parse(Predicate<String> stop) throws IOException {
    try (InputStream in = text.get();
        JsonParser parser = FACTORY.createParser(in)) {
      if (parser.nextToken() == null) {
        throw CairnException.badInput(Location.of(source), "the file is empty");
      }
      if (!parser.isExpectedStartObjectToken()) {
        throw CairnException.badInput(current(parser), "the document must be an object");
      }
      ObjectNode root = NODES.objectNode();
      for (String key; (key = parser.nextFieldName()) != null && !stop.test(key); ) {
        add(root, key, parser);
      }
      if (parser.getParsingContext().inRoot() && parser.nextToken() != null) {
        throw CairnException.badInput(
            current(parser), "there is text after the end of the document");
      }
      return root;
    } catch (JsonProcessingException e) {
      JsonLocation location = e.getLocation();
      throw CairnException.badInput(
          new Location(source, location == null ? 0 : Math.max(0, location.getLineNr())),
          e instanceof JsonEOFException
              ? "the file is cut short"
              : "this is not valid JSON: "
                  + e.getOriginalMessage().split(" \\(|: (was )?expect")[0]);
    } catch (CharConversionException e) {
      throw CairnException.badInput(Location.of(source), "the file is not text");
    }
  }

  private static void add(ObjectNode object, String key, JsonParser parser) throws IOException {
    if (object.has(key)) {
      throw new JsonParseException(parser, "Duplicate field '" + key + "'");
    }
    object.replace(key, value(parser.nextToken(), parser));
  }

  private static JsonNode value(JsonToken first, JsonParser parser) throws IOException {
    return switch (first) {
      case START_OBJECT -> object(parser);
      case START_ARRAY -> list(parser);
      case VALUE_STRING -> NODES.textNode(parser.getText());
      case VALUE_TRUE, VALUE_FALSE -> NODES.booleanNode(first == JsonToken.VALUE_TRUE);
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> number(parser);
      default -> NODES.nullNode();
    };
  }

  private static ObjectNode object(JsonParser parser) throws IOException {
    ObjectNode object = new ObjectNode(NODES, new LinkedHashMap<>(USUAL_KEYS));
    for (String key; (key = parser.nextFieldName()) != null; ) {
      add(object, key, parser);
    }
    return object;
  }

  private static ArrayNode list(JsonParser parser) throws IOException {
    ArrayNode list = NODES.arrayNode(2);
    for (JsonToken next; (next = parser.nextToken()) != JsonToken.END_ARRAY; ) {
      list.add(value(next, parser));
    }
    return list;
  }

  private static JsonNode number(JsonParser parser) throws IOException {
    return switch (parser.getNumberType()) {
      case INT -> NODES.numberNode(parser.getIntValue());
      case LONG -> NODES.numberNode(parser.getLongValue());
      case BIG_INTEGER -> NODES.numberNode(parser.getBigIntegerValue());
      default -> NODES.numberNode(parser.getDoubleValue());
    };
  }

  /** Trees keep no line numbers, so this streams through the text again. */
  Location locate(JsonPointer place) {
    try (InputStream in = text.get();
        JsonParser parser = FACTORY.createParser(in)) {
      while (parser.nextValue() != null) {
        if (parser.getParsingContext().pathAsPointer().equals(place)) {
          return current(parser);
        }
      }
    } catch (IOException e) {
      // The file has changed since it was read, and the error does without a line.
    }
    return Location.of(source);
  }

  private Location current(JsonParser parser) {
    return new Location(source, parser.currentTokenLocation().getLineNr());
  }
}
