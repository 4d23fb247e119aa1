package dev.solvi.engine.internal.protocol;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The figures that a diff is asked for, as the user wrote them.
 *
 * @param by the fields that make segments, each perhaps with its bands
 * @param sum the inputs to add up behind each move
 * @param favourable the answer whose rate is compared between segments
 * @param truth a question and the field that has its true outcome
 * @param limits what the figures must keep to
 */
public record ImpactSettings(
    List<String> by,
    List<String> sum,
    @Nullable String favourable,
    @Nullable String truth,
    List<String> limits) {
  public static final ImpactSettings NONE =
      new ImpactSettings(List.of(), List.of(), null, null, List.of());
}
