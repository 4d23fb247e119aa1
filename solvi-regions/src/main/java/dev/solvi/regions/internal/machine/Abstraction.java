package dev.solvi.regions.internal.machine;

import dev.solvi.regions.internal.term.Variable;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Watches a run, and replaces parts of it by values that stand for every possibility, so that one
 * run can speak for lists and loops of any length. By default nothing is replaced.
 */
public interface Abstraction {
  Abstraction NONE = new Abstraction() {};

  /**
   * A list or an array in the input.
   *
   * @param items each builds an item from variables of its own
   * @param validated whether a constructor may refuse an item
   */
  record InputList(
      Variable count, Class<?> type, List<Supplier<ConcolicValue>> items, boolean validated) {}

  /** Is called before each instruction, and returns the index of the one to run. */
  default int before(RunningMethod method, int index) {
    return index;
  }

  /** Returns the result of a call that the supplier would interpret. */
  default ConcolicValue interpret(LibraryCall call, Supplier<ConcolicValue> body) {
    return body.get();
  }

  /** Returns the meaning of library calls, given the usual one. */
  default LibrarySemantics around(LibrarySemantics library) {
    return library;
  }

  /** Returns what stands for a list in the input, or null to have it built as usual. */
  default @Nullable ConcolicValue standInFor(InputList list) {
    return null;
  }

  /** Whether an object stands for a list or an array, and so must not reach executed code. */
  default boolean isStandIn(@Nullable Object object) {
    return false;
  }

  /** Returns values that are equal for two stand-ins only if their contents are. */
  default List<ConcolicValue> contentsOf(Object standIn) {
    return List.of();
  }

  /** Notes a new object or array. */
  default void made(Object object) {}

  /**
   * Notes a write.
   *
   * @param holder null if it is no object
   * @param part a field, an index, or a description
   */
  default void wrote(@Nullable Object holder, Object part) {}

  default void wroteToACollaborator() {}

  /** Returns a number that grows when collaborators may have got writes that the run skips. */
  default int epoch() {
    return 0;
  }

  /** Whether the abstraction has ended the run on purpose, which is then no gap. */
  default boolean hasEnded() {
    return false;
  }
}
