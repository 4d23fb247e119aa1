package dev.solvi.engine.internal.protocol;

/**
 * What a diff lets pass.
 *
 * @param maxChanged the percentage of decisions that may change
 * @param maxErrors the percentage that may fail to re-run
 * @param minCount the fewest decisions that the baseline must have
 * @param confidenceTolerance how far a confidence may move; infinite to ignore it
 */
public record Gate(
    double maxChanged,
    double maxErrors,
    long minCount,
    boolean checkChain,
    double confidenceTolerance) {
  public static final Gate STRICT = new Gate(0, 0, 1, true, 0.01);
}
