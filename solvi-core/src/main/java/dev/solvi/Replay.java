package dev.solvi;

import java.util.List;

/** The result of {@link DecisionSystem#replay}. Immutable. */
public final class Replay {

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

  private final List<Problem> problems;

  Replay(List<Problem> problems) {
    this.problems = List.copyOf(problems);
  }

  /** Whether the chain holds and every step gave what it gave before. */
  public boolean ok() {
    return problems.isEmpty();
  }

  /** Returns the findings: the first broken link, then the steps in their order. */
  public List<Problem> problems() {
    return problems;
  }

  @Override
  public String toString() {
    return ok() ? "replays" : problems.toString();
  }
}
