package dev.solvi.regions.internal.induction;

import dev.solvi.internal.bind.Types;
import dev.solvi.regions.internal.machine.ConcolicValue;
import dev.solvi.regions.internal.machine.InterpreterRecords;
import dev.solvi.regions.internal.machine.LibraryCall;
import dev.solvi.regions.internal.machine.SymbolicHeap;
import dev.solvi.regions.internal.term.Term;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * All that the outcome of a {@link PureMethod} depends on. Two calls get the same values if their
 * keys and their terms are equal.
 */
record PureArguments(AbstractRun run, List<Object> key, List<Term> terms) {

  PureArguments(AbstractRun run) {
    this(run, new ArrayList<>(), new ArrayList<>());
  }

  /** Adds a call's arguments and the fields that it reads, or returns false if one is no value. */
  boolean describe(LibraryCall call, List<Field> fields) {
    boolean ofAService =
        call.hasReceiver() && !call.get(0).isScalar() && !call.get(0).type().isRecord();
    if (!call.arguments().stream().skip(ofAService ? 1 : 0).allMatch(this::argument)) {
      return false;
    }
    for (Field field : fields) {
      boolean isStatic = Modifier.isStatic(field.getModifiers());
      if (!(isStatic || ofAService)
          || !constant(
              run.machine().heap().get(isStatic ? null : call.get(0).object(), field), field)) {
        return false;
      }
    }
    return true;
  }

  private boolean scalar(ConcolicValue value) {
    key.add(value.isNull() ? "null" : value.type().getName());
    return value.isNull()
        || (run.machine().recorder().isFollowed(value.term()) && terms.add(value.term()));
  }

  private boolean argument(ConcolicValue value) {
    if (value.isNull() || value.isScalar()) {
      return scalar(value);
    }
    OpenList list = run.listBehind(value.object());
    if (list != null) {
      ValueShape items =
          list.isOfTheInput()
              ? ValueShape.EMPTY
              : list.shapeOfItems(ValueShape.EMPTY, Integer.MAX_VALUE);
      key.add(List.of(items.toString(), list.terms(items).size()));
      return terms.addAll(list.terms(items));
    }
    key.add(value.type().getName());
    return value.type().isRecord()
        && InterpreterRecords.fields(value.type()).stream()
            .allMatch(field -> argument(run.machine().heap().get(value.object(), field)));
  }

  /** Adds a field's value, which may also be a table that does not change. */
  private boolean constant(ConcolicValue value, Field field) {
    // The code of a project's enum counts only if the method names that enum.
    if (value.isNull() || value.isScalar()) {
      return (isOfTheJdk(value) || value.type() == field.getType()) && scalar(value);
    }
    Object object = value.nonNull();
    SymbolicHeap heap = run.machine().heap();
    Stream<ConcolicValue> parts;
    if (object instanceof Pattern pattern) {
      parts = Stream.of(pattern.pattern(), pattern.flags()).map(ConcolicValue::of);
    } else if (object instanceof MathContext || object instanceof Locale) {
      parts = Stream.of(ConcolicValue.of(object.toString()));
    } else if (value.type().isArray() && !run.isStandIn(object)) {
      parts = heap.elements(object);
    } else if (!value.type().getName().startsWith("java.util.ImmutableCollections$")) {
      return false;
    } else if (object instanceof Map<?, ?> map) {
      parts = Stream.concat(map.keySet().stream(), map.values().stream()).map(heap::imported);
    } else {
      parts = ((Collection<?>) object).stream().map(heap::imported);
    }
    List<ConcolicValue> all = parts.toList();
    key.add(List.of(value.type().getName(), all.size()));
    return all.stream().allMatch(part -> isOfTheJdk(part) && scalar(part));
  }

  private static boolean isOfTheJdk(ConcolicValue value) {
    return value.isNull() || (value.isScalar() && Types.isPlatform(value.type()));
  }
}
