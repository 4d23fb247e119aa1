package dev.solvi.engine.internal.diff;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.compare.TimeExperiment;
import dev.solvi.engine.internal.model.DecisionSpan;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.model.FreshValues;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.source.RowException;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The further runs that it may take to tell a change from the passing of time. */
final class TimedRerun {
  private TimedRerun() {}

  /**
   * Re-runs a decision. If it lasted past midnight, the next day's answer is as good.
   *
   * @throws RowException if it cannot be re-run as it was
   */
  static RerunDecision of(Example recorded, Function<Example, RerunDecision> rerun) {
    RerunDecision first;
    try {
      first = rerun.apply(recorded);
    } catch (RowException e) {
      return afterMidnight(recorded, rerun).orElseThrow(() -> e);
    }
    return first.mismatches().isEmpty() ? first : afterMidnight(recorded, rerun).orElse(first);
  }

  private static Optional<RerunDecision> afterMidnight(
      Example recorded, Function<Example, RerunDecision> rerun) {
    Query query = recorded.query();
    try {
      return DecisionSpan.of(query)
          .flatMap(span -> span.midnightAfter(requireNonNull(query.clock())))
          .map(midnight -> rerun.apply(recorded.with(query.at(midnight))))
          .filter(run -> run.mismatches().isEmpty() && run.outcome().fresh().readTheTime());
    } catch (RowException e) {
      return Optional.empty();
    }
  }

  /** Refuses a decision without a time if its answers depend on one. */
  static void requireNoNeedOfATime(Example example, Outcome outcome, TimeExperiment experiment) {
    if (experiment.matters(example, outcome)) {
      throw new RowException(
          "the answer depends on the time, and the decision has none; set solvi.timePointer or"
              + " solvi.timeColumn, or list a mere time stamp in solvi.ignore");
    }
  }

  /**
   * Tries whether the round values that a comparison took for stamps move with the time. A constant
   * that was edited from 23:59:59 to midnight does not.
   *
   * @return whether there was such a constant, so that the outcome has to be compared again
   */
  static boolean findsConstants(Query query, Outcome outcome, Function<Query, Outcome> decide) {
    FreshValues fresh = outcome.fresh();
    if (!fresh.readTheTime()) {
      return false;
    }
    var later = new HashMap<Instant, Outcome>();
    boolean found = false;
    for (Map.Entry<JsonNode, Instant> stamp : fresh.doubtfulStamps().entrySet()) {
      ZonedDateTime time = stamp.getValue().atZone(requireNonNull(query.clock()).getZone());
      Outcome other = later.computeIfAbsent(stamp.getValue(), it -> decide.apply(query.at(time)));
      int before = count(stamp.getKey(), outcome);
      // One that is in no answer was the argument of a read.
      if (before > 0 && (other.answers().isEmpty() || count(stamp.getKey(), other) >= before)) {
        fresh.noteConstant(stamp.getKey());
        found = true;
      }
    }
    return found;
  }

  private static int count(JsonNode value, Outcome outcome) {
    return outcome.answers().values().stream().mapToInt(it -> count(value, it.value())).sum();
  }

  private static int count(JsonNode value, JsonNode tree) {
    int count = tree.equals(value) ? 1 : 0;
    for (JsonNode child : tree) {
      count += count(value, child);
    }
    return count;
  }
}
