package dev.solvi.engine.internal.mutate;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.function.Supplier;

/** What became of each mutant so far, kept on disk so that a new JVM need not try it again. */
final class MutantResultLog implements Closeable {
  /**
   * What became of one.
   *
   * @param by the index of the example that ended it, or -1
   * @param why what a mutant that was stopped was about to do; else empty
   */
  record Entry(MutantRunner.Ending ending, int by, String why) {
    Entry(MutantRunner.Ending ending, int by) {
      this(ending, by, "");
    }
  }

  private final RandomAccessFile file;

  MutantResultLog(Path file) throws IOException {
    this.file = new RandomAccessFile(file.toFile(), "rw");
  }

  /** Returns the next mutant's result, and runs it only if no earlier JVM has. */
  Entry next(Supplier<Entry> trial) throws IOException {
    String line = file.readLine();
    if (line != null) {
      String[] words = new String(line.getBytes(ISO_8859_1), UTF_8).split(" ", 3);
      return new Entry(MutantRunner.Ending.valueOf(words[0]), Integer.parseInt(words[1]), words[2]);
    }
    Entry result = trial.get();
    file.write((result.ending() + " " + result.by() + " " + result.why() + "\n").getBytes(UTF_8));
    return result;
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
