package dev.solvi.engine.internal.diff;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.internal.diff.AnswerValue;
import dev.solvi.internal.json.Json;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Hides the ids that one run has made afresh, and parts of them, so that its texts are those of any
 * other run. Not thread-safe.
 */
final class FreshIdMask {
  private static final int SHORTEST = 6;
  private static final Pattern DIGITS =
      Pattern.compile("\\p{XDigit}[\\p{XDigit}-]{" + (SHORTEST - 1) + ",}");
  private static final String MASK = "\0";

  private final Map<String, UUID> spellings = new HashMap<>();

  /**
   * Where each id stands in the answers. That tells them apart, in whatever order they are made.
   */
  private final Map<UUID, SortedSet<String>> places = new HashMap<>();

  private int partlyHidden;

  FreshIdMask(List<UUID> ids, Map<String, AnswerValue> answers) {
    for (UUID id : ids) {
      for (String spelling : List.of(id.toString(), id.toString().replace("-", ""))) {
        spellings.put(spelling, id);
        spellings.put(spelling.toUpperCase(Locale.ROOT), id);
      }
    }
    if (!ids.isEmpty()) {
      answers.forEach((question, answer) -> locate(question, answer.value()));
    }
  }

  /** A key that may hold a part of an id is left out of the path. */
  private void locate(String path, JsonNode value) {
    if (value.isTextual()) {
      spellings.forEach(
          (spelling, id) -> {
            if (value.textValue().contains(spelling)) {
              places.computeIfAbsent(id, unused -> new TreeSet<>()).add(path);
            }
          });
    } else if (value.isObject()) {
      for (Map.Entry<String, JsonNode> member : Json.members(value)) {
        String key = member.getKey();
        locate(path + "." + (hasAPartOfAnId(key) ? "" : key), member.getValue());
      }
    } else {
      value.forEach(element -> locate(path, element));
    }
  }

  private boolean hasAPartOfAnId(String text) {
    return IntStream.rangeClosed(0, text.length() - SHORTEST)
        .anyMatch(start -> isAPart(text.substring(start, start + SHORTEST)));
  }

  private boolean isAPart(String window) {
    return spellings.keySet().stream().anyMatch(id -> id.contains(window));
  }

  /**
   * Returns how many characters were hidden as mere parts of an id. The text beside a part may go
   * on like the id by chance, so of several runs the one that hides the fewest is right.
   */
  int partlyHidden() {
    return partlyHidden;
  }

  String hide(String text) {
    String rest = text;
    for (Map.Entry<String, UUID> id : spellings.entrySet()) {
      if (rest.contains(id.getKey())) {
        String label = MASK.repeat(id.getKey().length()) + places.get(id.getValue()) + MASK;
        rest = rest.replace(id.getKey(), label);
      }
    }
    return spellings.isEmpty()
        ? text
        : DIGITS.matcher(rest).replaceAll(digits -> withoutParts(digits.group()));
  }

  private String withoutParts(String digits) {
    var out = new StringBuilder(digits);
    for (int start = 0; start + SHORTEST <= digits.length(); start++) {
      if (isAPart(digits.substring(start, start + SHORTEST))) {
        out.replace(start, start + SHORTEST, MASK.repeat(SHORTEST));
      }
    }
    partlyHidden += (int) out.chars().filter(each -> each == 0).count();
    return out.toString();
  }
}
