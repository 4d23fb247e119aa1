package dev.solvi.engine.internal.protocol;

/**
 * A part of a fork's work, whose items are numbered.
 *
 * @param index which file of the request or which mutant; 0 for the other kinds
 */
public record ForkTask(Kind kind, int index) {
  /** What the items of a task are. */
  public enum Kind {
    /** No user's code is running. */
    NONE,
    /** The cases or decisions of one file, by their positions. */
    FILE,
    /** The varied inputs of all searches, by their hashes. */
    VARIANTS,
    /** The cases that run against one mutant. */
    MUTANT
  }

  public static final ForkTask NONE = new ForkTask(Kind.NONE, 0);
  public static final ForkTask VARIANTS = new ForkTask(Kind.VARIANTS, 0);

  public static ForkTask file(int index) {
    return new ForkTask(Kind.FILE, index);
  }

  public static ForkTask mutant(int index) {
    return new ForkTask(Kind.MUTANT, index);
  }
}
