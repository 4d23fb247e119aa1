package dev.solvi.engine.internal.worker;

import dev.solvi.engine.internal.corpus.CorpusPinner;
import dev.solvi.engine.internal.corpus.PinResult;
import dev.solvi.engine.internal.model.GoalException;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.engine.internal.run.GoalContext;
import dev.solvi.engine.internal.run.SubjectLoader;
import dev.solvi.internal.store.LedgerException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;

/** Pins the request's corpora, with the rows of an import if there is one. */
final class PinGoal {
  private PinGoal() {}

  static GoalResult run(GoalContext context, Request.Pin request) throws IOException {
    SubjectLoader subjects = context.newSubjects();
    var results = new ArrayList<PinResult>();
    try {
      for (Path file : request.corpora()) {
        results.add(
            new CorpusPinner(context.layout(), subjects, request, file)
                .pin(context.crashGuards().forFile(results.size()), context.scratch()));
      }
    } catch (GoalException | LedgerException e) {
      return GoalResult.broken(Text.printable("nothing was imported: " + e.getMessage()));
    }
    return PinResult.outcome(context, results);
  }
}
