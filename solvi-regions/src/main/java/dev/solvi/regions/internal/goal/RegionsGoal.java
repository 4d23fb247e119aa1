package dev.solvi.regions.internal.goal;

import dev.solvi.engine.internal.protocol.Commands;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.SolverRequest;
import dev.solvi.engine.internal.solver.SolverBackend;
import dev.solvi.regions.internal.decision.SymbolicDecision;
import dev.solvi.regions.internal.explore.BoundaryFinder;
import dev.solvi.regions.internal.explore.Region;
import dev.solvi.regions.internal.explore.RegionSet;
import dev.solvi.regions.internal.explore.RegionSplitter;
import dev.solvi.regions.internal.induction.SizeOnlyRegions;
import dev.solvi.regions.internal.machine.AnalysisGap;
import dev.solvi.regions.internal.output.CaseFileGenerator;
import dev.solvi.regions.internal.output.GeneratedRegionsFile;
import dev.solvi.regions.internal.output.GeneratedTest;
import dev.solvi.regions.internal.output.JUnitGenerator;
import dev.solvi.regions.internal.output.RegionCoverage;
import dev.solvi.regions.internal.output.RegionsReport;
import dev.solvi.regions.internal.term.Constraint;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Splits each decision into its regions, and writes their tests. */
record RegionsGoal(SolverSession session, SolverRequest.Regions settings) {
  /** The share of a decision's time for its regions. The rest is for its boundaries and tests. */
  private static final double FOR_REGIONS = 0.7;

  /** The share of that rest for finding boundaries. */
  private static final double FOR_BOUNDARIES = 0.6;

  private record Split(RegionCoverage coverage, List<GeneratedTest> tests) {}

  GoalResult run() throws IOException {
    var coverages = new ArrayList<RegionCoverage>();
    var files = new LinkedHashMap<GeneratedRegionsFile, List<GeneratedTest>>();
    // The file that is about to be replaced covers nothing.
    var decisions = session.decisions(known -> !isReplaced(known.file()));
    for (Split each : session.inTime(List.copyOf(decisions.entrySet()), this::split)) {
      coverages.add(each.coverage());
      GeneratedRegionsFile file = fileFor(each.coverage().decomposition().decision());
      files.computeIfAbsent(file, unused -> new ArrayList<>()).addAll(each.tests());
    }
    files.values().removeIf(List::isEmpty);
    var written = new LinkedHashMap<Path, Integer>();
    for (Map.Entry<GeneratedRegionsFile, List<GeneratedTest>> file : files.entrySet()) {
      List<GeneratedTest> tests = file.getValue();
      written.put(file.getKey().write(path -> text(path, tests), path -> true), tests.size());
    }
    session.stopWatchdog();
    return new RegionsReport(session.context, coverages, settings)
        .publish(session.warnings(), written);
  }

  private Split split(Map.Entry<SymbolicDecision, List<SolverBackend.CaseInput>> decision) {
    RegionSplitter decomposer = session.decomposer();
    RegionSet found =
        session.budget.within(
            FOR_REGIONS,
            () ->
                SizeOnlyRegions.completed(
                    decomposer, decomposer.decomposeWithLongerLists(decision.getKey())));
    var coverage = RegionCoverage.of(found, decision.getValue());
    List<GeneratedTest> tests = tests(coverage, decomposer);
    String limit = session.budget.limitMet();
    if (limit != null && found.isComplete()) {
      var gap = new AnalysisGap("the tests of boundaries", limit);
      coverage = RegionCoverage.of(found.with(gap), decision.getValue());
    }
    return new Split(coverage, tests);
  }

  private boolean isReplaced(Path file) {
    return !settings.junit()
        && file.startsWith(settings.output())
        && file.getFileName().toString().matches(".*\\.regions\\d*\\.cases\\.json")
        && GeneratedRegionsFile.isUnedited(file);
  }

  private GeneratedRegionsFile fileFor(SymbolicDecision decision) {
    return settings.junit()
        ? JUnitGenerator.fileFor(decision, settings.output())
        : CaseFileGenerator.fileFor(decision, settings.output(), "regions");
  }

  private String text(Path file, List<GeneratedTest> tests) {
    Commands commands = session.context.commands();
    return settings.junit()
        ? JUnitGenerator.source(file, tests, commands)
        : CaseFileGenerator.text(tests, commands.goal("regions"));
  }

  /** Returns a test for each region or outcome, and for each side of a boundary. */
  private List<GeneratedTest> tests(RegionCoverage coverage, RegionSplitter decomposer) {
    RegionSet decomposition = coverage.decomposition();
    Collection<List<Region>> groups =
        settings.byOutcome()
            ? coverage.byOutcome().values()
            : decomposition.regions().stream().map(List::of).toList();
    var tests = new ArrayList<GeneratedTest>();
    for (List<Region> group : groups) {
      if (!settings.onlyUncovered() || coverage.casesIn(group).isEmpty()) {
        Region region = group.get(0);
        String name = region.label() + ": " + Constraint.join(region.constraints());
        tests.add(new GeneratedTest(decomposition.decision(), name, region.example()));
      }
    }
    var boundaries = new BoundaryFinder(decomposer, decomposition);
    for (BoundaryFinder.Side side : session.budget.within(FOR_BOUNDARIES, boundaries::find)) {
      String name = "edge at " + side.where() + ": " + side.condition();
      tests.add(new GeneratedTest(decomposition.decision(), name, side.example()));
    }
    var taken = new HashSet<>(settings.onlyUncovered() ? coverage.queries() : Set.of());
    // Behind a gap, each example is run again to see that it repeats.
    return tests.stream()
        .takeWhile(test -> decomposition.isComplete() || !session.budget.isOutOfTime())
        .filter(
            test ->
                taken.add(test.example().query()) && decomposition.canTestTheResult(test.example()))
        .toList();
  }
}
