package dev.solvi.engine.internal.worker;

import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.init.CaseFileDraft;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.GoalResult.Level;
import dev.solvi.engine.internal.protocol.GoalResult.Line;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.run.SubjectLoader;
import dev.solvi.engine.internal.subject.SubjectException;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Path;
import java.util.ArrayList;

/** Writes a first case file, and says what to do with it. */
final class InitGoal {
  private InitGoal() {}

  static GoalResult run(ModuleLayout layout, Request.Init init, Path schema) throws IOException {
    CaseFileDraft starter;
    try {
      starter =
          CaseFileDraft.draft(
              init.subject(),
              new SubjectLoader(ClassLoader.getSystemClassLoader(), layout),
              init.resources(),
              schema);
    } catch (SubjectException e) {
      return GoalResult.broken(e.getMessage());
    }
    String path = layout.onConsole(starter.file());
    try {
      starter.write();
    } catch (FileAlreadyExistsException e) {
      return GoalResult.broken(
          path + " already exists, and init never overwrites; add your cases to it");
    }
    var lines = new ArrayList<Line>();
    lines.add(new Line(Level.INFO, "Wrote " + path));
    starter.instructions().lines().forEach(line -> lines.add(new Line(Level.WARN, line)));
    String next =
        "Put real inputs in \"state\" and replace each \""
            + Example.PLACEHOLDER
            + "\" with the right answer; mvn solvi:test shows what the code gives today.";
    return new GoalResult(GoalResult.Verdict.PASSED, next, lines);
  }
}
