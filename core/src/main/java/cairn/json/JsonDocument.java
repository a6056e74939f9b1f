package cairn.json;

import cairn.diagnostic.CairnException;
import cairn.diagnostic.Location;
import cairn.diagnostic.Suggestions;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.lang3.ClassUtils;
import org.jspecify.annotations.Nullable;

/** A parsed document, or a place in it, whose errors name their line. */
public final class JsonDocument {
  private final TreeParser text;
  private final @Nullable JsonDocument parent;
  private final Object step;
  private final JsonNode value;

  private JsonDocument(
      TreeParser text, @Nullable JsonDocument parent, Object step, JsonNode value) {
    this.text = text;
    this.parent = parent;
    this.step = step;
    this.value = value;
  }

  public static JsonDocument read(Path file) throws IOException {
    return readUntil(file, key -> false);
  }

  /** Reads bytes that errors call {@code source}. */
  public static JsonDocument read(byte[] bytes, String source) throws IOException {
    return parse(() -> new ByteArrayInputStream(bytes), source, key -> false);
  }

  /** Reads up to a top-level key, whose value and all that follows may be long or damaged. */
  public static JsonDocument readUntil(Path file, Predicate<String> stop) throws IOException {
    return parse(() -> Files.newInputStream(file), file.toString(), stop);
  }

  private static JsonDocument parse(
      IOSupplier<InputStream> bytes, String source, Predicate<String> stop) throws IOException {
    TreeParser text = new TreeParser(bytes, source);
    return new JsonDocument(text, null, "", text.parse(stop));
  }

  /** The place that these keys and list indexes lead to. */
  public JsonDocument at(Object... path) {
    JsonDocument place = this;
    for (Object next : path) {
      place = next instanceof Integer index ? place.item(index) : place.at(next.toString());
    }
    return place;
  }

  public JsonDocument at(String key) {
    return new JsonDocument(text, this, key, value.path(key));
  }

  private JsonDocument item(int index) {
    return new JsonDocument(text, this, index, value.path(index));
  }

  /** The object or list that holds this place. */
  public JsonDocument parent() {
    return Objects.requireNonNull(parent, "the document has no parent");
  }

  /** The value here, for other programs' documents whose shape varies. */
  public JsonNode tree() {
    return value;
  }

  public boolean isAbsent() {
    return value.isMissingNode() || value.isNull();
  }

  /** This place, provided that it has a value. */
  public JsonDocument required() {
    if (isAbsent()) {
      throw error(name() + " is missing");
    }
    return this;
  }

  public String text() {
    expect(value.isTextual(), String.class);
    return value.textValue();
  }

  /** The text here as a type of its own, whose complaint gets this line. */
  public <T> T parsed(Function<String, T> parser) {
    String written = text();
    try {
      return parser.apply(written);
    } catch (CairnException e) {
      throw error(e.diagnostic().message());
    }
  }

  /** The text here; empty if it is absent. */
  public String optionalText() {
    return isAbsent() ? "" : text();
  }

  long wholeNumber() {
    expect(value.isIntegralNumber() && value.canConvertToLong(), Long.class);
    return value.longValue();
  }

  /** Each value of the list here; none if it is absent. */
  public <T> List<T> items(Function<JsonDocument, T> reader) {
    if (isAbsent()) {
      return List.of();
    }
    expect(value.isArray(), List.class);
    List<T> items = new ArrayList<>(value.size());
    for (int i = 0; i < value.size(); i++) {
      items.add(reader.apply(item(i)));
    }
    return items;
  }

  /** The texts in the list here; none if it is absent. */
  public List<String> texts() {
    return items(JsonDocument::text);
  }

  /** Each value of the object here, by its key; none if it is absent. */
  public <T> Map<String, T> entries(Function<JsonDocument, T> reader) {
    if (isAbsent()) {
      return Map.of();
    }
    expect(value.isObject(), Map.class);
    Map<String, T> entries = new LinkedHashMap<>();
    for (Map.Entry<String, JsonNode> entry : value.properties()) {
      String key = entry.getKey();
      entries.put(
          key, reader.apply(new JsonDocument(text, this, key, entry.getValue()).required()));
    }
    return entries;
  }

  /** This place, provided that it is an object. */
  public JsonDocument object() {
    expect(value.isObject(), Map.class);
    return this;
  }

  /** This place, provided that it is an object with no other keys than these. */
  public JsonDocument objectOf(List<String> known) {
    for (Map.Entry<String, JsonNode> entry : object().value.properties()) {
      if (!known.contains(entry.getKey())) {
        throw at(entry.getKey()).unknownKey(known);
      }
    }
    return this;
  }

  private CairnException unknownKey(List<String> known) {
    return error("unknown key '" + step + "'")
        .withHint(Suggestions.didYouMean(step.toString(), known));
  }

  private void expect(boolean fits, Class<?> type) {
    if (!fits) {
      throw required().error(name() + " must be " + shape(type));
    }
  }

  /** Binds the value, and passes over keys that the type does not have. */
  public <T> T as(Class<T> type) {
    return bind(
        Json.MAPPER.readerFor(type).without(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES));
  }

  /** Binds the value, and refuses keys that the type does not have. */
  public <T> T exactlyAs(Class<T> type) {
    return bind(Json.MAPPER.readerFor(type));
  }

  @SuppressWarnings("TypeParameterUnusedInFormals")
  private <T> T bind(ObjectReader reader) {
    try {
      return reader.readValue(required().tree());
    } catch (JsonMappingException e) {
      throw at(e.getPath().stream()
              .map(step -> step.getFieldName() != null ? step.getFieldName() : step.getIndex())
              .toArray())
          .explain(e);
    } catch (IOException e) {
      throw explain(e);
    }
  }

  private CairnException explain(IOException failure) {
    if (failure.getCause() instanceof CairnException cause) {
      return error(cause.diagnostic().message());
    }
    if (failure instanceof UnrecognizedPropertyException unknown) {
      return unknownKey(unknown.getKnownPropertyIds().stream().map(Object::toString).toList());
    }
    if (isAbsent()) {
      return error(name() + " is missing");
    }
    if (failure instanceof MismatchedInputException mismatch
        && mismatch.getTargetType() != null
        && !mismatch.getTargetType().isEnum()) {
      return error(name() + " must be " + shape(mismatch.getTargetType()));
    }
    return error("'" + tree().asText() + "' is not a valid value for " + name());
  }

  private static String shape(Class<?> type) {
    if (type == String.class) {
      return "text in quotes";
    }
    if (ClassUtils.isAssignable(type, Boolean.class)) {
      return "true or false";
    }
    if (ClassUtils.isPrimitiveOrWrapper(type)) {
      return "a whole number";
    }
    return type.isArray() || Collection.class.isAssignableFrom(type) ? "a list" : "an object";
  }

  /** The key under which this value, or the list that holds it, stands. */
  private String name() {
    if (parent == null) {
      return "the document";
    }
    return step instanceof Integer ? parent.name() : "'" + step + "'";
  }

  public CairnException error(String message) {
    return CairnException.badInput(location(), message);
  }

  /** The line of this value, or of the object that lacks it. */
  Location location() {
    return value.isMissingNode() ? parent().location() : text.locate(pointer());
  }

  private JsonPointer pointer() {
    return parent == null ? JsonPointer.empty() : parent.pointer().appendProperty(step.toString());
  }
}
