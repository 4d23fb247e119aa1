package dev.solvi.engine.internal.source;

import dev.solvi.Response;
import dev.solvi.engine.internal.model.AnswerMaps;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.model.Expectation;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.protocol.Slice;
import dev.solvi.internal.json.VersionException;
import dev.solvi.internal.store.ChainVerifier;
import dev.solvi.internal.store.LedgerRow;
import dev.solvi.internal.store.UnerasedRowCursor;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A slice of a store as a baseline. It follows the links of its own rows, and of the row after each
 * run of them, so that all slices together follow the whole chain. A row's own hash is left to the
 * thread that gets it.
 */
final class StoreBaseline implements Baseline {
  /** Fewer rows are read faster than a database is asked to skip them. */
  private static final int WORTH_SKIPPING = 50;

  private final String name;
  private final UnerasedRowCursor cursor;
  private final StoreSlice slice;
  private final Slice.Range followed;
  private final ChainVerifier links = new ChainVerifier();
  private @Nullable Long firstNumber;
  private boolean ended;

  /** The chain is followed only within a range, as by a cursor that skips other times. */
  StoreBaseline(String name, UnerasedRowCursor cursor, StoreSlice slice, Slice.Range followed) {
    this.followed = followed;
    this.name = name;
    this.cursor = cursor;
    this.slice = slice;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public @Nullable Item next() {
    for (LedgerRow row = cursor.next(); row != null; row = cursor.next()) {
      firstNumber = firstNumber == null ? row.sequence() : firstNumber;
      if (row.flaw() == null && followed.has(row.sequence())) {
        links.add(row, true);
      }
      Slice.Range own = slice.runFrom(row.sequence());
      if (own.first() == row.sequence()) {
        return item(row, (int) ((row.sequence() - firstNumber) & Integer.MAX_VALUE));
      } else if (own.first() - WORTH_SKIPPING > row.sequence()
          && cursor.skipTo(own.first(), own.last())) {
        links.restart();
      }
    }
    ended = true;
    return null;
  }

  private static Item item(LedgerRow row, int index) {
    LedgerRow link = row.flaw() == null ? row : null;
    return new Item(index, row.sequence(), link, row.record().length(), () -> read(row));
  }

  private static Example read(LedgerRow row) {
    if (row.flaw() != null) {
      throw new RowException(row.flaw());
    }
    try {
      Response decision = Response.fromJson(row.record());
      return Example.of(
          "", Query.repeating(decision, true), Expectation.recorded(AnswerMaps.of(decision)));
    } catch (VersionException e) {
      throw new RowException(e.getMessage() + "; upgrade the plugin and solvi-core");
    } catch (IllegalArgumentException e) {
      throw new RowException("the record is damaged", String.valueOf(e.getMessage()));
    }
  }

  @Override
  public BaselineReading reading() {
    List<String> warnings =
        cursor.skipped() == 0
            ? List.of()
            : List.of("The baseline has gaps where decisions were purged, erased or not exported.");
    ChainVerifier.Break broken =
        links.end(ended && followed.equals(Slice.Range.ALL) ? cursor.head() : null);
    var store = new FileReading(0, "", false, 0, OtherLines.NONE, broken, "", warnings, List.of());
    return new BaselineReading(List.of(store), null, Set.of());
  }

  @Override
  public void close() {
    cursor.close();
  }
}
