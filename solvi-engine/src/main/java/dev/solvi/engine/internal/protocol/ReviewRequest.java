package dev.solvi.engine.internal.protocol;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes a blind review of a diff, or reads its verdicts. Exactly one of the two is present.
 *
 * @param output the folder for what is written; null for the module's folder of reviews
 */
public record ReviewRequest(
    @Nullable Making making, @Nullable Reading reading, @Nullable Path output)
    implements Request.Goal {
  /**
   * The review to make.
   *
   * @param size how many decisions to draw
   * @param command the command line that reads verdicts, without their file; with a decision, the
   *     one that runs cases
   * @param decision the number or the id of the one to save as a case, in the place of a review
   */
  public record Making(
      Request.Diff diff, long seed, int size, String command, @Nullable String decision) {

    public Making(Request.Diff diff, long seed, int size, String command) {
      this(diff, seed, size, command, null);
    }
  }

  /**
   * The verdicts to read.
   *
   * @param key null to look beside the verdicts, and in the module's folders
   * @param command the command line that runs cases, without their file
   */
  public record Reading(Path verdicts, @Nullable Path key, String command) {}

  @Override
  public List<String> locations() {
    return making == null ? List.of() : making.diff().locations();
  }

  /** The values are allowed for the reviewer's page, and not for a log among the results. */
  @Override
  public boolean isConfidential() {
    return true;
  }

  @Override
  public boolean survivesCrashes() {
    return making != null;
  }
}
