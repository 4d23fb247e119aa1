package dev.solvi.engine.internal.worker;

import dev.solvi.engine.internal.casefile.Case;
import dev.solvi.engine.internal.protocol.Layout;
import dev.solvi.engine.internal.protocol.Outcome;
import dev.solvi.engine.internal.protocol.Outcome.Level;
import dev.solvi.engine.internal.protocol.Outcome.Line;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.starter.Starter;
import dev.solvi.engine.internal.subject.SubjectException;
import dev.solvi.engine.internal.subject.Subjects;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Path;
import java.util.ArrayList;

/** Writes a first case file, and says what to do with it. */
final class InitGoal {
  private InitGoal() {}

  static Outcome run(Layout layout, Request.Init init, Path schema) throws IOException {
    Starter starter;
    try {
      starter =
          Starter.draft(
              init.subject(),
              new Subjects(ClassLoader.getSystemClassLoader(), layout),
              init.resources(),
              schema);
    } catch (SubjectException e) {
      return Outcome.broken(e.getMessage());
    }
    String path = layout.onConsole(starter.file());
    try {
      starter.write();
    } catch (FileAlreadyExistsException e) {
      return Outcome.broken(
          path + " already exists, and init never overwrites; add your cases to it");
    }
    var lines = new ArrayList<Line>();
    lines.add(new Line(Level.INFO, "Wrote " + path));
    starter.instructions().lines().forEach(line -> lines.add(new Line(Level.WARN, line)));
    String next =
        "Put real inputs in \"state\" and replace each \""
            + Case.PLACEHOLDER
            + "\" with the right answer; mvn solvi:test shows what the code gives today.";
    return new Outcome(Outcome.Verdict.PASSED, next, lines);
  }
}
