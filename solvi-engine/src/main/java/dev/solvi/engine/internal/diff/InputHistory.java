package dev.solvi.engine.internal.diff;

/**
 * Where in a baseline an input occurs. Loggers often leave nulls out, so rows that lack it are
 * scattered among those that have it. Rows from before it existed lie together at one end.
 */
final class InputHistory {
  /** What a row has. One that lacks the object around the input says nothing. */
  enum Presence {
    VALUE,
    NULL,
    LACKING
  }

  /** So many rows after the first that has it tell how common it is. */
  private static final int SAMPLE = 500;

  /** How unlikely it must be that the rows at one end lack it by chance. */
  private static final double BY_CHANCE = 0.001;

  /** The same where all other rows have it, so that nothing suggests that nulls are left out. */
  private static final double BY_CHANCE_AT_A_STEP = 0.051;

  private long rows;
  private long having;
  private long before;
  private long after;
  private long first = Long.MAX_VALUE;
  private long last = Long.MIN_VALUE;
  private long earliest = Long.MAX_VALUE;
  private boolean hasNulls;

  /** Adds the next row, with its number and its time in milliseconds. */
  void add(Presence presence, long number, long time) {
    rows++;
    if (presence == Presence.LACKING) {
      before += having == 0 ? 1 : 0;
      after += having == 0 ? 0 : 1;
      return;
    }
    having++;
    after = 0;
    hasNulls |= presence == Presence.NULL;
    first = Math.min(first, number);
    last = number;
    earliest = time == DecisionChecker.NO_TIME ? earliest : Math.min(earliest, time);
  }

  private boolean isScattered() {
    return rows > before + having + after;
  }

  /** Whether further rows need not be read. */
  boolean isSettled() {
    return isScattered() && rows - before >= SAMPLE;
  }

  boolean isInSomeRow() {
    return having > 0;
  }

  /** Returns the time of the earliest row that was seen to have it, or the greatest long. */
  long earliest() {
    return earliest;
  }

  boolean isBeforeTheFirst(long number) {
    return number < first;
  }

  /** Whether a row that lacks it is one of too many at an end of the baseline. */
  boolean isOutside(long number) {
    // One or two rows at the start are a rare input rather than one that is no longer written.
    return number < first
        ? areTooMany(before)
        : number > last && !isScattered() && (having > 2 || hasNulls) && areTooMany(after);
  }

  private boolean areTooMany(long run) {
    return areTooMany(run, rows, having, hasNulls);
  }

  /** Whether chance would hardly put only rows that lack it into a run of this length. */
  static boolean areTooMany(long run, long rows, long having, boolean hasNulls) {
    boolean step = run + having == rows;
    double limit = step ? BY_CHANCE_AT_A_STEP : BY_CHANCE;
    double chance = 1;
    for (long i = 0; i < run && chance > limit; i++) {
      chance *= (double) (rows - having - i) / (double) (rows - i);
    }
    return run > 0 && (chance <= limit || (step && hasNulls));
  }
}
