package dev.solvi.internal.json;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether a written value, from a case or a record, agrees with one that the code gave.
 *
 * <p>The code's value sets the rules. Integers and decimals agree exactly, whatever their scale,
 * and floating point within a relative 1e-9. A {@link SetNode} agrees in any order, a {@link
 * TypedText} with its other spellings, and a record or bean with its keys spelt in another style.
 */
public final class ValueMatcher {
  /** Allows numbers no further tolerance. */
  public static final ValueMatcher EXACT = new ValueMatcher(List.of());

  /** The key that names a value's class, where its properties do not tell it from its siblings. */
  public static final String VARIANT = "@variant";

  private static final double RELATIVE = 1e-9;
  private static final double ABSOLUTE = 1e-9;

  /** The first place where two values differ; the path is empty or starts with a dot or bracket. */
  public record Difference(String path, JsonNode written, JsonNode actual) {
    private Difference under(String step) {
      return new Difference(step + path, written, actual);
    }
  }

  /** Lets the numbers at a path, at any depth, differ by up to a distance. */
  public record Allowance(ValuePath path, BigDecimal distance) {}

  private final List<Allowance> allowances;

  /** The distance within which floating-point numbers agree, however small they are. */
  private final double absolute;

  /** Of the allowances that cover a number, the first applies. */
  public ValueMatcher(List<Allowance> allowances) {
    this(allowances, 0);
  }

  private ValueMatcher(List<Allowance> allowances, double absolute) {
    this.allowances = allowances;
    this.absolute = absolute;
  }

  /**
   * Returns a matcher for values that a person wrote. To that person {@code 0.1 + 0.2 - 0.3} is 0,
   * so floating point also agrees within an absolute 1e-9.
   */
  public ValueMatcher forCases() {
    return new ValueMatcher(allowances, ABSOLUTE);
  }

  /** Returns the matcher for the value at a place. */
  public ValueMatcher at(ValuePath place) {
    return narrowed(path -> path.after(place));
  }

  private ValueMatcher narrowed(Function<ValuePath, @Nullable ValuePath> rest) {
    var inside = new ArrayList<Allowance>(allowances.size());
    for (Allowance allowance : allowances) {
      ValuePath path = rest.apply(allowance.path);
      if (path != null) {
        inside.add(new Allowance(path, allowance.distance));
      }
    }
    return new ValueMatcher(inside, absolute);
  }

  private BigDecimal tolerance() {
    for (Allowance allowance : allowances) {
      if (allowance.path.isRoot()) {
        return allowance.distance;
      }
    }
    return BigDecimal.ZERO;
  }

  public boolean agree(JsonNode written, JsonNode actual) {
    return mismatch(written, actual) == null;
  }

  /** Returns where the values first differ, or null if they agree. */
  public @Nullable Difference mismatch(JsonNode written, JsonNode actual) {
    if (written.isObject() && actual.isObject()) {
      return members(written, actual);
    }
    if (written.isTextual() && actual.size() == 1 && actual.has(VARIANT)) {
      return mismatch(written, actual.get(VARIANT));
    }
    if (!written.isObject()
        && actual.size() == 2
        && actual.has(VARIANT)
        && actual.has(ReservedKeys.VALUE)) {
      return mismatch(written, actual.get(ReservedKeys.VALUE)); // a person may leave its class out
    }
    boolean agree;
    if (written.isArray() && actual.isArray() && written.size() == actual.size()) {
      if (!(actual instanceof SetNode)) {
        return elements(written, actual);
      }
      agree = elements(written, actual) == null || canPair(written, actual);
    } else {
      agree = scalars(written, actual);
    }
    return agree ? null : new Difference("", written, actual);
  }

  /** Returns a written object with its keys spelt as the code's object has them. */
  public static JsonNode respelt(JsonNode written, JsonNode actual) {
    if (actual instanceof MapNode || hasAllKeysOf(written, actual)) {
      return written;
    }
    List<String> names = Json.keys(actual);
    names.removeIf(key -> MapNode.isMapKey(actual, key));
    return new NameIndex(names).respell(written, (name, keys) -> {});
  }

  private static boolean hasAllKeysOf(JsonNode written, JsonNode actual) {
    for (Iterator<String> keys = written.fieldNames(); keys.hasNext(); ) {
      if (!actual.has(keys.next())) {
        return false;
      }
    }
    return true;
  }

  private @Nullable Difference members(JsonNode written, JsonNode actual) {
    JsonNode respelt = respelt(written, actual);
    var keys = new LinkedHashSet<>(Json.keys(respelt));
    keys.addAll(Json.keys(actual));
    for (String key : keys) {
      ValueMatcher inside =
          allowances.isEmpty() ? this : narrowed(path -> path.inside(actual, key));
      Difference mismatch = inside.mismatch(respelt.path(key), actual.path(key));
      if (mismatch != null) {
        return mismatch.under("." + key);
      }
    }
    return null;
  }

  private @Nullable Difference elements(JsonNode written, JsonNode actual) {
    for (int i = 0; i < actual.size(); i++) {
      Difference mismatch = mismatch(written.get(i), actual.get(i));
      if (mismatch != null) {
        return mismatch.under("[" + i + "]");
      }
    }
    return null;
  }

  /** Bipartite matching: with a tolerance, the first partner that fits may be the wrong one. */
  private boolean canPair(JsonNode written, JsonNode actual) {
    var partners = new JsonNode[actual.size()];
    for (JsonNode element : written) {
      if (!place(element, actual, partners, new BitSet())) {
        return false;
      }
    }
    return true;
  }

  private boolean place(JsonNode element, JsonNode actual, JsonNode[] partners, BitSet tried) {
    for (int i = 0; i < partners.length; i++) {
      if (!tried.get(i) && agree(element, actual.get(i))) {
        tried.set(i);
        if (partners[i] == null || place(partners[i], actual, partners, tried)) {
          partners[i] = element;
          return true;
        }
      }
    }
    return false;
  }

  private boolean scalars(JsonNode written, JsonNode actual) {
    if (isNothing(written) || isNothing(actual)) {
      return isNothing(written) && isNothing(actual);
    }
    if (written instanceof TypedText declared && declared.excludes(actual)) {
      return false;
    }
    if (actual instanceof TypedText text) {
      JsonNode number = text.source() instanceof Number ? PlainJson.scalar(text.source()) : null;
      return text.isSpeltBy(written) || (number != null && numbers(written, number));
    }
    if (actual.isBoolean()) {
      return scalars(written, TypedText.answer(actual));
    }
    return actual.isNumber() ? numbers(written, actual) : actual.equals(written);
  }

  private boolean numbers(JsonNode written, JsonNode actual) {
    if (!Json.isFinite(actual)) {
      return written.isValueNode() && actual.asText().equals(written.asText());
    }
    BigDecimal expected =
        Json.isFinite(written)
            ? written.decimalValue()
            : written.isTextual() ? JsonReader.decimal(written.textValue()) : null;
    if (expected == null) {
      return false;
    }
    BigDecimal given = actual.decimalValue();
    if (allowances.isEmpty()
        ? expected.compareTo(given) == 0
        : expected.subtract(given).abs().compareTo(tolerance()) <= 0) {
      return true;
    }
    return actual.isDouble() && areNear(expected.doubleValue(), actual.doubleValue());
  }

  private boolean areNear(double a, double b) {
    return Double.isFinite(a)
        && Math.abs(a - b) <= Math.max(absolute, RELATIVE * Math.max(Math.abs(a), Math.abs(b)));
  }

  private static boolean isNothing(JsonNode value) {
    return value.isNull() || value.isMissingNode();
  }
}
