package dev.solvi.engine.internal.protocol;

import dev.solvi.engine.internal.files.BaselineFiles;
import org.jspecify.annotations.Nullable;

/**
 * The decisions of a baseline that one JVM answers for. The slices of a plan, like the shards of a
 * CI matrix, have each decision once.
 *
 * @param number its place among the slices, from 1
 * @param records those of a store that it lies in
 * @param inTime the records of the whole store that {@code since} and {@code until} leave to read;
 *     null if that is still to be found out
 * @param files those of a folder that it lies in; null to list the baseline's own
 * @param stripe which share of those records or files it has
 */
public record Slice(
    int number,
    int of,
    Range records,
    @Nullable Range inTime,
    @Nullable ListedFiles files,
    Stripe stripe) {
  public static final Slice WHOLE = shard(1, 1);

  /** A store is cut only before a multiple of this, as a survey reads such blocks as a whole. */
  public static final int BLOCK = 10_000;

  /** Returns what {@code solvi.shard} names. */
  public static Slice shard(int number, int of) {
    return new Slice(number, of, Range.ALL, null, null, new Stripe(number, of));
  }

  /** Returns all of the records or files that it lies in. */
  public Slice withAllStripes() {
    return new Slice(number, of, records, inTime, files, Stripe.ALL);
  }

  public Slice withoutFiles() {
    return new Slice(number, of, records, inTime, null, stripe);
  }

  /** The sequence numbers from one to another, both included. */
  public record Range(long first, long last) {
    public static final Range ALL = new Range(Long.MIN_VALUE, Long.MAX_VALUE);

    public boolean has(long number) {
      return first <= number && number <= last;
    }

    /** Returns those that are also in another range, which may be none. */
    public Range within(Range other) {
      return new Range(Math.max(first, other.first), Math.min(last, other.last));
    }
  }

  /**
   * Files that follow each other in a baseline. Their paths may be those of copies.
   *
   * @param before how many of the baseline's files come before them, empty ones too
   * @param listed with the markers of the whole baseline
   */
  public record ListedFiles(int before, BaselineFiles listed) {}

  /**
   * One of several shares, among which the decisions are dealt out in turn.
   *
   * @param number from 1
   */
  public record Stripe(int number, int of) {
    public static final Stripe ALL = new Stripe(1, 1);
  }
}
