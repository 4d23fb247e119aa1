package dev.solvi.internal.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.function.Predicate;

/**
 * Text that remembers the enum constant, boolean, number or date that it spells, and so agrees with
 * that value's other spellings.
 */
public final class TypedText extends TextNode {
  private static final TypedText YES = bool("yes", true);
  private static final TypedText NO = bool("no", false);

  private final transient Object source;
  private final transient Predicate<String> spellings;
  private final boolean declared;

  /** The predicate accepts the other spellings of the source. */
  public TypedText(String text, Object source, Predicate<String> spellings) {
    this(text, source, spellings, false);
  }

  private TypedText(String text, Object source, Predicate<String> spellings, boolean declared) {
    super(text);
    this.declared = declared;
    this.source = source;
    this.spellings = spellings;
  }

  /**
   * Returns a text of a file that states types. It agrees only with a value of its source's kind.
   */
  public static TypedText declared(String text, Object source) {
    return new TypedText(text, source, other -> false, true);
  }

  /** Whether it is declared as a text where the value is none, or the other way round. */
  public boolean excludes(JsonNode actual) {
    boolean isAText = actual.isTextual() && !(actual instanceof TypedText);
    return declared && isAText != (source instanceof String);
  }

  private static TypedText bool(String word, Boolean value) {
    return new TypedText(
        word,
        value,
        written -> written.equalsIgnoreCase(word) || written.equalsIgnoreCase(value.toString()));
  }

  /** Returns a value in the form of an answer, in which a boolean is "yes" or "no". */
  public static JsonNode answer(JsonNode value) {
    return value.isBoolean() ? (value.booleanValue() ? YES : NO) : value;
  }

  public Object source() {
    return source;
  }

  /** Whether the written value means the same as this text. */
  boolean isSpeltBy(JsonNode written) {
    boolean comparable = written.isTextual() || (written.isBoolean() && source instanceof Boolean);
    return comparable && (written.asText().equals(textValue()) || spellings.test(written.asText()));
  }
}
