package dev.solvi.engine.internal.edits;

import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.stream.IntStream;

/** Says for each element of one sequence which of another stands for it, or -1. Order is kept. */
final class SequenceMatch {
  /** Beyond this many pairs a match takes too long, and the middle counts as replaced. */
  private static final long MAX_PAIRS = 25_000_000;

  private static final long MAX_WEIGHED_PAIRS = 40_000;
  private static final double LEAST_LIKENESS = 0.3;

  private SequenceMatch() {}

  static int[] ofEqual(List<String> old, List<String> now) {
    int[] match = new int[old.size()];
    Arrays.fill(match, -1);
    int start = 0;
    int oldEnd = old.size();
    int newEnd = now.size();
    for (; start < Math.min(oldEnd, newEnd) && old.get(start).equals(now.get(start)); start++) {
      match[start] = start;
    }
    while (start < Math.min(oldEnd, newEnd) && old.get(oldEnd - 1).equals(now.get(newEnd - 1))) {
      match[--oldEnd] = --newEnd;
    }
    if ((long) (oldEnd - start) * (newEnd - start) <= MAX_PAIRS) {
      for (AbstractDelta<String> delta :
          DiffUtils.diff(old.subList(start, oldEnd), now.subList(start, newEnd), true)
              .getDeltas()) {
        boolean equal = delta.getSource().getLines().equals(delta.getTarget().getLines());
        for (int i = 0; equal && i < delta.getSource().size(); i++) {
          match[start + delta.getSource().getPosition() + i] =
              start + delta.getTarget().getPosition() + i;
        }
      }
    }
    return match;
  }

  /** Matches statements, each given by its instructions, so that they are as alike as can be. */
  static int[] ofAlike(List<List<String>> old, List<List<String>> now) {
    int[] match = new int[old.size()];
    long pairs = (long) old.size() * now.size();
    if (pairs <= 1 || pairs > MAX_WEIGHED_PAIRS) {
      return IntStream.range(0, old.size()).map(i -> i < now.size() ? i : -1).toArray();
    }
    double[][] best = new double[old.size() + 1][now.size() + 1];
    for (int i = old.size() - 1; i >= 0; i--) {
      for (int j = now.size() - 1; j >= 0; j--) {
        double likeness = likeness(old.get(i), now.get(j));
        double paired = likeness < LEAST_LIKENESS ? 0 : likeness + best[i + 1][j + 1];
        best[i][j] = Math.max(paired, Math.max(best[i + 1][j], best[i][j + 1]));
      }
    }
    Arrays.fill(match, -1);
    int j = 0;
    for (int i = 0; i < old.size() && j < now.size(); ) {
      if (best[i][j] == best[i][j + 1]) {
        j++;
      } else if (best[i][j] == best[i + 1][j]) {
        i++;
      } else {
        match[i++] = j++;
      }
    }
    return match;
  }

  /** Returns the share of their elements that two lists have in common, from 0 to 1. */
  static double likeness(List<String> one, List<String> other) {
    int total = one.size() + other.size();
    return total == 0 ? 1 : 2.0 * (one.size() - without(one, other).size()) / total;
  }

  /** Returns the elements of a list that another lacks, or has less often. */
  static List<String> without(List<String> one, List<String> other) {
    var counts = new HashMap<String, Integer>();
    other.forEach(element -> counts.merge(element, 1, Integer::sum));
    var rest = new ArrayList<String>();
    for (String element : one) {
      if (counts.merge(element, -1, Integer::sum) < 0) {
        rest.add(element);
      }
    }
    return rest;
  }
}
