package dev.solvi.launcher;

import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.SubjectName;
import java.io.IOException;

/** Writes a first case file for a subject. */
final class InitCommand {
  /** A folder that the default search for case files covers. */
  private static final String FOLDER = "src/test/resources";

  private InitCommand() {}

  static ModuleResult run(Launch launch) throws IOException {
    var subjects = new SubjectOptions(launch);
    SubjectName subject = subjects.name();
    if (subject == null) {
      throw launch.failure(
          "name the code to test: %s %s=com.acme.Payments#authorize (or %s=com.acme.Leave for a catalog, %s=credit.dmn for a model)",
          Goal.INIT, Options.METHOD, Options.TASK, Options.DMN);
    }
    GoalResult result =
        launch.reactor().buildsSeveral() && !subjects.isCompiledHere(subject)
            ? GoalResult.nothing("it does not have " + subject.className())
            : launch.serve(new Request.Init(subject, launch.layout().base().resolve(FOLDER)));
    return ModuleResult.of(launch.summarize(result, "write"));
  }
}
