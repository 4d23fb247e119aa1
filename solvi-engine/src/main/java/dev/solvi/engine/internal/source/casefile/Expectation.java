package dev.solvi.engine.internal.source.casefile;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.Safeguard;
import dev.solvi.Status;
import dev.solvi.engine.internal.model.EnumWords;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.internal.json.Names;
import dev.solvi.internal.json.ValueMatcher;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a case expects. The maps are by question, as written.
 *
 * @param allSafeguards those of the whole response, if the case lists them so
 * @param exception the name of what must be thrown
 * @param tolerance the case's own, which comes before the file's
 * @param httpStatus that of a service's reply; any success if null
 */
public record Expectation(
    Map<String, JsonNode> answers,
    Map<String, Status> statuses,
    Map<String, Set<Safeguard>> safeguards,
    @Nullable Set<Safeguard> allSafeguards,
    @Nullable String exception,
    Tolerance tolerance,
    Tolerance fileTolerance,
    @Nullable Integer httpStatus) {

  static Expectation of(JsonMembers members, Tolerance fileTolerance) {
    JsonNode written = members.find("status", Function.identity());
    boolean ofHttp = written != null && written.asText().matches("\\d+");
    JsonNode safeguards = members.find("safeguards", Function.identity());
    boolean byQuestion = safeguards != null && safeguards.isObject();
    var expectation =
        new Expectation(
            members.get("expected", Expectation::answers, Map.of()),
            ofHttp
                ? Map.of()
                : members.get(
                    "status",
                    value -> JsonMembers.each(value, status -> constant(status, Status.values())),
                    Map.of()),
            byQuestion
                ? members.get(
                    "safeguards",
                    value -> JsonMembers.each(value, Expectation::safeguards),
                    Map.of())
                : Map.of(),
            byQuestion ? null : members.find("safeguards", Expectation::safeguards),
            members.find("throws", JsonMembers::text),
            members.get("tolerance", Tolerance::parse, Tolerance.NONE),
            fileTolerance,
            ofHttp ? members.find("status", Expectation::httpStatus) : null);
    if (expectation.exception != null && expectation.wantsAnswers()) {
      members.flaw("throws", "a case expects either answers or an exception, not both");
    }
    return expectation;
  }

  boolean isEmpty() {
    return exception == null && httpStatus == null && !wantsAnswers();
  }

  /** Whether a person has yet to fill in an answer or the exception. */
  public boolean hasPlaceholder() {
    return Example.PLACEHOLDER.equals(exception)
        || answers.values().stream()
            .anyMatch(answer -> Example.PLACEHOLDER.equals(answer.textValue()));
  }

  public boolean wantsAnswers() {
    return !answers.isEmpty() || wantsRulings();
  }

  /** Whether it expects what only a catalog tells: how an answer came about. */
  public boolean wantsRulings() {
    return !statuses.isEmpty() || !safeguards.isEmpty() || allSafeguards != null;
  }

  private static int httpStatus(JsonNode value) {
    return JsonMembers.expect(
            value, value.asText().matches("[2-5]\\d\\d"), "an HTTP status from 200 to 599")
        .asInt();
  }

  /** Returns the comparison for one question. */
  public ValueMatcher agreement(String question) {
    BigDecimal own = tolerance.of(question);
    BigDecimal distance = own != null ? own : fileTolerance.of(question);
    return distance == null ? ValueMatcher.EXACT : new ValueMatcher(distance);
  }

  private static Map<String, JsonNode> answers(JsonNode value) {
    JsonMembers.expect(
        value,
        value.isObject(),
        "an object of answers by question (a plain result is named after its method)");
    return JsonMembers.each(value, Function.identity());
  }

  private static Set<Safeguard> safeguards(JsonNode list) {
    Set<Safeguard> safeguards = EnumSet.noneOf(Safeguard.class);
    JsonMembers.expect(list, list.isArray(), "a list, or an object of lists")
        .forEach(name -> safeguards.add(constant(name, Safeguard.values())));
    return safeguards;
  }

  private static <E extends Enum<E>> E constant(JsonNode value, E[] constants) {
    List<String> words = Arrays.stream(constants).map(EnumWords::of).toList();
    String word = Names.match(value.asText(), words);
    if (word == null) {
      throw new IllegalArgumentException(
          "has the unknown value " + JsonWriter.brief(value) + Names.advice(value.asText(), words));
    }
    return constants[words.indexOf(word)];
  }
}
