package dev.solvi.engine.internal.report;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.page.ReportPage;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonException;
import dev.solvi.internal.json.JsonWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Brings {@code index.html} up to date with the result files. */
public final class HtmlReport {
  private static final List<String> VALUE_FREE =
      List.of(
          "ran",
          "ok",
          "baseline",
          "newest",
          "read",
          "same",
          "changed",
          "accepted",
          "errors",
          "filtered",
          "notes",
          "faults",
          "warnings",
          "advice",
          "catalogs");

  private HtmlReport() {}

  /**
   * Makes the sections that are lacking, and returns the outcome with the page's name if it is due.
   */
  public static GoalResult update(ModuleLayout layout, GoalResult outcome) {
    var page = new ReportPage(layout);
    GoalResult.Line line;
    try {
      boolean changed = false;
      for (String goal : ReportPage.GOALS) {
        if (page.lacks(goal)) {
          ObjectNode section = section(layout, page.resultOf(goal));
          JsonNode replacements = section.remove(HtmlReportExcerpt.WITHOUT_VALUES);
          page.keep(
              goal,
              JsonWriter.compact(section),
              section.path("showValues").isEmpty()
                  ? withoutSegments(section)
                  : JsonWriter.compact(withoutValues(section, replacements)));
          changed = true;
        }
      }
      if (changed) {
        page.write();
      }
      if (!changed || !page.claimNaming()) {
        return outcome;
      }
      line =
          new GoalResult.Line(
              GoalResult.Level.INFO, Text.printable("Report: " + layout.onConsole(page.file())));
    } catch (IOException e) {
      // The verdict stands without its page.
      line =
          new GoalResult.Line(
              GoalResult.Level.WARN, Text.printable("The HTML report cannot be written: " + e));
    }
    var lines = new ArrayList<>(outcome.lines());
    lines.add(line);
    return outcome.withLines(lines);
  }

  /** Returns a diff without the values that {@code solvi.by} has allowed; null if it has none. */
  private static @Nullable String withoutSegments(ObjectNode section) {
    if (section.at("/impact/by").isEmpty()) {
      return null;
    }
    ObjectNode rest = Json.object().setAll(section);
    return JsonWriter.compact(
        withoutLimits(rest.remove(List.of("impact", "segments"))).put("valuesRemoved", true));
  }

  /** A broken limit may name a segment. */
  private static ObjectNode withoutLimits(ObjectNode section) {
    return !section.has("faults")
        ? section
        : section.set(
            "faults",
            Json.withElements(
                section.path("faults"),
                fault ->
                    TextNode.valueOf(
                        fault
                            .asText()
                            .replaceFirst("(?s)^(the limit .*? is broken) by .*", "$1"))));
  }

  /** Keeps only the keys that are known to hold no value; without replacements, only the time. */
  private static ObjectNode withoutValues(ObjectNode section, @Nullable JsonNode replacements) {
    ObjectNode kept = Json.object().setAll(section);
    if (replacements instanceof ObjectNode valueFree) {
      return withoutLimits(kept)
          .retain(VALUE_FREE)
          .<ObjectNode>setAll(valueFree)
          .put("valuesRemoved", true);
    }
    return kept.retain("ran").put("withdrawn", true);
  }

  private static ObjectNode section(ModuleLayout layout, Path result) throws IOException {
    ObjectNode section;
    try {
      section = HtmlReportExcerpt.of(result);
    } catch (JsonProcessingException | JsonException e) {
      section = Json.object().put("unreadable", true);
    }
    if (section.has("explanations") || section.has("mutants")) {
      new SourceListings(layout.roots()).addTo(section);
    }
    return section.put("ran", System.currentTimeMillis());
  }
}
