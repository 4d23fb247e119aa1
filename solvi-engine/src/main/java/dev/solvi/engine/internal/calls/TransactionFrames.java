package dev.solvi.engine.internal.calls;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.internal.calls.TransactionMarks;
import dev.solvi.internal.calls.TransactionTerms;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Follows the transactions of one run, by what its code asks for. One that the decision's caller
 * has begun is not known, in production or in a build. Not thread-safe.
 */
final class TransactionFrames {
  /** A transaction. A thread is any value that tells it from the others. */
  record Frame(int number, TransactionTerms terms, Object thread) {}

  /** The decision's own thread. */
  static final Object OWN = 0;

  private final List<Frame> all = new ArrayList<>(1);

  /** By thread, the transaction that each open request has got. */
  private final Map<Object, List<@Nullable Frame>> open = new HashMap<>();

  private @Nullable Frame around;
  private boolean known;
  private OptionalInt changesAtTheLastEnd = OptionalInt.empty();

  /** Starts with the transaction that is around the decision. */
  void surround(TransactionTerms terms) {
    around = frameFor(terms, OWN);
    known = true;
  }

  /** Whether the run had a framework that tells of its transactions. */
  boolean areKnown() {
    return known;
  }

  /**
   * Takes any call, and heeds those that begin or end a transaction.
   *
   * @param changes counts the fields of entities that the code has changed so far, if that is known
   */
  void follow(String call, JsonNode arguments, Object thread, Supplier<OptionalInt> changes) {
    if (call.equals(TransactionMarks.BEGIN)) {
      Frame frame = frameFor(TransactionMarks.termsIn(arguments), thread);
      open.computeIfAbsent(thread, unused -> new ArrayList<>()).add(frame);
    } else if (call.equals(TransactionMarks.END)) {
      List<@Nullable Frame> requests = open.get(thread);
      if (requests != null && !requests.isEmpty()) {
        Frame ended = requests.remove(requests.size() - 1);
        if (ended != null
            && thread.equals(OWN)
            && !ended.terms.readOnly()
            && current(OWN) == null) {
          changesAtTheLastEnd = changes.get();
        }
      }
    }
  }

  private @Nullable Frame frameFor(TransactionTerms terms, Object thread) {
    Frame current = current(thread);
    return switch (terms.propagation()) {
      case "SUPPORTS" -> current;
      case "NOT_SUPPORTED", "NEVER" -> null;
      case "REQUIRED", "MANDATORY" ->
          current != null && current.terms.manager().equals(terms.manager())
              ? current
              : begun(terms, thread);
      default -> begun(terms, thread);
    };
  }

  private Frame begun(TransactionTerms terms, Object thread) {
    var frame = new Frame(all.size(), terms, thread);
    all.add(frame);
    return frame;
  }

  /** Returns null outside any transaction. */
  @Nullable Frame current(Object thread) {
    List<@Nullable Frame> requests = open.get(thread);
    if (requests != null && !requests.isEmpty()) {
      return requests.get(requests.size() - 1);
    }
    return thread.equals(OWN) ? around : null;
  }

  /** Returns how many fields had been changed when the decision last left all transactions. */
  OptionalInt changesAtTheLastEnd() {
    return changesAtTheLastEnd;
  }

  List<Frame> all() {
    return all;
  }

  /** Returns those whose commit saves what the code has changed in entities. */
  List<Frame> writable() {
    return all.stream().filter(frame -> !frame.terms.readOnly()).toList();
  }
}
