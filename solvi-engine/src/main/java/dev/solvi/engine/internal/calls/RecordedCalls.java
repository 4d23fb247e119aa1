package dev.solvi.engine.internal.calls;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.model.FreshValues;
import dev.solvi.internal.calls.CallEffect;
import dev.solvi.internal.calls.ObjectChanges;
import dev.solvi.internal.calls.ObjectTracker;
import dev.solvi.internal.calls.RecordedCall;
import dev.solvi.internal.calls.WatchedMethod;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.ReservedKeys;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** The calls of one record, and which of them a re-run has made so far. Not thread-safe. */
final class RecordedCalls {
  private static final class Entry {
    final RecordedCall call;
    final int writesBefore;
    boolean used;

    Entry(RecordedCall call, int writesBefore) {
      this.call = call;
      this.writesBefore = writesBefore;
    }
  }

  private final FreshValues fresh;
  private final ObjectTracker tracker;
  private final Map<String, List<Entry>> byName = new HashMap<>();

  /** By collaborator, how many writes the record has, and how many the re-run has made. */
  private final Map<String, Integer> writesThen = new HashMap<>();

  private final Map<String, Integer> writesNow = new HashMap<>();

  /** By collaborator, a read that has been answered as after another number of writes to it. */
  private final Map<String, String> movedReads = new LinkedHashMap<>(0);

  private @Nullable RecordedCall taken;

  /** A query that has been answered as after other changes to entities. */
  private @Nullable String movedQuery;

  RecordedCalls(
      List<RecordedCall> calls, ReplaySetup setup, FreshValues fresh, ObjectTracker tracker) {
    this.tracker = tracker;
    this.fresh = fresh;
    fresh.noteRecordedCalls(() -> calls.stream().map(RecordedCalls::exchangeOf).toList());
    for (RecordedCall call : calls) {
      String collaborator = new GivenKey(call.name(), null).collaborator();
      byName
          .computeIfAbsent(call.name(), unused -> new ArrayList<>(2))
          .add(new Entry(call, writesThen.getOrDefault(collaborator, 0)));
      if (bearsOnReads(setup.effectOf(call.name(), call.effect()), call.thread() > 0)) {
        writesThen.merge(collaborator, 1, Integer::sum);
      }
    }
  }

  private static FreshValues.Exchange exchangeOf(RecordedCall call) {
    return new FreshValues.Exchange(
        call.arguments(), Json.array().add(call.result()).add(call.sets()).add(call.exception()));
  }

  /** Returns the first call of a method's name, with any arguments; null if there is none. */
  @Nullable RecordedCall anyOf(WatchedMethod method) {
    List<Entry> entries = byName.get(method.name());
    return entries == null ? null : entries.get(0).call;
  }

  /**
   * Returns the recorded call that has these very arguments. Equal calls come in their order, and a
   * read may be made more often than it was only if it always gave the same.
   */
  @Nullable RecordedCall take(WatchedMethod method, JsonNode arguments, CallEffect effect) {
    int writes = writesNow.getOrDefault(method.collaborator().name(), 0);
    Entry moved = null;
    var used = new ArrayList<Entry>(0);
    for (Entry entry : entriesOf(method)) {
      if (entry.used) {
        used.add(entry);
      } else if (hasArguments(entry, arguments)) {
        if (effect != CallEffect.READ || entry.writesBefore == writes) {
          return use(entry);
        }
        moved = moved == null ? entry : moved;
      }
    }
    if (effect == CallEffect.WRITE) {
      return null;
    }
    used.removeIf(entry -> !hasArguments(entry, arguments));
    List<Entry> asThen = used.stream().filter(entry -> entry.writesBefore == writes).toList();
    if (!asThen.isEmpty() && allAgree(asThen)) {
      return asThen.get(0).call;
    }
    Entry nearest = moved != null ? moved : !used.isEmpty() && allAgree(used) ? used.get(0) : null;
    if (nearest != null && effect == CallEffect.READ && nearest.call.thread() == 0) {
      movedReads.putIfAbsent(method.collaborator().name(), method.name());
    }
    return nearest == null ? null : use(nearest);
  }

  /** Returns the next recorded call of a method, whatever its arguments were. */
  @Nullable RecordedCall takeNext(WatchedMethod method) {
    return entriesOf(method).stream()
        .filter(entry -> !entry.used)
        .findFirst()
        .map(this::use)
        .orElse(null);
  }

  /** Whether a call with these arguments is among those that have been made. */
  boolean hasMade(WatchedMethod method, JsonNode arguments) {
    return entriesOf(method).stream()
        .anyMatch(entry -> entry.used && hasArguments(entry, arguments));
  }

  /** Is told of each call that the re-run has made. */
  void noteACall(WatchedMethod method, CallEffect effect, boolean elsewhere) {
    if (bearsOnReads(effect, elsewhere)) {
      writesNow.merge(method.collaborator().name(), 1, Integer::sum);
    }
  }

  /** What may be a mere read is often made beside others, in no fixed order. */
  private static boolean bearsOnReads(CallEffect effect, boolean elsewhere) {
    return effect == CallEffect.WRITE || (Writes.isCompared(effect) && !elsewhere);
  }

  /**
   * Returns a read that has moved across a write to its collaborator, and may have another answer
   * there. Where writes have come or gone, that is the change to report.
   */
  @Nullable String movedRead() {
    return movedReads.entrySet().stream()
        .filter(
            read ->
                writesThen
                    .getOrDefault(read.getKey(), 0)
                    .equals(writesNow.getOrDefault(read.getKey(), 0)))
        .map(Map.Entry::getValue)
        .findFirst()
        .orElse(null);
  }

  /** Is told of a recorded call that is about to answer one of the re-run's. */
  void noteChangesBefore(RecordedCall match, WatchedMethod method) {
    OptionalInt then = match.changesBefore();
    if (movedQuery == null
        && match.thread() == 0
        && then.isPresent()
        && then.getAsInt() != new ObjectChanges(tracker).countSeenBy(method)) {
      movedQuery = method.name();
    }
  }

  /**
   * Returns a query that has moved across a change to an entity, which it would see. Where changes
   * have come or gone, that is what to report.
   */
  @Nullable String movedQuery(JsonNode changedThen, JsonNode changedNow) {
    return fieldsIn(changedThen) == fieldsIn(changedNow) ? movedQuery : null;
  }

  private static int fieldsIn(JsonNode changesByClass) {
    int count = 0;
    for (JsonNode objects : changesByClass) {
      for (JsonNode object : objects) {
        count += object.size();
      }
    }
    return count;
  }

  private List<Entry> entriesOf(WatchedMethod method) {
    List<Entry> named = byName.getOrDefault(method.name(), List.of());
    return method.isOverloaded()
        ? named.stream().filter(entry -> entry.call.overload().equals(method.overload())).toList()
        : named;
  }

  private boolean hasArguments(Entry entry, JsonNode arguments) {
    return ArgumentMatcher.agree(entry.call.arguments(), arguments, fresh);
  }

  /** Returns the call that has been taken since this was last asked, if any. */
  @Nullable RecordedCall justTaken() {
    RecordedCall call = taken;
    taken = null;
    return call;
  }

  private RecordedCall use(Entry entry) {
    entry.used = true;
    taken = entry.call;
    return entry.call;
  }

  private static boolean allAgree(List<Entry> entries) {
    return entries.stream()
            .map(
                entry ->
                    List.of(
                        identity(entry.call.result()), entry.call.json().path(RecordedCall.THROWS)))
            .distinct()
            .count()
        == 1;
  }

  /** An object and a later reference to it are the same answer. */
  private static Object identity(JsonNode result) {
    if (result.isArray()) {
      var elements = new ArrayList<Object>();
      result.forEach(element -> elements.add(identity(element)));
      return elements;
    }
    JsonNode number =
        result.has(ReservedKeys.ID) ? result.get(ReservedKeys.ID) : result.get(ReservedKeys.SAME);
    return number == null ? result : List.of(ReservedKeys.SAME, number);
  }
}
