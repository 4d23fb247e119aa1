package dev.solvi.engine.internal.solver;

import dev.solvi.engine.internal.probe.Mutant;
import dev.solvi.engine.internal.protocol.Attendant;
import dev.solvi.engine.internal.protocol.Layout;
import dev.solvi.engine.internal.protocol.Outcome;
import dev.solvi.engine.internal.protocol.Solve;
import dev.solvi.engine.internal.report.Solutions;
import dev.solvi.engine.internal.subject.Query;
import dev.solvi.engine.internal.subject.SubjectSpec;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.ServiceLoader;

/** Answers questions about all inputs of a subject. */
public interface Analyst {
  /** One case, as far as it is an input. */
  record Known(Path file, String name, Query query) {}

  /** A subject and its cases. */
  record Studied(SubjectSpec spec, List<Known> cases) {}

  /**
   * One goal's work.
   *
   * @param timeout for one decision, and so for one problem of the solver
   */
  record Task(
      Layout layout,
      ClassLoader loader,
      Solve request,
      List<Studied> subjects,
      Duration timeout,
      Attendant attendant,
      Path scratch) {}

  /** Finds regions, or compares builds. */
  Outcome run(Task task) throws IOException;

  /** Writes a case that kills each mutant, or proves that there is none. */
  Solutions kill(Task task, List<Mutant> living) throws IOException;

  /** Returns the one on the class path. */
  static Analyst find() {
    return ServiceLoader.load(Analyst.class, Analyst.class.getClassLoader())
        .findFirst()
        .orElseThrow(() -> new IllegalStateException("solvi-regions is not on the class path"));
  }
}
