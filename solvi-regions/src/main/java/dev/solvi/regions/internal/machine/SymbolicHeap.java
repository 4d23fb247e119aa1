package dev.solvi.regions.internal.machine;

import dev.solvi.internal.bind.Optionals;
import dev.solvi.internal.bind.Types;
import dev.solvi.regions.internal.term.Sort;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The objects of one run. They are real objects, with a shadow store that holds the terms of their
 * fields and elements. An object that existed before the run is never changed, so that all runs
 * start from the same state.
 */
public final class SymbolicHeap {
  private record FieldRead(Field field, int holder) {}

  private final SymbolicMachine machine;
  private final IdentityHashMap<Object, Map<Object, ConcolicValue>> contents =
      new IdentityHashMap<>();
  private final IdentityHashMap<Object, ConcolicValue> exported = new IdentityHashMap<>();
  private final IdentityHashMap<Object, String> stamps = new IdentityHashMap<>();
  private final Set<Object> dependent = identitySet();
  private final Set<Object> preexisting = identitySet();
  private final Set<Object> made = identitySet();
  private final Set<FieldRead> read = new HashSet<>();

  SymbolicHeap(SymbolicMachine machine) {
    this.machine = machine;
  }

  private static Set<Object> identitySet() {
    return Collections.newSetFromMap(new IdentityHashMap<>());
  }

  /** Notes an object as this run's own. */
  ConcolicValue made(Object object) {
    made.add(object);
    machine.abstraction().made(object);
    machine.escapes().confine(object);
    return ConcolicValue.of(object);
  }

  /** Returns a new object with these fields, whose constructor has not run. */
  public ConcolicValue assembled(Class<?> type, Map<Field, ConcolicValue> fields) {
    ConcolicValue object = made(InterpreterReflection.allocate(type));
    fields.forEach((field, value) -> set(object.nonNull(), field, value));
    return object;
  }

  /** Whether a value is one that only the interpreter may handle. */
  boolean isStandIn(ConcolicValue value) {
    return machine.abstraction().isStandIn(peek(value));
  }

  /** Notes that an object holds, or leads to, values that depend on the input. */
  public void markDependent(@Nullable Object object) {
    if (object != null && Sort.of(object.getClass()) == Sort.OTHER) {
      dependent.add(object);
    }
  }

  /** Notes an object as the decision's time, which the code may store but not look at. */
  public ConcolicValue stamp(Object time, String source) {
    stamps.put(time, source);
    markDependent(time);
    return ConcolicValue.of(time);
  }

  /** Returns the call that a time stamp comes from; null for any other value. */
  public @Nullable String stampOf(ConcolicValue value) {
    return value.isDeferred() ? null : stamps.get(value.object());
  }

  /** Notes that an object is from before the run. */
  public void markPreexisting(Object object) {
    preexisting.add(object);
  }

  public boolean isPreexisting(Object object) {
    return preexisting.contains(object);
  }

  public ConcolicValue get(@Nullable Object holder, Field field) {
    ConcolicValue value = load(holder, field);
    if (holder != null && value.isConcrete() && !value.isNull() && !value.isScalar()) {
      machine.effects().read(holder, field, value.nonNull());
    }
    return value;
  }

  private ConcolicValue load(@Nullable Object holder, Field field) {
    ConcolicValue stored =
        contentsOf(holder == null ? field.getDeclaringClass() : holder).get(field);
    // Executed code may have changed the real field since a concrete value was stored.
    if (stored != null
        && !(stored.isConcrete()
            && made.contains(holder)
            && !field.getDeclaringClass().isRecord())) {
      return stored;
    }
    Object real = InterpreterReflection.get(field, holder);
    if (holder instanceof Throwable
        && dependent.contains(holder)
        && !made.contains(holder)
        && !(real instanceof Enum<?>)) {
      machine.gap("what an exception holds is not followed");
    }
    if (!made.contains(holder) && !(holder instanceof Throwable)) {
      read.add(new FieldRead(field, System.identityHashCode(holder)));
      preexisting.add(real);
      if (holder == null ? !Modifier.isFinal(field.getModifiers()) : !(holder instanceof Enum<?>)) {
        machine.coverage().noteConfigurationRead();
      }
      if (holder != null && !machine.effects().isInTheInput(holder)) {
        machine.coverage().noteSettingsIn(holder);
      }
    }
    return imported(real);
  }

  public void set(@Nullable Object holder, Field field, ConcolicValue value) {
    ConcolicValue typed = machine.cast(value, field.getType());
    machine.abstraction().wrote(holder, field);
    if (machine.effects().isInTheInput(holder)) {
      machine.effects().wrote(holder, field, load(holder, field), typed);
    } else if (!made.contains(holder)) {
      machine.effects().wrote(holder, field, null, typed);
    }
    store(holder == null ? field.getDeclaringClass() : holder, field, typed);
    machine.escapes().wroteField(holder, typed, made.contains(holder));
    if (holder != null && made.contains(holder)) {
      if (!field.getDeclaringClass().isRecord()) {
        InterpreterReflection.set(field, holder, peek(typed));
      }
    } else if (read.contains(new FieldRead(field, System.identityHashCode(holder)))) {
      machine.gap(
          "the field "
              + field.getName()
              + " keeps state from one decision to the next; only a first decision is followed");
    }
  }

  public ConcolicValue element(Object array, int index) {
    ConcolicValue stored = contentsOf(array).get(index);
    if (stored == null && isPreexisting(array)) {
      preexisting.add(Array.get(array, index));
    }
    return stored != null && (isPreexisting(array) || !stored.isConcrete())
        ? stored
        : imported(Array.get(array, index));
  }

  public Stream<ConcolicValue> elements(Object array) {
    return IntStream.range(0, Array.getLength(array)).mapToObj(i -> element(array, i));
  }

  public ConcolicValue newArray(Class<?> type, int length, IntFunction<ConcolicValue> elements) {
    ConcolicValue array = made(Array.newInstance(type.getComponentType(), length));
    IntStream.range(0, length).forEach(i -> setElement(array.nonNull(), i, elements.apply(i)));
    return array;
  }

  /** Puts a value into an optional if the type is one, and else returns it unchanged. */
  public ConcolicValue wrapped(ConcolicValue value, Class<?> type) {
    if (!Types.isOptional(Types.of(type))) {
      return value;
    }
    Object content = type == Optional.class ? export(value) : machine.concretize(value).object();
    return ConcolicValue.of(Optionals.wrap(content, type));
  }

  public void setElement(Object array, int index, ConcolicValue value) {
    machine.abstraction().wrote(array, index);
    Class<?> type = array.getClass().getComponentType();
    ConcolicValue typed = machine.cast(value, type);
    machine.effects().changed(array);
    if (isPreexisting(array)) {
      machine.gap(
          "an array keeps state from one decision to the next; only a first decision is followed");
      store(array, index, typed);
      return;
    }
    machine.escapes().wroteElement(array, typed);
    if (type.isPrimitive() || typed.isDeferred()) {
      Array.set(array, index, peek(typed));
    } else {
      // The JDK may reorder the array, so its elements are tracked by identity, not by index.
      Array.set(array, index, export(typed));
      contentsOf(array).keySet().removeIf(Integer.valueOf(index)::equals);
      return;
    }
    store(array, index, typed);
  }

  private Map<Object, ConcolicValue> contentsOf(Object holder) {
    return contents.getOrDefault(holder, Collections.emptyMap());
  }

  private void store(Object holder, Object place, ConcolicValue value) {
    contents.computeIfAbsent(holder, unused -> new LinkedHashMap<>()).put(place, value);
  }

  /** Copies the shadow fields of a record's placeholder to the real record. */
  void inherit(Object standIn, Object record) {
    contents.put(record, new LinkedHashMap<>(contentsOf(standIn)));
  }

  /** Returns the concrete value, or null if it is still deferred. */
  static @Nullable Object peek(ConcolicValue value) {
    return value.peek();
  }

  /**
   * Returns the object to pass to the JDK, from whose identity {@link #imported} recovers the term.
   * An enum or a boolean cannot be copied, so it is concretized.
   */
  public @Nullable Object export(ConcolicValue value) {
    Object object = value.object();
    if (object != null
        && object.getClass().isArray()
        && !object.getClass().getComponentType().isPrimitive()) {
      Map.copyOf(contentsOf(object))
          .forEach((index, element) -> setElement(object, (Integer) index, element.resolve()));
    }
    if (object == null || !value.isSymbolic()) {
      return object;
    }
    if (value.sort() == Sort.BOOL || value.sort() == Sort.CHOICE) {
      return machine.concretize(value).object();
    }
    Object copy = InterpreterReflection.distinctCopy(object);
    exported.put(copy, value.resolve());
    return copy;
  }

  public ConcolicValue imported(@Nullable Object object) {
    ConcolicValue known = exported.get(object);
    return known != null ? known : ConcolicValue.of(object);
  }

  /** Whether anything that depends on the input can be reached from a value. */
  public boolean dependsOnInput(ConcolicValue value) {
    return dependsOnInput(value, identitySet());
  }

  private boolean dependsOnInput(ConcolicValue value, Set<Object> seen) {
    if (value.isDeferred() || value.isSymbolic()) {
      return true;
    }
    Object object = value.object();
    if (object == null || value.isScalar() || !seen.add(object)) {
      return false;
    }
    EscapeTracker escapes = machine.escapes();
    return dependent.contains(object)
        || escapes.leadsToShadowedState(object)
        || (machine.calls().hasCollaborators() && InterpretedLambda.ofProxy(object) != null)
        || contentsOf(object).values().stream()
            .anyMatch(part -> !part.isConcrete() || dependsOnInput(part, seen))
        || ((!isPreexisting(object) || escapes.hasShadowedState())
            && partsOf(object).anyMatch(part -> dependsOnInput(part, seen)));
  }

  /** Whether an object has methods of its own that would read such a value from its fields. */
  public boolean hasDependentFields(Object object) {
    return !object.getClass().isArray()
        && contentsOf(object).values().stream().anyMatch(this::dependsOnInput);
  }

  /** Returns what the run knows an object to hold. */
  Stream<ConcolicValue> knownPartsOf(Object object) {
    return Stream.concat(contentsOf(object).values().stream(), partsOf(object));
  }

  private Stream<ConcolicValue> partsOf(Object object) {
    InterpretedLambda closure = InterpretedLambda.ofProxy(object);
    if (closure != null) {
      return closure.captured().stream();
    }
    Stream<?> parts = Stream.empty();
    if (object instanceof Object[] array) {
      parts = Stream.of(array);
    } else if (object instanceof Collection<?> elements && Types.isPlatform(object.getClass())) {
      parts = elements.stream();
    } else if (object instanceof Map<?, ?> map && Types.isPlatform(object.getClass())) {
      parts = Stream.concat(map.keySet().stream(), map.values().stream());
    } else if (object instanceof Optional<?> optional) {
      parts = optional.stream();
    } else if (object instanceof Map.Entry<?, ?> entry && Types.isPlatform(object.getClass())) {
      parts = Stream.of(entry.getKey(), entry.getValue());
    }
    return Stream.concat(parts, machine.escapes().heldBy(object)).map(this::imported);
  }
}
