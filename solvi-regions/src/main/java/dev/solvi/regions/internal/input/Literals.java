package dev.solvi.regions.internal.input;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JavaType;
import dev.solvi.regions.internal.machine.Records;
import dev.solvi.regions.internal.machine.Reflection;
import dev.solvi.regions.internal.term.Printer;
import dev.solvi.regions.internal.term.Sort;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes values as Java expressions, for one source file. */
public final class Literals {
  /** No expression in that file could make the value. The message is for the user. */
  public static final class Unwritable extends RuntimeException {
    public Unwritable(String message) {
      super(message);
    }
  }

  private final String ownPackage;
  private final Set<String> taken;
  private final Map<String, Class<?>> bySimpleName = new TreeMap<>();
  private final Map<Class<?>, String> factories = new LinkedHashMap<>();

  /** Takes the simple names that the file already uses for other classes. */
  public Literals(String ownPackage, Set<String> taken) {
    this.ownPackage = ownPackage;
    this.taken = taken;
  }

  /** Returns the classes to import for what has been written. */
  public List<String> imports() {
    return bySimpleName.values().stream()
        .filter(
            type ->
                type.isMemberClass()
                    || !List.of("java.lang", ownPackage).contains(type.getPackageName()))
        .filter(type -> !type.getPackageName().isEmpty())
        .map(Class::getCanonicalName)
        .toList();
  }

  /** Returns the methods that build beans, which the expressions call. */
  public Collection<String> factories() {
    return factories.values();
  }

  public String name(Class<?> type) {
    if (type.isPrimitive() || type.isArray()) {
      return type.isArray() ? name(type.getComponentType()) + "[]" : type.getName();
    }
    for (Class<?> each = type; each != null; each = each.getEnclosingClass()) {
      requireVisible(
          each.getCanonicalName() == null ? Modifier.PRIVATE : each.getModifiers(),
          each,
          each.getName());
    }
    boolean importable =
        !taken.contains(type.getSimpleName())
            && !(type.isMemberClass() && type.getPackageName().isEmpty());
    return importable && bySimpleName.computeIfAbsent(type.getSimpleName(), unused -> type) == type
        ? type.getSimpleName()
        : type.getCanonicalName();
  }

  public String name(JavaType type) {
    List<JavaType> arguments =
        type.isArrayType() ? List.of() : type.getBindings().getTypeParameters();
    return name(type.getRawClass())
        + (arguments.isEmpty()
            ? ""
            : arguments.stream().map(this::name).collect(joining(", ", "<", ">")));
  }

  public void requireVisible(Member member) {
    requireVisible(
        member.getModifiers(),
        member.getDeclaringClass(),
        member.getDeclaringClass().getSimpleName()
            + (member instanceof Constructor<?> ? "'s constructor" : "." + member.getName()));
  }

  private void requireVisible(int modifiers, Class<?> owner, String what) {
    if (!Modifier.isPublic(modifiers)
        && (Modifier.isPrivate(modifiers) || !owner.getPackageName().equals(ownPackage))) {
      throw new Unwritable(what + " cannot be reached from a test");
    }
  }

  public String scalar(Object value) {
    if (value instanceof Enum<?> constant) {
      return name(constant.getDeclaringClass()) + "." + constant.name();
    }
    if (value instanceof String || value instanceof Character) {
      char quote = value instanceof String ? '"' : '\'';
      return value
          .toString()
          .chars()
          .mapToObj(
              c ->
                  c == quote || c == '\\'
                      ? "\\" + (char) c
                      : c < ' '
                          ? "\\%03o".formatted(c)
                          : c > '~' ? "\\u%04x".formatted(c) : Character.toString(c))
          .collect(joining("", "" + quote, "" + quote));
    }
    if (value instanceof Double || value instanceof Float) {
      double number = ((Number) value).doubleValue();
      String special =
          Double.isNaN(number) ? "NaN" : number > 0 ? "POSITIVE_INFINITY" : "NEGATIVE_INFINITY";
      return Double.isFinite(number)
          ? Printer.literal(Sort.DOUBLE, value) + (value instanceof Float ? "f" : "")
          : name(value.getClass()) + "." + special;
    }
    if (value instanceof BigDecimal || value instanceof BigInteger) {
      return "new " + name(value.getClass()) + "(\"" + value + "\")";
    }
    if (value.getClass().getPackageName().equals("java.time") || value instanceof UUID) {
      return name(value instanceof ZoneId ? ZoneId.class : value.getClass())
          + (value instanceof UUID ? ".fromString" : value instanceof ZoneId ? ".of" : ".parse")
          + "(\""
          + value
          + "\")";
    }
    if (!(value instanceof Boolean) && !Sort.of(value.getClass()).isWhole()) {
      throw new Unwritable(
          "solvi cannot write a " + value.getClass().getSimpleName() + " as source code");
    }
    return value instanceof Long
        ? value + "L"
        : value instanceof Byte
            ? "(byte) " + value
            : value instanceof Short ? "(short) " + value : value.toString();
  }

  /**
   * Writes a value that is equal to its copy: a scalar, a record, or one of the JDK's containers.
   */
  public String of(@Nullable Object value) {
    if ((value instanceof Set<?> set && set.stream().anyMatch(Objects::isNull))
        || (value instanceof Map<?, ?> map
            && Stream.concat(map.keySet().stream(), map.values().stream())
                .anyMatch(Objects::isNull))) {
      throw new Unwritable("solvi cannot write a set or a map that holds null as source code");
    }
    if (value instanceof Collection<?> elements) {
      return container(
          value instanceof Set<?> ? Set.class : List.class,
          elements.stream().map(this::of).toList());
    }
    if (value != null && value.getClass().isArray()) {
      return container(
          value.getClass(),
          IntStream.range(0, Array.getLength(value))
              .mapToObj(i -> of(Array.get(value, i)))
              .toList());
    }
    if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .map(
              entry ->
                  name(Map.class)
                      + ".entry("
                      + of(entry.getKey())
                      + ", "
                      + of(entry.getValue())
                      + ")")
          .collect(joining(", ", name(Map.class) + ".ofEntries(", ")"));
    }
    if (value instanceof Optional<?> optional) {
      return name(Optional.class)
          + optional.map(content -> ".of(" + of(content) + ")").orElse(".empty()");
    }
    if (value instanceof Record) {
      return object(
          Records.canonical(value.getClass()),
          Records.fields(value.getClass()).stream()
              .map(field -> of(Reflection.get(field, value)))
              .toList(),
          Map.of());
    }
    return value == null ? "null" : scalar(value);
  }

  String container(Class<?> type, List<String> elements) {
    String all = String.join(", ", elements);
    if (type.isArray()) {
      return "new " + name(type) + " {" + all + "}";
    }
    if (type == Set.class) {
      return name(Set.class) + ".of(" + all + ")";
    }
    String list =
        name(Arrays.class) + ".asList(" + (all.equals("null") ? "new Object[1]" : all) + ")";
    return type == ArrayList.class ? "new " + name(ArrayList.class) + "<>(" + list + ")" : list;
  }

  String object(Constructor<?> constructor, List<String> arguments, Map<Member, String> setters) {
    requireVisible(constructor);
    Class<?> type = constructor.getDeclaringClass();
    if (setters.isEmpty()) {
      return "new "
          + name(type)
          + (type.getTypeParameters().length > 0 ? "<>(" : "(")
          + String.join(", ", arguments)
          + ")";
    }
    factories.computeIfAbsent(
        type, unused -> new BeanFactory(this).source(constructor, setters.keySet()));
    return "new"
        + type.getSimpleName()
        + "("
        + Stream.concat(arguments.stream(), setters.values().stream()).collect(joining(", "))
        + ")";
  }
}
