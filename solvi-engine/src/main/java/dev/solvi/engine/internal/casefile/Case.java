package dev.solvi.engine.internal.casefile;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.subject.Query;
import dev.solvi.internal.json.Json;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One case, as written.
 *
 * @param index its place in the file, from 0
 * @param name unique in the file
 * @param flaws what is wrong with how it is written; a case with any is not run
 */
public record Case(
    int index, int line, String name, Query query, Expectation expectation, List<Flaw> flaws) {
  /** Stands in a written case for what a person has yet to decide. */
  public static final String PLACEHOLDER = "TODO";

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
          "note");

  private static final JsonNode EMPTY = Json.object();

  /** Returns a case that no file has. */
  public static Case expecting(
      String name, Query query, Map<String, JsonNode> answers, @Nullable String exception) {
    return new Case(
        0,
        0,
        name,
        query,
        new Expectation(
            answers, Map.of(), Map.of(), null, exception, Tolerance.NONE, Tolerance.NONE, null),
        List.of());
  }

  static Case of(int index, int line, String name, Members members, Header header) {
    members.refuseAllBut(KEYS);
    JsonNode state = members.find(STATE, Members::object);
    List<String> questions = members.get("ask", Case::questions, List.of());
    ZonedDateTime clock = members.find("clock", Members::clock);
    JsonNode given = members.get("given", Members::object, EMPTY);
    Expectation expectation = Expectation.of(members, header.tolerance());
    if (members.flaws().isEmpty() && state == null) {
      members.flaw(STATE, "the case has no \"state\"");
    }
    if (members.flaws().isEmpty() && expectation.isEmpty()) {
      members.flaw(
          "expected",
          "the case expects nothing; give it \"expected\", \"status\", \"safeguards\" or \"throws\"");
    }
    var query =
        new Query(
            requireNonNullElse(state, EMPTY),
            questions,
            clock != null ? clock : header.clock(),
            given);
    return new Case(index, line, name, query, expectation, members.flaws());
  }

  private static List<String> questions(JsonNode value) {
    return Members.texts(
        Members.expect(
            value, value.isArray() && !value.isEmpty(), "a list of at least one question"));
  }
}
