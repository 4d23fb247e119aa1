package dev.solvi.engine.internal.explain.junit;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.json.JsonReader;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.LocalDate;

/** The codecs for the JDK's numbers, texts, booleans and dates. */
enum ScalarTestInputCodec implements TestInputCodec {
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

  ScalarTestInputCodec(Class<?> boxed) {
    this.boxed = boxed;
  }

  static boolean isFinite(Object value) {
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
  public String toSource(JsonNode value, String written) {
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
    return quote + Text.printable(text.replace("\\", "\\\\").replace(quote, "\\" + quote)) + quote;
  }
}
