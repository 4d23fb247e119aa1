package dev.solvi.regions.internal.goal;

import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.SolverRequest;
import dev.solvi.engine.internal.solver.SolverBackend;
import dev.solvi.regions.internal.decision.SymbolicDecision;
import dev.solvi.regions.internal.explore.BoundaryFinder;
import dev.solvi.regions.internal.explore.Decomposer;
import dev.solvi.regions.internal.explore.Decomposition;
import dev.solvi.regions.internal.explore.Region;
import dev.solvi.regions.internal.output.CaseFileGenerator;
import dev.solvi.regions.internal.output.GeneratedFile;
import dev.solvi.regions.internal.output.GeneratedTest;
import dev.solvi.regions.internal.output.JUnitGenerator;
import dev.solvi.regions.internal.output.RegionCoverage;
import dev.solvi.regions.internal.output.RegionsReport;
import dev.solvi.regions.internal.term.Assignment;
import dev.solvi.regions.internal.term.Constraint;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Splits each decision into its regions, and writes their tests. */
record RegionsGoal(SolverSession session, SolverRequest.Regions settings) {
  GoalResult run() throws IOException {
    var coverages = new ArrayList<RegionCoverage>();
    var files = new LinkedHashMap<GeneratedFile, List<RegionCoverage>>();
    for (SolverBackend.Studied subject : session.task.subjects()) {
      // The file that is about to be replaced covers nothing.
      List<SolverBackend.Known> cases =
          subject.cases().stream().filter(known -> !isReplaced(known.file())).toList();
      for (SymbolicDecision decision :
          session.decisionsOf(subject.spec(), SolverSession.queries(cases))) {
        RegionCoverage coverage = examine(decision, cases);
        coverages.add(coverage);
        files.computeIfAbsent(fileFor(decision), unused -> new ArrayList<>()).add(coverage);
      }
    }
    session.requireSettingsUsed();
    var written = new LinkedHashMap<Path, Integer>();
    for (Map.Entry<GeneratedFile, List<RegionCoverage>> file : files.entrySet()) {
      write(file.getKey(), file.getValue(), written);
    }
    session.stopWatchdog();
    return new RegionsReport(session.layout, coverages, settings)
        .publish(session.warnings(), written);
  }

  private boolean isReplaced(Path file) {
    return !settings.junit()
        && file.startsWith(settings.output())
        && file.getFileName().toString().matches(".*\\.regions\\d*\\.cases\\.json")
        && GeneratedFile.isUnedited(file);
  }

  private GeneratedFile fileFor(SymbolicDecision decision) {
    return settings.junit()
        ? JUnitGenerator.fileFor(decision, settings.output())
        : CaseFileGenerator.fileFor(decision, settings.output(), "regions");
  }

  private RegionCoverage examine(SymbolicDecision declared, List<SolverBackend.Known> cases) {
    Decomposer decomposer = session.decomposer();
    Decomposition decomposition = decomposer.decompose(declared);
    SymbolicDecision decision = decomposition.decision();
    var covering = new HashMap<String, List<String>>();
    var known = new HashSet<Query>();
    for (SolverBackend.Known each : cases) {
      Optional<Assignment> input = decision.read(each.query());
      input.map(decision::query).ifPresent(known::add);
      input
          .flatMap(decomposition::regionOf)
          .ifPresent(
              region ->
                  covering
                      .computeIfAbsent(region.label(), unused -> new ArrayList<>())
                      .add(each.name()));
    }
    var coverage = new RegionCoverage(decomposition, covering, List.of());
    List<BoundaryFinder.Side> sides = new BoundaryFinder(decomposer, decomposition).find();
    Set<Query> taken = settings.onlyUncovered() ? known : new HashSet<>();
    return new RegionCoverage(decomposition, covering, tests(coverage, sides, taken));
  }

  private List<GeneratedTest> tests(
      RegionCoverage coverage, List<BoundaryFinder.Side> sides, Set<Query> taken) {
    SymbolicDecision decision = coverage.decomposition().decision();
    Collection<List<Region>> groups =
        settings.byOutcome()
            ? coverage.byOutcome().values()
            : coverage.decomposition().regions().stream().map(List::of).toList();
    Stream<GeneratedTest> ofRegions =
        groups.stream()
            .filter(
                group -> !settings.onlyUncovered() || group.stream().noneMatch(coverage::isCovered))
            .map(group -> group.get(0))
            .map(
                region ->
                    new GeneratedTest(
                        decision,
                        region.label() + ": " + Constraint.join(region.constraints()),
                        region.example()));
    Stream<GeneratedTest> ofSides =
        sides.stream()
            .map(
                side ->
                    new GeneratedTest(
                        decision,
                        "edge at " + side.where() + ": " + side.condition(),
                        side.example()));
    return Stream.concat(ofRegions, ofSides)
        .filter(test -> test.example().isTestable() && taken.add(test.example().query()))
        // Code that reads the time or keeps state would make a test that fails by itself.
        .filter(
            test ->
                coverage.decomposition().isComplete()
                    || test.example().result().agrees(decision.ask(test.example().query())))
        .toList();
  }

  private void write(GeneratedFile file, List<RegionCoverage> coverages, Map<Path, Integer> written)
      throws IOException {
    List<GeneratedTest> tests =
        coverages.stream().flatMap(coverage -> coverage.tests().stream()).toList();
    if (!tests.isEmpty()) {
      Function<Path, String> text =
          path ->
              settings.junit()
                  ? JUnitGenerator.source(path, tests)
                  : CaseFileGenerator.text(tests, "mvn solvi:regions");
      written.put(file.write(text, path -> true), tests.size());
    }
  }
}
