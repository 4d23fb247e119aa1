package dev.solvi.engine.internal.diff;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.solvi.engine.internal.diff.impact.Amounts;
import dev.solvi.engine.internal.report.StreamedReportFile;
import dev.solvi.engine.internal.report.ValueDisclosure;
import dev.solvi.engine.internal.source.DecisionPlace;
import dev.solvi.engine.internal.source.table.FormulaEscape;
import dev.solvi.internal.diff.Transition;
import dev.solvi.internal.json.JsonReader;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.internal.json.ValuePath;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Writes {@code diff.csv} for a spreadsheet: a row for each change of each decision, accepted or
 * not, with no more values than {@code diff.jsonl} has.
 */
final class DiffCsv implements ChangeListener {
  private static final int MAX_QUOTED = 1000;
  private static final String BYTE_ORDER_MARK = "\ufeff";

  /**
   * What a spreadsheet may take for a number, a date, a time, money, a truth value or an error, as
   * it does with 007, 1-2, MAR1, 5 PM, $5, TRUE and #N/A. Months go by their English names.
   */
  private static final Pattern NO_TEXT =
      Pattern.compile(
          "(?=\\D*+\\d)(?:(?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)[a-z]*+|[ap]m"
              + "|(?<=\\d)[etz]|[\\d\\s\\h.,:/%()+\\p{Sc}-])++|\\s*(?:true|false|#.+)\\s*",
          Pattern.CASE_INSENSITIVE);

  private final StreamedReportFile rows;
  private final List<String> shown;
  private final ValueDisclosure numbers;

  /** The cells that name a change, which most rows repeat. */
  private final Map<String, String> quoted = new HashMap<>();

  DiffCsv(Path scratch, List<String> showValues) throws IOException {
    this.rows = new StreamedReportFile(scratch.resolve("diff.csv"));
    this.shown = showValues.contains("true") ? List.of("true") : showValues;
    this.numbers = new ValueDisclosure(shown);
    rows.text().append(BYTE_ORDER_MARK).append("decision,system,question,old,new,cause,accepted");
    shown.forEach(
        name -> rows.text().append(',').append(text(name.equals("true") ? "inputs" : name)));
    rows.text().append("\r\n");
  }

  @Override
  public void changed(DecisionPlace place, DecisionFinding.Difference decision) throws IOException {
    JsonNode line =
        shown.isEmpty() ? MissingNode.getInstance() : JsonReader.parse(decision.json(), 4);
    var values = new StringBuilder(0);
    shown.forEach(name -> values.append(',').append(cell(valueOf(name, line))));
    for (DecisionFinding.Change change : decision.changes()) {
      ChangeKind kind = change.kind();
      boolean exact =
          !shown.isEmpty()
              && kind.before().equals(Transition.NUMBER)
              && List.of("up", "down").contains(kind.after())
              && !change.currency().equals(Amounts.MIXED)
              && numbers.allows(ValuePath.parse(kind.question()));
      rows.text()
          .append(place.file() == null ? place.address() : text(place.address()))
          .append(',')
          .append(repeated(kind.system()))
          .append(',')
          .append(repeated(kind.question()))
          .append(',')
          .append(exact ? change.from().toString() : answer(kind.before()))
          .append(',')
          .append(exact ? change.from().add(change.shift()).toString() : answer(kind.after()))
          .append(',')
          .append(
              repeated(kind.causes().stream().map(ChangeCause::describe).collect(joining("; "))))
          .append(',')
          .append(repeated(requireNonNullElse(change.reason(), "")))
          .append(values)
          .append("\r\n");
    }
    rows.spill();
  }

  private static JsonNode valueOf(String name, JsonNode line) {
    if (name.equals("true")) {
      return line.path("state");
    }
    String key = ValuePath.parse(name).toString();
    return line.path("state").has(key)
        ? line.path("state").path(key)
        : line.path("given").path(key);
  }

  private static String cell(JsonNode value) {
    if (value.isMissingNode() || value.isNull()) {
      return "";
    }
    // A spreadsheet keeps 15 digits, which would spoil an account's number.
    return value.isTextual() || (value.isIntegralNumber() && value.decimalValue().precision() > 15)
        ? text(value.asText())
        : value.isContainerNode() ? text(JsonWriter.compact(value)) : JsonWriter.compact(value);
  }

  private String answer(String answer) {
    return answer.equals("true") || answer.equals("false") ? answer : repeated(answer);
  }

  private String repeated(String text) {
    if (quoted.size() > MAX_QUOTED) {
      quoted.clear();
    }
    return quoted.computeIfAbsent(text, DiffCsv::text);
  }

  /** Quotes a text, with an apostrophe before one that would be taken for anything else. */
  private static String text(String text) {
    String kept = NO_TEXT.matcher(text).matches() ? "'" + text : FormulaEscape.added(text);
    return text.isEmpty() ? "" : '"' + kept.replace("\"", "\"\"") + '"';
  }

  void discard() throws IOException {
    rows.discard();
  }

  /** Moves the file into place. */
  void publish(Path target) throws IOException {
    rows.publish("", target);
  }
}
