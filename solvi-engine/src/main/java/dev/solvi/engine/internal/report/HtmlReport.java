package dev.solvi.engine.internal.report;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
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
                  ? null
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

  /** Keeps only the keys that are known to hold no value; without replacements, only the time. */
  private static ObjectNode withoutValues(ObjectNode section, @Nullable JsonNode replacements) {
    ObjectNode kept = Json.object().setAll(section);
    if (replacements instanceof ObjectNode valueFree) {
      return kept.retain(VALUE_FREE).<ObjectNode>setAll(valueFree).put("valuesRemoved", true);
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
