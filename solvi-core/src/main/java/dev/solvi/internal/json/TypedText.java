package dev.solvi.internal.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Text that remembers the enum constant, boolean, number or date that it spells, and so agrees with
 * that value's other spellings.
 */
public final class TypedText extends TextNode {
  private static final TypedText YES = new TypedText("yes", true);
  private static final TypedText NO = new TypedText("no", false);

  private final transient Object source;

  public TypedText(String text, Object source) {
    super(text);
    this.source = source;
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
    if (written.isTextual() && written.textValue().equals(textValue())) {
      return true;
    }
    if (source instanceof Boolean yes) {
      String word = written.isValueNode() ? written.asText() : "";
      return word.equalsIgnoreCase(yes.toString()) || word.equalsIgnoreCase(textValue());
    }
    if (!written.isTextual()) {
      return false;
    }
    return source instanceof Enum<?> constant
        ? names(written.textValue(), constant)
        : source.equals(parseTime(written.textValue()));
  }

  private boolean names(String written, Enum<?> constant) {
    var names = new ArrayList<String>();
    for (Enum<?> sibling : constant.getDeclaringClass().getEnumConstants()) {
      names.add(sibling.name());
    }
    List<String> meant =
        names.contains(written) ? List.of(written) : Names.withSameKey(written, names);
    return meant.isEmpty()
        ? Names.key(written).equals(Names.key(textValue()))
        : meant.equals(List.of(constant.name()));
  }

  private @Nullable Object parseTime(String written) {
    try {
      return source.getClass().getMethod("parse", CharSequence.class).invoke(null, written);
    } catch (ReflectiveOperationException notThatType) {
      return null;
    }
  }
}
