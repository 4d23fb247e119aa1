package dev.solvi.dmn.internal.model;

import static java.util.stream.Collectors.joining;

import dev.solvi.dmn.internal.xml.XmlElement;
import dev.solvi.engine.internal.rules.TableRule;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A decision table. */
public final class DmnTable {
  /**
   * A row.
   *
   * @param key its id, or else its number
   * @param cells each with the name of its column, the inputs first
   */
  public record Row(XmlElement element, String key, List<String> cells, TableRule rule) {}

  private final XmlElement element;
  private final String name;
  private final List<String> inputs;
  private final List<String> outputs;
  private final List<Row> rows = new ArrayList<>();

  /** The name is its node's, followed by that of the entry which holds it, if any does. */
  public DmnTable(XmlElement element, String file, String node, String name) {
    this.element = element;
    this.name = name;
    this.inputs = element.children("input").stream().map(DmnTable::expressionOf).toList();
    this.outputs = element.children("output").stream().map(it -> it.attribute("name")).toList();
    for (XmlElement rule : element.children("rule")) {
      String number = Integer.toString(rows.size() + 1);
      String id = rule.attribute("id");
      List<String> tests = cells(rule, "inputEntry");
      List<String> results = cells(rule, "outputEntry");
      String condition =
          tests.stream().filter(it -> !it.endsWith(" is any")).collect(joining("; "));
      String text =
          (condition.isEmpty() ? "always" : condition) + " -> " + String.join("; ", results);
      // An editor's id, such as a UUID, tells a reader nothing.
      String place =
          name + " rule " + number + (id.isEmpty() || isAnEditors(id) ? "" : " (" + id + ")");
      rows.add(
          new Row(
              rule,
              id.isEmpty() ? number : id,
              Stream.concat(tests.stream(), results.stream()).toList(),
              new TableRule(file, rule.line(), node, place, text)));
    }
  }

  private static boolean isAnEditors(String id) {
    return id.length() > 32;
  }

  public static String expressionOf(XmlElement input) {
    return input.child("inputExpression").map(it -> DmnLogic.shown(it.textOf("text"))).orElse("");
  }

  private List<String> cells(XmlElement rule, String kind) {
    List<XmlElement> entries = rule.children(kind);
    return IntStream.range(0, entries.size())
        .mapToObj(i -> cell(kind, i, entries.get(i).textOf("text")))
        .toList();
  }

  /** Returns a cell with the name of its column, such as {@code score >= 680}. */
  public String cell(String kind, int column, String written) {
    String text = DmnLogic.shown(written);
    if (kind.equals("outputEntry")) {
      String value = text.isEmpty() ? "nothing" : text;
      return outputs.size() > 1 && column < outputs.size()
          ? outputs.get(column) + " = " + value
          : value;
    }
    String input = column < inputs.size() ? inputs.get(column) : "?";
    return matchesAll(text)
        ? input + " is any"
        : input
            + (text.matches("[<>=!].*") ? " " : text.matches("[\\[(\\]].*") ? " in " : " is ")
            + text;
  }

  public static boolean matchesAll(String cell) {
    return cell.isBlank() || cell.strip().equals("-");
  }

  public XmlElement element() {
    return element;
  }

  public String name() {
    return name;
  }

  /** Returns the expression of each input column. */
  public List<String> inputs() {
    return inputs;
  }

  /** Returns the name of each output column, which a lone one may lack. */
  public List<String> outputs() {
    return outputs;
  }

  public List<Row> rows() {
    return rows;
  }

  /**
   * Returns the texts of a column's cells. The kind is {@code inputEntry} or {@code outputEntry}.
   */
  public List<String> column(String kind, int index) {
    return rows.stream()
        .flatMap(row -> row.element.children(kind).stream().skip(index).limit(1))
        .map(entry -> entry.textOf("text"))
        .toList();
  }

  /** Whether one matching rule hides the others. */
  public boolean picksOneRule() {
    return List.of("FIRST", "PRIORITY").contains(element.attribute("hitPolicy"));
  }

  public boolean givesAList() {
    return List.of("COLLECT", "RULE ORDER", "OUTPUT ORDER").contains(element.attribute("hitPolicy"))
        && !aggregates();
  }

  public boolean aggregates() {
    return !element.attribute("aggregation").isEmpty();
  }
}
