package dev.solvi.regions.internal.output;

import static dev.solvi.engine.internal.protocol.GoalResult.Level.INFO;
import static dev.solvi.engine.internal.protocol.GoalResult.Level.WARN;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.SolverRequest;
import dev.solvi.engine.internal.report.ConsoleLines;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.engine.internal.run.GoalContext;
import dev.solvi.internal.json.Json;
import dev.solvi.regions.internal.decision.SymbolicResult;
import dev.solvi.regions.internal.decision.SymbolicResultMatcher;
import dev.solvi.regions.internal.explore.Region;
import dev.solvi.regions.internal.explore.RegionSet;
import dev.solvi.regions.internal.term.Constraint;
import dev.solvi.regions.internal.term.Term;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Shows regions on the console, and writes {@code regions.json}. */
public record RegionsReport(
    GoalContext context, List<RegionCoverage> coverages, SolverRequest.Regions settings) {
  private static final int VERSION = 1;
  private static final String NAME = "regions.json";
  private static final int ON_CONSOLE = 40;

  /** Writes regions.json. {@code written} has each generated file's number of tests. */
  public GoalResult publish(List<String> warnings, Map<Path, Integer> written) throws IOException {
    ObjectNode root = Json.object().put("version", VERSION);
    coverages.forEach(coverage -> root.withArray("systems").add(json(coverage)));
    SolverReportParts.write(context.layout(), NAME, root);
    var page = new ConsoleLines();
    page.add(WARN, warnings);
    coverages.forEach(coverage -> show(coverage, page));
    if (!written.isEmpty()) {
      page.paragraph(INFO, lines(written));
    }
    List<RegionSet> all = coverages.stream().map(RegionCoverage::decomposition).toList();
    long regions = all.stream().mapToLong(each -> each.regions().size()).sum();
    long covered = coverages.stream().mapToLong(coverage -> coverage.covering().size()).sum();
    long partial = all.stream().filter(each -> !each.isComplete()).count();
    if (all.stream()
        .anyMatch(
            each -> each.regions().stream().noneMatch(region -> region.example().isTestable()))) {
      return new GoalResult(
          GoalResult.Verdict.FAILED,
          "a decision has no region: no input in its domain could be decided; see its gaps, solvi.assume and solvi.ranges",
          page.lines());
    }
    String extent =
        partial == 0 ? "complete" : all.size() == 1 ? "partial" : partial + " of them partial";
    String size = Text.count(regions, "region") + " in " + Text.count(all.size(), "decision");
    String summary = size + ", " + extent + "; " + Text.number(covered) + " covered by cases";
    return new GoalResult(GoalResult.Verdict.PASSED, summary, page.lines());
  }

  private List<String> lines(Map<Path, Integer> written) {
    ModuleLayout layout = context.layout();
    var lines = new ArrayList<String>();
    written.forEach(
        (file, tests) ->
            lines.add("Wrote " + Text.count(tests, "test") + " to " + layout.onConsole(file)));
    if (settings.output().startsWith(layout.target())) {
      String folder = settings.junit() ? "src/test/java" : "src/test/resources";
      lines.add(
          "They expect what the code does now. Check them, and keep them with "
              + context.commands().set("output=" + folder));
    }
    return lines;
  }

  private void show(RegionCoverage coverage, ConsoleLines page) {
    RegionSet found = coverage.decomposition();
    String size =
        Text.count(found.regions().size(), "region")
            + ", "
            + (found.isComplete() ? "complete" : "partial");
    page.paragraph(INFO, List.of(found.decision().name() + ": " + size));
    page.add(INFO, SolverReportParts.domain(found.decision()));
    page.paragraph(INFO, settings.byOutcome() ? outcomes(coverage) : regions(coverage));
    int rows = settings.byOutcome() ? coverage.byOutcome().size() : found.regions().size();
    if (rows > ON_CONSOLE) {
      String more = SolverReportParts.more(rows - ON_CONSOLE, context.layout(), NAME);
      String advice = "; " + context.commands().set("groupBy=outcome") + " shows fewer";
      page.add(INFO, settings.byOutcome() ? more : more + advice);
    }
    if (!found.unlisted().isEmpty()) {
      page.add(
          INFO,
          "  not listed: %s for a null, a NaN or a failed call that the code does not handle"
              .formatted(Text.count(found.unlisted().size(), "path")));
    }
    page.paragraph(WARN, found.unreachable().stream().map(RegionsReport::line).toList());
    page.paragraph(WARN, SolverReportParts.lines(found.gaps()));
  }

  private static String line(RegionSet.Unreachable branch) {
    String why =
        branch.condition().isEmpty()
            ? "a condition is the same for every input; if a stub decides it, let its answer depend on the input"
            : SolverReportParts.cut(branch.condition(), 200);
    return "  unreachable at " + branch.where() + ": " + why;
  }

  private static List<String> regions(RegionCoverage coverage) {
    var table = new RegionsTable("region", "cases", "where", "result", "example");
    for (Region region : coverage.decomposition().regions().stream().limit(ON_CONSOLE).toList()) {
      table.add(
          region.label(),
          cases(coverage, List.of(region)),
          Constraint.join(region.row().printed().where()),
          region.row().printed().result(),
          example(coverage, region));
    }
    Stream<Map<String, String>> values =
        coverage.decomposition().regions().stream()
            .limit(ON_CONSOLE)
            .map(each -> each.row().values());
    return Stream.concat(table.lines(2).stream(), SolverReportParts.legend(values, NAME).stream())
        .toList();
  }

  private static List<String> outcomes(RegionCoverage coverage) {
    var table = new RegionsTable("regions", "cases", "result", "always", "example");
    for (List<Region> group : coverage.byOutcome().values().stream().limit(ON_CONSOLE).toList()) {
      table.add(
          Text.number(group.size()),
          cases(coverage, group),
          group.get(0).result().toString(),
          shared(group).isEmpty() ? "-" : Constraint.join(shared(group)),
          example(coverage, group.get(0)));
    }
    return table.lines(2);
  }

  private static List<Constraint> shared(List<Region> regions) {
    return regions.get(0).constraints().stream()
        .filter(each -> regions.stream().allMatch(region -> region.constraints().contains(each)))
        .toList();
  }

  private static String cases(RegionCoverage coverage, List<Region> regions) {
    int count = coverage.casesIn(regions).size();
    return count == 0 ? "-" : Text.number(count);
  }

  private static String example(RegionCoverage coverage, Region region) {
    boolean plain =
        region.result() != SymbolicResult.None.UNKNOWN
            && SymbolicResultMatcher.terms(region.result()).allMatch(Term::isConstant);
    return GeneratedTest.brief(
            coverage.decomposition().decision(), region.example(), region.terms())
        + (plain ? "" : " gives " + region.example().result());
  }

  private ObjectNode json(RegionCoverage coverage) {
    RegionSet found = coverage.decomposition();
    ObjectNode system =
        Json.object().put("name", found.decision().name()).put("complete", found.isComplete());
    system.set("domain", Json.array(found.decision().domain().lines()));
    system.set("gaps", SolverReportParts.json(found.gaps()));
    ArrayNode unreachable = system.putArray("unreachable");
    for (RegionSet.Unreachable branch : found.unreachable()) {
      unreachable.addObject().put("where", branch.where()).put("condition", branch.condition());
    }
    ArrayNode regions = system.putArray("regions");
    for (Region region : found.regions()) {
      ObjectNode entry = regions.addObject().put("label_path", region.label());
      entry.set("constraints", Json.array(Constraint.texts(region.constraints())));
      entry.put("invariant", region.result().toString());
      if (!region.row().values().isEmpty()) {
        entry.put("where", Constraint.join(region.row().printed().where()));
        region.row().values().forEach(entry.putObject("values")::put);
      }
      GeneratedTest.addTo(entry, "model", region.example().query());
      entry.set("model_eval", region.example().result().json());
      entry.set("covered_by", Json.array(coverage.casesIn(List.of(region))));
    }
    if (settings.byOutcome()) {
      ArrayNode groups = system.putArray("groups");
      for (List<Region> members : coverage.byOutcome().values()) {
        ObjectNode group = groups.addObject().put("invariant", members.get(0).result().toString());
        group.set("regions", Json.array(members.stream().map(Region::label).toList()));
      }
    }
    return system;
  }
}
