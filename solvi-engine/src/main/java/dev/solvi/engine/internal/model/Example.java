package dev.solvi.engine.internal.model;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.internal.diff.AnswerValue;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One input with what is expected of it: a case, a row of a corpus, or a decision of a baseline.
 *
 * @param index its place among the cases of its file, from 0
 * @param line where it starts in its file; 0 if it stands in none
 * @param name the case's name, unique in its file; empty for a row of a corpus or a baseline
 * @param flaws errors in the case as written; a case with errors is not run
 * @param injected by question, the answer that an instruction planted in the input pushes for
 */
public record Example(
    int index,
    int line,
    String name,
    Query query,
    Expectation expectation,
    List<Flaw> flaws,
    Map<String, AnswerValue> injected) {
  /** Stands in a written case for what a person has yet to decide. */
  public static final String PLACEHOLDER = "TODO";

  /** Returns an example with nothing planted in its input. */
  public Example(
      int index, int line, String name, Query query, Expectation expectation, List<Flaw> flaws) {
    this(index, line, name, query, expectation, flaws, Map.of());
  }

  /** Returns an example that is no entry of a case file. */
  public static Example of(String name, Query query, Expectation expectation) {
    return new Example(0, 0, name, query, expectation, List.of());
  }

  /** Returns a row of a log or an export, from an object of inputs and one of answers. */
  public static Example logged(JsonNode state, JsonNode answers, @Nullable ZonedDateTime time) {
    return of("", Query.of(state, time), Expectation.recorded(AnswerMaps.of(answers)));
  }

  public Example expecting(Expectation other) {
    return new Example(index, line, name, query, other, flaws, injected);
  }

  public Example giving(JsonNode given) {
    return given.isEmpty() ? this : with(query.giving(given));
  }

  public Example with(Query other) {
    return new Example(index, line, name, other, expectation, flaws, injected);
  }
}
