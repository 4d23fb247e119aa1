package dev.solvi.regions.internal.machine;

import dev.solvi.internal.bind.Types;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Constructor;
import java.lang.reflect.Member;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.BaseStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps values of the input from reaching, unnoticed, code that is executed and not interpreted.
 *
 * <p>An object is <em>confined</em> if the run has seen it made, and has never given it to such
 * code. Any other object may be held by anyone. To put a value of the input into one of those is a
 * gap if it is an array or the JDK's. If it is a field, the write is only in the shadow heap, so
 * from then on no code that could read it is executed without a gap.
 */
public final class EscapeTracker {
  private static final Pattern WRITES =
      Pattern.compile(
          "(add|put|remove|clear|compute|merge|replace|retain|offer|poll|push|pop|set|append|insert|delete|register|record|increment|update|reset)([A-Z]\\w*)?|sort|reverse|shuffle|swap|fill");

  /** What these give is new, whoever holds their arguments. */
  private static final Pattern COPIES =
      Pattern.compile(
          "new|clone|collect|copyOf(Range)?|to(List|\\w*Array)|(all|none|complement)Of");

  /** What these give reads and writes their receiver. */
  private static final Pattern VIEWS =
      Pattern.compile(
          "\\w*[iI]terator|\\w*[kK]eySet|values|entrySet|(sub|head|tail|descending)(List|Set|Map)|reversed");

  private final SymbolicMachine machine;
  private final Set<Object> confined = Collections.newSetFromMap(new IdentityHashMap<>());

  /** By an object whose fields cannot be read, such as a stream, all that it was given. */
  private final IdentityHashMap<Object, List<Object>> held = new IdentityHashMap<>();

  private boolean hasShadowedState;

  EscapeTracker(SymbolicMachine machine) {
    this.machine = machine;
  }

  void confine(Object object) {
    confined.add(object);
  }

  /** Whether only interpreted code, and the JDK's code that it calls, can get at an object. */
  public boolean isConfined(Object object) {
    return confined.contains(object) || machine.effects().isInTheInput(object);
  }

  /** Whether some field that executed code may read has another value than the interpreter's. */
  boolean hasShadowedState() {
    return hasShadowedState;
  }

  /** Whether executed code that is given an object could come to such a field through it. */
  boolean leadsToShadowedState(Object object) {
    Class<?> type = object.getClass();
    return hasShadowedState
        && (!Types.isPlatform(type)
            || type.isSynthetic()
            || object instanceof Member
            || object instanceof MethodHandle
            || object instanceof VarHandle);
  }

  Stream<Object> heldBy(Object holder) {
    return held.getOrDefault(holder, List.of()).stream();
  }

  /** Notes a write to a field, which has reached the real object or only its shadow. */
  void wroteField(@Nullable Object holder, ConcolicValue value, boolean real) {
    if (holder != null && isConfined(holder) && real) {
      return;
    }
    hasShadowedState |= !real || machine.heap().dependsOnInput(value);
    if (real) {
      release(SymbolicHeap.peek(value));
    }
  }

  void wroteElement(Object array, ConcolicValue value) {
    if (!isConfined(array)) {
      putOutOfSight(array, List.of(value));
    }
  }

  private void putOutOfSight(Object holder, List<ConcolicValue> values) {
    if (values.stream().anyMatch(machine.heap()::dependsOnInput)) {
      machine.gap(
          "a value of the input goes into %s that code which is not followed may read"
              .formatted(Types.withArticle(Types.of(holder.getClass())).replaceAll("<.*", "")));
    } else {
      values.forEach(value -> release(SymbolicHeap.peek(value)));
    }
  }

  /** Whether a library's method should be interpreted although its arguments are constants. */
  boolean needsToSee(LibraryCall call) {
    boolean writes = call.result() == void.class || WRITES.matcher(call.name()).matches();
    boolean lasting =
        call.hasReceiver()
            ? machine.heap().isPreexisting(call.get(0).nonNull())
            : call.result() == void.class;
    return hasShadowedState
        || (writes && lasting && !call.owner().getName().startsWith("io.micrometer."));
  }

  /** Is told of each call that is not interpreted, before it is made. */
  void before(LibraryCall call) {
    if (!Types.isPlatform(call.owner()) || !WRITES.matcher(call.name()).matches()) {
      return;
    }
    boolean onItsFirst =
        call.hasReceiver() || call.owner().getName().matches("java.util.(Collections|Arrays)");
    Object holder = onItsFirst && call.count() > 0 ? mutable(call.get(0)) : null;
    if (holder == null || isConfined(holder) || !isAContainer(holder)) {
      return;
    }
    if (machine.heap().isPreexisting(holder)) {
      machine.gap(call + " keeps state from one decision to the next");
    } else {
      putOutOfSight(holder, call.arguments().subList(1, call.count()));
    }
  }

  private static boolean isAContainer(Object object) {
    return showsItsParts(object) || object instanceof Iterator<?> || object instanceof Appendable;
  }

  private static boolean showsItsParts(Object object) {
    return object instanceof Collection<?>
        || object instanceof Map<?, ?>
        || object instanceof Map.Entry<?, ?>
        || object instanceof Optional<?>
        || object.getClass().isArray();
  }

  /** Is told what such a call has given. */
  void after(LibraryCall call, ConcolicValue value) {
    List<Object> given =
        call.arguments().stream().map(EscapeTracker::mutable).filter(Objects::nonNull).toList();
    Object result = mutable(value);
    Object receiver = call.hasReceiver() ? mutable(call.get(0)) : null;
    if (receiver != null && !showsItsParts(receiver) && !machine.heap().isPreexisting(receiver)) {
      hold(receiver, given.subList(1, given.size()));
    } else if (receiver != null
        && !Types.isPlatform(receiver.getClass())
        && WRITES.matcher(call.name()).matches()) {
      hold(receiver, given.subList(1, given.size()));
      if (call.arguments().stream().skip(1).anyMatch(machine.heap()::dependsOnInput)) {
        machine.heap().markDependent(receiver); // its own methods decide what it shows
      }
    }
    if (result == null || isConfined(result) || machine.heap().isPreexisting(result)) {
      return;
    }
    if (!Types.isPlatform(call.owner())) {
      if (call.member() instanceof Constructor<?>) {
        confine(result);
      }
      return;
    }
    if (Types.isPlatform(result.getClass())
        && !showsItsParts(result)
        && !call.name().matches("get|next")) {
      hold(result, given);
    }
    boolean view =
        VIEWS.matcher(call.name()).matches()
            || result instanceof Map.Entry<?, ?>
            || result instanceof BaseStream<?, ?>;
    if (COPIES.matcher(call.name()).matches()) {
      confine(result);
      if (call.name().equals("collect") && result instanceof Map<?, ?> groups) {
        groups.values().stream()
            .filter(group -> group instanceof Collection<?> || group instanceof Map<?, ?>)
            .filter(group -> !machine.heap().isPreexisting(group))
            .forEach(this::confine);
      }
    } else if (receiver == null ? isMadeOfConfined(call, given) : view && isConfined(receiver)) {
      confine(result);
    } else if (receiver != null
        && machine.heap().isPreexisting(receiver)
        && isAContainer(result)
        && isAContainer(receiver)) {
      machine.heap().markPreexisting(result);
    }
  }

  /** A static method may give a view of its argument, as {@code Arrays.asList} does. */
  private boolean isMadeOfConfined(LibraryCall call, List<Object> given) {
    return !call.name().startsWith("get")
        && given.stream().filter(EscapeTracker::isAContainer).allMatch(this::isConfined);
  }

  private void hold(Object holder, List<Object> parts) {
    if (!parts.isEmpty()) {
      held.computeIfAbsent(holder, unused -> new ArrayList<>()).addAll(parts);
    }
  }

  /** Notes that executed code has got an object, and with it all that it holds. */
  void release(@Nullable Object object) {
    var waiting = new ArrayDeque<Object>();
    Stream.ofNullable(object).forEach(waiting::add);
    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    while (!waiting.isEmpty()) {
      Object next = waiting.pop();
      if (seen.add(next) && !machine.heap().isPreexisting(next)) {
        confined.remove(next);
        machine
            .heap()
            .knownPartsOf(next)
            .map(EscapeTracker::mutable)
            .filter(Objects::nonNull)
            .forEach(waiting::add);
      }
    }
  }

  private static @Nullable Object mutable(ConcolicValue held) {
    ConcolicValue value = held.unlessNull();
    return value.isDeferred() || value.isNull() || value.isScalar() ? null : value.object();
  }
}
