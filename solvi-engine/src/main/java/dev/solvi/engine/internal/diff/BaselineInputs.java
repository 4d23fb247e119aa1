package dev.solvi.engine.internal.diff;

import dev.solvi.diff.Comparison;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.protocol.DiffSelection;
import dev.solvi.engine.internal.protocol.SourceSpec;
import dev.solvi.engine.internal.report.ValueDisclosure;
import dev.solvi.engine.internal.source.RowException;
import dev.solvi.engine.internal.subject.SubjectLoader;
import dev.solvi.engine.internal.subject.SubjectSpec;
import dev.solvi.internal.store.Ledger;
import java.io.IOException;
import java.util.List;
import java.util.function.BiConsumer;

/** Reads what went into the decisions of a store, a log or an export, and not what came of them. */
public record BaselineInputs(SubjectLoader subjects, SourceSpec feed, List<String> showValues) {

  /**
   * Passes on each input of one subject with its place, and returns what deserves a warning.
   *
   * @param system what the subject is called in stores
   * @throws DiffException if a row cannot be read, or there is none
   */
  public List<String> forEach(SubjectSpec spec, String system, BiConsumer<String, Query> action)
      throws IOException {
    Decider decider = Decider.maker(subjects, Comparison.standard(), null).apply(system, spec);
    Ledger ledger = Baseline.ledgerAt(feed.location(), "name a store, or a JSON Lines or CSV file");
    try (ledger;
        Baseline baseline =
            ledger != null
                ? Baseline.of(ledger, DecisionFilters.of(DiffSelection.ALL))
                : Baseline.of(feed, decider, false)) {
      boolean any = false;
      for (Baseline.Item item = baseline.next(); item != null; item = baseline.next()) {
        Recorded recorded = read(baseline, item);
        if (recorded.response().trace().system().equals(system)) {
          any = true;
          action.accept(item.place(), recorded.query(decider.sketch().externalFacts().keySet()));
        }
      }
      if (!any) {
        throw new DiffException(baseline.name() + " has no input of " + system);
      }
      return baseline.warnings();
    }
  }

  private Recorded read(Baseline baseline, Baseline.Item item) {
    try {
      return item.reader().get();
    } catch (RowException e) {
      throw new DiffException(
          baseline.name()
              + ", "
              + item.place()
              + ": "
              + e.reason()
              + new ValueDisclosure(showValues).detail(e.detail()));
    }
  }
}
