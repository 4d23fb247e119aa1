package dev.solvi.engine.internal.corpus;

import dev.solvi.engine.internal.calls.RecordedAnswers;
import dev.solvi.engine.internal.files.FileGlob;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.model.GoalException;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.protocol.Slice;
import dev.solvi.engine.internal.protocol.SourceSpec;
import dev.solvi.engine.internal.report.ValueDisclosure;
import dev.solvi.engine.internal.source.Baseline;
import dev.solvi.engine.internal.source.BaselineLocation;
import dev.solvi.engine.internal.source.BaselineReading;
import dev.solvi.engine.internal.source.RowException;
import dev.solvi.engine.internal.subject.SubjectSchema;
import java.io.IOException;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Reads the inputs in a store, a log or an export, to add them to a corpus. They are production
 * data, so its errors quote only what may be shown.
 */
public record CorpusImportSource(
    ModuleLayout layout, SourceSpec source, ValueDisclosure disclosure) {
  /** Returns what the rows come from, for people. */
  String name() {
    return SourceSpec.isUrl(source.location())
        ? "the baseline"
        : FileGlob.onConsole(source.location(), layout);
  }

  /**
   * Passes on each input of one subject with its place. Returns the source's warnings.
   *
   * @param system what the subject is called in stores
   * @param kept takes the path of an input, and says whether the corpus is to hold it
   * @throws GoalException if a row cannot be read, or there is none
   */
  List<String> forEach(
      String system, SubjectSchema schema, Predicate<String> kept, BiConsumer<String, Query> action)
      throws IOException {
    var location =
        new BaselineLocation(
            source, "name a store, or a JSON Lines or CSV file", disclosure::allowsColumn);
    try (Baseline baseline =
        location.kind().isStore()
            ? location.openStore(Slice.WHOLE, Long.MIN_VALUE, Long.MAX_VALUE)
            : location.openFiles(system, schema, false)) {
      baseline.requireColumns(kept);
      boolean any = false;
      for (Baseline.Item item = baseline.next(); item != null; item = baseline.next()) {
        Query query = read(baseline, item);
        if (query.recordedSystem().equals(system)) {
          any = true;
          action.accept(
              item.place(),
              RecordedAnswers.asACase(
                  query, schema.externalFacts().keySet(), schema.collaborators()));
        }
      }
      if (!any) {
        throw new GoalException(
            baseline.name() + " has no input of " + system + baseline.reading().whyEmpty());
      }
      BaselineReading reading = baseline.reading();
      return Stream.concat(reading.notes().stream(), reading.warnings().stream()).toList();
    }
  }

  private Query read(Baseline baseline, Baseline.Item item) {
    try {
      return item.reader().get().query();
    } catch (RowException e) {
      String detail = disclosure.detail(e.detail());
      throw new GoalException(
          baseline.name()
              + ", "
              + item.place()
              + ": "
              + e.reason()
              + (detail.isEmpty() ? "" : ": " + detail));
    }
  }
}
