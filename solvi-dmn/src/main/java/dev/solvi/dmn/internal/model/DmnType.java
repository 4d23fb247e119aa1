package dev.solvi.dmn.internal.model;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.type.TypeFactory;
import dev.solvi.dmn.internal.xml.XmlElement;
import dev.solvi.internal.bind.ShapeType;
import dev.solvi.internal.bind.Types;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Period;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What a model declares about a value.
 *
 * @param members those of an object; for a list, its element under an empty name
 */
public record DmnType(Kind kind, Map<String, DmnType> members) {
  public static final DmnType ANY = of(Kind.ANY);

  /** A type that contains itself is unknown from this depth on. */
  private static final int MAX_DEPTH = 6;

  /** The sorts of value. */
  public enum Kind {
    NUMBER,
    WHOLE,
    TEXT,
    BOOLEAN,
    DATE,
    TIME,
    DATE_TIME,
    DAYS,
    MONTHS,
    OBJECT,
    LIST,
    ANY
  }

  public static DmnType of(Kind kind) {
    return new DmnType(kind, Map.of());
  }

  public static DmnType objectOf(Map<String, DmnType> members) {
    return new DmnType(Kind.OBJECT, members);
  }

  public DmnType inAList() {
    return new DmnType(Kind.LIST, Map.of("", this));
  }

  /** Returns the type of a member, or with an empty name that of an element. */
  public DmnType member(String name) {
    return members.getOrDefault(name, ANY);
  }

  /** Returns this type, in which a path has a type unless it has one already. */
  public DmnType with(List<String> path, DmnType type) {
    if (path.isEmpty() || (kind != Kind.ANY && kind != Kind.OBJECT)) {
      return kind == Kind.ANY ? type : this;
    }
    var more = new LinkedHashMap<>(members);
    more.put(path.get(0), member(path.get(0)).with(path.subList(1, path.size()), type));
    return objectOf(more);
  }

  /** Returns the type that a {@code typeRef} names in a model. */
  public static DmnType named(String typeRef, DmnModel model, DmnGraph graph) {
    return named(typeRef, model, graph, List.of());
  }

  private static DmnType named(
      String typeRef, DmnModel model, DmnGraph graph, List<XmlElement> open) {
    String name = XmlElement.withoutPrefix(typeRef.strip());
    for (XmlElement item : model.root().children("itemDefinition")) {
      if (item.attribute("name").equals(name) && !open.contains(item)) {
        return defined(item, model, graph, Stream.concat(open.stream(), Stream.of(item)).toList());
      }
    }
    for (XmlElement each : model.imports()) {
      String prefix = each.attribute("name").isEmpty() ? "" : each.attribute("name") + ".";
      DmnModel other = graph.model(each.attribute("namespace")).orElse(null);
      if (other != null && name.startsWith(prefix) && !open.contains(each)) {
        List<XmlElement> through = Stream.concat(open.stream(), Stream.of(each)).toList();
        DmnType type = named(name.substring(prefix.length()), other, graph, through);
        if (type.kind != Kind.ANY) {
          return type;
        }
      }
    }
    return of(builtIn(name));
  }

  private static DmnType defined(
      XmlElement item, DmnModel model, DmnGraph graph, List<XmlElement> open) {
    if (open.size() > MAX_DEPTH) {
      return ANY;
    }
    var members = new LinkedHashMap<String, DmnType>();
    item.children("itemComponent")
        .forEach(part -> members.put(part.attribute("name"), defined(part, model, graph, open)));
    DmnType one =
        members.isEmpty() ? named(item.textOf("typeRef"), model, graph, open) : objectOf(members);
    return item.attribute("isCollection").equals("true") ? one.inAList() : one;
  }

  private static Kind builtIn(String name) {
    return switch (name) {
      case "number", "double" -> Kind.NUMBER;
      case "integer", "long" -> Kind.WHOLE;
      case "string" -> Kind.TEXT;
      case "boolean" -> Kind.BOOLEAN;
      case "date" -> Kind.DATE;
      case "time" -> Kind.TIME;
      case "date and time", "dateTime" -> Kind.DATE_TIME;
      case "days and time duration", "dayTimeDuration" -> Kind.DAYS;
      case "years and months duration", "yearMonthDuration" -> Kind.MONTHS;
      default -> Kind.ANY;
    };
  }

  /** Returns the type by which the engine reads columns, makes samples and varies values. */
  public JavaType inJava() {
    return switch (kind) {
      case NUMBER -> Types.of(BigDecimal.class);
      case WHOLE -> Types.of(Long.class);
      case TEXT -> Types.of(String.class);
      case BOOLEAN -> Types.of(Boolean.class);
      case DATE -> Types.of(LocalDate.class);
      case TIME -> Types.of(LocalTime.class);
      case DATE_TIME -> Types.of(LocalDateTime.class);
      case DAYS -> Types.of(Duration.class);
      case MONTHS -> Types.of(Period.class);
      case OBJECT -> new ShapeType(membersInJava());
      case LIST ->
          TypeFactory.defaultInstance().constructCollectionType(List.class, member("").inJava());
      case ANY -> Types.of(Object.class);
    };
  }

  public Map<String, JavaType> membersInJava() {
    var types = new LinkedHashMap<String, JavaType>();
    members.forEach((name, type) -> types.put(name, type.inJava()));
    return types;
  }
}
