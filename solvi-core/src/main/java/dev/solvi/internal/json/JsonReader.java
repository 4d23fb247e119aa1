package dev.solvi.internal.json;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BigIntegerNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.fasterxml.jackson.databind.util.RawValue;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.Base64;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads trees with exact numbers, refusing duplicate keys and runaway sizes. */
public final class JsonReader {
  /** The deepest nesting of one value. */
  public static final int MAX_DEPTH = 200;

  /** The most bytes of one state. */
  public static final int MAX_BYTES = 16 << 20;

  /** Bounds a number's digits and its exponent, since arithmetic on 1e999999999 never ends. */
  private static final int MAX_DIGITS = 1000;

  /** Makes parsers that take what people write: comments and trailing commas. */
  public static final JsonFactory FACTORY =
      new JsonFactoryBuilder()
          .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
          .enable(JsonReadFeature.ALLOW_YAML_COMMENTS)
          .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
          .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
          .build();

  private static final Pattern ESCAPE = Pattern.compile("\\\\(?:\\\\|u(d[89a-f][0-9a-f]{2}))");

  private final JsonParser parser;
  private final boolean fromText;
  private final int maxDepth;

  private JsonReader(JsonParser parser, boolean fromText, int maxDepth) {
    this.parser = parser;
    this.fromText = fromText;
    this.maxDepth = maxDepth;
  }

  /** Parses a text that holds exactly one value. */
  public static JsonNode parse(String text) {
    return parse(text, 0);
  }

  /** Parses a document whose values lie inside {@code envelope} levels of our own. */
  public static JsonNode parse(String text, int envelope) {
    try (JsonParser parser =
        FACTORY.createParser(
            bareSurrogates(text.startsWith("\uFEFF") ? text.substring(1) : text))) {
      try {
        parser.nextToken();
        JsonNode value = new JsonReader(parser, true, MAX_DEPTH + envelope).value(0);
        if (parser.nextToken() != null) {
          throw new JsonException("more text follows the JSON value", line(parser));
        }
        return value;
      } catch (IOException e) {
        throw JsonException.of(e, parser.currentLocation().getLineNr());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Parses the members of a document that come before the given key, and leaves the rest unread.
   */
  public static JsonNode parseUpTo(String text, String key, int envelope) {
    try (JsonParser parser = FACTORY.createParser(new StringReader(bareSurrogates(text)))) {
      var reader = new JsonReader(parser, true, MAX_DEPTH + envelope);
      ObjectNode head = Json.object();
      if (parser.nextToken() == JsonToken.START_OBJECT) {
        for (String name = parser.nextFieldName();
            name != null && !name.equals(key);
            name = parser.nextFieldName()) {
          parser.nextToken();
          head.set(name, reader.value(1));
        }
      }
      return head;
    } catch (IOException e) {
      throw JsonException.of(e, 1);
    }
  }

  /** Unescapes surrogates, since a newer Jackson refuses a lone one in a key if it is escaped. */
  private static String bareSurrogates(String text) {
    if (!text.contains("\\ud")) {
      return text;
    }
    return ESCAPE
        .matcher(text)
        .replaceAll(
            escape ->
                escape.group(1) == null
                    ? "$0"
                    : Character.toString(Integer.parseInt(escape.group(1), 16)));
  }

  /** Reads the value at the current token of a parser of text; every fraction is a decimal. */
  public static JsonNode read(JsonParser parser) throws IOException {
    return new JsonReader(parser, true, MAX_DEPTH).value(0);
  }

  /** Copies the value, or the rest of the object, at a parser over values that have their types. */
  public static JsonNode copy(JsonParser parser) throws IOException {
    var reader = new JsonReader(parser, false, MAX_DEPTH);
    JsonToken token = parser.currentToken();
    boolean insideObject = token == JsonToken.FIELD_NAME || token == JsonToken.END_OBJECT;
    return insideObject ? reader.members(1) : reader.value(0);
  }

  /** Returns the line of the parser's current token. */
  public static int line(JsonParser parser) {
    return parser.currentTokenLocation().getLineNr();
  }

  /** Returns the error for nesting beyond {@link #MAX_DEPTH}. */
  public static JsonException tooDeep(int line) {
    return JsonException.beyondALimit("nested more than " + MAX_DEPTH + " deep", line);
  }

  /** Returns the decimal that a text spells, or null if it is none or beyond the limits. */
  public static @Nullable BigDecimal decimal(String text) {
    try {
      BigDecimal number = text.length() > MAX_DIGITS ? null : new BigDecimal(text);
      return number == null || Math.abs((long) number.scale()) > MAX_DIGITS ? null : number;
    } catch (NumberFormatException e) {
      return null;
    }
  }

  private JsonNode value(int depth) throws IOException {
    JsonToken token = parser.currentToken();
    if (token == null) {
      throw new JsonException("there is no JSON value", parser.currentLocation().getLineNr());
    }
    if (token.isStructStart() && depth >= maxDepth) {
      throw tooDeep(line(parser));
    }
    return switch (token) {
      case START_OBJECT -> {
        parser.nextToken();
        yield members(depth + 1);
      }
      case START_ARRAY -> elements(depth + 1);
      case VALUE_STRING -> TextNode.valueOf(parser.getText());
      case VALUE_NUMBER_INT -> integer();
      case VALUE_NUMBER_FLOAT -> fromText ? writtenFraction() : typedFraction();
      case VALUE_TRUE -> BooleanNode.TRUE;
      case VALUE_FALSE -> BooleanNode.FALSE;
      case VALUE_EMBEDDED_OBJECT -> embedded();
      default -> NullNode.instance;
    };
  }

  private JsonNode members(int depth) throws IOException {
    ObjectNode object = Json.object();
    for (; parser.currentToken() == JsonToken.FIELD_NAME; parser.nextToken()) {
      String key = parser.currentName();
      if (object.has(key)) {
        throw new JsonException("the key \"" + key + "\" appears twice", line(parser));
      }
      parser.nextToken();
      object.set(key, value(depth));
    }
    return object;
  }

  private JsonNode elements(int depth) throws IOException {
    ArrayNode array = Json.array();
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      array.add(value(depth));
    }
    return array;
  }

  private JsonNode integer() throws IOException {
    if (fromText && parser.getTextLength() > MAX_DIGITS) {
      throw tooLong();
    }
    return switch (parser.getNumberType()) {
      case INT -> IntNode.valueOf(parser.getIntValue());
      case LONG -> LongNode.valueOf(parser.getLongValue());
      default -> BigIntegerNode.valueOf(parser.getBigIntegerValue());
    };
  }

  private JsonNode writtenFraction() throws IOException {
    String text = parser.getText();
    if (text.equals("-0.0")) {
      return DoubleNode.valueOf(-0.0); // the one finite double that no decimal stands for
    }
    BigDecimal number = decimal(text);
    if (number == null) {
      throw tooLong();
    }
    return DecimalNode.valueOf(number);
  }

  private JsonNode typedFraction() throws IOException {
    return switch (parser.getNumberType()) {
      case BIG_DECIMAL -> DecimalNode.valueOf(parser.getDecimalValue());
      case FLOAT -> requireNonNull(PlainJson.scalar(parser.getFloatValue()));
      default -> DoubleNode.valueOf(parser.getDoubleValue());
    };
  }

  private JsonNode embedded() throws IOException {
    Object value = parser.getEmbeddedObject();
    if (value instanceof byte[] bytes) {
      return TextNode.valueOf(Base64.getEncoder().encodeToString(bytes));
    }
    if (value instanceof RawValue raw) {
      return parse(String.valueOf(raw.rawValue()));
    }
    return value == null ? NullNode.instance : TextNode.valueOf(value.toString());
  }

  private JsonException tooLong() {
    return JsonException.beyondALimit(
        "a number has more than " + MAX_DIGITS + " digits", line(parser));
  }
}
