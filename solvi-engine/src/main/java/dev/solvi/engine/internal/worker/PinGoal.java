package dev.solvi.engine.internal.worker;

import dev.solvi.engine.internal.corpus.CorpusImport;
import dev.solvi.engine.internal.corpus.CorpusPinner;
import dev.solvi.engine.internal.diff.BaselineInputs;
import dev.solvi.engine.internal.diff.DiffException;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.SourceSpec;
import dev.solvi.engine.internal.report.PinResult;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.engine.internal.run.CrashGuard;
import dev.solvi.engine.internal.subject.SubjectLoader;
import dev.solvi.internal.store.LedgerException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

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
                .pin(
                    rowsToImport(layout, subjects, request),
                    crashGuards.apply(results.size()),
                    scratch));
      }
    } catch (DiffException | LedgerException e) {
      return GoalResult.broken(Text.printable("nothing was imported: " + e.getMessage()));
    }
    return PinResult.outcome(layout, results);
  }

  private static @Nullable CorpusImport rowsToImport(
      ModuleLayout layout, SubjectLoader subjects, Request.Pin request) {
    SourceSpec feed = request.source();
    return feed == null
        ? null
        : new CorpusImport(
            SourceSpec.isUrl(feed.location())
                ? "the baseline"
                : layout.onConsole(Path.of(feed.location())),
            request.fields(),
            new BaselineInputs(subjects, feed, request.showValues())::forEach);
  }
}
