package dev.solvi.regions.internal.goal;

import dev.solvi.engine.internal.probe.Mutant;
import dev.solvi.engine.internal.protocol.Outcome;
import dev.solvi.engine.internal.protocol.Solve;
import dev.solvi.engine.internal.report.Solutions;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.engine.internal.solver.Analyst;
import dev.solvi.engine.internal.subject.SubjectException;
import dev.solvi.regions.internal.decision.SettingException;
import dev.solvi.regions.internal.input.Domain;
import dev.solvi.regions.internal.input.Literals;
import dev.solvi.regions.internal.smt.Z3;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** The module's entrance, which the engine finds as a service. */
public final class SolverAnalyst implements Analyst {
  @Override
  public Outcome run(Task task) throws IOException {
    try (var study = new Study(task)) {
      return task.request().work() instanceof Solve.Compare compare
          ? new CompareGoal(study, compare).run()
          : new RegionsGoal(study, (Solve.Regions) task.request().work()).run();
    } catch (Z3.Unavailable | SettingException | Domain.UnfitRange | Literals.Unwritable e) {
      return Outcome.broken(Text.printable(String.valueOf(e.getMessage())));
    }
  }

  @Override
  public Solutions kill(Task task, List<Mutant> living) throws IOException {
    try (var study = new Study(task)) {
      return new KillGoal(study, (Solve.Kill) task.request().work()).run(living);
    } catch (Z3.Unavailable | SettingException | Domain.UnfitRange | SubjectException e) {
      return new Solutions(
          Map.of(), List.of(), List.of(), Text.printable(String.valueOf(e.getMessage())));
    }
  }
}
