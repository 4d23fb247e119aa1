package dev.solvi.engine.internal.protocol;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import org.jspecify.annotations.Nullable;

/** How to take a record apart, and put it together. It need not be public. */
final class RecordShape {
  private static final ClassValue<RecordShape> KNOWN =
      new ClassValue<>() {
        @Override
        protected RecordShape computeValue(Class<?> type) {
          try {
            return new RecordShape(type);
          } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
          }
        }
      };

  /** The declared types of the components. */
  final Type[] types;

  private final Field[] fields;
  private final Constructor<?> constructor;

  private RecordShape(Class<?> type) throws ReflectiveOperationException {
    RecordComponent[] components = type.getRecordComponents();
    var classes = new Class<?>[components.length];
    this.types = new Type[components.length];
    this.fields = new Field[components.length];
    for (int i = 0; i < components.length; i++) {
      classes[i] = components[i].getType();
      types[i] = components[i].getGenericType();
      fields[i] = type.getDeclaredField(components[i].getName());
      fields[i].setAccessible(true);
    }
    this.constructor = type.getDeclaredConstructor(classes);
    constructor.setAccessible(true);
  }

  static RecordShape of(Class<?> type) {
    return KNOWN.get(type);
  }

  @Nullable Object component(Record holder, int index) {
    try {
      return fields[index].get(holder);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  Object create(@Nullable Object[] components) {
    try {
      return constructor.newInstance(components);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
