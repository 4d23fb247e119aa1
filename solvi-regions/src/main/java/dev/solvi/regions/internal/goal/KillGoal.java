package dev.solvi.regions.internal.goal;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.mutants.Mutant;
import dev.solvi.engine.internal.protocol.SolverRequest;
import dev.solvi.engine.internal.solver.AnalysisClassLoader;
import dev.solvi.engine.internal.solver.SolvedMutants;
import dev.solvi.engine.internal.solver.SolverBackend;
import dev.solvi.regions.internal.decision.Decision;
import dev.solvi.regions.internal.decision.Decisions;
import dev.solvi.regions.internal.explore.Blindness;
import dev.solvi.regions.internal.explore.Decomposer;
import dev.solvi.regions.internal.explore.Decomposition;
import dev.solvi.regions.internal.explore.Differences;
import dev.solvi.regions.internal.explore.Example;
import dev.solvi.regions.internal.output.CaseFile;
import dev.solvi.regions.internal.output.GeneratedFile;
import dev.solvi.regions.internal.output.TestCase;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Looks for an input that tells each living mutant from the code, and writes those as cases. */
record KillGoal(Study study, SolverRequest.Kill settings) {
  /** A decision, and the classes that it can reach. */
  private record Target(
      Supplier<Decomposition> decomposition,
      Decomposer decomposer,
      List<Query> cases,
      Set<String> reach) {
    boolean reaches(Mutant mutant) {
      return reach.contains(mutant.method().owner() + ".class");
    }

    Decision decision() {
      return decomposition.get().decision();
    }
  }

  SolvedMutants run(List<Mutant> living) throws IOException {
    List<Target> targets = targets();
    var tests = new LinkedHashMap<GeneratedFile, Map<Query, TestCase>>();
    var solutions = new LinkedHashMap<String, SolvedMutants.Solution>();
    for (Mutant mutant : living) {
      solutions.put(
          mutant.id(),
          solve(
              mutant,
              targets,
              test ->
                  tests
                      .computeIfAbsent(
                          CaseFile.fileFor(test.decision(), settings.output(), "mutants"),
                          unused -> new LinkedHashMap<>())
                      // One case may kill several.
                      .putIfAbsent(test.example().query(), test)));
    }
    study.rest();
    // A file that took part in this run holds what killed other mutants.
    Set<Path> inUse =
        study.task.subjects().stream()
            .flatMap(subject -> subject.cases().stream())
            .map(SolverBackend.Known::file)
            .collect(toSet());
    var files = new ArrayList<Path>();
    for (Map.Entry<GeneratedFile, Map<Query, TestCase>> file : tests.entrySet()) {
      files.add(
          file.getKey()
              .write(
                  path ->
                      CaseFile.text(
                          List.copyOf(file.getValue().values()), "mvn solvi:mutate -Dsolvi.solve"),
                  path -> !inUse.contains(path)));
    }
    List<Mutant> proved =
        living.stream()
            .filter(
                mutant ->
                    requireNonNull(solutions.get(mutant.id())).kind()
                        == SolvedMutants.Kind.EQUIVALENT)
            .toList();
    Stream<String> domains =
        targets.stream()
            .filter(target -> proved.stream().anyMatch(target::reaches))
            .map(
                target ->
                    "The domain of "
                        + target.decision().logic().name()
                        + ": "
                        + String.join("; ", target.decision().domain().lines()));
    return new SolvedMutants(
        solutions, files, Stream.concat(study.warnings().stream(), domains).toList(), null);
  }

  private List<Target> targets() throws IOException {
    ClassIndex classes = ClassIndex.of(study.places);
    var targets = new ArrayList<Target>();
    var decompositions = new HashMap<Decision, Decomposition>();
    for (SolverBackend.Studied subject : study.task.subjects()) {
      List<Query> cases = Study.queries(subject.cases());
      for (Decision decision : study.decisionsOf(subject.spec(), cases)) {
        Decomposer decomposer = study.decomposer();
        targets.add(
            new Target(
                () -> decompositions.computeIfAbsent(decision, decomposer::decompose),
                decomposer,
                cases,
                classes.reach(decision)));
      }
    }
    study.requireSettingsUsed();
    return targets;
  }

  private SolvedMutants.Solution solve(
      Mutant mutant, List<Target> targets, Consumer<TestCase> tests) throws IOException {
    Decisions build =
        study.load(AnalysisClassLoader.mutated(study.task.loader(), study.places, mutant));
    String where = Path.of(mutant.source()).getFileName() + ":" + mutant.line();
    List<Target> reaching = targets.stream().filter(target -> target.reaches(mutant)).toList();
    var doubts =
        new ArrayList<String>(
            reaching.isEmpty()
                ? List.of("no decision that the solver can read comes to it")
                : List.of());
    var versions = new LinkedHashMap<Decision, Decision>();
    for (Target target : reaching) {
      var differences = new Differences(target.decomposer());
      Optional<Decision> mutated =
          study.counterpart(build, target.decision(), target.cases(), doubts::add);
      mutated.ifPresent(other -> versions.put(target.decision(), other));
      Optional<Differences.Change> change =
          mutated.flatMap(
              other ->
                  differences.first(
                      target.decomposition().get(), other, found -> found.example().isTestable()));
      if (change.isPresent()) {
        Example example = change.get().example();
        tests.accept(
            new TestCase(target.decision(), "kills " + mutant.change() + " at " + where, example));
        return new SolvedMutants.Solution(
            SolvedMutants.Kind.CASE,
            TestCase.brief(target.decision(), example.query(), change.get().conditions())
                + " gives "
                + example.actual()
                + ", not "
                + change.get().other());
      }
      differences.gaps().forEach(gap -> doubts.add(gap.toString()));
    }
    versions.forEach(
        (original, mutated) ->
            Blindness.toAMutant(original, mutated, where)
                .ifPresent(gap -> doubts.add(gap.toString())));
    return doubts.isEmpty()
        ? new SolvedMutants.Solution(SolvedMutants.Kind.EQUIVALENT, "")
        : new SolvedMutants.Solution(SolvedMutants.Kind.UNKNOWN, doubts.get(0));
  }
}
