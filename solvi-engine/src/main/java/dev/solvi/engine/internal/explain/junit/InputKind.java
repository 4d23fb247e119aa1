package dev.solvi.engine.internal.explain.junit;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.solvi.engine.internal.vary.ValueForm;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.json.Json;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The class of an input, which takes its values to the search's JSON and back. */
sealed interface InputKind permits InputKind.Constant, InputKind.Sequence, Scalar {
  /** Returns what the search is told of the class. */
  JavaType type();

  JsonNode toJson(Object value);

  /**
   * Returns a value for the loader's copy of the classes.
   *
   * @throws IllegalArgumentException if the class has no such value
   */
  Object toJava(JsonNode value, ClassLoader loader);

  /** Returns a value as source, in the manner of the text that it replaces. */
  String spell(JsonNode value, String written);

  /** Returns the kind of a value, or null if it cannot be varied. */
  static @Nullable InputKind of(Object value, @Nullable String elementClass, ClassLoader loader) {
    if (value.getClass().isArray()) {
      Class<?> component = value.getClass().getComponentType();
      return Sequence.of(value, component, true);
    } else if (value instanceof List<?> && elementClass != null) {
      return Sequence.of(value, load(elementClass, loader), false);
    }
    InputKind kind = of(value instanceof Enum<?> it ? it.getDeclaringClass() : value.getClass());
    return Scalar.isFinite(value) ? kind : null;
  }

  private static @Nullable InputKind of(Class<?> type) {
    if (type.isEnum()) {
      return new Constant(type);
    }
    return Stream.of(Scalar.values())
        .filter(scalar -> scalar.type().getRawClass() == Types.boxed(type))
        .findFirst()
        .orElse(null);
  }

  private static Class<?> load(String name, ClassLoader loader) {
    try {
      return Class.forName(name, false, loader);
    } catch (ClassNotFoundException e) {
      throw new IllegalArgumentException(e);
    }
  }

  /** A constant of an enum, whose class is another in each copy. */
  record Constant(Class<?> enumClass, List<JsonNode> options) implements InputKind {
    Constant(Class<?> enumClass) {
      this(
          enumClass,
          ((ValueForm.Choice) ValueForm.of(Types.of(enumClass), NullNode.instance)).options());
    }

    @Override
    public JavaType type() {
      return Types.of(enumClass);
    }

    @Override
    @SuppressWarnings("EnumOrdinal") // the options are in the constants' order
    public JsonNode toJson(Object value) {
      return options.get(((Enum<?>) value).ordinal());
    }

    @Override
    public Object toJava(JsonNode value, ClassLoader loader) {
      if (!options.contains(value)) {
        throw new IllegalArgumentException("no constant");
      }
      return load(enumClass.getName(), loader).getEnumConstants()[options.indexOf(value)];
    }

    @Override
    public String spell(JsonNode value, String written) {
      String name = ((Enum<?>) enumClass.getEnumConstants()[options.indexOf(value)]).name();
      return written.contains(enumClass.getSimpleName() + ".")
          ? enumClass.getSimpleName() + "." + name
          : name;
    }
  }

  /** An array or a list. */
  record Sequence(InputKind element, Class<?> elementClass, boolean isArray) implements InputKind {
    private static @Nullable InputKind of(Object value, Class<?> elementClass, boolean isArray) {
      InputKind element = InputKind.of(elementClass);
      boolean plain = elements(value).stream().allMatch(it -> it != null && Scalar.isFinite(it));
      return element == null || !plain ? null : new Sequence(element, elementClass, isArray);
    }

    static List<?> elements(Object sequence) {
      return sequence instanceof List<?> list
          ? list
          : IntStream.range(0, Array.getLength(sequence))
              .mapToObj(i -> Array.get(sequence, i))
              .toList();
    }

    @Override
    public JavaType type() {
      return Types.of(Types.boxed(elementClass).arrayType());
    }

    @Override
    public JsonNode toJson(Object value) {
      return Json.array().addAll(elements(value).stream().map(element::toJson).toList());
    }

    @Override
    public Object toJava(JsonNode value, ClassLoader loader) {
      if (!value.isArray()) {
        throw new IllegalArgumentException("no list");
      }
      Class<?> component =
          elementClass.isEnum() ? load(elementClass.getName(), loader) : elementClass;
      Object array = Array.newInstance(component, value.size());
      for (int i = 0; i < value.size(); i++) {
        Array.set(array, i, element.toJava(value.get(i), loader));
      }
      return isArray ? array : Arrays.asList((Object[]) array);
    }

    @Override
    public String spell(JsonNode value, String written) {
      int open = written.indexOf(isArray ? '{' : '(');
      var text =
          new StringJoiner(
              ", ",
              open < 0 ? "[" : written.substring(0, open + 1),
              open < 0 ? "]" : isArray ? "}" : ")");
      value.forEach(each -> text.add(element.spell(each, written)));
      return text.toString();
    }
  }
}
