package dev.solvi.engine.internal.source.casefile;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.model.Query;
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
public record Example(
    int index, int line, String name, Query query, Expectation expectation, List<Flaw> flaws) {
  /** Stands in a written case for what a person has yet to decide. */
  public static final String PLACEHOLDER = "TODO";

  public static final String STATE = "state";
  public static final List<String> KEYS =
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
  public static Example expecting(
      String name, Query query, Map<String, JsonNode> answers, @Nullable String exception) {
    return new Example(
        0,
        0,
        name,
        query,
        new Expectation(
            answers, Map.of(), Map.of(), null, exception, Tolerance.NONE, Tolerance.NONE, null),
        List.of());
  }

  public static Example of(
      int index, int line, String name, JsonMembers members, CaseFileHeader header) {
    members.refuseAllBut(KEYS);
    JsonNode state = members.find(STATE, JsonMembers::object);
    List<String> questions = members.get("ask", Example::questions, List.of());
    ZonedDateTime clock = members.find("clock", JsonMembers::clock);
    JsonNode given = members.get("given", JsonMembers::object, EMPTY);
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
    return new Example(index, line, name, query, expectation, members.flaws());
  }

  private static List<String> questions(JsonNode value) {
    return JsonMembers.texts(
        JsonMembers.expect(
            value, value.isArray() && !value.isEmpty(), "a list of at least one question"));
  }
}
