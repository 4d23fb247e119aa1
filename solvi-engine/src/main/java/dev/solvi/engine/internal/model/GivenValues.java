package dev.solvi.engine.internal.model;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.internal.json.Json;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;

/**
 * What a decision got from outside: its input, and what it read without having sent it first. None
 * of that was made afresh.
 */
final class GivenValues {
  /** A text that a call gave back, with how much had been sent by then. */
  private record Received(String text, int sentLength) {}

  private final Set<Received> received = new HashSet<>();
  private final Set<String> given = new HashSet<>();
  private final StringBuilder sent = new StringBuilder();
  private final StringBuilder digits = new StringBuilder();

  GivenValues(Query query, List<FreshValues.Exchange> calls) {
    eachScalar(query.state(), this::add);
    eachScalar(query.given(), this::add);
    var sentWhole = new HashSet<String>();
    for (FreshValues.Exchange call : calls) {
      eachScalar(
          call.sent(),
          text -> {
            sentWhole.add(text);
            sent.append(plain(text)).append(' ');
          });
      eachScalar(
          call.received(),
          text -> {
            if (!sentWhole.contains(text)) {
              given.add(text);
              received.add(new Received(plain(text), sent.length()));
            }
          });
    }
  }

  boolean has(String scalar) {
    return given.contains(scalar);
  }

  /** Whether these hexadecimal digits stand in a given text, or are a number padded with zeros. */
  boolean hasId(String part) {
    String wanted = plain(part);
    int firstSent = sent.indexOf(wanted);
    return digits.indexOf(wanted) >= 0
        || (wanted.startsWith("00") && given.contains(wanted.replaceFirst("^0+", "")))
        || received.stream()
            .anyMatch(
                each ->
                    each.text().contains(wanted)
                        && (firstSent < 0 || firstSent >= each.sentLength()));
  }

  private void add(String text) {
    given.add(text);
    digits.append(plain(text)).append(' ');
  }

  private static String plain(String text) {
    return text.replace("-", "").toLowerCase(Locale.ROOT);
  }

  private static void eachScalar(JsonNode value, Consumer<String> action) {
    if (value.isValueNode()) {
      action.accept(value.asText());
    } else if (value.isArray()) {
      value.forEach(element -> eachScalar(element, action));
    }
    Json.members(value)
        .forEach(
            member -> {
              action.accept(member.getKey());
              eachScalar(member.getValue(), action);
            });
  }
}
