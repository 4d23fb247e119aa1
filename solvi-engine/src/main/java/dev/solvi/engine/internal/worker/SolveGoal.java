package dev.solvi.engine.internal.worker;

import dev.solvi.engine.internal.protocol.Death;
import dev.solvi.engine.internal.protocol.Outcome;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.Solve;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.engine.internal.solver.Analyst;
import dev.solvi.engine.internal.solver.StudiedSubjects;
import dev.solvi.engine.internal.subject.SubjectException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** Hands a goal to the solver. */
final class SolveGoal {
  private SolveGoal() {}

  static Outcome run(Request request, Solve goal, Deaths deaths, Path scratch) throws IOException {
    ClassLoader loader = ClassLoader.getSystemClassLoader();
    deaths.forVariants().enter(Death.LOADING);
    try {
      List<Analyst.Studied> subjects = StudiedSubjects.of(request.layout(), loader, goal.target());
      if (subjects.isEmpty()) {
        return new Outcome(
            Outcome.Verdict.NOTHING,
            "there are no cases and no catalogs; name a method, as in -Dsolvi.method=com.acme.Payments#authorize",
            List.of());
      }
      return Analyst.find()
          .run(
              new Analyst.Task(
                  request.layout(),
                  loader,
                  goal,
                  subjects,
                  Duration.ofSeconds(request.timeoutSeconds()),
                  deaths.forVariants(),
                  scratch));
    } catch (SubjectException e) {
      return Outcome.broken(Text.printable(String.valueOf(e.getMessage())));
    }
  }
}
