package dev.solvi;

import java.util.List;

/**
 * The result of {@link DecisionSystem#replay}.
 *
 * @param problems the first broken link of the chain, then the findings of the steps in their order
 */
public record Replay(List<Problem> problems) {

  /** The ways in which a trace can fail to replay. */
  public enum Kind {
    /** The record does not match its hash. */
    ALTERED,
    /** The step now gives another result from the same values. */
    DIFFERS,
    /**
     * The step cannot be run again: it is gone, or a value that it read cannot be restored. Or the
     * trace has no steps.
     */
    UNCHECKED
  }

  /**
   * One finding.
   *
   * @param step the step's name, or {@code (input)} or {@code (skipped)} for the chain's two ends
   * @param detail a sentence for people, which may quote values
   */
  public record Problem(String step, Kind kind, String detail) {
    @Override
    public String toString() {
      return step + " " + detail;
    }
  }

  /** Whether the chain holds and every step gave what it gave before. */
  public boolean ok() {
    return problems.isEmpty();
  }

  @Override
  public String toString() {
    return ok() ? "replays" : problems.toString();
  }
}
