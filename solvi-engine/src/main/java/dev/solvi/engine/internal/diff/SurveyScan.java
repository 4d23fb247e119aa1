package dev.solvi.engine.internal.diff;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.protocol.Slice;
import dev.solvi.engine.internal.source.Baseline;
import dev.solvi.internal.json.Names;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Answers some questions in one reading of some rows, and reads only as far as they need. An
 * input's history ends only with a {@link Slice#BLOCK} that is enough by itself, so slices find
 * together what one reading of them all does.
 */
final class SurveyScan {
  private static final int MAX_LOGGED_QUESTIONS = 10_000;

  private final Refactorings refactorings;
  private final SurveyQuestions questions;
  private final Map<SoughtInput, InputHistory> histories = new HashMap<>();

  /** The histories that go on, as far as the current block has them. */
  private final Map<SoughtInput, InputHistory> inTheBlock = new HashMap<>();

  private final Map<SurveyQuestions.Times, SurveyAnswers.Times> times = new HashMap<>();
  private final Map<String, Set<String>> logged = new HashMap<>();
  private long block;

  private SurveyScan(Refactorings refactorings, SurveyQuestions questions) {
    this.refactorings = refactorings;
    this.questions = questions;
    questions.histories().forEach(input -> inTheBlock.put(input, InputHistory.NONE));
    questions.times().forEach(asked -> times.put(asked, SurveyAnswers.Times.NONE));
  }

  static SurveyAnswers of(BaselineRescan rows, SurveyQuestions questions) {
    var scan = new SurveyScan(rows.setup().refactorings(), questions);
    rows.visit(
        (item, subject, recorded) -> {
          scan.add(item, subject, recorded);
          return !scan.inTheBlock.isEmpty() || !scan.times.isEmpty() || questions.loggedAnswers();
        });
    return scan.answers();
  }

  /** Returns the histories of some inputs, each of which may end once a row has had it. */
  static Map<SoughtInput, InputHistory> untilFound(BaselineRescan rows, Set<SoughtInput> inputs) {
    var scan =
        new SurveyScan(rows.setup().refactorings(), new SurveyQuestions(inputs, Set.of(), false));
    rows.visit(
        (item, subject, recorded) -> {
          scan.add(item, subject, recorded);
          return !inputs.stream().allMatch(scan::hasFound);
        });
    return scan.answers().histories();
  }

  private boolean hasFound(SoughtInput input) {
    return histories.getOrDefault(input, InputHistory.NONE).isInSomeRow()
        || inTheBlock.getOrDefault(input, InputHistory.NONE).isInSomeRow();
  }

  private void add(Baseline.Item item, DiffSubject subject, Example recorded) {
    if (Math.floorDiv(item.number(), Slice.BLOCK) != block) {
      endTheBlock();
      block = Math.floorDiv(item.number(), Slice.BLOCK);
    }
    if (questions.loggedAnswers()) {
      Set<String> keys =
          logged.computeIfAbsent(SurveyAnswers.scopeOf(item), unused -> new HashSet<>());
      if (keys.size() < MAX_LOGGED_QUESTIONS) {
        recorded.expectation().answers().keySet().forEach(name -> keys.add(Names.key(name)));
      }
    }
    if (!inTheBlock.isEmpty() || !times.isEmpty()) {
      addInputs(
          item.number(),
          recorded.query(),
          refactorings.stateOf(recorded.query(), subject.schema()));
    }
  }

  private void addInputs(long number, Query query, JsonNode state) {
    long time = OmittedInputs.timeOf(query);
    inTheBlock.replaceAll(
        (input, history) -> {
          InputHistory.Presence presence = presence(input, query, state);
          return presence == null ? history : history.then(InputHistory.of(presence, number, time));
        });
    times.replaceAll(
        (asked, counted) -> {
          InputHistory.Presence presence = presence(asked.input(), query, state);
          if (presence == null || time == DecisionChecker.NO_TIME) {
            return counted;
          }
          return counted.plus(
              presence == InputHistory.Presence.LACKING
                  ? new SurveyAnswers.Times(1, 0, Long.MAX_VALUE, time < asked.cut() ? 1 : 0)
                  : new SurveyAnswers.Times(1, 1, time, 0));
        });
  }

  private static InputHistory.@Nullable Presence presence(
      SoughtInput input, Query query, JsonNode state) {
    return input.system().equals(query.recordedSystem()) ? input.presenceIn(state) : null;
  }

  private void endTheBlock() {
    inTheBlock.forEach((input, last) -> histories.merge(input, last.judged(), InputHistory::then));
    inTheBlock.keySet().removeIf(input -> requireNonNull(histories.get(input)).isEnough());
    inTheBlock.replaceAll((input, last) -> InputHistory.NONE);
  }

  private SurveyAnswers answers() {
    endTheBlock();
    return new SurveyAnswers(histories, times, questions.loggedAnswers() ? logged : null);
  }
}
