package dev.solvi.engine.internal.mutants;

import dev.solvi.internal.bind.Types;
import dev.solvi.internal.calls.Collaborator;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.time.Clock;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Notes all that can change in some objects of a project, and tells later whether any of it has. It
 * sees into the project's own objects, arrays and the JDK's collections. Any other object counts as
 * changed, unless it is known to be immutable. Thread-safe.
 */
final class StateSnapshot {
  private static final Pattern IMMUTABLE =
      Pattern.compile(
          "java\\.(lang\\.(Object|String|Class|Boolean|Character|Byte|Short|Integer|Long|Float|Double)"
              + "|math\\.\\w+|time\\.([\\w$]+|temporal\\..*|format\\.DateTimeFormatter)"
              + "|util\\.(regex\\.Pattern|Locale|Currency|UUID|Optional(Int|Long|Double))|net\\.URI)"
              + "|sun\\.nio\\.cs\\..*");

  /** No decision reads what was logged. */
  private static final Pattern LOGGER =
      Pattern.compile(
          "(org\\.slf4j|ch\\.qos\\.logback|org\\.apache\\.(logging|log4j|commons\\.logging)"
              + "|java\\.util\\.logging)\\..*Log(ger)?(Adapter)?");

  private final ClassLoader project;
  private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Deque<Object> waiting = new ArrayDeque<>();
  private final List<BooleanSupplier> comparisons = new ArrayList<>();
  private boolean complete = true;

  StateSnapshot(ClassLoader project) {
    this.project = project;
  }

  /** Adds an object, and all that it holds. */
  synchronized void add(@Nullable Object root) {
    addAllFrom(() -> reach(root));
  }

  /** Adds a class's static fields, but for the compiler's own, and all that they hold. */
  synchronized void addStaticsOf(Class<?> type) {
    addAllFrom(
        () ->
            Stream.of(type.getDeclaredFields())
                .filter(field -> Modifier.isStatic(field.getModifiers()) && !field.isSynthetic())
                .forEach(field -> note(field, null)));
  }

  synchronized boolean isUnchanged() {
    try {
      for (BooleanSupplier isTheSame : comparisons) {
        if (!isTheSame.getAsBoolean()) {
          return false;
        }
      }
      return complete;
    } catch (RuntimeException changedMeanwhile) {
      return false;
    }
  }

  private void addAllFrom(Runnable start) {
    try {
      start.run();
      while (complete && !waiting.isEmpty()) {
        visit(waiting.remove());
      }
    } catch (RuntimeException | LinkageError unreadable) {
      complete = false;
    }
  }

  private void reach(@Nullable Object object) {
    if (object != null && seen.add(object)) {
      waiting.add(object);
    }
  }

  private void visit(Object object) {
    Class<?> type = object.getClass();
    if (isConstant(object)) {
      return;
    }
    if (object instanceof Object[] array) {
      noteParts(() -> array);
    } else if (type.isArray()) {
      int length = Array.getLength(object);
      Object before = Array.newInstance(type.getComponentType(), length);
      System.arraycopy(object, 0, before, 0, length);
      comparisons.add(() -> Objects.deepEquals(before, object));
    } else if (isTheProjectsOwn(type)) {
      instanceFields(type).forEach(field -> note(field, object));
    } else if (object instanceof Optional<?> optional) {
      reach(optional.orElse(null));
    } else if (!Types.isPlatform(type)) {
      complete = false;
    } else if (type.getName().startsWith("java.util.ImmutableCollections$")) {
      Arrays.stream(partsOf(object)).forEach(this::reach);
    } else if (object instanceof Collection || object instanceof Map) {
      noteParts(() -> partsOf(object));
    } else {
      complete = false;
    }
  }

  /** solvi's clock and its stand-ins answer from the running decision. */
  private static boolean isConstant(Object object) {
    Class<?> type = object.getClass();
    return IMMUTABLE.matcher(type.getName()).matches()
        || LOGGER.matcher(type.getName()).matches()
        || (object instanceof Enum && Types.isPlatform(type))
        || (object instanceof Clock && type.getName().startsWith("dev.solvi.engine."))
        || Collaborator.behind(object) != null;
  }

  /** A superclass from a library may have state of its own. */
  private boolean isTheProjectsOwn(Class<?> type) {
    return project.equals(type.getClassLoader())
        && (isARoot(type.getSuperclass()) || isTheProjectsOwn(type.getSuperclass()));
  }

  private static boolean isARoot(Class<?> type) {
    return type == Object.class || type == Record.class || type == Enum.class;
  }

  /** Returns the fields of an object of the project's, made accessible. */
  static List<Field> instanceFields(Class<?> type) {
    var fields = new ArrayList<Field>();
    for (Class<?> each = type; !isARoot(each); each = each.getSuperclass()) {
      Stream.of(each.getDeclaredFields())
          .filter(field -> !Modifier.isStatic(field.getModifiers()))
          .forEach(fields::add);
    }
    fields.forEach(field -> field.setAccessible(true));
    return fields;
  }

  private static @Nullable Object[] partsOf(Object container) {
    if (container instanceof Map<?, ?> map) {
      var parts = new ArrayList<@Nullable Object>(map.keySet());
      parts.addAll(map.values());
      return parts.toArray();
    }
    return ((Collection<?>) container).toArray();
  }

  private void noteParts(Supplier<@Nullable Object[]> parts) {
    @Nullable Object[] before = parts.get().clone();
    Arrays.stream(before).forEach(this::reach);
    comparisons.add(() -> areTheSame(before, parts.get()));
  }

  private static boolean areTheSame(@Nullable Object[] before, @Nullable Object[] now) {
    boolean same = before.length == now.length;
    for (int i = 0; same && i < before.length; i++) {
      same = before[i] == now[i];
    }
    return same;
  }

  private void note(Field field, @Nullable Object holder) {
    field.setAccessible(true);
    Object before = read(field, holder);
    boolean primitive = field.getType().isPrimitive();
    if (!primitive) {
      reach(before);
    }
    if (!Modifier.isFinal(field.getModifiers())) {
      comparisons.add(
          () ->
              primitive
                  ? Objects.equals(before, read(field, holder))
                  : before == read(field, holder));
    }
  }

  private static @Nullable Object read(Field field, @Nullable Object holder) {
    try {
      return field.get(holder);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }
}
