package dev.solvi.regions.internal.induction;

import static java.util.Objects.requireNonNull;

import dev.solvi.internal.bind.Types;
import dev.solvi.regions.internal.machine.ConcolicValue;
import dev.solvi.regions.internal.machine.InterpreterAbort;
import dev.solvi.regions.internal.machine.SymbolicMachine;
import dev.solvi.regions.internal.term.Term;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the {@link ValueShape} of one run's values, and keeps what is needed to rebuild them. */
final class ShapedValues {
  private static final int MAX_NESTING = 3;

  private record Position(String list, Term index) {}

  private final SymbolicMachine machine;
  private final ChangeLog changes;
  private final Map<String, Function<Term, ConcolicValue>> lists = new HashMap<>();
  private final IdentityHashMap<Object, Position> items = new IdentityHashMap<>();
  private final Set<Object> copies = Collections.newSetFromMap(new IdentityHashMap<>());

  ShapedValues(SymbolicMachine machine, ChangeLog changes) {
    this.machine = machine;
    this.changes = changes;
  }

  SymbolicMachine machine() {
    return machine;
  }

  /**
   * Returns the shape of a value joined with another shape, or ends the run.
   *
   * @param since a time; an object that could change has a shape only if it was made since
   */
  ValueShape join(ValueShape shape, ConcolicValue value, int since) {
    ValueShape both = ValueShape.join(shape, shapeOf(value, since, 0));
    if (both == null) {
      throw new InterpreterAbort("a loop keeps values of several classes in one place");
    }
    return both;
  }

  private ValueShape shapeOf(ConcolicValue value, int since, int depth) {
    if (value.isNull()) {
      return new ValueShape.OrNull(ValueShape.EMPTY);
    } else if (value.isScalar() && machine.recorder().isFollowed(value.term())) {
      return new ValueShape.Scalar(value.type());
    }
    Object object = value.nonNull();
    Position position = items.get(object);
    if (position != null) {
      return new ValueShape.Item(position.list());
    }
    Class<?> type = value.type();
    List<Field> fields =
        Stream.of(type.getDeclaredFields())
            .filter(field -> !Modifier.isStatic(field.getModifiers()))
            .toList();
    boolean settled =
        fields.stream().allMatch(field -> Modifier.isFinal(field.getModifiers()))
            || isACopy(object)
            || changes.birthOf(object) >= since;
    if (!settled
        || depth == MAX_NESTING
        || Types.isPlatform(type)
        || type.isArray()
        || type.isHidden()
        || object instanceof Iterator<?>
        || !(type.isRecord() || type.getSuperclass() == Object.class)
        || !fields.stream().allMatch(Field::trySetAccessible)) {
      throw new InterpreterAbort("a loop carries a " + type.getSimpleName());
    }
    var shapes = new LinkedHashMap<Field, ValueShape>();
    fields.forEach(
        field -> shapes.put(field, shapeOf(machine.heap().get(object, field), since, depth + 1)));
    return new ValueShape.Composite(type, shapes);
  }

  /** Notes how to get the items of a list in the input. */
  void addList(String list, Function<Term, ConcolicValue> itemAt) {
    lists.put(list, itemAt);
  }

  /** Notes where an item is from. */
  ConcolicValue placed(ConcolicValue item, String list, Term index) {
    if (!item.isNull() && !item.isScalar()) {
      items.putIfAbsent(item.nonNull(), new Position(list, index));
    }
    return item;
  }

  Term indexOf(ConcolicValue item) {
    return requireNonNull(items.get(item.nonNull())).index();
  }

  ConcolicValue item(String list, Term index) {
    Function<Term, ConcolicValue> itemAt = lists.get(list);
    if (itemAt == null) {
      throw new InterpreterAbort("a loop carries an item of another list");
    }
    return itemAt.apply(index);
  }

  /** Returns an object that stands for any with these fields. */
  ConcolicValue copy(Class<?> type, Map<Field, ConcolicValue> fields) {
    ConcolicValue copy = machine.heap().assembled(type, fields);
    machine.heap().markDependent(copy.nonNull());
    copies.add(copy.nonNull());
    return copy;
  }

  /** Whether an object is one from {@link #copy}, whose identity means nothing. */
  boolean isACopy(@Nullable Object object) {
    return copies.contains(object);
  }
}
