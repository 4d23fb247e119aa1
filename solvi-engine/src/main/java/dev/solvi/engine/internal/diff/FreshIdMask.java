package dev.solvi.engine.internal.diff;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.internal.json.Json;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/**
 * Hides the ids that one run has made afresh, and parts of them, so that its texts are those of any
 * other run.
 *
 * @param ids in lower case, with their hyphens
 * @param stable the texts that a second run gave too, which can hold an id's digits only by chance
 */
record FreshIdMask(List<String> ids, Set<String> stable) {
  private static final int SHORTEST = 6;
  private static final Pattern DIGITS = Pattern.compile("\\p{XDigit}{" + SHORTEST + ",}");
  private static final String MASK = "\0";

  /** Asks for the second run only if the first has made an id. */
  static FreshIdMask of(Outcome outcome, Supplier<Outcome> again) {
    List<String> ids = outcome.fresh().ids().stream().map(UUID::toString).toList();
    var stable = new HashSet<String>();
    if (!ids.isEmpty()) {
      again.get().answers().values().forEach(answer -> addTexts(answer.value(), stable));
    }
    return new FreshIdMask(ids, stable);
  }

  private static void addTexts(JsonNode value, Set<String> texts) {
    if (value.isTextual()) {
      texts.add(value.textValue());
    }
    texts.addAll(Json.keys(value));
    value.forEach(child -> addTexts(child, texts));
  }

  String hide(String text) {
    if (ids.isEmpty() || stable.contains(text)) {
      return text;
    }
    String rest = text;
    for (String id : ids) {
      rest = withoutItsStart(withoutItsStart(rest, id), id.toUpperCase(Locale.ROOT));
    }
    return DIGITS.matcher(rest).replaceAll(digits -> withoutAPart(digits.group()));
  }

  /** Hides a whole id, or one that was cut short after its first hyphen. */
  private static String withoutItsStart(String text, String id) {
    int shortest = id.indexOf('-') + 2;
    String rest = text;
    for (int at; (at = rest.indexOf(id.substring(0, shortest))) >= 0; ) {
      int length = shortest;
      while (length < id.length() && rest.startsWith(id.substring(0, length + 1), at)) {
        length++;
      }
      // What follows a cut id may begin like the rest of it by chance; a cut ends a word.
      int end = at + length;
      boolean inAWord = end < rest.length() && Character.isLetterOrDigit(rest.charAt(end));
      length = inAWord && length < id.length() ? id.lastIndexOf('-', length - 1) : length;
      rest = rest.substring(0, at) + MASK.repeat(length) + rest.substring(at + length);
    }
    return rest;
  }

  /** Hides the longest part of some digits that stands in an id. */
  private String withoutAPart(String digits) {
    String lower = digits.toLowerCase(Locale.ROOT);
    List<String> bare = ids.stream().map(id -> id.replace("-", "")).toList();
    for (int length = Math.min(lower.length(), 32); length >= SHORTEST; length--) {
      for (int start = 0; start + length <= lower.length(); start++) {
        String part = lower.substring(start, start + length);
        if (bare.stream().anyMatch(id -> id.contains(part))) {
          return withoutAPart(digits.substring(0, start))
              + MASK.repeat(length)
              + withoutAPart(digits.substring(start + length));
        }
      }
    }
    return digits;
  }
}
