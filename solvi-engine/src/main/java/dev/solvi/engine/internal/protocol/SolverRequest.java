package dev.solvi.engine.internal.protocol;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A goal that the solver serves.
 *
 * @param modules the folders or jars of the build's other modules
 * @param questions those of a catalog to take; all if empty
 */
public record SolverRequest(
    SubjectSelection target,
    List<Path> modules,
    List<String> questions,
    Space space,
    Work work,
    Effort effort)
    implements Request.Goal {

  /** Makes a request with the goals' default effort. */
  public SolverRequest(
      SubjectSelection target, List<Path> modules, List<String> questions, Space space, Work work) {
    this(target, modules, questions, space, work, Effort.USUAL);
  }

  /**
   * How long to search, and how a comparison generates inputs.
   *
   * @param seconds for the whole goal; 0 for no limit
   * @param variants the generated inputs for one decision
   * @param maxSteps the calls and rounds of loops after which a generated input counts as hanging
   * @param describes whether the solver goes on to say where a difference lies that running found
   */
  public record Effort(int seconds, long seed, int variants, long maxSteps, boolean describes) {
    public static final Effort USUAL = new Effort(120, 0, 1_000, 1_000_000, true);

    /** For mutants, whose number has no bearing on the time that one may need. */
    public static final Effort UNTIMED = new Effort(0, 0, 0, USUAL.maxSteps, true);
  }

  /**
   * The inputs to consider, and how far to follow the code. A limit is null unless the user wrote
   * it.
   *
   * @param assumed Java conditions
   * @param opaque methods as {@code Class#method}
   * @param replaced as {@code Class#method=Class#other}
   */
  public record Space(
      List<String> assumed,
      List<String> ranges,
      @Nullable Boolean allowNull,
      @Nullable Boolean allowNaN,
      boolean allowThrows,
      @Nullable Integer maxItems,
      List<String> opaque,
      List<String> replaced,
      int maxRegions) {}

  /** What to find. */
  public sealed interface Work {}

  /** The regions, and tests for them in a folder. */
  public record Regions(Path output, boolean junit, boolean byOutcome, boolean onlyUncovered)
      implements Work {}

  /** The inputs that an earlier build decides otherwise. */
  public record Compare(EarlierBuildFiles against) implements Work {}

  /** Cases, in a folder, that kill the mutants which a {@link Request.Mutate} leaves alive. */
  public record Kill(Path output) implements Work {}

  @Override
  public boolean needsTheSolver() {
    return true;
  }
}
