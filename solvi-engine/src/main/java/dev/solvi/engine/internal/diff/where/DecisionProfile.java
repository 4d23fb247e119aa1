package dev.solvi.engine.internal.diff.where;

import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * The cell of each field of one decision. Nobody changes its arrays.
 *
 * @param entries a field's number in the upper half and its cell in the lower, in order
 * @param marks that of its system, and then those of its groups
 */
@SuppressWarnings("ArrayRecordComponent") // there are millions, and equals goes by the elements
public record DecisionProfile(long[] entries, long... marks) {
  static long entry(int field, int cell) {
    return (long) field << 32 | cell;
  }

  static int fieldIn(long entry) {
    return (int) (entry >>> 32);
  }

  static int cellIn(long entry) {
    return (int) entry;
  }

  int cellOf(int field) {
    // No entry has that cell, so the search ends at the field's entry.
    int at = -Arrays.binarySearch(entries, entry(field, CellScale.ABSENT)) - 1;
    return at < entries.length && fieldIn(entries[at]) == field
        ? cellIn(entries[at])
        : CellScale.ABSENT;
  }

  boolean has(long mark) {
    for (long own : marks) {
      if (own == mark) {
        return true;
      }
    }
    return false;
  }

  /** Returns it with further marks. */
  public DecisionProfile with(long... more) {
    return new DecisionProfile(entries, joined(marks, more));
  }

  /** Takes the entries of fields with higher numbers, in order. */
  DecisionProfile withFields(long[] more) {
    return new DecisionProfile(joined(entries, more), marks);
  }

  private static long[] joined(long[] first, long[] second) {
    long[] all = Arrays.copyOf(first, first.length + second.length);
    System.arraycopy(second, 0, all, first.length, second.length);
    return all;
  }

  int bytes() {
    return 2 * Integer.BYTES + Long.BYTES * (entries.length + marks.length);
  }

  void writeTo(ByteBuffer out) {
    write(entries, out);
    write(marks, out);
  }

  private static void write(long[] numbers, ByteBuffer out) {
    out.putInt(numbers.length);
    for (long number : numbers) {
      out.putLong(number);
    }
  }

  static DecisionProfile readFrom(ByteBuffer in) {
    return new DecisionProfile(read(in), read(in));
  }

  private static long[] read(ByteBuffer in) {
    var numbers = new long[in.getInt()];
    for (int i = 0; i < numbers.length; i++) {
      numbers[i] = in.getLong();
    }
    return numbers;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof DecisionProfile that
        && Arrays.equals(entries, that.entries)
        && Arrays.equals(marks, that.marks);
  }

  @Override
  public int hashCode() {
    long hash = Arrays.hashCode(marks);
    for (long entry : entries) {
      hash =
          (hash + entry) * 0x9E3779B97F4A7C15L; // neighbouring cells collide under a factor of 31
    }
    return Long.hashCode(hash);
  }
}
