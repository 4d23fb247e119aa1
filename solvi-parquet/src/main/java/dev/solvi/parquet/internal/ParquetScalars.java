package dev.solvi.parquet.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BinaryNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.solvi.internal.json.JsonException;
import dev.solvi.internal.json.JsonReader;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.UUID;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.EnumLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.JsonLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.StringLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.UUIDLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;

/** Reads a stored number or bytes as what the column declares them to be. */
final class ParquetScalars {
  private static final int JULIAN_DAY_OF_1970 = 2_440_588;
  private static final int MAX_SCALE = 1000;

  private ParquetScalars() {}

  static JsonNode read(PrimitiveType type, Group holder, int field, int index) {
    return switch (type.getPrimitiveTypeName()) {
      case BOOLEAN -> BooleanNode.valueOf(holder.getBoolean(field, index));
      case INT32 -> whole(type, holder.getInteger(field, index), Integer.SIZE);
      case INT64 -> whole(type, holder.getLong(field, index), Long.SIZE);
      case FLOAT -> floating(Float.toString(holder.getFloat(field, index)));
      case DOUBLE -> floating(Double.toString(holder.getDouble(field, index)));
      case INT96 -> legacyTimestamp(holder.getInt96(field, index));
      case BINARY, FIXED_LEN_BYTE_ARRAY -> bytes(type, holder.getBinary(field, index));
    };
  }

  static boolean isATimestamp(Type type) {
    return type.getLogicalTypeAnnotation() instanceof TimestampLogicalTypeAnnotation
        || (type instanceof PrimitiveType primitive
            && primitive.getPrimitiveTypeName() == PrimitiveType.PrimitiveTypeName.INT96);
  }

  /** Takes the shortest digits that give the number, so that a stored 0.07 is 0.07 as money too. */
  private static JsonNode floating(String digits) {
    return digits.endsWith("NaN") || digits.endsWith("Infinity")
        ? TextNode.valueOf(digits)
        : JsonReader.parse(digits);
  }

  private static JsonNode whole(PrimitiveType type, long value, int bits) {
    LogicalTypeAnnotation kind = type.getLogicalTypeAnnotation();
    if (kind instanceof DecimalLogicalTypeAnnotation decimal) {
      return decimal(type, BigInteger.valueOf(value), decimal);
    } else if (kind instanceof DateLogicalTypeAnnotation) {
      return TextNode.valueOf(LocalDate.ofEpochDay(value).toString());
    } else if (kind instanceof TimeLogicalTypeAnnotation time) {
      return TextNode.valueOf(
          DateTimeFormatter.ISO_LOCAL_TIME.format(
              LocalTime.MIDNIGHT.plus(value, unit(time.getUnit()))));
    } else if (kind instanceof TimestampLogicalTypeAnnotation timestamp) {
      Instant at = Instant.EPOCH.plus(value, unit(timestamp.getUnit()));
      return TextNode.valueOf(
          timestamp.isAdjustedToUTC()
              ? at.toString()
              : DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(at.atOffset(ZoneOffset.UTC)));
    } else if (kind instanceof IntLogicalTypeAnnotation sized && !sized.isSigned() && value < 0) {
      return JsonReader.parse(
          BigInteger.ONE.shiftLeft(bits).add(BigInteger.valueOf(value)).toString());
    }
    return value == (int) value ? IntNode.valueOf((int) value) : LongNode.valueOf(value);
  }

  private static ChronoUnit unit(LogicalTypeAnnotation.TimeUnit unit) {
    return switch (unit) {
      case MILLIS -> ChronoUnit.MILLIS;
      case MICROS -> ChronoUnit.MICROS;
      case NANOS -> ChronoUnit.NANOS;
    };
  }

  /** Spark and Hive write the nanoseconds of a day in UTC, and then its Julian number. */
  private static JsonNode legacyTimestamp(Binary stored) {
    ByteBuffer bytes = ByteBuffer.wrap(stored.getBytes()).order(ByteOrder.LITTLE_ENDIAN);
    long nanos = bytes.getLong();
    LocalDate day = LocalDate.ofEpochDay((long) bytes.getInt() - JULIAN_DAY_OF_1970);
    return TextNode.valueOf(
        day.atStartOfDay().plusNanos(nanos).toInstant(ZoneOffset.UTC).toString());
  }

  private static JsonNode bytes(PrimitiveType type, Binary stored) {
    LogicalTypeAnnotation kind = type.getLogicalTypeAnnotation();
    if (kind == null) {
      return BinaryNode.valueOf(stored.getBytes());
    } else if (kind instanceof StringLogicalTypeAnnotation
        || kind instanceof EnumLogicalTypeAnnotation) {
      return TextNode.valueOf(stored.toStringUsingUTF8());
    } else if (kind instanceof JsonLogicalTypeAnnotation) {
      return json(stored.toStringUsingUTF8());
    } else if (kind instanceof DecimalLogicalTypeAnnotation decimal) {
      return decimal(type, new BigInteger(stored.getBytes()), decimal);
    } else if (kind instanceof UUIDLogicalTypeAnnotation) {
      ByteBuffer bytes = ByteBuffer.wrap(stored.getBytes());
      return TextNode.valueOf(new UUID(bytes.getLong(), bytes.getLong()).toString());
    }
    throw new ParquetValues.UnsupportedValue(type);
  }

  private static JsonNode json(String text) {
    try {
      return JsonReader.parse(text);
    } catch (JsonException reportedIfItsColumnWantsJson) {
      return TextNode.valueOf(text);
    }
  }

  private static JsonNode decimal(
      PrimitiveType type, BigInteger unscaled, DecimalLogicalTypeAnnotation decimal) {
    if (decimal.getScale() > MAX_SCALE) {
      throw new ParquetValues.UnsupportedValue(type);
    }
    return DecimalNode.valueOf(new BigDecimal(unscaled, decimal.getScale()));
  }
}
