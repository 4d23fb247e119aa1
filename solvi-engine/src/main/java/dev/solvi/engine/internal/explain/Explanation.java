package dev.solvi.engine.internal.explain;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.report.FailureNote;
import dev.solvi.engine.internal.report.SourceExcerpt;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.engine.internal.variant.VariantDifference;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a search has found around one input.
 *
 * @param outcome what is wrong with the input itself; empty if it passes
 * @param passing the nearest, nearest first; {@code failing} likewise
 * @param turning the smallest change that turns the verdict, which is among the nearest
 * @param irrelevant the inputs that made no difference
 * @param fallbacks what else is known, if no variant passes
 * @param vector the input, if it is a classifier's
 * @param input what may be shown of the input, if it is a case's or a decision's
 * @param isImpossible whether no search could be made; a note says why
 */
public record Explanation(
    String name,
    Place place,
    String outcome,
    int tries,
    List<Variant> passing,
    List<Variant> failing,
    @Nullable Variant turning,
    List<String> irrelevant,
    List<Fallback> fallbacks,
    List<String> notes,
    @Nullable Vector vector,
    @Nullable JsonNode input,
    boolean isImpossible)
    implements FailureNote {
  /**
   * Where an input is written.
   *
   * @param line 0 if it has none
   */
  public record Place(String file, int line) {
    @Override
    public String toString() {
      return line == 0 ? file : file + ":" + line;
    }
  }

  /**
   * A classifier's input, with all that it takes to draw it.
   *
   * @param shape the dimensions, the slowest first; empty if they are not known
   * @param measure what distances are taken of: {@code hidden} or {@code log_probabilities}
   */
  public record Vector(
      String name, List<Double> values, List<Integer> shape, double loss, String measure) {}

  /**
   * One variant beside the original.
   *
   * @param outcome what is wrong with it; empty if it passes
   * @param parting where its path leaves the original's, or that of the value just before its edge
   * @param path the folded diff of the two paths
   * @param test the test that it is a variant of, where that needs saying
   * @param source the diff of a test's source
   * @param loss a classifier's, for the expected label
   */
  public record Variant(
      List<VariantDifference> changes,
      double distance,
      String outcome,
      @Nullable SourceExcerpt parting,
      List<Step> path,
      @Nullable String test,
      List<Step> source,
      @Nullable Double loss) {}

  /** One line of the diff of two paths, with the line of source that it stands for, if any. */
  public record Step(Mark mark, String text, @Nullable SourceExcerpt source) {
    public Step(Mark mark, String text) {
      this(mark, text, null);
    }
  }

  /** Whose path a step is on. */
  public enum Mark {
    BOTH,
    ORIGINAL,
    VARIANT,
    /** The text counts the steps that are left out. */
    FOLD
  }

  /**
   * A second-best finding.
   *
   * @param label such as "the smallest input that fails the same way"
   */
  public record Fallback(String label, Variant variant) {}

  /** Returns the explanation of an input around which no search could be made. */
  public static Explanation impossible(String name, Place place, String outcome, String why) {
    return new Explanation(
        name,
        place,
        outcome,
        0,
        List.of(),
        List.of(),
        null,
        List.of(),
        List.of(),
        List.of("not explained: " + why),
        null,
        null,
        true);
  }

  Explanation withInput(JsonNode shown) {
    return new Explanation(
        name,
        place,
        outcome,
        tries,
        passing,
        failing,
        turning,
        irrelevant,
        fallbacks,
        notes,
        vector,
        shown,
        isImpossible);
  }

  /** Whether a variant runs the same lines to the same end as the input, and so tells nothing. */
  boolean isRepeatedBy(Variant variant) {
    return vector == null
        && variant.test() == null
        && variant.distance() == 0
        && variant.outcome().equals(outcome);
  }

  @Override
  public List<String> lines(boolean full) {
    return ExplanationText.of(this, full);
  }

  /** Whether any variant was run. If none was, the input does not count as explained. */
  public boolean wasSearched() {
    return !isImpossible && tries > 0;
  }

  /** Returns "Explained 2 tests, could not explain 1". */
  public static String summary(List<Explanation> all, String noun) {
    long searched = all.stream().filter(Explanation::wasSearched).count();
    return "Explained "
        + Text.count(searched, noun)
        + (searched == all.size()
            ? ""
            : ", could not explain " + Text.number(all.size() - searched));
  }

  public boolean passes() {
    return outcome.isEmpty();
  }
}
