package dev.solvi.engine.internal.subject.receiver;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JavaType;
import dev.solvi.engine.internal.bytecode.ProjectHierarchy;
import dev.solvi.engine.internal.subject.SubjectException;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.calls.Collaborator;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.Spliterator;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Replaces some of the values that an object holds, however deep: in fields, arrays, collections,
 * maps and references. A holder that cannot be changed is replaced by a copy. Use it once.
 */
@SuppressWarnings("ReferenceEquality") // a replacement is another object
final class HeldValueRewriter {
  /**
   * A value at its place.
   *
   * @param name the field's, and then any index or key
   */
  record Held(Object value, JavaType declared, String name) {
    SubjectException irreplaceable() {
      return new SubjectException(
          "its %s has a stub with fixed answers, which solvi cannot replace; let \"instance\" take that collaborator as a parameter"
              .formatted(name));
    }
  }

  private final ProjectHierarchy project;
  private final Predicate<Held> wanted;
  private final Function<Held, Object> replacement;
  private final IdentityHashMap<Object, Object> seen = new IdentityHashMap<>();
  private final Set<Class<?>> seenClasses = new HashSet<>();
  private final Deque<Runnable> waiting = new ArrayDeque<>();

  HeldValueRewriter(
      ProjectHierarchy project, Predicate<Held> wanted, Function<Held, Object> replacement) {
    this.project = project;
    this.wanted = wanted;
    this.replacement = replacement;
  }

  /** Goes through an object, and the static fields of its classes and of some more. */
  Object rewrite(Object root, List<Class<?>> statics) {
    Object result = inside(new Held(root, Types.of(root.getClass()), "receiver"));
    statics.forEach(this::staticsOf);
    while (!waiting.isEmpty()) {
      waiting.remove().run();
    }
    return result;
  }

  private @Nullable Object rewritten(@Nullable Object value, JavaType declared, String name) {
    if (value == null || Collaborator.behind(value) != null) {
      return value;
    }
    var held = new Held(value, declared, name);
    return wanted.test(held) ? replacement.apply(held) : inside(held);
  }

  private Object inside(Held held) {
    Object value = held.value();
    Class<?> type = value.getClass();
    Object known = seen.putIfAbsent(value, value);
    if (known != null) {
      return known;
    } else if (value instanceof ClassLoader
        || value instanceof Thread
        || type.getName().matches("dev\\.solvi\\.(.*\\.)?internal\\..*")) {
      return value;
    }
    staticsOf(type);
    Object result = type.isRecord() && !Types.isPlatform(type) ? record(held) : container(held);
    if (!type.isRecord()) {
      waiting.add(() -> fieldsOf(type).filter(it -> !isStatic(it)).forEach(it -> field(value, it)));
    }
    seen.put(value, result);
    return result;
  }

  private void staticsOf(Class<?> type) {
    if (seenClasses.add(type) && project.has(type) && !project.isTestCode(type)) {
      waiting.add(
          () -> fieldsOf(type).filter(HeldValueRewriter::isStatic).forEach(it -> field(null, it)));
    }
  }

  private static Stream<Field> fieldsOf(Class<?> type) {
    return Stream.<Class<?>>iterate(
            type, each -> each != null && !Types.isPlatform(each), Class::getSuperclass)
        .flatMap(owner -> Stream.of(owner.getDeclaredFields()))
        .filter(field -> !field.getType().isPrimitive() && field.trySetAccessible());
  }

  private static boolean isStatic(Field field) {
    return Modifier.isStatic(field.getModifiers());
  }

  private void field(@Nullable Object holder, Field field) {
    JavaType declared = Types.of(field.getGenericType());
    // A lambda's or an anonymous class's field is named for no variable.
    String name = field.getName().replaceFirst("^val\\$", "").replaceFirst("^arg\\$.*", "lambda");
    try {
      Object value = field.get(holder);
      Object other = rewritten(value, declared, name);
      if (other != value) {
        field.set(holder, other);
      }
    } catch (IllegalAccessException | IllegalArgumentException e) {
      throw new Held(field, declared, name).irreplaceable();
    }
  }

  private Object record(Held held) {
    Class<?> type = held.value().getClass();
    RecordComponent[] components = type.getRecordComponents();
    var values = new ArrayList<@Nullable Object>();
    boolean changed = false;
    try {
      for (RecordComponent component : components) {
        Field field = type.getDeclaredField(component.getName());
        Object value = field.trySetAccessible() ? field.get(held.value()) : null;
        Object other = rewritten(value, Types.of(field.getGenericType()), field.getName());
        changed |= other != value;
        values.add(other);
      }
      if (!changed) {
        return held.value();
      }
      Constructor<?> canonical =
          type.getDeclaredConstructor(
              Stream.of(components).map(RecordComponent::getType).toArray(Class<?>[]::new));
      canonical.trySetAccessible();
      return canonical.newInstance(values.toArray());
    } catch (ReflectiveOperationException | IllegalArgumentException e) {
      throw held.irreplaceable();
    }
  }

  @SuppressWarnings("unchecked") // a replacement has the declared type of what it replaces
  private Object container(Held held) {
    Object value = held.value();
    JavaType declared = held.declared();
    JavaType content =
        requireNonNullElse(declared.getContentType(), declared.containedTypeOrUnknown(0));
    if (value instanceof Object[] array) {
      JavaType element =
          declared.isArrayType() ? content : Types.of(array.getClass().getComponentType());
      for (int i = 0; i < array.length; i++) {
        array[i] = rewritten(array[i], element, held.name() + i);
      }
    } else if (value instanceof Optional<?> optional) {
      Object other = rewritten(optional.orElse(null), content, held.name());
      return other == optional.orElse(null) ? value : Optional.ofNullable(other);
    } else if (value instanceof AtomicReference<?> cell) {
      ((AtomicReference<@Nullable Object>) cell).set(rewritten(cell.get(), content, held.name()));
    } else if (value instanceof Collection<?> elements && isStoredByTheJdk(value)) {
      return collection((Collection<@Nullable Object>) elements, content, held);
    } else if (value instanceof Map<?, ?> map && isStoredByTheJdk(value)) {
      return map((Map<@Nullable Object, @Nullable Object>) map, content, held);
    }
    return value;
  }

  /** Any other collection is read through its fields, as iterating may load it. */
  private static boolean isStoredByTheJdk(Object container) {
    Class<?> type = container.getClass();
    while (!Types.isPlatform(type)) {
      type = type.getSuperclass();
    }
    return type != Object.class
        && type != Record.class
        && !Modifier.isAbstract(type.getModifiers());
  }

  private Object collection(Collection<@Nullable Object> elements, JavaType content, Held held) {
    var others = new ArrayList<@Nullable Object>();
    boolean changed = false;
    for (Object element : elements.toArray()) {
      Object other = rewritten(element, content, held.name() + others.size());
      changed |= other != element;
      others.add(other);
    }
    if (!changed) {
      return elements;
    } else if (others.size() > 1
        && !elements.spliterator().hasCharacteristics(Spliterator.ORDERED)) {
      throw held.irreplaceable(); // no name would mean the same stub in both builds
    }
    try {
      elements.clear();
      elements.addAll(others);
      return elements;
    } catch (UnsupportedOperationException unmodifiable) {
      return elements instanceof Set<?>
          ? Collections.unmodifiableSet(new LinkedHashSet<>(others))
          : Collections.unmodifiableList(others);
    } catch (ClassCastException sorted) {
      throw held.irreplaceable();
    }
  }

  private Object map(Map<@Nullable Object, @Nullable Object> map, JavaType content, Held held) {
    var others = new LinkedHashMap<@Nullable Object, @Nullable Object>();
    JavaType keys = requireNonNullElse(held.declared().getKeyType(), Types.of(Object.class));
    for (Map.Entry<?, ?> entry : map.entrySet().toArray(Map.Entry<?, ?>[]::new)) {
      Object key = entry.getKey();
      if (rewritten(key, keys, held.name()) != key) {
        throw held.irreplaceable();
      }
      boolean plain = key instanceof String || key instanceof Number || key instanceof Enum<?>;
      String name =
          held.name() + "_" + (plain ? String.valueOf(key).replaceAll("\\W", "_") : others.size());
      Object other = rewritten(entry.getValue(), content, name);
      if (other != entry.getValue()) {
        others.put(key, other);
      }
    }
    try {
      others.forEach(map::put);
      return map;
    } catch (UnsupportedOperationException unmodifiable) {
      var copy = new LinkedHashMap<>(map);
      copy.putAll(others);
      return Collections.unmodifiableMap(copy);
    }
  }
}
