package dev.solvi.engine.internal.worker;

import dev.solvi.engine.internal.diff.BaselineInputs;
import dev.solvi.engine.internal.diff.DiffException;
import dev.solvi.engine.internal.protocol.Attendant;
import dev.solvi.engine.internal.protocol.Feed;
import dev.solvi.engine.internal.protocol.Layout;
import dev.solvi.engine.internal.protocol.Outcome;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.report.PinResult;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.engine.internal.stability.Import;
import dev.solvi.engine.internal.stability.Pinner;
import dev.solvi.engine.internal.subject.Subjects;
import dev.solvi.internal.store.LedgerException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Pins the request's corpora, with the rows of an import if there is one. */
final class PinGoal {
  private PinGoal() {}

  /** The function gives the attendant for a corpus by its index. */
  static Outcome run(
      Layout layout,
      ClassLoader loader,
      Request.Pin request,
      IntFunction<Attendant> attendants,
      Path scratch)
      throws IOException {
    var subjects = new Subjects(loader, layout);
    var results = new ArrayList<PinResult>();
    try {
      for (Path file : request.corpora()) {
        results.add(
            new Pinner(layout, subjects, request, file)
                .pin(
                    rowsToImport(layout, subjects, request),
                    attendants.apply(results.size()),
                    scratch));
      }
    } catch (DiffException | LedgerException e) {
      return Outcome.broken(Text.printable("nothing was imported: " + e.getMessage()));
    }
    return PinResult.outcome(layout, results);
  }

  private static @Nullable Import rowsToImport(
      Layout layout, Subjects subjects, Request.Pin request) {
    Feed feed = request.source();
    return feed == null
        ? null
        : new Import(
            Feed.isUrl(feed.location())
                ? "the baseline"
                : layout.onConsole(Path.of(feed.location())),
            request.fields(),
            new BaselineInputs(subjects, feed, request.showValues())::forEach);
  }
}
