package dev.solvi.engine.internal.explain.model;

import dev.solvi.engine.internal.subject.Probabilities;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the search has found around one input of a classifier.
 *
 * @param label the expected one
 * @param turned the nearest variants with the other verdict, nearest first
 * @param alike the nearest with the same verdict, likewise
 * @param smallest the one of {@code turned} with the fewest changes
 * @param furthest if none turned, the variant that came nearest to it
 * @param inert the elements that made no difference
 * @param byHiddenLayer false if the distances are those of the log-probabilities
 */
public record ModelFindings(
    int label,
    Probabilities original,
    int calls,
    List<Variant> turned,
    List<Variant> alike,
    @Nullable Variant smallest,
    @Nullable Variant furthest,
    List<Integer> inert,
    boolean byHiddenLayer,
    List<String> notes) {

  /**
   * One variant beside the original.
   *
   * @param search the name of the search that found it
   */
  public record Variant(
      List<Change> changes, Probabilities probabilities, double distance, String search) {}

  /**
   * One element of a variant.
   *
   * @param edge the value one step before {@code to}, if the verdict turns between the two
   */
  public record Change(int index, double from, double to, @Nullable Double edge) {}

  public boolean passes() {
    return original.label() == label;
  }

  public List<Variant> passing() {
    return passes() ? alike : turned;
  }

  public List<Variant> failing() {
    return passes() ? turned : alike;
  }
}
