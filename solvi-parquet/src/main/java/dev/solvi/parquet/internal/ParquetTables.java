package dev.solvi.parquet.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.solvi.engine.internal.source.RowException;
import dev.solvi.engine.internal.source.parquet.ParquetBaselineFormat;
import dev.solvi.engine.internal.source.table.Table;
import dev.solvi.engine.internal.source.table.TableRow;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;

/** The way into this module. It names no library, as the class path's own loader also loads it. */
public final class ParquetTables implements ParquetBaselineFormat.Reader {
  private static final int MAX_FOOTER_BYTES = 64 << 20;

  @Override
  public Table tableOf(Path file) throws IOException {
    requireWhole(file);
    try {
      return ParquetTable.of(file);
    } catch (IOException | RuntimeException | StackOverflowError | OutOfMemoryError e) {
      throw unreadable(e);
    }
  }

  /** A file ends with its footer's size and a mark. */
  private static void requireWhole(Path file) throws IOException {
    var end = new byte[8];
    try (var in = new RandomAccessFile(file.toFile(), "r")) {
      if (in.length() > end.length) {
        in.seek(in.length() - end.length);
        in.readFully(end);
      }
    }
    String mark = new String(end, 4, 4, UTF_8);
    if (mark.equals("PARE")) {
      throw encrypted();
    } else if (!mark.equals("PAR1")) {
      throw new RowException("the file is no Parquet file, or is cut off; export or copy it again");
    } else if (ByteBuffer.wrap(end).order(ByteOrder.LITTLE_ENDIAN).getInt() > MAX_FOOTER_BYTES) {
      throw new RowException(
          "the file's footer is larger than 64 MB, which is the limit; export it in parts");
    }
  }

  static RowException encrypted() {
    return new RowException("the file is encrypted; export it without encryption");
  }

  /** A library's own message may quote a value, so it is only a detail. */
  static RowException unreadable(Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof RowException ours) {
        return ours;
      }
    }
    return new RowException(
        failure instanceof OutOfMemoryError
            ? "a row group of the file does not fit in memory; export smaller ones, or raise -Xmx in solvi.argLine"
            : "the Parquet file is damaged; export or copy it again",
        TableRow.excerpt(failure.toString()));
  }
}
