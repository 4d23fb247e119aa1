package dev.solvi.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.solvi.internal.json.JsonReader;
import dev.solvi.internal.text.LineReader;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Iterator;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** A ledger in a JSON Lines file. Writers take turns by a lock on a second file beside it. */
final class LineLedger implements Ledger {
  /** A file lock belongs to the whole process, so its threads take turns here first. */
  private static final Map<Path, ReentrantLock> THREAD_LOCKS = new ConcurrentHashMap<>();

  private static final int BLOCK = 16 << 10;

  private final Path file;

  LineLedger(Path file) {
    this.file = file;
  }

  @Override
  public void append(Iterator<Entry> entries) {
    if (file.toString().endsWith(".gz")) {
      throw new LedgerException("cannot write to " + file + ": a gzipped store can only be read");
    }
    // A channel refuses to work for an interrupted thread.
    boolean interrupted = Thread.interrupted();
    try {
      Path lockFile =
          Files.createDirectories(requireNonNull(file.getParent()))
              .toRealPath()
              .resolve(file.getFileName() + ".lock");
      ReentrantLock threadLock =
          THREAD_LOCKS.computeIfAbsent(lockFile, unused -> new ReentrantLock());
      threadLock.lock();
      try (FileChannel lock =
              FileChannel.open(lockFile, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
          var out = new RandomAccessFile(file.toFile(), "rw")) {
        lock.lock();
        append(entries, out);
      } finally {
        threadLock.unlock();
      }
    } catch (IOException e) {
      throw new LedgerException("cannot write to " + file + ": " + e.getMessage(), e);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private void append(Iterator<Entry> entries, RandomAccessFile out) throws IOException {
    LedgerRow last = lastRow(out);
    long end = out.length();
    try {
      out.seek(end);
      while (entries.hasNext()) {
        last = last.then(entries.next());
        out.write(LedgerLineFormat.write(last).getBytes(UTF_8));
      }
      out.getFD().sync();
    } catch (IOException | RuntimeException e) {
      out.setLength(end);
      throw e;
    }
  }

  /** Returns the chain's end, after repairing a line that a crashed writer left incomplete. */
  private LedgerRow lastRow(RandomAccessFile out) throws IOException {
    long end = out.length();
    while (end > 0) {
      long start = lineStart(out, end - 1);
      byte[] bytes = new byte[(int) Math.min(end - start, 4L * JsonReader.MAX_BYTES)];
      out.seek(start);
      out.readFully(bytes);
      String line = new String(bytes, UTF_8);
      LedgerRow row = LedgerLineFormat.read(line, file);
      if (row != null && line.endsWith("\n")) {
        return row;
      }
      if (row != null && LedgerLineFormat.isWhole(row)) {
        out.write('\n');
        return row;
      }
      boolean torn =
          !line.endsWith("\n")
              && (line.startsWith(LedgerLineFormat.START)
                  || LedgerLineFormat.START.startsWith(line));
      if (!torn && !line.isBlank()) {
        throw new LedgerException(file + " is not a solvi store: its last line is no record");
      }
      out.setLength(start); // never acknowledged
      end = start;
    }
    return LedgerRow.ORIGIN;
  }

  /** Returns the position after the last line feed that comes before the given one. */
  private static long lineStart(RandomAccessFile file, long before) throws IOException {
    byte[] block = new byte[BLOCK];
    for (long end = before; end > 0; end -= BLOCK) {
      int length = (int) Math.min(BLOCK, end);
      file.seek(end - length);
      file.readFully(block, 0, length);
      for (int i = length - 1; i >= 0; i--) {
        if (block[i] == '\n') {
          return end - length + i + 1;
        }
      }
    }
    return 0;
  }

  @Override
  public Cursor read(long since, long until) {
    try {
      return new LineCursor(new LineReader(file));
    } catch (NoSuchFileException e) {
      throw new LedgerException(file + " does not exist", e);
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  @Override
  public void requireReadable() {
    try (Cursor rows = read()) {
      for (LedgerRow row = rows.next(); row != null; row = rows.next()) {
        if (row.flaw() == null) {
          return;
        }
      }
    }
    throw LedgerException.noStore(file);
  }

  private LedgerException unreadable(IOException cause) {
    return new LedgerException("cannot read " + file + ": " + cause, cause);
  }

  @Override
  public void close() {
    // Nothing stays open between appends, so the file can be rotated at any time.
  }

  @Override
  public String toString() {
    return file.toString();
  }

  private final class LineCursor implements Cursor {
    private final LineReader lines;
    private LineReader.@Nullable Line ahead;

    LineCursor(LineReader lines) throws IOException {
      this.lines = lines;
      this.ahead = lines.next();
    }

    @Override
    public @Nullable LedgerRow next() {
      LineReader.Line line = ahead;
      if (line == null) {
        return null;
      }
      try {
        ahead = lines.next();
      } catch (IOException e) {
        throw unreadable(e);
      }
      LedgerRow row = LedgerLineFormat.read(line.text(), file);
      if (row == null || (ahead == null && !LedgerLineFormat.isWhole(row))) {
        return LedgerRow.unreadable(
            line.number(),
            requireNonNullElse(line.flaw(), "the line is cut off, or no record of a solvi store"));
      }
      return row;
    }

    @Override
    public void close() {
      try {
        lines.close();
      } catch (IOException e) {
        throw unreadable(e);
      }
    }
  }
}
