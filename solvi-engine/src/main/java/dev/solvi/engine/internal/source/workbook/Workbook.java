package dev.solvi.engine.internal.source.workbook;

import dev.solvi.engine.internal.files.PlaceNames;
import dev.solvi.engine.internal.source.IsolatedLibrary;
import dev.solvi.engine.internal.source.RowException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;

/** Opens a workbook, and tells the files apart that only look like one. */
final class Workbook {
  private static final byte[] ZIP = {'P', 'K', 3, 4};
  private static final byte[] COMPOUND_FILE = HexFormat.of().parseHex("d0cf11e0");

  private Workbook() {}

  /**
   * Returns the first rows of each sheet, but of those whose names start with {@code #}.
   *
   * @throws RowException if the file is no workbook that can be read
   */
  static List<SheetHead> heads(Path file) throws IOException {
    return heads(file, (sheet, number) -> sheet);
  }

  /** Does the same for production data, where a sheet may be named after a customer. */
  static List<SheetHead> maskedHeads(Path file, PlaceNames words) throws IOException {
    return heads(file, (sheet, number) -> MaskedSheet.of(sheet, number, words));
  }

  private static List<SheetHead> heads(Path file, BiFunction<Sheet, Integer, Sheet> named)
      throws IOException {
    requireXlsx(file);
    var heads = new ArrayList<SheetHead>();
    int number = 0;
    for (Sheet sheet :
        IsolatedLibrary.reader("xlsx", "dev.solvi.xlsx.internal.XlsxReader", Sheet.Reader.class)
            .sheetsOf(file)) {
      number++;
      if (!sheet.name().startsWith("#")) {
        heads.add(SheetHead.of(named.apply(sheet, number)));
      }
    }
    return heads;
  }

  private static void requireXlsx(Path file) throws IOException {
    byte[] start;
    try (InputStream in = Files.newInputStream(file)) {
      start = in.readNBytes(ZIP.length);
    }
    String name = String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
    if (name.matches(".*\\.(xls|xlsb|ods)")
        && !(name.endsWith(".xls") && Arrays.equals(start, ZIP))) {
      throw new RowException(
          "of workbooks, only .xlsx is read; save the file as an Excel Workbook (.xlsx)");
    } else if (Arrays.equals(start, COMPOUND_FILE)) {
      throw new RowException(
          "the workbook is encrypted, or is an old .xls under another name; save it as an Excel Workbook (.xlsx) without a password");
    } else if (!Arrays.equals(start, ZIP)) {
      throw new RowException(
          start.length == 0
              ? "the file is empty"
              : "the file is no workbook; if it is CSV, give it that extension. If git stores it in LFS, or Maven filters it, fetch or copy it unchanged");
    }
  }
}
