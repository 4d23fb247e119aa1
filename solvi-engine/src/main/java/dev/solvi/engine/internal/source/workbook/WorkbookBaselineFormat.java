package dev.solvi.engine.internal.source.workbook;

import dev.solvi.engine.internal.files.PlaceNames;
import dev.solvi.engine.internal.protocol.SourceSpec;
import dev.solvi.engine.internal.source.BaselineFormat;
import dev.solvi.engine.internal.source.RowException;
import dev.solvi.engine.internal.source.RowSource;
import dev.solvi.engine.internal.source.table.BaselineTables;
import dev.solvi.engine.internal.source.table.HeaderCriteria;
import dev.solvi.engine.internal.subject.SubjectSchema;
import dev.solvi.internal.json.Names;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A workbook as a baseline or as inputs. Its sheets of decisions are read one after the other. */
public final class WorkbookBaselineFormat implements BaselineFormat {
  @Override
  public boolean reads(String fileName) {
    return fileName.matches(".*\\.(xls[xmb]?|ods)");
  }

  @Override
  public RowSource open(Path file, SourceSpec settings, SubjectSchema schema, boolean needsAnswers)
      throws IOException {
    var baseline = new BaselineTables(settings, schema, needsAnswers);
    HeaderCriteria criteria = baseline.criteria();
    List<SheetHead> heads = Workbook.maskedHeads(file, new PlaceNames(settings.location()));
    List<SheetTable> found =
        heads.stream().flatMap(head -> Stream.ofNullable(head.table(criteria))).toList();
    SheetTable best =
        found.stream()
            .max(
                Comparator.<SheetTable>comparingLong(table -> known(table, criteria))
                    .thenComparingInt(SheetTable::width))
            .orElseThrow(() -> new RowException("in every sheet, " + criteria.noHeader()));
    List<SheetTable> tables =
        found.stream().filter(table -> isLike(table, best, criteria)).toList();
    List<String> unread =
        heads.stream()
            .filter(head -> !head.isEmpty())
            .map(SheetHead::name)
            .filter(name -> tables.stream().noneMatch(table -> table.sheet().equals(name)))
            .toList();
    heads.stream()
        .filter(head -> !unread.contains(head.name()))
        .forEach(head -> head.requireNoDataAboveTheHeader(criteria));
    return baseline.open(
        tables,
        unread.isEmpty()
            ? List.of()
            : List.of(
                "These sheets lack the columns of \"%s\", and were not read: %s"
                    .formatted(best.sheet(), Names.list(unread))));
  }

  /** A sheet of rates or of notes may name an input too, but not most of them. */
  private static boolean isLike(SheetTable table, SheetTable best, HeaderCriteria criteria) {
    return known(best, criteria) == 0
        ? table.names().stream()
                        .filter(name -> !name.isEmpty() && Names.match(name, best.names()) != null)
                        .count()
                    * 2
                > best.width()
            || table.equals(best)
        : known(table, criteria) * 2 > known(best, criteria)
            || (inputs(table, criteria) * 2 > inputs(best, criteria)
                && known(table, criteria) > inputs(table, criteria));
  }

  private static long inputs(SheetTable table, HeaderCriteria criteria) {
    return table.names().stream().filter(criteria::isRequiredKind).count();
  }

  private static long known(SheetTable table, HeaderCriteria criteria) {
    return table.names().stream().filter(criteria::knows).count();
  }
}
