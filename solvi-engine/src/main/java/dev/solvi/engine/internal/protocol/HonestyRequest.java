package dev.solvi.engine.internal.protocol;

import dev.solvi.engine.internal.files.ReviewedCaseMarks;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Measures labelled sets, and holds them against their baseline or writes it.
 *
 * @param sets the labelled sets, or else the case files; there may be none
 * @param partial whether the user picked these, so that the baseline's other sets are left alone
 * @param subject for the files that name none
 * @param risk the share of errors at which the coverage is measured
 * @param tolerance how much worse a metric may get, as a difference of shares
 * @param accept whether to write the baseline
 */
public record HonestyRequest(
    List<Path> sets,
    boolean partial,
    @Nullable SubjectName subject,
    double risk,
    double tolerance,
    boolean accept)
    implements Request.Goal {
  /** The goal's name in commands and reports. */
  public static final String GOAL = "honesty";

  @Override
  public boolean isConfidential() {
    return sets.stream().anyMatch(ReviewedCaseMarks::isOnFile);
  }
}
