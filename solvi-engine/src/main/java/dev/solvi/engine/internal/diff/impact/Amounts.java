package dev.solvi.engine.internal.diff.impact;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonReader;
import dev.solvi.internal.json.Names;
import dev.solvi.internal.json.ValuePath;
import java.math.BigDecimal;
import java.util.Currency;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Finds numbers with the currency that stands beside them. A currency is its text as the data has
 * it, and empty if there is none.
 */
public final class Amounts {
  /** The currency of a sum that has several. */
  public static final String MIXED = "(mixed)";

  private static final int MAX_DEPTH = 4;
  private static final int MAX_SCALE = 400;
  private static final Set<String> CODES =
      Currency.getAvailableCurrencies().stream()
          .map(Currency::getCurrencyCode)
          .collect(Collectors.toSet());
  private static final List<String> WORDS =
      List.of("currency", "currencycode", "currency_code", "currencyunit", "ccy");

  private Amounts() {}

  /** Returns the currency of a sum of amounts in two; the first is null before any amount. */
  public static String joined(@Nullable String one, String other) {
    return one == null || one.equals(other) ? other : MIXED;
  }

  /** Returns the one currency of the numbers at a path, or {@link #MIXED}. */
  static String currencyAt(ValuePath path, JsonNode tree, String outer) {
    var found = new HashSet<String>();
    each(path, tree, outer, (currency, value) -> found.add(currency));
    return found.size() > 1 ? MIXED : found.isEmpty() ? "" : found.iterator().next();
  }

  /** Visits each value at a path, with the nearest currency on the way to it. */
  static void each(
      ValuePath path, JsonNode tree, String outer, BiConsumer<String, JsonNode> visitor) {
    if (tree.isArray()) {
      tree.forEach(element -> each(path, element, outer, visitor));
    } else if (path.isRoot() && tree.has("amount") && !beside(tree, "amount", "").isEmpty()) {
      visitor.accept(beside(tree, "amount", ""), tree.get("amount"));
    } else if (path.isRoot()) {
      if (!tree.isNull() && !tree.isMissingNode()) {
        visitor.accept(outer, tree);
      }
    } else {
      for (Map.Entry<String, JsonNode> member : Json.members(tree)) {
        ValuePath rest = path.inside(tree, member.getKey());
        if (rest != null) {
          each(rest, member.getValue(), beside(tree, member.getKey(), outer), visitor);
        }
      }
    }
  }

  /**
   * Returns the currency of a member: {@code feeCurrency} for {@code fee}, else {@code currency},
   * else all such as {@code sourceCurrency} together, else the outer one.
   */
  static String beside(JsonNode object, String key, String outer) {
    String general = "";
    String others = "";
    for (Map.Entry<String, JsonNode> member : Json.members(object)) {
      String prefix = prefixOf(member.getKey());
      String code = prefix == null ? "" : code(member.getValue());
      if (prefix == null || code.isEmpty()) {
        continue;
      }
      if (prefix.isEmpty()) {
        general = code;
      } else if (Names.key(key).startsWith(Names.key(prefix))) {
        return code;
      } else {
        others = together(others, code);
      }
    }
    return !general.isEmpty() ? general : others.isEmpty() ? outer : others;
  }

  /** Returns all the currencies of an input as one, such as "EUR" or "EUR/HUF". */
  static String anywhereIn(JsonNode tree) {
    return anywhereIn(tree, MAX_DEPTH, "");
  }

  private static String anywhereIn(JsonNode tree, int depth, String known) {
    String found = known;
    if (tree.isArray()) {
      for (JsonNode element : tree) {
        found = element.isObject() ? anywhereIn(element, depth, found) : found;
      }
    }
    for (Map.Entry<String, JsonNode> member : Json.members(tree)) {
      if (prefixOf(member.getKey()) != null) {
        found = together(found, code(member.getValue()));
      } else if (depth > 0 && member.getValue().isContainerNode()) {
        found = anywhereIn(member.getValue(), depth - 1, found);
      }
    }
    return found;
  }

  private static String together(String known, String code) {
    if (known.isEmpty() || code.isEmpty()) {
      return known + code;
    }
    return List.of(known.split("/")).contains(code) ? known : known + "/" + code;
  }

  static boolean namesACurrency(String key) {
    return prefixOf(key) != null;
  }

  /** Returns what stands before the word for a currency in a key; null if it has no such word. */
  private static @Nullable String prefixOf(String key) {
    int last = key.isEmpty() ? 0 : key.charAt(key.length() - 1) | ' ';
    if (last == 'y' || last == 'e' || last == 't') {
      for (String word : WORDS) {
        int start = key.length() - word.length();
        if (start >= 0
            && (key.charAt(start) | ' ') == 'c' // as each word starts
            && key.regionMatches(true, start, word, 0, word.length())) {
          return key.substring(0, start);
        }
      }
    }
    return null;
  }

  static String code(JsonNode value) {
    JsonNode code =
        value.has("code")
            ? value.get("code")
            : value.has("currencyCode") ? value.get("currencyCode") : value;
    return code.isTextual() || code.isNumber()
        ? SegmentField.shortened(code.asText().strip().toUpperCase(Locale.ROOT))
        : "";
  }

  /** Returns a currency as reports have it: any text but a code of ISO 4217 may be data. */
  static String shown(String currency) {
    return currency.isEmpty() || CODES.containsAll(List.of(currency.split("/", -1)))
        ? currency
        : "(other currency)";
  }

  /** Returns a number, also one that is written as text; else null. */
  static @Nullable BigDecimal number(JsonNode value) {
    BigDecimal number =
        Json.isFinite(value)
            ? value.decimalValue()
            : value.isTextual() ? JsonReader.decimal(value.textValue()) : null;
    return number == null || Math.abs((long) number.scale()) > MAX_SCALE ? null : number;
  }
}
