package dev.solvi.engine.internal.diff;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.Response;
import dev.solvi.engine.internal.calls.RecordedAnswers;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.model.FreshAligner;
import dev.solvi.engine.internal.model.IgnoredPaths;
import dev.solvi.engine.internal.model.Mismatch;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.source.Baseline;
import dev.solvi.engine.internal.subject.SubjectSchema;
import dev.solvi.internal.bind.MethodAnswers;
import dev.solvi.internal.diff.AnswerValue;
import dev.solvi.internal.diff.PathDifference;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.ValuePath;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/**
 * One decision, re-run, with all its data. Unlike a {@link DecisionFinding}, it is not fit to be
 * shown.
 *
 * @param example the decision under the names that the code has today
 * @param mismatches those that count as changes
 * @param newQuestions those that the record has no answer to, as if the code had gained them since
 * @param defaults the inputs that {@code solvi.defaults} has supplied
 * @param notCompared the parts of the outcome that the record lacks
 */
record RerunDecision(
    Baseline.Item item,
    DiffSubject subject,
    Example asRecorded,
    Example example,
    Outcome outcome,
    List<Mismatch> mismatches,
    List<String> newQuestions,
    List<String> defaults,
    List<ValuePath> notCompared) {
  Response recorded() {
    return requireNonNull(example.query().recorded());
  }

  RerunDecision notComparing(List<ValuePath> paths) {
    return new RerunDecision(
        item, subject, asRecorded, example, outcome, mismatches, newQuestions, defaults, paths);
  }

  /** Returns the changes that move an answer, and not just its status or its confidence. */
  List<Mismatch> moved() {
    var moved = new ArrayList<>(mismatches);
    moved.removeIf(change -> !change.movesTheValue());
    return moved;
  }

  /** Returns the input as a case would have it. */
  Query asACase() {
    SubjectSchema schema = subject.schema();
    return RecordedAnswers.asACase(
        example.query(), schema.externalFacts().keySet(), schema.collaborators());
  }

  /** Returns what no case can expect: the ignored paths, and the ids and stamps of each run. */
  IgnoredPaths notForACase() {
    var paths = new ArrayList<>(example.expectation().ignored().paths());
    FreshAligner aligner = outcome.fresh().againstTheRecord();
    example
        .expectation()
        .answers()
        .forEach(
            (question, then) -> {
              AnswerValue now = outcome.answers().get(question);
              if (now != null) {
                paths.addAll(differences(question, aligner.aligned(then, now), now));
              }
              // What today's run no longer makes can only be told by its looks.
              JsonNode today = now == null ? NullNode.instance : now.value();
              paths.addAll(
                  differences(
                      question, then, then.withValue(withoutFreshValues(then.value(), today))));
            });
    return new IgnoredPaths(paths);
  }

  private static List<ValuePath> differences(String question, AnswerValue one, AnswerValue other) {
    return one.agreesWith(other)
        ? List.of()
        : PathDifference.between(question, one, other).stream().map(PathDifference::path).toList();
  }

  /** Blanks the recorded ids and stamps that have no counterpart in today's value. */
  private JsonNode withoutFreshValues(JsonNode then, JsonNode today) {
    if (then.isArray()) {
      Iterator<JsonNode> partners = today.elements();
      return Json.withElements(
          then,
          each ->
              withoutFreshValues(each, partners.hasNext() ? partners.next() : NullNode.instance));
    } else if (then.isObject()) {
      ObjectNode copy = ValuePath.emptyLike(then);
      Json.members(then)
          .forEach(
              each ->
                  copy.set(
                      each.getKey(),
                      withoutFreshValues(each.getValue(), today.path(each.getKey()))));
      return copy;
    }
    return Json.orNull(today).isNull() && outcome.fresh().looksFresh(then)
        ? NullNode.instance
        : then;
  }

  /**
   * Returns an answer as a case gives it. Only a re-run has empty lists for the writes and changes
   * that one side lacks.
   */
  static JsonNode asInACase(String question, JsonNode answer) {
    boolean lists = question.equals(MethodAnswers.WRITES) || question.equals(MethodAnswers.CHANGED);
    return lists ? withoutEmptyLists(answer) : answer;
  }

  private static JsonNode withoutEmptyLists(JsonNode lists) {
    ObjectNode kept = Json.object();
    for (Map.Entry<String, JsonNode> member : Json.members(lists)) {
      JsonNode value = withoutEmptyLists(member.getValue());
      if (!value.isNull()) {
        kept.set(member.getKey(), value);
      }
    }
    JsonNode left = lists.isObject() ? kept : lists;
    return left.isEmpty() ? NullNode.instance : left;
  }
}
