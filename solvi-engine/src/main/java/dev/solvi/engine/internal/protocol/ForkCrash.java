package dev.solvi.engine.internal.protocol;

/**
 * The end of a fork in the middle of its work. The next fork reports that piece as an error and
 * goes on after it.
 *
 * @param file the index of the file in the request
 * @param item the index of the case in the file, or {@link #LOADING}
 * @param cause what happened, as a predicate: "ran out of memory"
 * @param overran whether the work outlasted its time limit
 */
public record ForkCrash(int file, int item, String cause, boolean overran) {
  /**
   * Stands in the place of a file for the variants of all searches, which have hashes for items.
   */
  public static final int SEARCH = Integer.MAX_VALUE - 1;

  /** Stands in the place of a file for the first mutant; the others follow it. */
  public static final int FIRST_MUTANT = 1 << 30;

  /** Stands for reading the file and setting up its subject. */
  public static final int LOADING = -1;

  /** Stands for work that is not the user's code, and has no time limit. */
  public static final int IDLE = -2;
}
