package dev.solvi.launcher;

import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.Request;
import java.io.IOException;

/** Decides a file of inputs, and saves the decisions as a baseline. */
final class RecordCommand {
  private RecordCommand() {}

  static ModuleResult run(Launch launch) throws IOException {
    var data = new BaselineOptions(launch);
    String inputs = launch.options().find(Options.INPUTS);
    String store = data.store();
    if (inputs == null || store == null || store.equals(Request.OWN_STORE)) {
      throw launch.failure(
          "name the inputs and the store to make: %s %s=inputs.csv %s=main.db",
          Goal.RECORD, Options.INPUTS, Options.STORE);
    }
    var subjects = new SubjectOptions(launch);
    GoalResult result = subjects.unconcernedBy(inputs);
    if (result == null) {
      var request =
          new Request.Recording(
              subjects.selection(),
              data.source(inputs),
              store,
              launch.options().get(Options.APPEND),
              data.showValues(),
              data.threads(),
              launch.reactor().isOnlyModule());
      result =
          launch.serve(
              GitRepository.cleanCommitOf(launch.layout().base())
                  .map(commit -> request.noting(NamedBuild.GIT + commit))
                  .orElse(request));
    }
    return ModuleResult.of(launch.summarize(result, "record"));
  }
}
