package dev.solvi.engine.internal.worker;

import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.SolverRequest;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.engine.internal.run.CrashGuard;
import dev.solvi.engine.internal.solver.SolverBackend;
import dev.solvi.engine.internal.solver.SolverSubjects;
import dev.solvi.engine.internal.subject.SubjectException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** Hands a goal to the solver. */
final class SolveGoal {
  private SolveGoal() {}

  static GoalResult run(Request request, SolverRequest goal, CrashHistory deaths, Path scratch)
      throws IOException {
    ClassLoader loader = ClassLoader.getSystemClassLoader();
    deaths.forVariants().enter(CrashGuard.LOADING);
    try {
      List<SolverBackend.Studied> subjects =
          SolverSubjects.of(request.layout(), loader, goal.target());
      if (subjects.isEmpty()) {
        return new GoalResult(
            GoalResult.Verdict.NOTHING,
            "there are no cases and no catalogs; name a method, as in -Dsolvi.method=com.acme.Payments#authorize",
            List.of());
      }
      return SolverBackend.find()
          .run(
              new SolverBackend.Task(
                  request.layout(),
                  loader,
                  goal,
                  subjects,
                  Duration.ofSeconds(request.timeoutSeconds()),
                  deaths.forVariants(),
                  scratch));
    } catch (SubjectException e) {
      return GoalResult.broken(Text.printable(String.valueOf(e.getMessage())));
    }
  }
}
