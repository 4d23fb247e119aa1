package dev.solvi.regions.internal.input;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JavaType;
import dev.solvi.regions.internal.machine.InterpreterRecords;
import dev.solvi.regions.internal.machine.InterpreterReflection;
import dev.solvi.regions.internal.term.Sort;
import dev.solvi.regions.internal.term.TermPrinter;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes values as Java expressions, for one source file. */
public final class JavaLiterals {
  /** No expression in that file could make the value. The message is for the user. */
  public static final class Unwritable extends RuntimeException {
    public Unwritable(String message) {
      super(message);
    }
  }

  private static final String FIELD_READER =
"""
  private static Object field(Object holder, String owner, String name) throws Exception {
    var field = Class.forName(owner).getDeclaredField(name);
    field.setAccessible(true);
    return field.get(holder);
  }
""";

  private static final String MAP_BUILDER =
"""
  @SuppressWarnings("unchecked")
  private static <K, V> java.util.Map<K, V> mapOf(Object... keysAndValues) {
    var map = new java.util.LinkedHashMap<K, V>();
    for (int i = 0; i < keysAndValues.length; i += 2) {
      map.put((K) keysAndValues[i], (V) keysAndValues[i + 1]);
    }
    return map;
  }
""";

  private final JavaImports imports;
  private final Map<Class<?>, String> factories;
  private final boolean changesLists;

  public JavaLiterals(JavaImports imports) {
    this(imports, new LinkedHashMap<>(), false);
  }

  private JavaLiterals(JavaImports imports, Map<Class<?>, String> factories, boolean changesLists) {
    this.imports = imports;
    this.factories = factories;
    this.changesLists = changesLists;
  }

  /** Returns a writer for the same file, whose lists in an input may grow and shrink. */
  public JavaLiterals withChangeableLists() {
    return new JavaLiterals(imports, factories, true);
  }

  boolean changesLists() {
    return changesLists;
  }

  /** Whether the file can name a class. */
  public boolean canName(Class<?> type) {
    return imports.canName(type);
  }

  /** Whether the file can use a member. */
  public boolean canUse(Member member) {
    return imports.canUse(member);
  }

  /**
   * Returns the expression that reads a field which the file cannot use, through a helper method.
   */
  public String hiddenField(String holder, Field field) {
    factories.put(Field.class, FIELD_READER);
    return "field("
        + holder
        + ", "
        + scalar(field.getDeclaringClass().getName())
        + ", "
        + scalar(field.getName())
        + ")";
  }

  /** Returns the methods that build beans and read hidden fields, which the expressions call. */
  public Collection<String> factories() {
    return factories.values();
  }

  public String name(Class<?> type) {
    return imports.name(type);
  }

  public String name(JavaType type) {
    return imports.name(type);
  }

  public void requireVisible(Member member) {
    imports.requireVisible(member);
  }

  public String scalar(Object value) {
    if (value instanceof Enum<?> constant) {
      return name(constant.getDeclaringClass()) + "." + constant.name();
    }
    if (value instanceof String || value instanceof Character) {
      char quote = value instanceof String ? '"' : '\'';
      return quote
          + value.toString().chars().mapToObj(c -> escaped(c, quote)).collect(joining())
          + quote;
    }
    if (value instanceof Double || value instanceof Float) {
      double number = ((Number) value).doubleValue();
      String special =
          Double.isNaN(number) ? "NaN" : number > 0 ? "POSITIVE_INFINITY" : "NEGATIVE_INFINITY";
      return Double.isFinite(number)
          ? (Double.compare(number, -0.0) == 0 ? "-0.0" : TermPrinter.literal(Sort.DOUBLE, value))
              + (value instanceof Float ? "f" : "")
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
    if (!(value instanceof Boolean) && !Sort.of(value.getClass()).isIntegral()) {
      throw new Unwritable(
          "solvi cannot write a " + value.getClass().getSimpleName() + " as source code");
    }
    return value instanceof Long
        ? value + "L"
        : value instanceof Byte
            ? "(byte) " + value
            : value instanceof Short ? "(short) " + value : value.toString();
  }

  private static String escaped(int c, char quote) {
    if (c == quote || c == '\\') {
      return "\\" + (char) c;
    }
    return c < ' '
        ? "\\%03o".formatted(c)
        : c > '~' ? "\\u%04x".formatted(c) : Character.toString(c);
  }

  /** Writes a value that a test is to compare with {@code equals}. */
  public String expected(@Nullable Object value) {
    requireEqualToACopy(value);
    return of(value);
  }

  /** Writes an array that a test is to compare element by element, at every depth. */
  public String expectedArray(Object array) {
    Function<@Nullable Object, String> element =
        each -> each != null && each.getClass().isArray() ? expectedArray(each) : expected(each);
    return container(array.getClass(), elements(array).map(element).toList());
  }

  private static void requireEqualToACopy(@Nullable Object value) {
    if (value instanceof List<?> || value instanceof Set<?>) {
      ((Collection<?>) value).forEach(JavaLiterals::requireEqualToACopy);
    } else if (value instanceof Map<?, ?> map) {
      requireEqualToACopy(map.keySet());
      map.values().forEach(JavaLiterals::requireEqualToACopy);
    } else if (value instanceof Optional<?> optional) {
      optional.ifPresent(JavaLiterals::requireEqualToACopy);
    } else if (value instanceof Record) {
      InterpreterRecords.fields(value.getClass())
          .forEach(field -> requireEqualToACopy(InterpreterReflection.get(field, value)));
    } else if (value != null && (value instanceof Collection<?> || value.getClass().isArray())) {
      throw new Unwritable(
          "the " + value.getClass().getSimpleName() + " in its result equals no copy of itself");
    }
  }

  private static Stream<@Nullable Object> elements(Object array) {
    return IntStream.range(0, Array.getLength(array)).mapToObj(i -> Array.get(array, i));
  }

  /** Writes a scalar, a record, an array, or one of the JDK's containers. */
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
      return container(value.getClass(), elements(value).map(this::of).toList());
    }
    if (value instanceof Map<?, ?> map) {
      String type = name(Map.class);
      return map.entrySet().stream()
          .map(entry -> type + ".entry(" + of(entry.getKey()) + ", " + of(entry.getValue()) + ")")
          .collect(joining(", ", type + ".ofEntries(", ")"));
    }
    if (value instanceof Optional<?> optional) {
      return name(Optional.class)
          + optional.map(content -> ".of(" + of(content) + ")").orElse(".empty()");
    }
    if (value instanceof Record) {
      List<Field> fields = InterpreterRecords.fields(value.getClass());
      List<String> parts =
          fields.stream().map(field -> of(InterpreterReflection.get(field, value))).toList();
      return object(InterpreterRecords.canonical(value.getClass()), parts, Map.of());
    }
    return value == null ? "null" : scalar(value);
  }

  /** Writes a map for an input, which keeps its order and may hold null. */
  String map(List<String> keysAndValues) {
    factories.put(Map.class, MAP_BUILDER);
    return "mapOf(" + String.join(", ", keysAndValues) + ")";
  }

  String container(Class<?> type, List<String> elements) {
    String all = String.join(", ", elements);
    if (type.isArray()) {
      return "new " + name(type) + " {" + all + "}";
    }
    // A single array or null would be passed as the varargs array itself.
    boolean alone = elements.size() == 1 && (all.equals("null") || all.endsWith("}"));
    if (type == Set.class) {
      return (alone ? name(Collections.class) + ".singleton(" : name(Set.class) + ".of(")
          + all
          + ")";
    }
    String list =
        (alone ? name(Collections.class) + ".singletonList(" : name(Arrays.class) + ".asList(")
            + all
            + ")";
    return type == ArrayList.class ? "new " + name(ArrayList.class) + "<>(" + list + ")" : list;
  }

  String object(Constructor<?> constructor, List<String> arguments, Map<Member, String> setters) {
    requireVisible(constructor);
    Class<?> type = constructor.getDeclaringClass();
    if (setters.isEmpty()) {
      String diamond = type.getTypeParameters().length > 0 ? "<>" : "";
      return "new " + name(type) + diamond + "(" + String.join(", ", arguments) + ")";
    }
    factories.computeIfAbsent(
        type, unused -> new BeanFactoryWriter(this).source(constructor, setters.keySet()));
    return Stream.concat(arguments.stream(), setters.values().stream())
        .collect(joining(", ", "new" + type.getSimpleName() + "(", ")"));
  }
}
