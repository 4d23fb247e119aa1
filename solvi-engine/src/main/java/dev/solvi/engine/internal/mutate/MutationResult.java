package dev.solvi.engine.internal.mutate;

import dev.solvi.engine.internal.model.Flaw;
import dev.solvi.engine.internal.report.SourceExcerpt;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What became of the mutants.
 *
 * @param leftOut how many more the targets and the limit left out
 * @param invalid how many more were no program that the JVM or solvi would load
 * @param staleNotes the lines of the notes that excuse nothing
 * @param idleGlobs the targets and excludes that match no mutant
 * @param minScore 0 if the score gates nothing
 */
public record MutationResult(
    List<Judged> mutants,
    int leftOut,
    int invalid,
    List<Flaw> staleNotes,
    List<String> idleGlobs,
    double minScore) {

  /** The file of equivalence notes, beside the module's POM. */
  public static final String NOTES = "solvi-equivalent.json";

  /** What became of one mutant. */
  public enum Status {
    KILLED,
    TIMEOUT,
    SURVIVED,
    UNCOVERED,
    /**
     * It was about to use a live system or made a call without an answer, and no case killed it.
     */
    STOPPED,
    EQUIVALENT;

    public boolean isDead() {
      return this == KILLED || this == TIMEOUT;
    }

    boolean isAlive() {
      return this == SURVIVED || this == UNCOVERED || this == STOPPED;
    }
  }

  /**
   * One mutant.
   *
   * @param method such as {@code com.acme.Loan#decide}
   * @param reaching how many cases and rows come to it
   * @param killer the place of the one that noticed it
   * @param why its note's reason, or what it was about to do when it was stopped
   */
  public record Judged(
      String id,
      String method,
      int line,
      SourceExcerpt source,
      String kind,
      String change,
      Status status,
      int reaching,
      @Nullable String killer,
      @Nullable String why) {}

  long count(Predicate<Status> which) {
    return mutants.stream().map(Judged::status).filter(which).count();
  }

  /** Returns the percentage killed of those without a note, rounded down so that 100 means all. */
  BigDecimal score() {
    return percentage(1);
  }

  boolean ok() {
    return !mutants.isEmpty() && percentage(20).compareTo(BigDecimal.valueOf(minScore)) >= 0;
  }

  private BigDecimal percentage(int decimals) {
    long dead = count(Status::isDead);
    long all = dead + count(Status::isAlive);
    return all == 0
        ? BigDecimal.valueOf(mutants.isEmpty() ? 0 : 100)
        : BigDecimal.valueOf(100 * dead)
            .divide(BigDecimal.valueOf(all), decimals, RoundingMode.DOWN);
  }
}
