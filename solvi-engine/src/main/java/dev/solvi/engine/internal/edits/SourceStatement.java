package dev.solvi.engine.internal.edits;

import java.util.List;
import java.util.stream.IntStream;

/** The lines of a file, counted from 1, that one statement or declaration takes. */
record SourceStatement(List<String> file, int first, int last) {
  private static final int MAX_LINES = 200;

  /** Returns the one that has a line. It has no tokens if the file lacks that line. */
  static SourceStatement around(List<String> file, int line) {
    int first = line;
    int last = line;
    if (line >= 1 && line <= file.size()) {
      while (first > Math.max(1, line - MAX_LINES)
          && goesOn(file.get(first - 2))
          && !file.get(first - 2).matches("\\s*(/?\\*.*)?")) {
        first--;
      }
      while (last < Math.min(file.size(), line + MAX_LINES) && goesOn(file.get(last - 1))) {
        last++;
      }
    }
    return new SourceStatement(file, first, last);
  }

  private static boolean goesOn(String line) {
    return !new SourceLine(line).endsAStatement() || line.matches(".*[]=]\\s*\\{");
  }

  List<String> tokens() {
    return IntStream.rangeClosed(first, last)
        .mapToObj(number -> HunkWording.lineAt(file, number).tokens)
        .flatMap(List::stream)
        .toList();
  }

  /** Returns it as far as the end of one of its lines. */
  SourceStatement upTo(int line) {
    return new SourceStatement(file, first, Math.max(first, line));
  }

  /** Whether another version of the file has it too, however it is wrapped. */
  boolean isAlsoIn(List<String> other) {
    return !other.isEmpty()
        && (" " + new SourceStatement(other, 1, other.size()) + " ").contains(" " + this + " ");
  }

  @Override
  public String toString() {
    return String.join(" ", tokens());
  }
}
