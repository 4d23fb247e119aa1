package dev.solvi.regions.internal.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.internal.text.Ellipsis;
import dev.solvi.internal.text.TextFiles;
import dev.solvi.regions.internal.decision.SymbolicDecision;
import dev.solvi.regions.internal.machine.AnalysisGap;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the reports of regions and compare have in common. */
final class SolverReportParts {
  private static final int GAPS_ON_CONSOLE = 12;

  private SolverReportParts() {}

  static String cut(String text, int length) {
    return text.length() <= length ? text : Ellipsis.after(length - 3, text);
  }

  static void write(ModuleLayout layout, String name, JsonNode content) throws IOException {
    TextFiles.replace(
        Files.createDirectories(layout.results()).resolve(name),
        (JsonWriter.compact(content) + "\n").getBytes(UTF_8));
  }

  static ArrayNode json(List<AnalysisGap> gaps) {
    ArrayNode all = Json.array();
    gaps.forEach(gap -> all.addObject().put("where", gap.where()).put("why", gap.why()));
    return all;
  }

  static List<String> lines(List<AnalysisGap> gaps) {
    var lines = new ArrayList<String>();
    gaps.stream()
        .limit(GAPS_ON_CONSOLE)
        .forEach(gap -> lines.add("  gap at " + cut(gap.toString(), 300)));
    if (gaps.size() > GAPS_ON_CONSOLE) {
      lines.add("  and " + Text.count(gaps.size() - GAPS_ON_CONSOLE, "more gap"));
    }
    return lines;
  }

  /** Returns the line that points to the rows which the console leaves out. */
  static String more(int rows, ModuleLayout layout, String file) {
    String path = layout.onConsole(layout.results().resolve(file));
    return "  and " + Text.number(rows) + " more in " + path;
  }

  /** Returns a line for each intermediate value that some rows name. */
  static List<String> legend(Stream<Map<String, String>> rows, String file) {
    var formulas = new LinkedHashMap<String, String>();
    String several = "what the region's path computes; see " + file;
    rows.forEach(
        row ->
            row.forEach(
                (name, formula) ->
                    formulas.merge(name, formula, (a, b) -> a.equals(b) ? a : several)));
    return formulas.entrySet().stream()
        .map(each -> "  with " + each.getKey() + " = " + cut(each.getValue(), 200))
        .toList();
  }

  static List<String> domain(SymbolicDecision decision) {
    List<String> lines = decision.domain().lines();
    return IntStream.range(0, lines.size())
        .mapToObj(i -> (i == 0 ? "  domain  " : "          ") + lines.get(i))
        .toList();
  }
}
