package dev.solvi.internal.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * Parses the objects that programs write, in half of Jackson's time and without its start-up. It
 * judges nothing: at an error, a comment or anything rare, each method gives up with null, and
 * {@link JsonReader} has Jackson read the text. A tree that it does give is the one that Jackson
 * would have led to.
 */
public final class StrictJsonParser {
  /** No limit of Jackson's on a key or a text lies within this length. */
  private static final int MAX_CHARS = 50_000;

  private static final int DIGITS_OF_A_LONG = 18;
  private static final int MAX_NUMBER_CHARS = 100;
  private static final int MAX_SHARED_KEY_CHARS = 40;

  /** Recent keys, by their hash. Threads may race for a place, since a string is immutable. */
  private static final @Nullable String[] KEYS = new String[4096];

  private static final byte[] NOTHING = {};

  private final String text;

  /** A byte for each character. One beyond Latin-1 is a '?', which can only stand in a string. */
  private final byte[] bytes;

  private final int maxDepth;
  private int at;

  /** Starts at a place in a document whose values lie inside {@code envelope} levels of our own. */
  public StrictJsonParser(String text, int start, int envelope) {
    byte[] all = text.length() > MAX_CHARS ? NOTHING : text.getBytes(ISO_8859_1);
    this.text = text;
    this.bytes = all.length == text.length() ? all : NOTHING; // a pair of surrogates is one byte
    this.maxDepth = JsonReader.MAX_DEPTH + envelope;
    this.at = start;
  }

  /** Returns the object that is all the rest of the text. */
  @Nullable JsonNode wholeObject() {
    JsonNode object = take('{') ? members(1, null) : null;
    skipSpace();
    return at == text.length() ? object : null;
  }

  /** Returns the members of an object that come before a list, and stands inside that list. */
  public @Nullable JsonNode objectUpTo(String keyOfTheList) {
    return take('{') ? members(1, keyOfTheList) : null;
  }

  public int position() {
    return at;
  }

  /** Passes over a text if it stands right here. */
  public boolean take(String wanted) {
    boolean found = text.startsWith(wanted, at);
    at += found ? wanted.length() : 0;
    return found;
  }

  /** Returns the text up to and with a character; empty if that does not come. */
  public String takeThrough(char last) {
    int start = at;
    at = Math.max(start, text.indexOf(last, start) + 1);
    return text.substring(start, at);
  }

  public String rest() {
    return text.substring(at);
  }

  /** Returns the next value, which lies inside so many objects and lists. */
  public @Nullable JsonNode value(int depth) {
    return switch (skipSpace()) {
      case '"' -> TextNode.valueOf(string());
      case '{' -> depth < maxDepth && take('{') ? members(depth + 1, null) : null;
      case '[' -> depth < maxDepth && take('[') ? elements(depth + 1) : null;
      case 't' -> take("true") ? BooleanNode.TRUE : null;
      case 'f' -> take("false") ? BooleanNode.FALSE : null;
      case 'n' -> take("null") ? NullNode.instance : null;
      default -> number();
    };
  }

  private @Nullable JsonNode members(int depth, @Nullable String lastKey) {
    ObjectNode object = Json.object();
    if (take('}')) {
      return lastKey == null ? object : null;
    }
    do {
      String key = skipSpace() == '"' ? key() : null;
      if (key == null || !take(':')) {
        return null;
      } else if (lastKey != null && lastKey.equals(key)) {
        return take('[') ? object : null;
      }
      JsonNode value = value(depth);
      if (value == null || object.replace(key, value) != null) {
        return null;
      }
    } while (take(','));
    return lastKey == null && take('}') ? object : null;
  }

  private @Nullable JsonNode elements(int depth) {
    ArrayNode array = Json.array();
    if (take(']')) {
      return array;
    }
    do {
      JsonNode element = value(depth);
      if (element == null) {
        return null;
      }
      array.add(element);
    } while (take(','));
    return take(']') ? array : null;
  }

  /** Shares the strings of keys, so that each is made and hashed once. */
  private @Nullable String key() {
    int start = at + 1;
    int end = start;
    int hash = 0;
    for (; end < bytes.length && bytes[end] != '"'; end++) {
      hash = 31 * hash + bytes[end];
    }
    int place = hash & (KEYS.length - 1);
    String known = KEYS[place];
    if (known != null && known.length() == end - start && text.startsWith(known, start)) {
      at = end + 1;
      return known;
    }
    String key = string();
    if (key != null && key.length() == at - 1 - start && key.length() <= MAX_SHARED_KEY_CHARS) {
      KEYS[place] = key; // it has no escape, so it is spelt as it is
    }
    return key;
  }

  private @Nullable String string() {
    StringBuilder unescaped = null;
    int start = at + 1;
    for (int i = start; i < bytes.length; i++) {
      int c = bytes[i] & 0xff;
      if (c == '"') {
        at = i + 1;
        return unescaped == null
            ? text.substring(start, i)
            : unescaped.append(text, start, i).toString();
      } else if (c == '\\') {
        int escape = i + 1 < bytes.length ? "\"\\/bfnrt".indexOf(bytes[i + 1]) : -1;
        if (escape < 0) {
          return null;
        }
        unescaped = unescaped == null ? new StringBuilder() : unescaped;
        unescaped.append(text, start, i).append("\"\\/\b\f\n\r\t".charAt(escape));
        start = ++i + 1;
      } else if (c < ' ') {
        return null;
      }
    }
    return null;
  }

  private @Nullable JsonNode number() {
    int start = at;
    boolean negative = peek() == '-';
    int first = negative ? ++at : at;
    long digits = digits(0);
    int whole = at - first;
    if (whole == 0 || (whole > 1 && bytes[first] == '0')) {
      return null;
    }
    int scale = 0;
    if (peek() == '.') {
      int fraction = ++at;
      digits = digits(digits);
      scale = at - fraction;
      if (scale == 0) {
        return null;
      }
    }
    if (negative && digits == 0) {
      return null; // it may be the one double that no decimal stands for
    } else if (peek() == 'e' || peek() == 'E') {
      at++;
      at += peek() == '+' || peek() == '-' ? 1 : 0;
      digits(0);
      return decimalFrom(start);
    } else if (whole + scale > DIGITS_OF_A_LONG) {
      return scale == 0 ? null : decimalFrom(start);
    }
    long value = negative ? -digits : digits;
    if (scale > 0) {
      return DecimalNode.valueOf(BigDecimal.valueOf(value, scale));
    }
    return value == (int) value ? IntNode.valueOf((int) value) : LongNode.valueOf(value);
  }

  /** Returns a number with the next digits appended. It may overflow. */
  private long digits(long before) {
    long number = before;
    for (int c = peek(); c >= '0' && c <= '9'; c = peek()) {
      number = 10 * number + (c - '0');
      at++;
    }
    return number;
  }

  private @Nullable JsonNode decimalFrom(int start) {
    BigDecimal number =
        at - start > MAX_NUMBER_CHARS ? null : JsonReader.decimal(text.substring(start, at));
    return number == null ? null : DecimalNode.valueOf(number);
  }

  private boolean take(char wanted) {
    boolean found = skipSpace() == wanted;
    at += found ? 1 : 0;
    return found;
  }

  /** Returns the next character that is no white space, and stands at it. */
  private int skipSpace() {
    int c = peek();
    while (c <= ' ' && (c == ' ' || c == '\n' || c == '\r' || c == '\t')) {
      at++;
      c = peek();
    }
    return c;
  }

  private int peek() {
    return at < bytes.length ? bytes[at] : 0;
  }
}
