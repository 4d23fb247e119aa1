package dev.solvi.engine.internal.explain.junit;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.engine.internal.vary.Form;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonReader;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The class of an input, which takes its values to the search's JSON and back. */
sealed interface Kind {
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
  static @Nullable Kind of(Object value, @Nullable String elementClass, ClassLoader loader) {
    if (value.getClass().isArray()) {
      Class<?> component = value.getClass().getComponentType();
      return Sequence.of(value, component, true);
    } else if (value instanceof List<?> && elementClass != null) {
      return Sequence.of(value, load(elementClass, loader), false);
    }
    Kind kind = of(value instanceof Enum<?> it ? it.getDeclaringClass() : value.getClass());
    return Scalar.isFinite(value) ? kind : null;
  }

  private static @Nullable Kind of(Class<?> type) {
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
  record Constant(Class<?> enumClass, List<JsonNode> options) implements Kind {
    Constant(Class<?> enumClass) {
      this(enumClass, ((Form.Choice) Form.of(Types.of(enumClass), NullNode.instance)).options());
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
  record Sequence(Kind element, Class<?> elementClass, boolean isArray) implements Kind {
    private static @Nullable Kind of(Object value, Class<?> elementClass, boolean isArray) {
      Kind element = Kind.of(elementClass);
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

  /** The JDK's classes of single values. */
  enum Scalar implements Kind {
    BOOLEAN(Boolean.class),
    CHARACTER(Character.class),
    BYTE(Byte.class),
    SHORT(Short.class),
    INT(Integer.class),
    LONG(Long.class),
    FLOAT(Float.class),
    DOUBLE(Double.class),
    BIG_INTEGER(BigInteger.class),
    BIG_DECIMAL(BigDecimal.class),
    TEXT(String.class),
    DATE(LocalDate.class);

    private final Class<?> boxed;

    Scalar(Class<?> boxed) {
      this.boxed = boxed;
    }

    private static boolean isFinite(Object value) {
      return !(value instanceof Double || value instanceof Float)
          || Double.isFinite(((Number) value).doubleValue());
    }

    @Override
    public JavaType type() {
      return Types.of(boxed);
    }

    @Override
    public JsonNode toJson(Object value) {
      return switch (this) {
        case CHARACTER, TEXT, DATE -> TextNode.valueOf(value.toString());
        case FLOAT, DOUBLE, BIG_DECIMAL -> DecimalNode.valueOf(new BigDecimal(value.toString()));
        default -> JsonReader.parse(value.toString());
      };
    }

    @Override
    public Object toJava(JsonNode value, ClassLoader loader) {
      String text = value.asText();
      boolean fits =
          switch (this) {
            case BOOLEAN -> value.isBoolean();
            case CHARACTER -> value.isTextual() && text.length() == 1;
            case TEXT, DATE -> value.isTextual();
            default -> value.isNumber();
          };
      if (!fits) {
        throw new IllegalArgumentException("no " + boxed.getSimpleName());
      }
      try {
        return switch (this) {
          case BOOLEAN -> value.booleanValue();
          case CHARACTER -> text.charAt(0);
          case BYTE -> value.decimalValue().byteValueExact();
          case SHORT -> value.decimalValue().shortValueExact();
          case INT -> value.decimalValue().intValueExact();
          case LONG -> value.decimalValue().longValueExact();
          case FLOAT -> Float.valueOf(text);
          case DOUBLE -> Double.valueOf(text);
          case BIG_INTEGER -> value.decimalValue().toBigIntegerExact();
          case BIG_DECIMAL -> value.decimalValue();
          case TEXT -> text;
          case DATE -> LocalDate.parse(text);
        };
      } catch (ArithmeticException | DateTimeException e) {
        throw new IllegalArgumentException(e);
      }
    }

    @Override
    public String spell(JsonNode value, String written) {
      String text = value.isNumber() ? value.decimalValue().toPlainString() : value.asText();
      return switch (this) {
        case BOOLEAN, INT -> text;
        case BYTE, SHORT ->
            (written.startsWith("(") ? written.replaceFirst("\\).*", ") ") : "") + text;
        case LONG -> text + "L";
        case FLOAT -> text + "f";
        case DOUBLE -> text.contains(".") ? text : text + ".0";
        case CHARACTER -> quoted(text, "'");
        case TEXT -> quoted(text, "\"");
        case BIG_INTEGER, BIG_DECIMAL -> "new " + boxed.getSimpleName() + "(\"" + text + "\")";
        case DATE ->
            written.contains("LocalDate.of")
                ? "LocalDate.of(" + text.replaceAll("-0?", ", ") + ")"
                : "LocalDate.parse(\"" + text + "\")";
      };
    }

    private static String quoted(String text, String quote) {
      return quote
          + Text.printable(text.replace("\\", "\\\\").replace(quote, "\\" + quote))
          + quote;
    }
  }
}
