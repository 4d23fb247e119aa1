package dev.solvi.engine.internal.diff;

/**
 * Where in some rows an input occurs. Loggers often leave nulls out, so rows that lack it are
 * scattered among those that have it. Rows from before it existed lie together at one end.
 *
 * @param having how many rows have it, be it as null
 * @param before how many lack it before the first that has it; all if none has
 * @param after how many lack it after the last that has it
 * @param first the number of the first row that has it; {@code last} likewise
 * @param earliest the time of the earliest row that has it, or the greatest long
 * @param isEnough whether these rows are a sample that later ones need not add to
 */
record InputHistory(
    long rows,
    long having,
    long before,
    long after,
    long first,
    long last,
    long earliest,
    boolean hasNulls,
    boolean isEnough) {
  static final InputHistory NONE = lacking(0);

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

  /** The same for all the rows of one file, of which there may be thousands. */
  private static final double BY_CHANCE_IN_A_FILE = 1e-6;

  /** Returns that of one row, with its number and its time in milliseconds. */
  static InputHistory of(Presence presence, long number, long time) {
    long earliest = time == DecisionChecker.NO_TIME ? Long.MAX_VALUE : time;
    return presence == Presence.LACKING
        ? lacking(1)
        : new InputHistory(1, 1, 0, 0, number, number, earliest, presence == Presence.NULL, false);
  }

  private static InputHistory lacking(long rows) {
    return new InputHistory(
        rows, 0, rows, 0, Long.MAX_VALUE, Long.MIN_VALUE, Long.MAX_VALUE, false, false);
  }

  /** Adds the rows that follow, unless it has enough. */
  InputHistory then(InputHistory later) {
    if (isEnough) {
      return this;
    }
    return new InputHistory(
        rows + later.rows,
        having + later.having,
        having > 0 ? before : rows + later.before,
        later.having > 0 ? later.after : having > 0 ? after + later.rows : 0,
        Math.min(first, later.first),
        later.having > 0 ? later.last : last,
        Math.min(earliest, later.earliest),
        hasNulls || later.hasNulls,
        later.isEnough);
  }

  /** Marks these rows as enough if they show by themselves that it comes and goes. */
  InputHistory judged() {
    boolean enough = isScattered() && rows - before >= SAMPLE;
    return new InputHistory(rows, having, before, after, first, last, earliest, hasNulls, enough);
  }

  private boolean isScattered() {
    return rows > before + having + after;
  }

  boolean isInSomeRow() {
    return having > 0;
  }

  /** Whether a row that lacks it is one of too many at an end of the baseline. */
  boolean isOutside(long number) {
    // One or two rows at the start are a rare input rather than one that is no longer written.
    return number < first
        ? areTooMany(before)
        : number > last && !isScattered() && (having > 2 || hasNulls) && areTooMany(after);
  }

  /** Whether one of the baseline's files lacks it in all its rows, and hardly by chance. */
  boolean isMissingFrom(InputHistory file) {
    if (file.isInSomeRow()) {
      return false;
    }
    return file.rows + having == rows
        ? areTooMany(file.rows)
        : Math.pow(1 - (double) having / rows, (double) file.rows) <= BY_CHANCE_IN_A_FILE;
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
