package dev.solvi.regions.internal.goal;

import static java.util.stream.Collectors.toSet;

import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.mutants.Mutant;
import dev.solvi.engine.internal.protocol.Commands;
import dev.solvi.engine.internal.solver.SolvedMutants;
import dev.solvi.engine.internal.solver.SolvedMutants.Solution;
import dev.solvi.engine.internal.solver.SolverBackend;
import dev.solvi.engine.internal.solver.SolverClassLoader;
import dev.solvi.engine.internal.subject.SubjectException;
import dev.solvi.regions.internal.decision.SymbolicDecision;
import dev.solvi.regions.internal.decision.SymbolicDecisionLoader;
import dev.solvi.regions.internal.explore.ConcreteRun;
import dev.solvi.regions.internal.explore.DifferenceFinder;
import dev.solvi.regions.internal.explore.DifferenceFinder.Difference;
import dev.solvi.regions.internal.explore.RegionSet;
import dev.solvi.regions.internal.explore.RegionSplitter;
import dev.solvi.regions.internal.explore.UnreachedCodeGaps;
import dev.solvi.regions.internal.induction.LockStepProof;
import dev.solvi.regions.internal.machine.AnalysisGap;
import dev.solvi.regions.internal.output.CaseFileGenerator;
import dev.solvi.regions.internal.output.GeneratedRegionsFile;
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

/** Solves for an input that kills each surviving mutant, and writes those inputs as cases. */
final class KillMutantsGoal {

  /** A decision, and the classes that it can reach. */
  private record Target(SymbolicDecision declared, RegionSplitter decomposer, Set<String> reach) {
    boolean reaches(Mutant mutant) {
      return reach.contains(mutant.method().owner() + ".class");
    }
  }

  private final SolverSession session;
  private final Path output;
  private final StubFreeDecisions stubFree;
  private final List<Target> targets = new ArrayList<>();
  private final Map<SymbolicDecision, RegionSet> decompositions = new HashMap<>();

  /** Each file's tests by their query, since one case may kill several mutants. */
  private final Map<GeneratedRegionsFile, Map<Query, GeneratedTest>> tests = new LinkedHashMap<>();

  KillMutantsGoal(SolverSession session, Path output) throws IOException {
    this.session = session;
    this.output = output;
    this.stubFree = new StubFreeDecisions(session);
    ComparedBuildFiles classes = ComparedBuildFiles.of(session.places);
    for (SymbolicDecision decision : session.decisions(known -> true).keySet()) {
      targets.add(new Target(decision, session.decomposer(), classes.reachableFrom(decision)));
    }
  }

  SolvedMutants run(List<Mutant> living) throws IOException {
    var solutions = new LinkedHashMap<String, Solution>();
    var proved = new ArrayList<Mutant>();
    for (Mutant mutant : living) {
      Solution solution = solve(mutant);
      solutions.put(mutant.id(), solution);
      if (solution.kind() == SolvedMutants.Kind.EQUIVALENT) {
        proved.add(mutant);
      }
    }
    session.stopWatchdog();
    var notes = new ArrayList<>(session.warnings());
    for (Target target : targets) {
      if (proved.stream().anyMatch(target::reaches)) {
        SymbolicDecision decision = decompose(target).decision();
        String domain = String.join("; ", decision.domain().lines());
        notes.add("The domain of " + decision.name() + ": " + domain);
      }
    }
    return new SolvedMutants(solutions, writeTests(), notes, null);
  }

  private List<Path> writeTests() throws IOException {
    // A file that this run used holds the cases that killed other mutants, so it is kept.
    Set<Path> inUse =
        session.subjects.stream()
            .flatMap(subject -> subject.cases().stream())
            .map(SolverBackend.CaseInput::file)
            .collect(toSet());
    Commands commands = session.context.commands();
    String command = commands.goal("mutate") + " " + commands.set("solve");
    var files = new ArrayList<Path>();
    for (Map.Entry<GeneratedRegionsFile, Map<Query, GeneratedTest>> file : tests.entrySet()) {
      String text = CaseFileGenerator.text(List.copyOf(file.getValue().values()), command);
      files.add(file.getKey().write(path -> text, path -> !inUse.contains(path)));
    }
    return files;
  }

  private RegionSet decompose(Target target) {
    return decompositions.computeIfAbsent(
        target.declared(), target.decomposer()::decomposeWithLongerLists);
  }

  private Solution solve(Mutant mutant) throws IOException {
    SymbolicDecisionLoader build =
        session.load(SolverClassLoader.mutated(session.context.loader(), session.places, mutant));
    String where = Path.of(mutant.source()).getFileName() + ":" + mutant.line();
    List<Target> reaching = targets.stream().filter(target -> target.reaches(mutant)).toList();
    var obstacles = new ArrayList<String>();
    if (reaching.isEmpty()) {
      obstacles.add("no decision that the solver can read comes to it");
    }
    var versions = new LinkedHashMap<SymbolicDecision, SymbolicDecision>();
    for (Target target : reaching) {
      RegionSet own = decompose(target);
      SymbolicDecision mutated;
      try {
        mutated = session.counterpart(build, own.decision());
      } catch (SubjectException e) {
        obstacles.add(String.valueOf(e.getMessage()));
        continue;
      }
      var differences = new DifferenceFinder(target.decomposer());
      Optional<Difference> change = differences.firstTestable(own, mutated);
      if (change.isPresent()) {
        return addTest(own.decision(), "kills " + mutant.change() + " at " + where, change.get());
      }
      Optional<LockStepProof.Proved> proof =
          LockStepProof.despite(
              differences.gaps(),
              target.decomposer(),
              own.decision(),
              over -> session.counterpart(build, over));
      if (proof.isPresent()) {
        own.decision().domain().liftListLimits();
        versions.put(proof.get().own(), proof.get().other());
      } else {
        versions.put(own.decision(), mutated);
        differences.gaps().forEach(gap -> obstacles.add(gap.toString()));
      }
    }
    versions.forEach(
        (original, mutated) ->
            UnreachedCodeGaps.toAMutant(original, mutated, where)
                .ifPresent(gap -> obstacles.add(gap.toString())));
    for (Target target : obstacles.isEmpty() ? reaching : List.<Target>of()) {
      obstacleWithoutStubs(target, mutant).ifPresent(obstacles::add);
    }
    return obstacles.isEmpty()
        ? new Solution(SolvedMutants.Kind.EQUIVALENT, "")
        : new Solution(SolvedMutants.Kind.UNKNOWN, obstacles.get(0));
  }

  /** Says why a mutant that agrees on a stub's answers may not on others. */
  private Optional<String> obstacleWithoutStubs(Target target, Mutant mutant) throws IOException {
    if (target.declared().spec().instance() == null) {
      return Optional.empty();
    }
    SymbolicDecisionLoader build =
        session
            .load(SolverClassLoader.mutated(session.context.loader(), session.places, mutant))
            .withoutStubs();
    try {
      SymbolicDecision free = stubFree.of(target.declared(), build).orElse(null);
      if (free == null) {
        return Optional.empty();
      }
      RegionSet own = target.decomposer().decomposeWithLongerLists(free);
      var differences = new DifferenceFinder(target.decomposer());
      return differences.firstTestable(own, session.counterpart(build, own.decision())).isPresent()
          ? Optional.of(
              "a stub hides the change; let \"instance\" take that collaborator as a parameter")
          : differences.gaps().stream().findFirst().map(AnalysisGap::toString);
    } catch (SubjectException e) {
      return Optional.of(String.valueOf(e.getMessage()));
    }
  }

  private Solution addTest(SymbolicDecision decision, String name, Difference change) {
    ConcreteRun example = change.example();
    GeneratedRegionsFile file = CaseFileGenerator.fileFor(decision, output, "mutants");
    tests
        .computeIfAbsent(file, unused -> new LinkedHashMap<>())
        .putIfAbsent(example.query(), new GeneratedTest(decision, name, example));
    String input = GeneratedTest.brief(decision, example, change.conditions());
    return new Solution(
        SolvedMutants.Kind.CASE, input + " gives " + example.result() + ", not " + change.other());
  }
}
