package dev.solvi.regions.internal.output;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.report.ConsoleLines;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.internal.json.Json;
import dev.solvi.regions.internal.decision.Result;
import dev.solvi.regions.internal.decision.Results;
import dev.solvi.regions.internal.explore.Decomposition;
import dev.solvi.regions.internal.explore.Region;
import dev.solvi.regions.internal.term.Term;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Shows regions on the console, and writes {@code regions.json}. */
public record RegionsReport(ModuleLayout layout, List<Finding> findings, boolean byOutcome) {
  private static final int VERSION = 1;
  private static final String NAME = "regions.json";
  private static final int ON_CONSOLE = 40;

  /** Takes the generated files with their numbers of tests. */
  public GoalResult publish(List<String> warnings, Map<Path, Integer> written, Path output)
      throws IOException {
    ObjectNode root = Json.object().put("version", VERSION);
    findings.forEach(finding -> root.withArray("systems").add(json(finding)));
    ResultFiles.write(layout, NAME, root);
    var page = new ConsoleLines();
    page.add(GoalResult.Level.WARN, warnings);
    findings.forEach(finding -> show(finding, page));
    page.paragraph(
        GoalResult.Level.INFO,
        written.entrySet().stream()
            .map(
                file ->
                    "Wrote "
                        + Text.count(file.getValue(), "test")
                        + " to "
                        + layout.onConsole(file.getKey()))
            .toList());
    if (!written.isEmpty() && output.startsWith(layout.target())) {
      boolean junit = written.keySet().iterator().next().toString().endsWith(".java");
      page.add(
          GoalResult.Level.INFO,
          "They expect what the code does now. Check them, and keep them with -Dsolvi.output=src/test/"
              + (junit ? "java" : "resources"));
    }
    long regions =
        findings.stream().mapToLong(finding -> finding.decomposition().regions().size()).sum();
    long covered = findings.stream().mapToLong(finding -> finding.covering().size()).sum();
    long partial =
        findings.stream().filter(finding -> !finding.decomposition().isComplete()).count();
    if (findings.stream()
        .anyMatch(
            finding ->
                finding.decomposition().regions().stream()
                    .noneMatch(region -> region.example().isTestable()))) {
      return new GoalResult(
          GoalResult.Verdict.FAILED,
          "a decision has no region: no input in its domain could be decided; see its gaps, solvi.assume and solvi.ranges",
          page.lines());
    }
    String summary =
        "%s in %s, %s; %s covered by cases"
            .formatted(
                Text.count(regions, "region"),
                Text.count(findings.size(), "decision"),
                partial == 0
                    ? "complete"
                    : findings.size() == 1 ? "partial" : partial + " of them partial",
                Text.number(covered));
    return new GoalResult(GoalResult.Verdict.PASSED, summary, page.lines());
  }

  private void show(Finding finding, ConsoleLines page) {
    Decomposition found = finding.decomposition();
    page.paragraph(
        GoalResult.Level.INFO,
        List.of(
            found.decision().logic().name()
                + ": "
                + Text.count(found.regions().size(), "region")
                + ", "
                + (found.isComplete() ? "complete" : "partial")));
    page.add(GoalResult.Level.INFO, ResultFiles.domain(found.decision()));
    page.paragraph(GoalResult.Level.INFO, byOutcome ? outcomes(finding) : regions(finding));
    int rows = byOutcome ? finding.byOutcome().size() : found.regions().size();
    if (rows > ON_CONSOLE) {
      page.add(
          GoalResult.Level.INFO,
          "  and "
              + Text.number(rows - ON_CONSOLE)
              + " more in "
              + layout.onConsole(layout.results().resolve(NAME))
              + (byOutcome ? "" : "; -Dsolvi.groupBy=outcome shows fewer"));
    }
    page.paragraph(
        GoalResult.Level.WARN,
        found.unreachable().stream()
            .map(
                dead ->
                    "  unreachable at "
                        + dead.where()
                        + ": "
                        + (dead.condition().isEmpty()
                            ? "a condition is the same for every input; if a stub decides it, let its answer depend on the input"
                            : Finding.cut(dead.condition(), 200)))
            .toList());
    page.paragraph(GoalResult.Level.WARN, ResultFiles.lines(found.gaps()));
  }

  private static List<String> regions(Finding finding) {
    var table = new Table("region", "cases", "where", "result", "example");
    for (Region region : finding.decomposition().regions().stream().limit(ON_CONSOLE).toList()) {
      table.add(
          region.label(),
          cases(finding, List.of(region)),
          Finding.joined(region.constraints()),
          region.result().toString(),
          example(finding, region));
    }
    return table.lines(2);
  }

  private static List<String> outcomes(Finding finding) {
    var table = new Table("regions", "cases", "result", "always", "example");
    finding.byOutcome().entrySet().stream()
        .limit(ON_CONSOLE)
        .forEach(
            group ->
                table.add(
                    Text.number(group.getValue().size()),
                    cases(finding, group.getValue()),
                    group.getKey(),
                    shared(group.getValue()).isEmpty()
                        ? "-"
                        : Finding.joined(shared(group.getValue())),
                    example(finding, group.getValue().get(0))));
    return table.lines(2);
  }

  private static List<String> shared(List<Region> regions) {
    return regions.get(0).constraints().stream()
        .filter(each -> regions.stream().allMatch(region -> region.constraints().contains(each)))
        .toList();
  }

  private static String cases(Finding finding, List<Region> regions) {
    long count =
        regions.stream()
            .mapToLong(region -> finding.covering().getOrDefault(region.label(), List.of()).size())
            .sum();
    return count == 0 ? "-" : Text.number(count);
  }

  private static String example(Finding finding, Region region) {
    boolean plain =
        region.result() != Result.None.UNKNOWN
            && Results.terms(region.result()).allMatch(Term::isConstant);
    return TestCase.brief(
            finding.decomposition().decision(), region.example().query(), region.terms())
        + (plain ? "" : " gives " + region.example().actual());
  }

  private ObjectNode json(Finding finding) {
    Decomposition found = finding.decomposition();
    ObjectNode system =
        Json.object()
            .put("name", found.decision().logic().name())
            .put("complete", found.isComplete());
    system.set("domain", Json.array(found.decision().domain().lines()));
    system.set("gaps", ResultFiles.json(found.gaps()));
    ArrayNode unreachable = system.putArray("unreachable");
    found
        .unreachable()
        .forEach(
            dead ->
                unreachable
                    .addObject()
                    .put("where", dead.where())
                    .put("condition", dead.condition()));
    ArrayNode regions = system.putArray("regions");
    for (Region region : found.regions()) {
      ObjectNode entry = regions.addObject().put("label_path", region.label());
      entry.set("constraints", Json.array(region.constraints()));
      entry.put("invariant", region.result().toString());
      TestCase.addTo(entry, "model", region.example().query());
      entry.set("model_eval", region.example().actual().json());
      entry.set(
          "covered_by", Json.array(finding.covering().getOrDefault(region.label(), List.of())));
    }
    if (byOutcome) {
      ArrayNode groups = system.putArray("groups");
      finding
          .byOutcome()
          .forEach(
              (outcome, members) ->
                  groups
                      .addObject()
                      .put("invariant", outcome)
                      .set("regions", Json.array(members.stream().map(Region::label).toList())));
    }
    return system;
  }
}
