package dev.solvi.engine.internal.diff.impact;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.diff.impact.ImpactReport.Table;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.internal.json.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;

/** Words the figures that are shown, once for the page and for a pull request. */
record ImpactTables(JsonNode impact, JsonNode segments, List<String> sums) {
  private static final String ARROW = " \u2192 ";

  List<Table> all() {
    var tables = new ArrayList<Table>(List.of(limits()));
    for (JsonNode answer : impact.path("answers")) {
      tables.add(rates(answer));
      tables.add(moves(answer));
    }
    tables.add(numbers());
    tables.add(truth());
    var byFields = new LinkedHashMap<List<String>, List<JsonNode>>();
    Json.texts(impact.path("by")).forEach(field -> byFields.put(List.of(field), new ArrayList<>()));
    segments.forEach(
        row ->
            byFields
                .computeIfAbsent(Json.keys(row.path("by")), unused -> new ArrayList<>())
                .add(row));
    tables.removeIf(table -> table.rows().isEmpty());
    byFields.forEach((fields, rows) -> tables.add(segments(fields, rows)));
    return tables;
  }

  private static List<List<String>> rows(
      Iterable<JsonNode> items, Function<JsonNode, List<String>> cells) {
    var rows = new ArrayList<List<String>>();
    items.forEach(item -> rows.add(cells.apply(item)));
    rows.removeIf(List::isEmpty);
    return rows;
  }

  private Table limits() {
    return new Table(
        "Limits",
        List.of("Limit", "Verdict", "Found"),
        rows(
            impact.path("limits"),
            limit ->
                List.of(
                    limit.path("limit").asText(),
                    limit.path("ok").asBoolean() ? "kept" : "broken",
                    limit.path("found").asText())),
        "");
  }

  /** Returns a question, with its system if there are several. */
  private String question(JsonNode entry) {
    boolean several = impact.findValuesAsText("system").stream().distinct().count() > 1;
    return (several ? entry.path("system").asText().replaceFirst(".*\\.", "") + ": " : "")
        + entry.path("question").asText();
  }

  private Table rates(JsonNode answer) {
    long all = answer.path("count").asLong();
    return new Table(
        "Answers to " + question(answer),
        List.of("Answer", "#Before", "#After", "#Change"),
        rows(
            answer.path("rates"),
            rate -> {
              long before = rate.path("before").asLong();
              long after = rate.path("after").asLong();
              return List.of(
                  rate.path("answer").asText(),
                  FigureText.counted(before, all),
                  FigureText.counted(after, all),
                  (after > before ? "+" : "") + Text.number(after - before));
            }),
        "");
  }

  private Table moves(JsonNode answer) {
    var head = new ArrayList<>(List.of("Move", "#Decisions"));
    sums.forEach(field -> head.add("#Total " + field));
    return new Table(
        "Behind the moves of " + question(answer),
        head,
        rows(
            answer.path("matrix"),
            cell -> {
              if (!cell.has("sums")) {
                return List.of();
              }
              var row = new ArrayList<String>();
              row.add(cell.path("old").asText() + ARROW + cell.path("new").asText());
              row.add(
                  FigureText.counted(cell.path("count").asLong(), answer.path("count").asLong()));
              sums.forEach(field -> row.add(FigureText.amounts(cell.path("sums"), field)));
              return row;
            }),
        "");
  }

  private Table numbers() {
    return new Table(
        "Totals",
        List.of(
            "Number", "#Total before", "#Total after", "#Change", "#Mean before", "#Mean after"),
        rows(
            impact.path("numbers"),
            number ->
                List.of(
                    question(number)
                        + (number.path("currency").isNull()
                            ? ""
                            : " in " + number.path("currency").asText()),
                    FigureText.number(number.at("/before/total")),
                    FigureText.number(number.at("/after/total")),
                    FigureText.shift(number.at("/before/total"), number.at("/after/total")),
                    mean(number.path("before")),
                    mean(number.path("after")))),
        "");
  }

  private static String mean(JsonNode side) {
    return side.path("mean").isNull() ? "none" : FigureText.number(side.path("mean"));
  }

  private Table truth() {
    JsonNode truth = impact.path("truth");
    long all = truth.path("labelled").asLong();
    Function<String, String> count = key -> FigureText.counted(truth.path(key).asLong(), all);
    return new Table(
        "Better or worse",
        List.of("#Became right", "#Became wrong", "#Still right", "#Still wrong"),
        all == 0
            ? List.of()
            : List.of(Stream.of("better", "worse", "right", "wrong").map(count).toList()),
        "Of "
            + Text.count(all, "decision")
            + " with a true outcome in "
            + truth.path("field").asText()
            + ".");
  }

  private Table segments(List<String> fields, List<JsonNode> listed) {
    var head = new ArrayList<>(List.of(String.join(", ", fields), "#Decisions", "#Changed"));
    sums.forEach(field -> head.add("#Their total " + field));
    boolean rated = impact.path("favourable").isTextual();
    if (rated) {
      String answer = impact.path("favourable").asText().split(":", 2)[1];
      head.addAll(
          List.of(
              "#" + answer + " before",
              "#" + answer + " after",
              "#Against the best, before",
              "#Against the best, after"));
    }
    List<List<String>> rows = rows(listed, row -> segment(row, rated));
    long rest =
        impact.path("compared").asLong()
            - listed.stream().mapToLong(row -> row.path("read").asLong()).sum();
    boolean hides =
        rest > 0
            || rows.stream()
                .flatMap(List::stream)
                .anyMatch(cell -> cell.contains(FigureText.HIDDEN));
    String note =
        (rest > 0 ? "Some decisions are in segments that are not listed. " : "")
            + (hides
                ? "A figure is hidden if it is about fewer than five decisions, or would give such a one away. "
                : "")
            + (rated && !rows.isEmpty()
                ? "Against the best: the rate over the highest one shown, with its 95% interval."
                : "");
    return new Table("By " + String.join(" and ", fields), head, rows, note.strip());
  }

  private List<String> segment(JsonNode row, boolean rated) {
    long read = row.path("read").asLong();
    var cells = new ArrayList<String>();
    cells.add(
        Json.keys(row.path("by")).stream()
            .map(field -> row.path("by").path(field).asText())
            .collect(joining(", ")));
    cells.add(Text.number(read));
    cells.add(
        row.path("changed").isNull()
            ? FigureText.HIDDEN
            : FigureText.counted(row.path("changed").asLong(), read));
    sums.forEach(
        field ->
            cells.add(
                row.has("sums") ? FigureText.amounts(row.path("sums"), field) : FigureText.HIDDEN));
    if (rated) {
      List<JsonNode> sides = List.of(row.at("/favourable/before"), row.at("/favourable/after"));
      sides.forEach(
          side ->
              cells.add(
                  side.isNull()
                      ? FigureText.HIDDEN
                      : FigureText.share(
                          Math.round(side.path("rate").asDouble() * 10_000), 10_000)));
      sides.forEach(side -> cells.add(side.isNull() ? FigureText.HIDDEN : ratio(side)));
    }
    return cells;
  }

  private static String ratio(JsonNode side) {
    double low = side.path("ratioLow").asDouble();
    double high = side.path("ratioHigh").asDouble();
    return low == 1 && high == 1
        ? "best"
        : String.format(
            Locale.ROOT, "%.2f (%.2f to %.2f)", side.path("ratio").asDouble(), low, high);
  }
}
