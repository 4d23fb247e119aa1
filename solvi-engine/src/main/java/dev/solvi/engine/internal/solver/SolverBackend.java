package dev.solvi.engine.internal.solver;

import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.mutants.Mutant;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.SolverRequest;
import dev.solvi.engine.internal.run.GoalContext;
import dev.solvi.engine.internal.subject.SubjectSpec;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.ServiceLoader;

/** Answers questions about all inputs of a subject. */
public interface SolverBackend {
  /** One case, as far as it is an input. */
  record CaseInput(Path file, String name, Query query) {}

  /** A subject and its cases. */
  record SubjectCases(SubjectSpec spec, List<CaseInput> cases) {}

  /** One goal's work. The time-out for a decision is also that for one problem of the solver. */
  record Task(GoalContext context, SolverRequest request, List<SubjectCases> subjects) {}

  /** Finds regions, or compares builds. */
  GoalResult run(Task task) throws IOException;

  /** Writes a case that kills each mutant, or proves that there is none. */
  SolvedMutants kill(Task task, List<Mutant> living) throws IOException;

  /** Returns the one on the class path. */
  static SolverBackend find() {
    return ServiceLoader.load(SolverBackend.class, SolverBackend.class.getClassLoader())
        .findFirst()
        .orElseThrow(() -> new IllegalStateException("solvi-regions is not on the class path"));
  }
}
