package dev.solvi.engine.internal.edits;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Lays two versions of a method side by side: first their statements, and then the instructions of
 * those that were edited. A hunk starts and ends with stacks of equal depth on both sides, so it
 * can be swapped by itself.
 */
final class StatementAlignment {
  /** More hunks in a statement of another length are one edit that shifted the rest. */
  private static final int MAX_SEPARATE_HUNKS = 3;

  private final MethodCode old;
  private final MethodCode now;
  private final List<Integer> oldStarts;
  private final List<Integer> newStarts;
  private final List<Segment> segments = new ArrayList<>();
  private int statement;

  private StatementAlignment(MethodCode old, MethodCode now) {
    this.old = old;
    this.now = now;
    this.oldStarts = old.statements();
    this.newStarts = now.statements();
  }

  /** Returns the segments, taking no account yet of variables and of where jumps lead. */
  static List<Segment> of(MethodCode old, MethodCode now) {
    var alignment = new StatementAlignment(old, now);
    alignment.align();
    return alignment.segments;
  }

  private void align() {
    List<List<String>> before = split(oldStarts, i -> old.token(i) + old.variableName(i));
    List<List<String>> after = split(newStarts, i -> now.token(i) + now.variableName(i));
    int[] match =
        SequenceMatch.ofEqual(
            before.stream().map(List::toString).toList(),
            after.stream().map(List::toString).toList());
    List<List<String>> plainBefore = split(oldStarts, old::token);
    List<List<String>> plainAfter = split(newStarts, now::token);
    forEachGap(
        match.clone(),
        after.size(),
        (i, iEnd, j, jEnd) -> {
          int[] alike =
              SequenceMatch.ofAlike(
                  both(before, plainBefore, i, iEnd), both(after, plainAfter, j, jEnd));
          for (int k = 0; k < alike.length; k++) {
            match[i + k] = alike[k] < 0 ? -1 : j + alike[k];
          }
        });
    forEachGap(
        match,
        after.size(),
        (i, iEnd, j, jEnd) -> {
          addBlocks(Side.OLD, i, iEnd, newStarts.get(j));
          addBlocks(Side.NEW, j, jEnd, oldStarts.get(iEnd));
          if (iEnd < match.length) {
            addStatement(iEnd, jEnd);
          }
        });
  }

  /** Names count for half, so that they decide between statements that are otherwise as alike. */
  private static List<List<String>> both(
      List<List<String>> named, List<List<String>> plain, int from, int to) {
    var all = new ArrayList<List<String>>();
    for (int i = from; i < to; i++) {
      var tokens = new ArrayList<>(named.get(i));
      tokens.addAll(plain.get(i));
      all.add(tokens);
    }
    return all;
  }

  private static List<List<String>> split(List<Integer> starts, IntFunction<String> token) {
    return IntStream.range(1, starts.size())
        .mapToObj(i -> IntStream.range(starts.get(i - 1), starts.get(i)).mapToObj(token).toList())
        .toList();
  }

  private interface Gap {
    void accept(int oldFrom, int oldTo, int newFrom, int newTo);
  }

  /** Visits what lies before each matched pair and after the last, even if that is nothing. */
  private static void forEachGap(int[] match, int newSize, Gap gap) {
    int oldFrom = 0;
    int newFrom = 0;
    for (int i = 0; i <= match.length; i++) {
      int j = i == match.length ? newSize : match[i];
      if (j >= 0) {
        gap.accept(oldFrom, i, newFrom, j);
        oldFrom = i + 1;
        newFrom = j + 1;
      }
    }
  }

  /** Adds statements that one side has alone. A condition and what it guards are one hunk. */
  private void addBlocks(Side side, int first, int end, int other) {
    MethodCode code = side.pick(old, now);
    List<Integer> starts = side.pick(oldStarts, newStarts);
    int from = starts.get(first);
    int reach = from;
    for (int i = first; i < end; i++) {
      int to = starts.get(i + 1);
      for (int at = starts.get(i); at < to; at++) {
        reach = code.targets(at).stream().reduce(reach, Math::max);
      }
      if (reach <= to || i == end - 1) {
        segments.add(
            side == Side.OLD
                ? new Segment(from, to, other, other, ++statement, true)
                : new Segment(other, other, from, to, ++statement, true));
        from = to;
      }
    }
  }

  private void addStatement(int oldIndex, int newIndex) {
    int i0 = oldStarts.get(oldIndex);
    int j0 = newStarts.get(newIndex);
    List<String> before = withDepths(old, i0, oldStarts.get(oldIndex + 1));
    List<String> after = withDepths(now, j0, newStarts.get(newIndex + 1));
    var parts = new ArrayList<Segment>();
    statement++;
    forEachGap(
        SequenceMatch.ofEqual(before, after),
        after.size(),
        (i, iEnd, j, jEnd) -> {
          if (i < iEnd || j < jEnd) {
            parts.add(new Segment(i0 + i, i0 + iEnd, j0 + j, j0 + jEnd, statement, true));
          }
          if (iEnd < before.size()) {
            parts.add(
                new Segment(i0 + iEnd, i0 + iEnd + 1, j0 + jEnd, j0 + jEnd + 1, statement, false));
          }
        });
    List<Segment> hunks = parts.stream().filter(Segment::edited).toList();
    if (hunks.size() > MAX_SEPARATE_HUNKS && before.size() != after.size()) {
      Segment last = hunks.get(hunks.size() - 1);
      List<Segment> shifted = parts.subList(parts.indexOf(hunks.get(0)), parts.indexOf(last) + 1);
      shifted.clear();
      shifted.add(hunks.get(0).through(last));
    }
    segments.addAll(parts);
  }

  private static List<String> withDepths(MethodCode code, int from, int to) {
    return IntStream.range(from, to).mapToObj(i -> code.depth(i) + " " + code.token(i)).toList();
  }
}
