package dev.solvi.regions.internal.goal;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.mutants.Mutant;
import dev.solvi.engine.internal.protocol.SolverRequest;
import dev.solvi.engine.internal.solver.AnalysisClassLoader;
import dev.solvi.engine.internal.solver.SolvedMutants;
import dev.solvi.engine.internal.solver.SolverBackend;
import dev.solvi.regions.internal.decision.DecisionLoader;
import dev.solvi.regions.internal.decision.SymbolicDecision;
import dev.solvi.regions.internal.explore.ConcreteRun;
import dev.solvi.regions.internal.explore.Decomposer;
import dev.solvi.regions.internal.explore.Decomposition;
import dev.solvi.regions.internal.explore.DifferenceFinder;
import dev.solvi.regions.internal.explore.UnreachedCodeGaps;
import dev.solvi.regions.internal.output.CaseFileGenerator;
import dev.solvi.regions.internal.output.GeneratedFile;
import dev.solvi.regions.internal.output.GeneratedTest;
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

/** Solves for an input that kills each surviving mutant, and writes those inputs as cases. */
record KillMutantsGoal(SolverSession session, SolverRequest.Kill settings) {
  /** A decision, and the classes that it can reach. */
  private record Target(
      Supplier<Decomposition> decomposition,
      Decomposer decomposer,
      List<Query> cases,
      Set<String> reach) {
    boolean reaches(Mutant mutant) {
      return reach.contains(mutant.method().owner() + ".class");
    }

    SymbolicDecision decision() {
      return decomposition.get().decision();
    }
  }

  SolvedMutants run(List<Mutant> living) throws IOException {
    List<Target> targets = targets();
    var tests = new LinkedHashMap<GeneratedFile, Map<Query, GeneratedTest>>();
    // One case may kill several mutants.
    Consumer<GeneratedTest> keep =
        test ->
            tests
                .computeIfAbsent(
                    CaseFileGenerator.fileFor(test.decision(), settings.output(), "mutants"),
                    unused -> new LinkedHashMap<>())
                .putIfAbsent(test.example().query(), test);
    var solutions = new LinkedHashMap<String, SolvedMutants.Solution>();
    for (Mutant mutant : living) {
      solutions.put(mutant.id(), solve(mutant, targets, keep));
    }
    session.stopWatchdog();
    // A file that this run used holds the cases that killed other mutants, so it is kept.
    Set<Path> inUse =
        session.task.subjects().stream()
            .flatMap(subject -> subject.cases().stream())
            .map(SolverBackend.Known::file)
            .collect(toSet());
    var files = new ArrayList<Path>();
    for (Map.Entry<GeneratedFile, Map<Query, GeneratedTest>> file : tests.entrySet()) {
      String text =
          CaseFileGenerator.text(
              List.copyOf(file.getValue().values()), "mvn solvi:mutate -Dsolvi.solve");
      files.add(file.getKey().write(path -> text, path -> !inUse.contains(path)));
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
                        + target.decision().name()
                        + ": "
                        + String.join("; ", target.decision().domain().lines()));
    return new SolvedMutants(
        solutions, files, Stream.concat(session.warnings().stream(), domains).toList(), null);
  }

  private List<Target> targets() throws IOException {
    ClassIndex classes = ClassIndex.of(session.places);
    var targets = new ArrayList<Target>();
    var decompositions = new HashMap<SymbolicDecision, Decomposition>();
    for (SolverBackend.Studied subject : session.task.subjects()) {
      List<Query> cases = SolverSession.queries(subject.cases());
      for (SymbolicDecision decision : session.decisionsOf(subject.spec(), cases)) {
        Decomposer decomposer = session.decomposer();
        targets.add(
            new Target(
                () -> decompositions.computeIfAbsent(decision, decomposer::decompose),
                decomposer,
                cases,
                classes.reachableFrom(decision)));
      }
    }
    session.requireSettingsUsed();
    return targets;
  }

  private SolvedMutants.Solution solve(
      Mutant mutant, List<Target> targets, Consumer<GeneratedTest> tests) throws IOException {
    DecisionLoader build =
        session.load(
            AnalysisClassLoader.mutated(session.task.context().loader(), session.places, mutant));
    String where = Path.of(mutant.source()).getFileName() + ":" + mutant.line();
    List<Target> reaching = targets.stream().filter(target -> target.reaches(mutant)).toList();
    var obstacles =
        new ArrayList<String>(
            reaching.isEmpty()
                ? List.of("no decision that the solver can read comes to it")
                : List.of());
    var versions = new LinkedHashMap<SymbolicDecision, SymbolicDecision>();
    for (Target target : reaching) {
      var differences = new DifferenceFinder(target.decomposer());
      Optional<SymbolicDecision> mutated =
          session.counterpart(build, target.decision(), target.cases(), obstacles::add);
      mutated.ifPresent(other -> versions.put(target.decision(), other));
      Optional<DifferenceFinder.Difference> change =
          mutated.flatMap(
              other ->
                  differences.first(
                      target.decomposition().get(), other, found -> found.example().isTestable()));
      if (change.isPresent()) {
        ConcreteRun example = change.get().example();
        tests.accept(
            new GeneratedTest(
                target.decision(), "kills " + mutant.change() + " at " + where, example));
        return new SolvedMutants.Solution(
            SolvedMutants.Kind.CASE,
            GeneratedTest.brief(target.decision(), example.query(), change.get().conditions())
                + " gives "
                + example.result()
                + ", not "
                + change.get().other());
      }
      differences.gaps().forEach(gap -> obstacles.add(gap.toString()));
    }
    versions.forEach(
        (original, mutated) ->
            UnreachedCodeGaps.toAMutant(original, mutated, where)
                .ifPresent(gap -> obstacles.add(gap.toString())));
    return obstacles.isEmpty()
        ? new SolvedMutants.Solution(SolvedMutants.Kind.EQUIVALENT, "")
        : new SolvedMutants.Solution(SolvedMutants.Kind.UNKNOWN, obstacles.get(0));
  }
}
