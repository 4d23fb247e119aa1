package dev.solvi.regions.internal.goal;

import dev.solvi.engine.internal.model.GoalException;
import dev.solvi.engine.internal.mutants.Mutant;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.SolverRequest;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.engine.internal.solver.SolvedMutants;
import dev.solvi.engine.internal.solver.SolverBackend;
import dev.solvi.engine.internal.subject.SubjectException;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** The module's entry point, which the engine loads as a service. */
public final class Z3Backend implements SolverBackend {
  @Override
  public GoalResult run(Task task) throws IOException {
    try (var session = new SolverSession(task)) {
      return task.request().work() instanceof SolverRequest.Compare compare
          ? new CompareGoal(session, compare.against()).run()
          : new RegionsGoal(session, (SolverRequest.Regions) task.request().work()).run();
    } catch (GoalException e) {
      return GoalResult.broken(Text.printable(e.getMessage()));
    }
  }

  @Override
  public SolvedMutants kill(Task task, List<Mutant> living) throws IOException {
    try (var session = new SolverSession(task)) {
      var settings = (SolverRequest.Kill) task.request().work();
      return new KillMutantsGoal(session, settings.output()).run(living);
    } catch (GoalException | SubjectException e) {
      return new SolvedMutants(
          Map.of(), List.of(), List.of(), Text.printable(String.valueOf(e.getMessage())));
    }
  }
}
