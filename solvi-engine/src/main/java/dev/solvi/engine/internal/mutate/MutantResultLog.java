package dev.solvi.engine.internal.mutate;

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
   * @param by the index of the assertion that ended it, or -1
   */
  record Fate(MutantRunner.Ending ending, int by) {}

  private final RandomAccessFile file;

  MutantResultLog(Path file) throws IOException {
    this.file = new RandomAccessFile(file.toFile(), "rw");
  }

  /** Returns the next mutant's result, and runs it only if no earlier JVM has. */
  Fate next(Supplier<Fate> trial) throws IOException {
    String line = file.readLine();
    if (line != null) {
      String[] words = line.split(" ", 2);
      return new Fate(MutantRunner.Ending.valueOf(words[0]), Integer.parseInt(words[1]));
    }
    Fate fate = trial.get();
    file.write((fate.ending() + " " + fate.by() + "\n").getBytes(UTF_8));
    return fate;
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
