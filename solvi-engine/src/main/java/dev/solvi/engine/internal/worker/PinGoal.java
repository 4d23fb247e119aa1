package dev.solvi.engine.internal.worker;

import dev.solvi.engine.internal.corpus.CorpusPinner;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.model.GoalException;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.report.PinResult;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.engine.internal.run.CrashGuard;
import dev.solvi.engine.internal.run.SubjectLoader;
import dev.solvi.internal.store.LedgerException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.function.IntFunction;

/** Pins the request's corpora, with the rows of an import if there is one. */
final class PinGoal {
  private PinGoal() {}

  /** The function gives the crashGuard for a corpus by its index. */
  static GoalResult run(
      ModuleLayout layout,
      ClassLoader loader,
      Request.Pin request,
      IntFunction<CrashGuard> crashGuards,
      Path scratch)
      throws IOException {
    var subjects = new SubjectLoader(loader, layout);
    var results = new ArrayList<PinResult>();
    try {
      for (Path file : request.corpora()) {
        results.add(
            new CorpusPinner(layout, subjects, request, file)
                .pin(crashGuards.apply(results.size()), scratch));
      }
    } catch (GoalException | LedgerException e) {
      return GoalResult.broken(Text.printable("nothing was imported: " + e.getMessage()));
    }
    return PinResult.outcome(layout, results);
  }
}
