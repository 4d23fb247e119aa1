package dev.solvi.engine.internal.protocol;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One step of a diff that is split over several JVMs. All steps have the same diff, but for the
 * paths in it. Each but the last writes one file, whole or not at all, and judges nothing.
 */
public record SplitDiff(Request.Diff diff, Step step) implements Request.Goal {
  /** What to do. */
  public sealed interface Step permits Plan, Tally, Survey, Merge {}

  /** Divides the baseline into about so many slices, and writes them as {@link Slices}. */
  public record Plan(int slices, Path output) implements Step {}

  /** What a {@link Plan} writes, through {@link Wire}. */
  public record Slices(List<Slice> all) {}

  /**
   * Re-runs a slice and writes its tally.
   *
   * @param surveys null to read the whole baseline whenever a decision raises a question about it
   */
  public record Tally(Slice slice, Path output, @Nullable Surveys surveys) implements Step {}

  /**
   * How a slice learns about the whole baseline, such as whether any row has an input that one of
   * its own lacks.
   *
   * @param answers what all {@link Survey}s so far have written, in any order
   * @param questions where it writes what those do not answer, instead of a tally. It is then to be
   *     run again, after a survey of every slice
   */
  public record Surveys(List<Path> answers, Path questions) {}

  /** Reads a slice, and writes its part of the answers to the questions in some files. */
  public record Survey(Slice slice, List<Path> questions, Path output) implements Step {}

  /**
   * Makes the reports and the verdict from the tallies of all slices. It does not read the
   * baseline.
   */
  public record Merge(List<Path> tallies) implements Step {}

  @Override
  public List<String> locations() {
    return step instanceof Merge ? List.of() : diff.locations();
  }

  @Override
  public boolean isConfidential() {
    return diff.isConfidential();
  }

  @Override
  public boolean isABatch() {
    return true;
  }
}
