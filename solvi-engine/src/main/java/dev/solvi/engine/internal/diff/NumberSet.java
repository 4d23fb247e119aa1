package dev.solvi.engine.internal.diff;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/** A set of decisions' numbers that takes next to no memory for long runs of them. */
final class NumberSet {
  private static final int CHUNK = 1 << 16;

  /** Stands for each chunk that has all its numbers. No other chunk is empty. */
  private static final BitSet FULL = new BitSet(0);

  private final Map<Long, BitSet> chunks = new HashMap<>();
  private long size;
  private long last = Long.MIN_VALUE;

  /** Adds a number above all others. */
  void add(long number) {
    long chunk = Math.floorDiv(number, CHUNK);
    BitSet members = chunks.computeIfAbsent(chunk, unused -> new BitSet());
    members.set(Math.floorMod(number, CHUNK));
    if (members.length() == CHUNK && members.cardinality() == CHUNK) {
      chunks.put(chunk, FULL);
    }
    size++;
    last = number;
  }

  /** Any thread may ask, once nothing is added any more. */
  boolean contains(long number) {
    BitSet members = chunks.get(Math.floorDiv(number, CHUNK));
    return members != null && (members.isEmpty() || members.get(Math.floorMod(number, CHUNK)));
  }

  long size() {
    return size;
  }

  /** Returns the greatest, or the least long if there is none. */
  long last() {
    return last;
  }
}
