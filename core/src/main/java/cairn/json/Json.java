package cairn.json;

import cairn.spec.DepType;
import cairn.spec.Spec;
import cairn.version.Version;
import cairn.version.VersionSet;
import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.PrettyPrinter;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.JsonGeneratorDelegate;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.cfg.CoercionAction;
import com.fasterxml.jackson.databind.cfg.CoercionInputShape;
import com.fasterxml.jackson.databind.cfg.EnumFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import com.fasterxml.jackson.databind.type.LogicalType;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * The one mapper. A record is an object with its components as keys, in order and in snake case,
 * and a constant is its name in lower case. Reading converts no value to another type, and needs
 * every key that is not {@link OmittedIfEmpty} or {@link OmittedIfNull}.
 */
public final class Json {

  public static final ObjectMapper MAPPER =
      JsonMapper.builder(
              JsonFactory.builder()
                  .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                  .streamReadConstraints(
                      StreamReadConstraints.builder().maxNestingDepth(TreeParser.DEEPEST).build())
                  .build())
          .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .visibility(PropertyAccessor.IS_GETTER, Visibility.NONE)
          .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
          .enable(EnumFeature.WRITE_ENUMS_TO_LOWERCASE)
          .enable(DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
          .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
          .disable(MapperFeature.ALLOW_COERCION_OF_SCALARS)
          .withCoercionConfig(
              LogicalType.Textual,
              text ->
                  text.setCoercion(CoercionInputShape.Integer, CoercionAction.Fail)
                      .setCoercion(CoercionInputShape.Float, CoercionAction.Fail)
                      .setCoercion(CoercionInputShape.Boolean, CoercionAction.Fail))
          .defaultSetterInfo(JsonSetter.Value.forValueNulls(Nulls.FAIL, Nulls.FAIL))
          .addModule(
              new TextTypes()
                  .add(Path.class, Path::toString, Path::of)
                  .add(Instant.class, Instant::toString, Instant::parse)
                  .add(Version.class, Version::toString, Version::parse)
                  .add(
                      VersionSet.class,
                      set -> set.isAny() ? ":" : set.toString(),
                      VersionSet::parse)
                  .add(DepType.class, DepType::label, DepType::parse)
                  .addSerializer(Spec.class, ToStringSerializer.instance))
          .build();

  private Json() {}

  /** A document for people and scripts, with each value on a line of its own. */
  public static String text(Object document) {
    return text(document, UnaryOperator.identity());
  }

  /** The same, with each text value passed through a filter. */
  public static String text(Object document, UnaryOperator<String> filter) {
    Separators separators =
        Separators.createDefaultInstance()
            .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
            .withArrayEmptySeparator("")
            .withObjectEmptySeparator("");
    PrettyPrinter layout =
        new DefaultPrettyPrinter(separators).withArrayIndenter(new DefaultIndenter());
    StringWriter text = new StringWriter();
    try (JsonGenerator json = MAPPER.createGenerator(text).setPrettyPrinter(layout)) {
      MAPPER.writeValue(
          new JsonGeneratorDelegate(json, false) {
            @Override
            public void writeString(String value) throws IOException {
              super.writeString(filter.apply(value));
            }
          },
          document);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text + "\n";
  }

  /** A stored file in UTF-8, with the keys of all the parts. */
  public static byte[] file(Object... parts) {
    return FactPerLine.bytes(
        out -> {
          for (Object part : parts) {
            if (part instanceof FactPerLine.Part own) {
              own.writeTo(out);
            } else {
              out.keysOf(MAPPER.valueToTree(part));
            }
          }
        });
  }

  /** One object that has the keys of all the parts, in order. */
  public static ObjectNode merge(Object... parts) {
    ObjectNode merged = MAPPER.createObjectNode();
    for (Object part : parts) {
      merged.setAll(MAPPER.<ObjectNode>valueToTree(part));
    }
    return merged;
  }

  /** The types that are written as text. */
  private static final class TextTypes extends SimpleModule {
    private static final long serialVersionUID = 1L;

    <T> TextTypes add(Class<T> type, Function<T, String> print, Function<String, T> parse) {
      addSerializer(
          type,
          new JsonSerializer<T>() {
            @Override
            public void serialize(T value, JsonGenerator json, SerializerProvider provider)
                throws IOException {
              json.writeString(print.apply(value));
            }
          });
      addDeserializer(
          type,
          new JsonDeserializer<T>() {
            @Override
            public T deserialize(JsonParser json, DeserializationContext context)
                throws IOException {
              return parse.apply(context.readValue(json, String.class));
            }
          });
      return this;
    }
  }
}
