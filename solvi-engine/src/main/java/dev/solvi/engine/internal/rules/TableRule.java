package dev.solvi.engine.internal.rules;

/**
 * One row of a decision table.
 *
 * @param file the path below its resource folder
 * @param place such as {@code Risk rule 2}
 * @param cells such as {@code score >= 680 -> "LOW"}
 */
public record TableRule(String file, int line, String step, String place, String cells) {
  /** Returns the rule with its place. */
  public String text() {
    return place + ": " + cells;
  }
}
