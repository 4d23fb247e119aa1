package dev.solvi.xlsx.internal;

import dev.solvi.engine.internal.source.RowException;
import dev.solvi.engine.internal.source.table.TableRow;
import dev.solvi.engine.internal.source.workbook.Sheet;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;

/** The way into this module. It names no library, as the class path's own loader also loads it. */
public final class XlsxReader implements Sheet.Reader {
  /** A goal opens a file several times, and the survey reads all of it. */
  private @Nullable WorkbookSurvey last;

  @Override
  public synchronized List<Sheet> sheetsOf(Path file) throws IOException {
    try (var parts = new WorkbookParts(file)) {
      if (last == null || !last.checksums().equals(parts.checksums())) {
        last = WorkbookSurvey.of(parts);
      }
    } catch (IOException | XMLStreamException | RuntimeException e) {
      throw damaged(e);
    }
    WorkbookSurvey survey = last;
    return survey.sheets().stream()
        .<Sheet>map(sheet -> new XlsxSheet(file, survey, sheet))
        .toList();
  }

  /** A library's own message may quote a cell, so it is only a detail. */
  static RowException damaged(Exception cause) {
    return cause instanceof RowException ours
        ? ours
        : new RowException(
            "the workbook is damaged or cut off; open it in a spreadsheet, and save it again",
            TableRow.excerpt(cause.toString()));
  }
}
