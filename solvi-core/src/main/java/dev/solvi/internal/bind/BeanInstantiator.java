package dev.solvi.internal.bind;

import static java.util.stream.Collectors.toSet;

import dev.solvi.internal.bind.BeanLayout.StateField;
import dev.solvi.internal.bytecode.BlankObjects;
import dev.solvi.internal.json.Names;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes and fills the objects that Jackson cannot, or only in part. */
final class BeanInstantiator {
  /**
   * How a class takes its state.
   *
   * @param unread the fields that not even solvi's own mapper sets
   * @param setters the keys, as in {@link Names#key}, for which any mapper finds a setter
   */
  private record Construction(
      boolean fromOtherValues,
      Set<String> unread,
      Set<String> setters,
      boolean needsItsConstructor) {}

  private static final ClassValue<Construction> CONSTRUCTIONS =
      new ClassValue<>() {
        @Override
        protected Construction computeValue(Class<?> type) {
          Set<String> read = BeanProperties.inputs(Types.of(type)).keySet();
          return new Construction(
              ConventionIntrospector.takesOtherValuesThanItsFields(type),
              BeanLayout.of(type).fields().stream()
                  .map(StateField::name)
                  .filter(name -> !type.isRecord() && Names.match(name, read) == null)
                  .collect(toSet()),
              Arrays.stream(type.getMethods())
                  .filter(method -> method.getName().startsWith("set"))
                  .map(method -> Names.key(method.getName().substring("set".length())))
                  .collect(toSet()),
              !type.isRecord() && hasUnrecordedFields(type) && plainConstructor(type).isEmpty());
        }
      };

  private static final ClassValue<Constructor<?>> BLANK =
      new ClassValue<>() {
        @Override
        protected Constructor<?> computeValue(Class<?> type) {
          try {
            Optional<Constructor<?>> plain = plainConstructor(type);
            return plain.isPresent() ? plain.get() : BlankObjects.constructorOf(type);
          } catch (ReflectiveOperationException e) {
            throw refusal(type, e);
          }
        }
      };

  /** A record's constructor, and the fields that its parameters stand for. */
  private record Canonical(Constructor<?> constructor, List<Field> fields) {}

  private static final ClassValue<Canonical> CANONICAL =
      new ClassValue<>() {
        @Override
        protected Canonical computeValue(Class<?> type) {
          try {
            var fields = new ArrayList<Field>();
            for (RecordComponent component : type.getRecordComponents()) {
              fields.add(type.getDeclaredField(component.getName()));
            }
            Constructor<?> constructor =
                type.getDeclaredConstructor(
                    fields.stream().map(Field::getType).toArray(Class<?>[]::new));
            fields.forEach(field -> field.setAccessible(true));
            constructor.setAccessible(true);
            return new Canonical(constructor, fields);
          } catch (ReflectiveOperationException e) {
            throw refusal(type, e);
          }
        }
      };

  private BeanInstantiator() {}

  /** Whether no constructor of the class takes its fields as they are. */
  static boolean isBuiltFromOtherValues(Class<?> type) {
    return !type.isRecord() && !Types.isPlatform(type) && CONSTRUCTIONS.get(type).fromOtherValues();
  }

  /** Whether the mapping would leave a field alone, although the JSON has a value for it. */
  static boolean isLeftUnset(StateField field, Class<?> owner, JsonMapping mapping) {
    if (owner.isRecord()) {
      return false;
    }
    Construction construction = CONSTRUCTIONS.get(owner);
    if (construction.unread().contains(field.name())) {
      return true;
    }
    BeanLayout.Property property = BeanLayout.of(owner).property(field.name());
    return !mapping.isStandard()
        && (property == null || !property.isPublic())
        && !construction.setters().contains(Names.key(field.name()));
  }

  /** Returns an object on which no constructor has run but one that takes nothing. */
  static Object blank(Class<?> type) {
    try {
      return BLANK.get(type).newInstance();
    } catch (ReflectiveOperationException e) {
      throw refusal(type, e);
    }
  }

  private static Optional<Constructor<?>> plainConstructor(Class<?> type) {
    return Arrays.stream(type.getDeclaredConstructors())
        .filter(each -> each.getParameterCount() == 0 && each.trySetAccessible())
        .findFirst();
  }

  /** Whether a blank object with all recorded fields set would still lack something. */
  static boolean needsItsConstructor(Class<?> type) {
    return !type.isRecord() && CONSTRUCTIONS.get(type).needsItsConstructor();
  }

  private static boolean hasUnrecordedFields(Class<?> type) {
    long all =
        Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass)
            .flatMap(owner -> Arrays.stream(owner.getDeclaredFields()))
            .filter(field -> !Modifier.isStatic(field.getModifiers()))
            .count();
    return all
        > BeanLayout.of(type).fields().stream()
            .filter(field -> field.exposure() != BeanLayout.Exposure.IGNORED)
            .count();
  }

  static void set(Object bean, Field field, @Nullable Object value) {
    try {
      field.set(bean, value);
    } catch (IllegalAccessException e) {
      throw refusal(bean.getClass(), e);
    }
  }

  /** Returns a record with these values, and in its other components those of the model, if any. */
  static Object record(Class<?> type, @Nullable Object model, Map<Field, @Nullable Object> values) {
    Canonical canonical = CANONICAL.get(type);
    var arguments = new Object[canonical.fields().size()];
    try {
      for (int i = 0; i < arguments.length; i++) {
        Field field = canonical.fields().get(i);
        arguments[i] =
            model == null || values.containsKey(field) ? values.get(field) : field.get(model);
        if (arguments[i] == null && field.getType().isPrimitive()) {
          throw BindException.missing(field.getName(), Types.of(field.getType()), null);
        }
      }
      return canonical.constructor().newInstance(arguments);
    } catch (ReflectiveOperationException e) {
      throw refusal(type, e);
    }
  }

  static BindException refusal(Class<?> type, ReflectiveOperationException failure) {
    return failure instanceof InvocationTargetException thrown
        ? new BindException("", "refused with " + thrown.getCause(), thrown.getCause())
        : new BindException(
            "JSON cannot build a " + type.getSimpleName() + "; set \"mapper\" to one that can");
  }
}
