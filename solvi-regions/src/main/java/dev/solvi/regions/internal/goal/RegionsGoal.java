package dev.solvi.regions.internal.goal;

import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.SolverRequest;
import dev.solvi.engine.internal.solver.SolverBackend;
import dev.solvi.regions.internal.decision.Decision;
import dev.solvi.regions.internal.explore.Boundaries;
import dev.solvi.regions.internal.explore.Decomposer;
import dev.solvi.regions.internal.explore.Decomposition;
import dev.solvi.regions.internal.explore.Region;
import dev.solvi.regions.internal.output.CaseFile;
import dev.solvi.regions.internal.output.Finding;
import dev.solvi.regions.internal.output.GeneratedFile;
import dev.solvi.regions.internal.output.JUnitClass;
import dev.solvi.regions.internal.output.RegionsReport;
import dev.solvi.regions.internal.output.TestCase;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Splits each decision into its regions, and writes their tests. */
record RegionsGoal(Study study, SolverRequest.Regions settings) {
  GoalResult run() throws IOException {
    var findings = new ArrayList<Finding>();
    var files = new LinkedHashMap<GeneratedFile, List<Finding>>();
    for (SolverBackend.Studied subject : study.task.subjects()) {
      // The file that is about to be replaced covers nothing.
      List<SolverBackend.Known> cases =
          subject.cases().stream().filter(known -> !isReplaced(known.file())).toList();
      for (Decision decision : study.decisionsOf(subject.spec(), Study.queries(cases))) {
        Finding finding = examine(decision, cases);
        findings.add(finding);
        files.computeIfAbsent(fileFor(decision), unused -> new ArrayList<>()).add(finding);
      }
    }
    study.requireSettingsUsed();
    var written = new LinkedHashMap<Path, Integer>();
    for (Map.Entry<GeneratedFile, List<Finding>> file : files.entrySet()) {
      write(file.getKey(), file.getValue(), written);
    }
    study.rest();
    return new RegionsReport(study.layout, findings, settings.byOutcome())
        .publish(study.warnings(), written, settings.output());
  }

  private boolean isReplaced(Path file) {
    return !settings.junit()
        && file.startsWith(settings.output())
        && file.getFileName().toString().matches(".*\\.regions\\d*\\.cases\\.json")
        && GeneratedFile.isUnedited(file);
  }

  private GeneratedFile fileFor(Decision decision) {
    return settings.junit()
        ? JUnitClass.fileFor(decision, settings.output())
        : CaseFile.fileFor(decision, settings.output(), "regions");
  }

  private Finding examine(Decision declared, List<SolverBackend.Known> cases) {
    Decomposer decomposer = study.decomposer();
    Decomposition decomposition = decomposer.decompose(declared);
    Decision decision = decomposition.decision();
    var covering = new HashMap<String, List<String>>();
    var known = new HashSet<Query>();
    for (SolverBackend.Known each : cases) {
      decision
          .read(each.query())
          .ifPresent(
              input -> {
                known.add(decision.query(input));
                decomposition.regions().stream()
                    .filter(region -> region.contains(input))
                    .findFirst()
                    .ifPresent(
                        region ->
                            covering
                                .computeIfAbsent(region.label(), unused -> new ArrayList<>())
                                .add(each.name()));
              });
    }
    var finding = new Finding(decomposition, covering, List.of());
    return new Finding(
        decomposition,
        covering,
        tests(
            finding,
            new Boundaries(decomposer, decomposition).find(),
            settings.onlyUncovered() ? known : new HashSet<>()));
  }

  private List<TestCase> tests(Finding finding, List<Boundaries.Side> sides, Set<Query> taken) {
    Decision decision = finding.decomposition().decision();
    Collection<List<Region>> groups =
        settings.byOutcome()
            ? finding.byOutcome().values()
            : finding.decomposition().regions().stream().map(List::of).toList();
    Stream<TestCase> ofRegions =
        groups.stream()
            .filter(
                group -> !settings.onlyUncovered() || group.stream().noneMatch(finding::isCovered))
            .map(group -> group.get(0))
            .map(
                region ->
                    new TestCase(
                        decision,
                        region.label() + ": " + Finding.joined(region.constraints()),
                        region.example()));
    Stream<TestCase> ofSides =
        sides.stream()
            .map(
                side ->
                    new TestCase(
                        decision,
                        "edge at " + side.where() + ": " + side.condition(),
                        side.example()));
    return Stream.concat(ofRegions, ofSides)
        .filter(test -> test.example().isTestable() && taken.add(test.example().query()))
        // Code that reads the time or keeps state would make a test that fails by itself.
        .filter(
            test ->
                finding.decomposition().isComplete()
                    || test.example().actual().agrees(decision.ask(test.example().query())))
        .toList();
  }

  private void write(GeneratedFile file, List<Finding> findings, Map<Path, Integer> written)
      throws IOException {
    List<TestCase> tests = findings.stream().flatMap(finding -> finding.tests().stream()).toList();
    if (!tests.isEmpty()) {
      written.put(
          file.write(
              path ->
                  settings.junit()
                      ? JUnitClass.source(path, tests)
                      : CaseFile.text(tests, "mvn solvi:regions"),
              path -> true),
          tests.size());
    }
  }
}
