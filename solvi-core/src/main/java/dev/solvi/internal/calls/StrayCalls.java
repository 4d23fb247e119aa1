package dev.solvi.internal.calls;

import dev.solvi.internal.bind.BeanLayout;
import dev.solvi.internal.bind.LazyAssociations;
import dev.solvi.internal.bind.OpaqueValues;
import dev.solvi.internal.bind.Optionals;
import dev.solvi.internal.bind.Types;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the decision behind a call that {@code CompletableFuture.supplyAsync} or the like has moved
 * to a thread which knows of none. Without an agent nothing follows such a task, but its arguments
 * give it away: they are the very objects that the decision was given.
 */
@SuppressWarnings("ReferenceEquality") // equal values may well be two decisions'
final class StrayCalls {
  /** The JDK's own pools. Threads that serve requests or messages have other names. */
  private static final Pattern WORKERS =
      Pattern.compile("ForkJoinPool.*|Thread-\\d+|pool-\\d+-thread-\\d+");

  private static final int MAX_SEARCHED = 2_000;
  private static final Set<CallLog> RUNNING = ConcurrentHashMap.newKeySet();

  private StrayCalls() {}

  static void started(CallLog decision) {
    RUNNING.add(decision);
  }

  static void ended(CallLog decision) {
    RUNNING.remove(decision);
  }

  /** Whether a decision is running, and this thread is one that it could have given a task to. */
  static boolean mayOccur() {
    return !RUNNING.isEmpty() && isOnAWorker();
  }

  static boolean isOnAWorker() {
    return WORKERS.matcher(Thread.currentThread().getName()).matches();
  }

  /**
   * Returns the one running decision that has any of these arguments; null if none or several do.
   */
  static @Nullable CallLog ownerOf(@Nullable Object[] arguments) {
    if (!mayOccur()) {
      return null;
    }
    Set<Object> clues = Collections.newSetFromMap(new IdentityHashMap<>());
    Stream.of(arguments)
        .flatMap(StrayCalls::withItsElements)
        .filter(StrayCalls::isDistinctive)
        .forEach(clues::add);
    return clues.isEmpty() ? null : holderOf(clues::contains);
  }

  /** Does the same for a call that has only texts left of its ids, as in a URL. */
  static @Nullable CallLog ownerOfIds(Set<String> ids) {
    return ids.isEmpty() || !mayOccur()
        ? null
        : holderOf(
            value ->
                (value instanceof String || value instanceof Number || value instanceof UUID)
                    && ids.contains(value.toString()));
  }

  /** A client gathers its parameters in a list or a map of its own. */
  private static Stream<?> withItsElements(@Nullable Object argument) {
    Object held =
        argument instanceof Map<?, ?> map && Types.isPlatform(map.getClass())
            ? map.values()
            : argument;
    try {
      return held instanceof Collection<?> elements
              && Types.isPlatform(elements.getClass())
              && elements.size() <= MAX_SEARCHED
          ? Stream.concat(Stream.of(argument), Stream.of(elements.toArray()))
          : Stream.ofNullable(argument);
    } catch (RuntimeException changedMeanwhile) {
      return Stream.of(argument);
    }
  }

  private static @Nullable CallLog holderOf(Predicate<Object> isAClue) {
    List<CallLog> owners =
        RUNNING.stream().filter(decision -> holdsAny(decision.given(), isAClue)).toList();
    List<CallLog> innermost =
        owners.stream()
            .filter(owner -> owners.stream().noneMatch(other -> other.outer() == owner))
            .toList();
    return innermost.size() == 1 ? innermost.get(0) : null;
  }

  /** The JDK keeps one object for each constant and each small number. */
  private static boolean isDistinctive(@Nullable Object value) {
    return value != null
        && !(value instanceof Enum || value instanceof Boolean || value instanceof Character)
        && !(value instanceof Number number && Math.abs(number.doubleValue()) <= 128)
        && !(value instanceof String text && text.length() < 4)
        && !(value instanceof Collection<?> elements
            && Types.isPlatform(value.getClass())
            && elements.isEmpty());
  }

  private static boolean holdsAny(List<Object> roots, Predicate<Object> isAClue) {
    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    var waiting = new ArrayDeque<>(roots);
    try {
      while (!waiting.isEmpty() && seen.size() < MAX_SEARCHED) {
        Object value = waiting.remove();
        if (isAClue.test(value)) {
          return true;
        } else if (seen.add(value)) {
          partsOf(value).filter(Objects::nonNull).limit(MAX_SEARCHED).forEach(waiting::add);
        }
      }
    } catch (RuntimeException changedMeanwhile) {
      // The call then goes unrecorded, which a re-run reports.
    }
    return false;
  }

  private static Stream<?> partsOf(Object wrapped) {
    Object content = Optionals.unwrap(wrapped);
    Object value = content == null ? wrapped : LazyAssociations.behind(content);
    if (value != wrapped) {
      return Stream.of(value);
    } else if (LazyAssociations.isUnloaded(value) || OpaqueValues.isOpaque(value.getClass())) {
      return Stream.empty();
    } else if (value instanceof Collection<?> elements) {
      return elements.stream();
    } else if (value instanceof Map<?, ?> map) {
      return map.values().stream();
    }
    return BeanLayout.of(value.getClass()).fields().stream().map(field -> field.valueIn(value));
  }
}
