package dev.solvi.dmn.internal.tck;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.solvi.dmn.internal.model.DmnType;
import dev.solvi.dmn.internal.model.FeelTimes;
import dev.solvi.dmn.internal.xml.BadXmlException;
import dev.solvi.dmn.internal.xml.XmlElement;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonReader;
import dev.solvi.internal.json.TypedText;
import dev.solvi.internal.text.Ellipsis;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Reads the values of the TCK's test cases. */
final class TckValues {
  private TckValues() {}

  /**
   * Puts what a holder has under an element's name, and returns it.
   *
   * @throws BadXmlException if a value is not of its type
   */
  static JsonNode put(ObjectNode object, XmlElement named, XmlElement holder) {
    String name = named.attribute("name");
    if (name.isEmpty() || object.has(name)) {
      throw new BadXmlException(
          named.line(),
          name.isEmpty()
              ? "the <" + named.name() + "> has no name"
              : "\"" + name + "\" appears twice");
    }
    JsonNode value = in(holder);
    object.set(name, value);
    return value;
  }

  private static JsonNode in(XmlElement holder) {
    XmlElement list = holder.child("list").orElse(null);
    if (list != null && !isNil(list)) {
      ArrayNode array = Json.array();
      list.children("item").forEach(item -> array.add(in(item)));
      return array;
    } else if (holder.child("component").isPresent()) {
      ObjectNode object = Json.object();
      holder.children("component").forEach(component -> put(object, component, component));
      return object;
    }
    return holder
        .child("value")
        .filter(value -> !isNil(value))
        .map(TckValues::simple)
        .orElse(NullNode.instance);
  }

  private static boolean isNil(XmlElement element) {
    return ofTheSchema(element, "nil").matches("true|1");
  }

  private static String ofTheSchema(XmlElement element, String attribute) {
    return element.attributes().entrySet().stream()
        .filter(
            each -> each.getKey().endsWith(":" + attribute) && !each.getKey().startsWith("xmlns"))
        .map(each -> XmlElement.withoutPrefix(each.getValue()))
        .findFirst()
        .orElse("");
  }

  private static JsonNode simple(XmlElement element) {
    String type = ofTheSchema(element, "type");
    String text = element.text().strip();
    JsonNode value =
        switch (type) {
          case "decimal", "double", "float", "integer", "int", "long", "short" -> number(text);
          case "boolean" ->
              text.matches("true|1|false|0") ? BooleanNode.valueOf(text.matches("true|1")) : null;
          case "date" -> time(text, DmnType.Kind.DATE);
          case "time" -> time(text, DmnType.Kind.TIME);
          case "dateTime" -> time(text, DmnType.Kind.DATE_TIME);
          case "duration", "dayTimeDuration", "yearMonthDuration" ->
              time(text, text.matches("-?P[\\dYM]+") ? DmnType.Kind.MONTHS : DmnType.Kind.DAYS);
          case "string" -> TypedText.declared(element.text(), element.text());
          default -> TextNode.valueOf(element.text());
        };
    if (value == null) {
      throw new BadXmlException(
          element.line(), "\"" + Ellipsis.after(40, text) + "\" is no " + type);
    }
    return value;
  }

  private static @Nullable JsonNode number(String text) {
    BigDecimal number =
        JsonReader.decimal(text.replaceFirst("^\\+", "").replaceFirst("^(-?)\\.", "$10."));
    return number == null ? null : DecimalNode.valueOf(number);
  }

  /** FEEL has times that XML lacks, such as one in a named zone. They stay texts. */
  private static JsonNode time(String text, DmnType.Kind kind) {
    Object time = FeelTimes.parse(text, kind);
    return time == null ? TextNode.valueOf(text) : TypedText.declared(text, time);
  }
}
