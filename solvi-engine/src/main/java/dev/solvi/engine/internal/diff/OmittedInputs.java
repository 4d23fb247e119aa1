package dev.solvi.engine.internal.diff;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.diff.AbsentInputs.Absent;
import dev.solvi.engine.internal.diff.AbsentInputs.Kind;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.source.Baseline;
import dev.solvi.internal.bind.OpaqueValues;
import dev.solvi.internal.json.Names;
import dev.solvi.internal.json.ValuePath;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether an input that a row lacks was null, by the other rows of the whole baseline. Each
 * is looked up once, and only as far as needed. Thread-safe.
 */
final class OmittedInputs {
  /** Why a row lacks an input. */
  enum Reason {
    NULL,
    NEVER_RECORDED,
    NOT_RECORDED_THEN
  }

  /** A state under today's names, with its number and its time in milliseconds. */
  record Row(JsonNode state, long number, long time) {}

  /** The whole baseline, whatever the filters. */
  interface AllInputs {
    /** Shows each row of a system, until the visitor returns false. */
    void visit(String system, Predicate<Row> visitor);
  }

  private record Place(String system, ValuePath path) {}

  private final AllInputs baseline;
  private final Map<Place, InputHistory> histories = new ConcurrentHashMap<>();

  /** The time before which rows predate an input; the least long if none do. */
  private final Map<Place, Long> starts = new ConcurrentHashMap<>();

  private final Set<String> takenForNull = new ConcurrentSkipListSet<>();

  OmittedInputs(AllInputs baseline) {
    this.baseline = baseline;
  }

  static long timeOf(Query query) {
    return query.clock() == null
        ? DecisionChecker.NO_TIME
        : query.clock().toInstant().toEpochMilli();
  }

  /** Returns the reason for each of the inputs that one decision lacks. */
  Map<Absent, Reason> explain(List<Absent> inputs, Baseline.Item item, Query query) {
    String system = query.recordedSystem();
    var reasons = new LinkedHashMap<Absent, Reason>();
    var open = new ArrayList<Absent>();
    for (Absent input : inputs) {
      boolean member = input.kind() == Kind.PARAMETER || input.kind() == Kind.FIELD;
      if (member && item.part().hasAColumnFor(input.path())) {
        reasons.put(input, Reason.NULL);
      } else {
        open.add(input);
      }
    }
    if (!open.stream().allMatch(input -> histories.containsKey(new Place(system, input.path())))) {
      lookUp(system, open);
    }
    for (Absent input : open) {
      InputHistory history = requireNonNull(histories.get(new Place(system, input.path())));
      if (!history.isInSomeRow()) {
        reasons.put(input, Reason.NEVER_RECORDED);
      } else if (item.part().lacksAColumnFor().test(input.path())
          || history.isOutside(item.number())
          || isTooEarly(system, input, history, item.number(), timeOf(query))) {
        reasons.put(input, Reason.NOT_RECORDED_THEN);
      } else {
        reasons.put(input, Reason.NULL);
        if (!item.isStored()) {
          takenForNull.add(input.path().toString());
        }
      }
    }
    return reasons;
  }

  private synchronized void lookUp(String system, List<Absent> inputs) {
    var wanted = new LinkedHashMap<Absent, InputHistory>();
    inputs.stream()
        .filter(input -> !histories.containsKey(new Place(system, input.path())))
        .forEach(input -> wanted.put(input, new InputHistory()));
    if (!wanted.isEmpty()) {
      baseline.visit(
          system,
          row -> {
            wanted.forEach(
                (input, history) -> {
                  InputHistory.Presence presence =
                      history.isSettled() ? null : presence(row.state(), input);
                  if (presence != null) {
                    history.add(presence, row.number(), row.time());
                  }
                });
            return !wanted.values().stream().allMatch(InputHistory::isSettled);
          });
    }
    wanted.forEach((input, history) -> histories.put(new Place(system, input.path()), history));
  }

  /** In an export that is not in order of time, or in several servers' logs, times have to tell. */
  private boolean isTooEarly(
      String system, Absent input, InputHistory history, long number, long time) {
    return time != DecisionChecker.NO_TIME
        && time < history.earliest()
        && !history.isBeforeTheFirst(number)
        && time
            < starts.computeIfAbsent(
                new Place(system, input.path()), unused -> startOf(system, input));
  }

  private long startOf(String system, Absent input) {
    var having = new LongSummaryStatistics();
    timesOf(system, input, true, having);
    long[] lacking = {0, 0};
    timesOf(system, input, false, time -> lacking[time < having.getMin() ? 0 : 1]++);
    long rows = having.getCount() + lacking[0] + lacking[1];
    return InputHistory.areTooMany(lacking[0], rows, having.getCount(), false)
        ? having.getMin()
        : Long.MIN_VALUE;
  }

  private void timesOf(String system, Absent input, boolean having, LongConsumer times) {
    baseline.visit(
        system,
        row -> {
          InputHistory.Presence presence = presence(row.state(), input);
          if (presence != null
              && row.time() != DecisionChecker.NO_TIME
              && having == (presence != InputHistory.Presence.LACKING)) {
            times.accept(row.time());
          }
          return true;
        });
  }

  /** Returns null for a state without the object that would have the input. */
  private static InputHistory.@Nullable Presence presence(JsonNode state, Absent input) {
    int depth = input.path().segments().size();
    List<JsonNode> holders =
        input.kind() == Kind.KEY ? List.of(state) : input.path().first(depth - 1).select(state);
    String name = input.path().segments().get(depth - 1).name();
    List<JsonNode> values =
        input.kind() == Kind.KEY || input.kind() == Kind.ENTRY
            ? holders.stream().flatMap(map -> Stream.ofNullable(map.findValue(name))).toList()
            : input.path().select(state).stream()
                .filter(value -> !OpaqueValues.isPlaceholder(value))
                .toList();
    if (values.isEmpty()) {
      return holders.stream().anyMatch(holder -> holder.isObject() || !holder.isEmpty())
          ? InputHistory.Presence.LACKING
          : null;
    }
    return values.stream().anyMatch(JsonNode::isNull)
        ? InputHistory.Presence.NULL
        : InputHistory.Presence.VALUE;
  }

  /** Returns what the verdict has assumed. */
  List<String> notes() {
    return takenForNull.isEmpty()
        ? List.of()
        : List.of("Taken for null in the rows that leave it out: " + Names.list(takenForNull));
  }
}
