package dev.solvi.parquet.internal;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BinaryNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.solvi.engine.internal.source.table.Cell;
import dev.solvi.internal.json.Json;
import java.time.DateTimeException;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.ListLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapKeyValueTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapLogicalTypeAnnotation;
import org.apache.parquet.schema.Type;

/** Turns a record's fields into JSON: structs, lists in all their historical layouts, and maps. */
final class ParquetValues {
  /** A value that has no JSON form. */
  static final class UnsupportedValue extends RuntimeException {
    UnsupportedValue(Type type) {
      super(
          "has the type "
              + type.getLogicalTypeAnnotation()
              + ", which is not read; cast it to a text or a number in the export",
          null,
          false,
          false);
    }
  }

  private ParquetValues() {}

  static boolean isAStruct(Type field) {
    return !field.isPrimitive()
        && field.getLogicalTypeAnnotation() == null
        && !field.isRepetition(Type.Repetition.REPEATED);
  }

  static Cell cell(Group holder, int field) {
    try {
      JsonNode value = field(holder, field);
      return value.isTextual() && ParquetScalars.isATimestamp(holder.getType().getType(field))
          ? new Cell.Moment(value.textValue())
          : new Cell.Value(value);
    } catch (UnsupportedValue e) {
      return new Cell.Unreadable("", requireNonNull(e.getMessage()));
    } catch (DateTimeException | ArithmeticException e) {
      return new Cell.Unreadable("", "has a date or a time that no calendar has");
    }
  }

  private static JsonNode field(Group holder, int field) {
    int count = holder.getFieldRepetitionCount(field);
    if (!holder.getType().getType(field).isRepetition(Type.Repetition.REPEATED)) {
      return count == 0 ? NullNode.instance : value(holder, field, 0);
    }
    ArrayNode list = Json.array();
    for (int i = 0; i < count; i++) {
      list.add(nested(value(holder, field, i)));
    }
    return list;
  }

  private static JsonNode value(Group holder, int field, int index) {
    Type type = holder.getType().getType(field);
    if (type.isPrimitive()) {
      return ParquetScalars.read(type.asPrimitiveType(), holder, field, index);
    }
    Group group = holder.getGroup(field, index);
    LogicalTypeAnnotation kind = type.getLogicalTypeAnnotation();
    if (kind instanceof ListLogicalTypeAnnotation) {
      return list(group);
    } else if (kind instanceof MapLogicalTypeAnnotation
        || kind instanceof MapKeyValueTypeAnnotation) {
      return map(group);
    } else if (kind != null) {
      throw new UnsupportedValue(type);
    }
    ObjectNode struct = Json.object();
    for (int i = 0; i < group.getType().getFieldCount(); i++) {
      struct.set(group.getType().getFieldName(i), nested(field(group, i)));
    }
    return struct;
  }

  /** Follows the format's rules for telling the repeated element from a wrapper around it. */
  private static JsonNode list(Group list) {
    GroupType type = list.getType();
    Type repeated = type.getType(0);
    if (repeated.isPrimitive()
        || repeated.asGroupType().getFieldCount() > 1
        || repeated.asGroupType().getType(0).isRepetition(Type.Repetition.REPEATED)
        || repeated.getName().equals("array")
        || repeated.getName().equals(type.getName() + "_tuple")) {
      return field(list, 0);
    }
    ArrayNode elements = Json.array();
    for (int i = 0; i < list.getFieldRepetitionCount(0); i++) {
      elements.add(nested(field(list.getGroup(0, i), 0)));
    }
    return elements;
  }

  private static JsonNode map(Group map) {
    ObjectNode entries = Json.object();
    for (int i = 0; i < map.getFieldRepetitionCount(0); i++) {
      Group entry = map.getGroup(0, i);
      entries.set(
          new Cell.Value(field(entry, 0)).text(),
          entry.getType().getFieldCount() > 1 ? nested(field(entry, 1)) : NullNode.instance);
    }
    return entries;
  }

  /** Inside a value no column's type decides about bytes, so they are Base64, as in JSON. */
  private static JsonNode nested(JsonNode value) {
    return value instanceof BinaryNode ? TextNode.valueOf(value.asText()) : value;
  }
}
