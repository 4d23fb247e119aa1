package dev.solvi.engine.internal.calls;

import static dev.solvi.engine.internal.calls.TransactionFrames.OWN;
import static dev.solvi.internal.bind.WriteCondition.ADDED;
import static dev.solvi.internal.bind.WriteCondition.ANOTHER;
import static dev.solvi.internal.bind.WriteCondition.COMMITTED;
import static dev.solvi.internal.bind.WriteCondition.EARLIER;
import static dev.solvi.internal.bind.WriteCondition.NONE;
import static dev.solvi.internal.bind.WriteCondition.ORDER;
import static dev.solvi.internal.bind.WriteCondition.OTHER_METHOD;
import static dev.solvi.internal.bind.WriteCondition.OVERLOAD;
import static dev.solvi.internal.bind.WriteCondition.READ_ONLY;
import static dev.solvi.internal.bind.WriteCondition.ROLLED_BACK;
import static dev.solvi.internal.bind.WriteCondition.TRANSACTION;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.engine.internal.calls.TransactionFrames.Frame;
import dev.solvi.internal.bind.WriteCondition;
import dev.solvi.internal.calls.CallEffect;
import dev.solvi.internal.calls.DeclaredTransaction;
import dev.solvi.internal.calls.RecordedCall;
import dev.solvi.internal.calls.TransactionMarks;
import dev.solvi.internal.calls.TransactionTerms;
import dev.solvi.internal.calls.WatchedMethod;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Finds the writes that a re-run makes as they were recorded, but in another order, overload or
 * transaction. Only a difference becomes a part of {@code (writes)}, so no case has one. Not
 * thread-safe.
 */
final class WriteConditions {
  private record Place(int index, RecordedCall call, @Nullable Frame frame) {}

  private final IntSupplier changesSoFar;
  private final TransactionFrames then = new TransactionFrames();
  private final TransactionFrames now = new TransactionFrames();

  /** The recorded calls that the re-run has yet to make. */
  private final IdentityHashMap<RecordedCall, Place> places = new IdentityHashMap<>();

  private final Map<Frame, Frame> successors = new HashMap<>(0);
  private final List<String> earlier = new ArrayList<>(0);
  private final Set<String> newOverloads = new TreeSet<>();
  private DeclaredTransaction around = DeclaredTransaction.NONE;
  private @Nullable Place latest;
  private @Nullable Boolean rolledBack;
  private @Nullable WriteCondition otherEnd;
  private @Nullable WriteCondition otherTransaction;
  private boolean readInATransaction;
  private boolean wrote;

  /** Takes what counts the fields of entities that the re-run has changed. */
  WriteConditions(List<RecordedCall> calls, IntSupplier changesSoFar) {
    this.changesSoFar = changesSoFar;
    for (RecordedCall call : calls) {
      if (places.isEmpty() && call.name().equals(TransactionMarks.AROUND)) {
        then.surround(TransactionMarks.termsIn(call.arguments()));
      }
      if (call.thread() == 0) {
        // Another mark of this kind is that of a recorded method which this one has called.
        rolledBack =
            call.name().equals(TransactionMarks.THREW)
                ? call.arguments().path(0).asBoolean()
                : null;
      }
      then.follow(call.name(), call.arguments(), call.thread(), call::changesBefore);
      places.put(call, new Place(places.size(), call, then.current(call.thread())));
    }
  }

  void surround(DeclaredTransaction declared) {
    around = declared;
    now.surround(declared.terms());
  }

  void mark(String name, JsonNode arguments, Object thread) {
    now.follow(name, arguments, thread, () -> OptionalInt.of(changesSoFar.getAsInt()));
  }

  void threw(Throwable thrown) {
    boolean rollsBack = around.rollsBack().test(thrown);
    if (rolledBack != null && rolledBack != rollsBack) {
      otherEnd = rollsBack ? ROLLED_BACK : COMMITTED;
    }
  }

  /** Is told that the re-run has made a call, in the place of a recorded one. */
  void made(RecordedCall call, CallEffect effect, Object thread) {
    Place place = places.remove(call);
    if (place == null || !Writes.isCompared(effect)) {
      readInATransaction |= place != null && place.frame != null && effect == CallEffect.READ;
      return;
    }
    wrote = true;
    boolean own = call.thread() == 0 && thread.equals(OWN);
    if (own) {
      checkOrder(place);
    }
    // Which thread a task gets is up to a pool, and not every thread's transactions are recorded.
    if (otherTransaction == null
        && (own || (call.thread() > 0 && !thread.equals(OWN) && place.frame != null))) {
      otherTransaction = difference(place.frame, now.current(thread));
    }
  }

  /** Is told of a write in whose place the record has none. */
  void madeAnew(WatchedMethod write) {
    if (write.isOverloaded()) {
      newOverloads.add(write.name());
    }
  }

  /** The order of one method's calls shows in the list of their arguments. */
  private void checkOrder(Place place) {
    if (latest == null || latest.index < place.index) {
      latest = place;
    } else if (!latest.call.name().equals(place.call.name())
        || !latest.call.overload().equals(place.call.overload())) {
      earlier.add(latest.call.name());
    }
  }

  /** Writes that shared a transaction must still do so, and no others. */
  private @Nullable WriteCondition difference(@Nullable Frame was, @Nullable Frame is) {
    if (was == null || is == null) {
      return was != null ? NONE : is != null ? ADDED : null;
    } else if (!was.terms().equals(is.terms())) {
      return is.terms().readOnly() && !was.terms().readOnly() ? READ_ONLY : ANOTHER;
    } else if (!successors.containsKey(was) && !successors.containsValue(is)) {
      successors.put(was, is);
    }
    return is.equals(successors.get(was)) ? null : ANOTHER;
  }

  /**
   * Adds the differences to the answer {@code (writes)}.
   *
   * @param changed whether both runs have changed a collaborator's objects
   */
  void addTo(ObjectNode writes, boolean changed) {
    earlier.forEach(call -> put(objectAt(writes, ORDER), call, EARLIER));
    for (String call : newOverloads) {
      if (places.keySet().stream().anyMatch(left -> left.name().equals(call))) {
        put(objectAt(writes, OVERLOAD), call, OTHER_METHOD);
      }
    }
    WriteCondition transaction = then.areKnown() && now.areKnown() ? inTransactions(changed) : null;
    if (transaction != null) {
      writes.put(TRANSACTION, transaction.text());
    }
  }

  private @Nullable WriteCondition inTransactions(boolean changed) {
    WriteCondition found = otherTransaction == null && changed ? forChanges() : otherTransaction;
    if (found != null) {
      return found;
    } else if (readInATransaction && now.all().isEmpty()) {
      return NONE; // lazy associations and locks need one
    }
    return wrote || changed ? otherEnd : null;
  }

  /** Any of the recorded commits may have been the one that saved a change. */
  private @Nullable WriteCondition forChanges() {
    if (then.writable().isEmpty()) {
      return now.writable().stream().anyMatch(frame -> frame.thread().equals(OWN)) ? ADDED : null;
    } else if (now.writable().isEmpty()) {
      return now.all().size() < then.all().size() ? NONE : READ_ONLY;
    }
    int saved = now.changesAtTheLastEnd().orElse(Integer.MAX_VALUE);
    if (saved < then.changesAtTheLastEnd().orElse(0) && saved < changesSoFar.getAsInt()) {
      return NONE;
    }
    List<TransactionTerms> left = new ArrayList<>();
    then.writable().forEach(frame -> left.add(frame.terms()));
    now.writable().forEach(frame -> left.remove(frame.terms()));
    return left.isEmpty() ? null : ANOTHER;
  }

  private static void put(ObjectNode parent, String call, WriteCondition condition) {
    int dot = call.lastIndexOf('.');
    objectAt(parent, call.substring(0, dot)).put(call.substring(dot + 1), condition.text());
  }

  private static ObjectNode objectAt(ObjectNode parent, String key) {
    return parent.get(key) instanceof ObjectNode known ? known : parent.putObject(key);
  }
}
