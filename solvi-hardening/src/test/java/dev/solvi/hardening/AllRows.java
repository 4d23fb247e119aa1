package dev.solvi.hardening;

import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.engine.internal.source.RowException;
import dev.solvi.engine.internal.source.RowSource;
import java.io.EOFException;
import java.io.IOException;
import java.util.zip.ZipException;

/** Reads a log or an export to its end, as a diff does. */
final class AllRows {
  interface Opener {
    RowSource open() throws IOException;
  }

  private AllRows() {}

  static void read(Opener opener) throws IOException {
    RowSource rows;
    try {
      rows = opener.open();
    } catch (RowException e) {
      Samples.assertClear(e);
      return;
    } catch (EOFException | ZipException e) {
      return; // Baseline words these, but only while it opens the file
    }
    try (rows) {
      for (RowSource.Row row = rows.next(); row != null; row = rows.next()) {
        parse(row);
      }
    } catch (RowException e) {
      Samples.assertClear(e);
    }
  }

  private static void parse(RowSource.Row row) {
    try {
      assertThat(row.parse().query().state().isObject()).isTrue();
    } catch (RowException e) {
      Samples.assertClear(e);
    }
  }
}
