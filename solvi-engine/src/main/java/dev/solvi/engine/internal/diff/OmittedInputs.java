package dev.solvi.engine.internal.diff;

import static java.util.Objects.requireNonNull;

import dev.solvi.engine.internal.diff.AbsentInputs.Absent;
import dev.solvi.engine.internal.diff.AbsentInputs.Kind;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.source.Baseline;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Tells whether an input that a row lacks was null, by the other rows. Thread-safe. */
final class OmittedInputs {
  /** Why a row lacks an input. */
  enum Reason {
    NULL,
    NEVER_RECORDED,
    NOT_RECORDED_THEN
  }

  private final BaselineSurvey whole;
  private final Function<Baseline.Item, BaselineRescan> fileOf;

  /** What each log of a folder has, by its name. */
  private final Map<String, BaselineSurvey> logs = new ConcurrentHashMap<>();

  private final Set<String> takenForNull = ConcurrentHashMap.newKeySet();

  /** The function reads the file that a row is in. */
  OmittedInputs(BaselineSurvey whole, Function<Baseline.Item, BaselineRescan> fileOf) {
    this.whole = whole;
    this.fileOf = fileOf;
  }

  static long timeOf(Query query) {
    return query.clock() == null
        ? DecisionChecker.NO_TIME
        : query.clock().toInstant().toEpochMilli();
  }

  /** Returns the reason for each of the inputs that one decision lacks. */
  Map<Absent, Reason> explain(List<Absent> inputs, Baseline.Item item, Query query) {
    var reasons = new LinkedHashMap<Absent, Reason>();
    var open = new LinkedHashMap<Absent, SoughtInput>();
    for (Absent input : inputs) {
      boolean member = input.kind() == Kind.PARAMETER || input.kind() == Kind.FIELD;
      if (member && item.part().hasAColumnFor(input.path())) {
        reasons.put(input, Reason.NULL);
      } else {
        open.put(input, new SoughtInput(query.recordedSystem(), input.kind(), input.path()));
      }
    }
    List<SoughtInput> sought = List.copyOf(open.values());
    open.forEach((input, each) -> reasons.put(input, reason(each, sought, item, timeOf(query))));
    return reasons;
  }

  /** All that the row lacks is sought in one reading. */
  private Reason reason(SoughtInput input, List<SoughtInput> all, Baseline.Item item, long time) {
    InputHistory history = requireNonNull(whole.histories(all).get(input));
    if (!history.isInSomeRow()) {
      return Reason.NEVER_RECORDED;
    } else if (item.part().lacksAColumnFor().test(input.path())
        || history.isOutside(item.number())
        || isTooEarly(input, history, item.number(), time)
        || (isInOneOfSeveralLogs(item)
            && history.isMissingFrom(requireNonNull(logOf(item).histories(all).get(input))))) {
      return Reason.NOT_RECORDED_THEN;
    } else if (!item.isStored()) {
      takenForNull.add(input.path().toString());
    }
    return Reason.NULL;
  }

  /** In an export that is not in order of time, or in several servers' logs, times have to tell. */
  private boolean isTooEarly(SoughtInput input, InputHistory history, long number, long time) {
    if (time == DecisionChecker.NO_TIME || time >= history.earliest() || number < history.first()) {
      return false;
    }
    long start = whole.times(input, Long.MIN_VALUE).earliest();
    if (time >= start) {
      return false;
    }
    SurveyAnswers.Times times = whole.times(input, start);
    return InputHistory.areTooMany(times.lackingBefore(), times.rows(), times.having(), false);
  }

  private static boolean isInOneOfSeveralLogs(Baseline.Item item) {
    return item.part().name() != null && !item.part().isATable();
  }

  private BaselineSurvey logOf(Baseline.Item item) {
    return logs.computeIfAbsent(
        String.valueOf(item.part().name()),
        name ->
            new BaselineSurvey(
                SurveyAnswers.NONE,
                asked ->
                    new SurveyAnswers(
                        SurveyScan.untilFound(fileOf.apply(item), asked.histories()),
                        Map.of(),
                        null)));
  }

  /** Returns the inputs that the verdict has assumed to be null in a log or an export. */
  Set<String> takenForNull() {
    return Set.copyOf(takenForNull);
  }
}
