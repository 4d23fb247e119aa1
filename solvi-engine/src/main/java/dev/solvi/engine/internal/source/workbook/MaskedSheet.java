package dev.solvi.engine.internal.source.workbook;

import dev.solvi.engine.internal.files.PlaceNames;
import java.io.IOException;
import java.util.List;

/** A sheet of production data, under the name that reports may show. */
record MaskedSheet(Sheet sheet, String name) implements Sheet {
  /** Takes the sheet's number among the workbook's tabs, from 1. */
  static Sheet of(Sheet sheet, int number, PlaceNames words) {
    String masked = words.masked(sheet.name());
    return masked.equals(sheet.name())
        ? sheet
        : new MaskedSheet(sheet, masked + " (sheet " + number + ")");
  }

  @Override
  public List<Merge> merges() {
    return sheet.merges();
  }

  @Override
  public Lines lines() throws IOException {
    return sheet.lines();
  }
}
