package dev.solvi.regions.internal.machine;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reflection on records. Their fields cannot be set, so a record's constructor is interpreted on a
 * placeholder, and the real object is built afterwards.
 */
public final class InterpreterRecords {
  private InterpreterRecords() {}

  static ConcolicValue build(Object standIn, SymbolicHeap heap) {
    if (fields(standIn.getClass()).stream().anyMatch(f -> heap.isStandIn(heap.get(standIn, f)))) {
      return ConcolicValue.of(standIn);
    }
    var components = new ArrayList<@Nullable Object>();
    fields(standIn.getClass())
        .forEach(field -> components.add(SymbolicHeap.peek(heap.get(standIn, field))));
    try {
      Object record =
          requireNonNull(InterpreterReflection.call(canonical(standIn.getClass()), components));
      heap.inherit(standIn, record);
      return heap.made(record);
    } catch (ProgramException rejectedOwnComponents) {
      return ConcolicValue.of(standIn);
    }
  }

  public static List<Field> fields(Class<?> record) {
    return Stream.of(record.getRecordComponents())
        .map(component -> InterpreterMemberResolver.field(record, component.getName()))
        .toList();
  }

  public static Constructor<?> canonical(Class<?> record) {
    try {
      return record.getDeclaredConstructor(
          Stream.of(record.getRecordComponents())
              .map(RecordComponent::getType)
              .toArray(Class<?>[]::new));
    } catch (NoSuchMethodException e) {
      throw new IllegalStateException(e);
    }
  }
}
