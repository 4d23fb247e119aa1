package dev.solvi.engine.internal.source.casefile;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.Safeguard;
import dev.solvi.Status;
import dev.solvi.engine.internal.model.AnswerMaps;
import dev.solvi.engine.internal.model.EnumWords;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.model.Expectation;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.model.Tolerance;
import dev.solvi.engine.internal.source.json.JsonMembers;
import dev.solvi.internal.diff.AnswerValue;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.internal.json.Names;
import java.math.BigDecimal;
import java.time.ZonedDateTime;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Reads what one entry of a case file says, whatever the file's format, as an example. */
final class CaseEntryParser {
  static final String STATE = "state";
  static final List<String> KEYS =
      List.of(
          "name",
          STATE,
          "expected",
          "status",
          "safeguards",
          "ask",
          "throws",
          "clock",
          "given",
          "tolerance",
          "note",
          "injected");
  private static final JsonNode EMPTY = Json.object();

  private CaseEntryParser() {}

  static Example read(
      int index, int line, String name, JsonMembers members, CaseFileHeader header) {
    members.refuseAllBut(KEYS);
    JsonNode state = members.find(STATE, JsonMembers::object);
    List<String> questions = members.get("ask", CaseEntryParser::questions, List.of());
    ZonedDateTime clock = members.find("clock", JsonMembers::clock);
    JsonNode given = members.get("given", JsonMembers::object, EMPTY);
    Expectation expectation = expectation(members, header.tolerance());
    if (expectation.exception() != null && expectation.wantsStatusOrSafeguards()) {
      members.flaw("throws", "a case expects either a status or an exception, not both");
    }
    if (members.flaws().isEmpty() && state == null) {
      members.flaw(STATE, "the case has no \"state\"");
    }
    if (members.flaws().isEmpty() && expectation.isEmpty()) {
      members.flaw(
          "expected",
          "the case expects nothing; give it \"expected\", \"status\", \"safeguards\" or \"throws\"");
    }
    Map<String, AnswerValue> injected = members.get("injected", CaseEntryParser::answers, Map.of());
    for (String question : injected.keySet()) {
      if (Names.match(question, expectation.answers().keySet()) == null) {
        members.flaw(
            "injected",
            "\"injected\" names \"" + question + "\", for which the case expects no answer");
      }
    }
    var query =
        new Query(
            requireNonNullElse(state, EMPTY),
            questions,
            clock != null ? clock : header.clock(),
            given);
    return new Example(index, line, name, query, expectation, members.flaws(), injected);
  }

  private static Expectation expectation(JsonMembers members, Tolerance fileTolerance) {
    JsonNode written = members.find("status", Function.identity());
    boolean ofHttp = written != null && written.asText().matches("\\d+");
    JsonNode safeguards = members.find("safeguards", Function.identity());
    boolean byQuestion = safeguards != null && safeguards.isObject();
    return new Expectation(
        Expectation.Scope.NAMED,
        members.get("expected", CaseEntryParser::answers, Map.of()),
        ofHttp
            ? Map.of()
            : members.get(
                "status",
                value -> JsonMembers.each(value, status -> constant(status, Status.values())),
                Map.of()),
        byQuestion
            ? members.get(
                "safeguards",
                value -> JsonMembers.each(value, CaseEntryParser::safeguards),
                Map.of())
            : Map.of(),
        byQuestion ? null : members.find("safeguards", CaseEntryParser::safeguards),
        members.find("throws", JsonMembers::text),
        members.get("tolerance", CaseEntryParser::tolerance, Tolerance.NONE),
        fileTolerance,
        ofHttp ? members.find("status", CaseEntryParser::httpStatus) : null);
  }

  private static List<String> questions(JsonNode value) {
    return JsonMembers.texts(
        JsonMembers.expect(
            value, value.isArray() && !value.isEmpty(), "a list of at least one question"));
  }

  private static int httpStatus(JsonNode value) {
    return JsonMembers.expect(
            value, value.asText().matches("[2-5]\\d\\d"), "an HTTP status from 200 to 599")
        .asInt();
  }

  private static Map<String, AnswerValue> answers(JsonNode value) {
    return AnswerMaps.of(
        JsonMembers.expect(
            value,
            value.isObject(),
            "an object of answers by question (a plain result is named after its method)"));
  }

  private static Set<Safeguard> safeguards(JsonNode list) {
    Set<Safeguard> safeguards = EnumSet.noneOf(Safeguard.class);
    JsonMembers.expect(list, list.isArray(), "a list, or an object of lists")
        .forEach(name -> safeguards.add(constant(name, Safeguard.values())));
    return safeguards;
  }

  private static <E extends Enum<E>> E constant(JsonNode value, E[] constants) {
    return EnumWords.parse(
        value.asText(),
        constants,
        advice ->
            new IllegalArgumentException(
                "has the unknown value " + JsonWriter.brief(value) + advice));
  }

  static Tolerance tolerance(JsonNode value) {
    return value.isObject()
        ? new Tolerance(null, JsonMembers.each(value, CaseEntryParser::distance))
        : new Tolerance(distance(value), Map.of());
  }

  private static BigDecimal distance(JsonNode value) {
    return JsonMembers.expect(
            value, value.isNumber() && value.decimalValue().signum() >= 0, "a number, 0 or more")
        .decimalValue();
  }
}
