package dev.solvi.regions.internal.induction;

import static java.util.Objects.requireNonNull;

import dev.solvi.regions.internal.machine.ConcolicValue;
import dev.solvi.regions.internal.machine.SymbolicHeap;
import dev.solvi.regions.internal.term.Conditions;
import dev.solvi.regions.internal.term.Sort;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.Terms;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The values that a place may hold, in a form that scalars describe fully. Two versions' shapes are
 * alike if their texts are.
 */
sealed interface ValueShape {
  /** No value at all. */
  ValueShape EMPTY = new Empty();

  /** Returns the scalars of a value of this shape. Null has constants. */
  List<StatePart> partsOf(ConcolicValue value, ShapedValues values);

  /** Returns the value that has the next scalars, which it takes at once. */
  ConcolicValue from(Iterator<Term> parts, ShapedValues values);

  /** Returns the shape that has the values of both, if there is one. */
  static @Nullable ValueShape join(ValueShape a, ValueShape b) {
    if (a.equals(b) || a instanceof Empty || b instanceof Empty) {
      return a instanceof Empty ? b : a;
    }
    if (a instanceof OrNull || b instanceof OrNull) {
      ValueShape present =
          join(a instanceof OrNull x ? x.present() : a, b instanceof OrNull y ? y.present() : b);
      return present == null ? null : new OrNull(present);
    }
    if (!(a instanceof Composite x && b instanceof Composite y && x.type() == y.type())) {
      return null;
    }
    var fields = new LinkedHashMap<Field, ValueShape>();
    for (Map.Entry<Field, ValueShape> field : x.fields().entrySet()) {
      ValueShape both = join(field.getValue(), requireNonNull(y.fields().get(field.getKey())));
      if (both == null) {
        return null;
      }
      fields.put(field.getKey(), both);
    }
    return new Composite(x.type(), fields);
  }

  /** See {@link #EMPTY}. */
  record Empty() implements ValueShape {
    @Override
    public List<StatePart> partsOf(ConcolicValue value, ShapedValues values) {
      return List.of();
    }

    @Override
    public ConcolicValue from(Iterator<Term> parts, ShapedValues values) {
      return ConcolicValue.NULL;
    }
  }

  /** Null, or a value of another shape. */
  record OrNull(ValueShape present) implements ValueShape {
    @Override
    public List<StatePart> partsOf(ConcolicValue value, ShapedValues values) {
      var parts = new ArrayList<>(List.of(StatePart.ofInt(Terms.of(value.isNull() ? 0 : 1))));
      parts.addAll(present.partsOf(value, values));
      return parts;
    }

    @Override
    public ConcolicValue from(Iterator<Term> parts, ShapedValues values) {
      Term isPresent = Conditions.isNonZero(parts.next());
      ConcolicValue value = present.from(parts, values);
      return ConcolicValue.lazy(
          () -> values.machine().decide(isPresent) ? value : ConcolicValue.NULL);
    }
  }

  /** A value that has a term. */
  record Scalar(Class<?> type) implements ValueShape {
    @Override
    public List<StatePart> partsOf(ConcolicValue value, ShapedValues values) {
      return List.of(StatePart.of(value.isNull() ? placeholder() : value.number(), type));
    }

    private Term placeholder() {
      Sort sort = Sort.of(type);
      return switch (sort) {
        case BOOL -> Terms.of(0);
        case TEXT -> Terms.of("");
        case CHOICE -> Terms.of(type.getEnumConstants()[0]);
        default -> Terms.convert(Terms.of(0L), sort);
      };
    }

    @Override
    public ConcolicValue from(Iterator<Term> parts, ShapedValues values) {
      return values.machine().value(Terms.convert(parts.next(), Sort.of(type)), type);
    }

    @Override
    public String toString() {
      return type.getName() + (type.isEnum() ? FreeValues.constantsOf(type) : "");
    }
  }

  /** An item of a list in the input, which its index tells. */
  record Item(String list) implements ValueShape {
    @Override
    public List<StatePart> partsOf(ConcolicValue value, ShapedValues values) {
      return List.of(StatePart.ofInt(value.isNull() ? Terms.of(0) : values.indexOf(value)));
    }

    @Override
    public ConcolicValue from(Iterator<Term> parts, ShapedValues values) {
      Term index = parts.next();
      return ConcolicValue.lazy(() -> values.item(list, index));
    }
  }

  /** An object that no longer changes, which its fields tell but for its identity. */
  record Composite(Class<?> type, Map<Field, ValueShape> fields) implements ValueShape {
    @Override
    public List<StatePart> partsOf(ConcolicValue value, ShapedValues values) {
      var parts = new ArrayList<StatePart>();
      SymbolicHeap heap = values.machine().heap();
      fields.forEach(
          (field, shape) ->
              parts.addAll(
                  shape.partsOf(value.isNull() ? value : heap.get(value.object(), field), values)));
      return parts;
    }

    @Override
    public ConcolicValue from(Iterator<Term> parts, ShapedValues values) {
      var contents = new LinkedHashMap<Field, ConcolicValue>();
      fields.forEach((field, shape) -> contents.put(field, shape.from(parts, values)));
      return values.copy(type, contents);
    }

    @Override
    public String toString() {
      return type.getName()
          + fields.entrySet().stream()
              .map(field -> field.getKey().getName() + " " + field.getValue())
              .toList();
    }
  }
}
