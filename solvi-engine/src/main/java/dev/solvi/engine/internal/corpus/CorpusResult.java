package dev.solvi.engine.internal.corpus;

import dev.solvi.engine.internal.model.Flaw;
import dev.solvi.engine.internal.report.Text;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How one corpus went. Each row is stable, or in one of the three lists.
 *
 * @param errors why the file could not be run
 * @param faulty the rows that could not be asked
 */
public record CorpusResult(
    Path file,
    List<Flaw> errors,
    List<String> warnings,
    int rows,
    Listed moved,
    Listed unpinned,
    Listed faulty,
    List<Perturbed> perturbations) {

  /** A number of rows, and a line about each of the first ones. */
  public record Listed(int count, List<String> first) {
    static final Listed NONE = new Listed(0, List.of());

    /** Returns indented lines, and counts the remainder. */
    List<String> lines(int cap) {
      var lines = new ArrayList<String>();
      first.stream().limit(cap).forEach(line -> lines.add("  " + line));
      if (count > lines.size()) {
        lines.add("  and " + Text.count(count - lines.size(), "more row"));
      }
      return lines;
    }
  }

  /**
   * Rows that a perturbation moves.
   *
   * @param ceiling null if it has never been pinned
   */
  public record Count(Listed rows, @Nullable Integer ceiling) {
    boolean isAbove() {
      return ceiling != null && rows.count() > ceiling;
    }

    boolean isBelow() {
      return ceiling != null && rows.count() < ceiling;
    }

    /** Returns the ceiling after pinning, which rises only by force. */
    public int nextCeiling(boolean force) {
      return ceiling == null || force ? rows.count() : Math.min(ceiling, rows.count());
    }
  }

  /**
   * What one perturbation did.
   *
   * @param whyIdle why it altered no row, if that is known
   * @param critical null if the corpus has no critical answers
   * @param faulty the rows that could not be changed, or asked once they were
   */
  public record Perturbed(
      String name,
      int line,
      int altered,
      String whyIdle,
      Count moved,
      @Nullable Count critical,
      Listed faulty) {

    /** Whether its counts mean anything. */
    boolean isSound() {
      return altered > 0 && faulty.count() == 0;
    }

    boolean ok() {
      return isSound() && counts().allMatch(count -> count.ceiling() != null && !count.isAbove());
    }

    Stream<Count> counts() {
      return critical == null ? Stream.of(moved) : Stream.of(moved, critical);
    }
  }

  public static CorpusResult unusable(Path file, List<Flaw> errors) {
    return new CorpusResult(
        file, errors, List.of(), 0, Listed.NONE, Listed.NONE, Listed.NONE, List.of());
  }

  /** Returns this result under another file's name. */
  public CorpusResult of(Path other) {
    return new CorpusResult(other, errors, warnings, rows, moved, unpinned, faulty, perturbations);
  }

  int stable() {
    return rows - moved.count() - unpinned.count() - faulty.count();
  }

  /** Whether every answer and every count is known. */
  public boolean isPinnable() {
    return errors.isEmpty()
        && faulty.count() == 0
        && perturbations.stream().allMatch(Perturbed::isSound);
  }

  public boolean ok() {
    return errors.isEmpty() && stable() == rows && perturbations.stream().allMatch(Perturbed::ok);
  }
}
