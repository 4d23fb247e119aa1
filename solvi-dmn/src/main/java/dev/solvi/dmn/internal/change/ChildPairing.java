package dev.solvi.dmn.internal.change;

import dev.solvi.dmn.internal.xml.XmlElement;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Says which children of an element's earlier version are which of today's. */
final class ChildPairing {
  /**
   * A place among the children. A child that has moved has two, its old one and its new one.
   *
   * @param old null if there was none here
   * @param now null if there is none here
   * @param movedFrom the earlier version of a child that has moved here
   */
  record Slot(@Nullable XmlElement old, @Nullable XmlElement now, @Nullable XmlElement movedFrom) {}

  private final List<XmlElement> before;
  private final List<XmlElement> after;

  /** For each of today's children, the index of its earlier version, or -1. */
  private final int[] partners;

  private final BitSet taken = new BitSet();

  ChildPairing(List<XmlElement> before, List<XmlElement> after) {
    this.before = before;
    this.after = after;
    this.partners = new int[after.size()];
    Arrays.fill(partners, -1);
  }

  /** Pairs those that are left and have the same key, unless that is empty. */
  ChildPairing by(Function<XmlElement, String> key) {
    var free = new HashMap<String, Deque<Integer>>();
    for (int i = taken.nextClearBit(0); i < before.size(); i = taken.nextClearBit(i + 1)) {
      String own = key.apply(before.get(i));
      if (!own.isEmpty()) {
        free.computeIfAbsent(before.get(i).name() + " " + own, unused -> new ArrayDeque<>()).add(i);
      }
    }
    for (int i = 0; i < after.size(); i++) {
      Deque<Integer> found =
          partners[i] >= 0 ? null : free.get(after.get(i).name() + " " + key.apply(after.get(i)));
      if (found != null && !found.isEmpty()) {
        pair(i, found.remove());
      }
    }
    return this;
  }

  /** Pairs those that are left and stand in the same place, since not every file has ids. */
  ChildPairing byPlace() {
    for (int i = 0; i < after.size(); i++) {
      int next = i == 0 ? 0 : partners[i - 1] < 0 ? before.size() : partners[i - 1] + 1;
      if (partners[i] < 0
          && next < before.size()
          && !taken.get(next)
          && before.get(next).is(after.get(i).name())) {
        pair(i, next);
      }
    }
    return this;
  }

  private void pair(int now, int old) {
    partners[now] = old;
    taken.set(old);
  }

  /** Returns the places in an order that suits both versions. */
  List<Slot> slots(boolean orderMatters) {
    BitSet inOrder = orderMatters ? longestRun() : null;
    var stay = new BitSet();
    IntStream.range(0, after.size())
        .filter(i -> partners[i] >= 0 && (inOrder == null || inOrder.get(i)))
        .forEach(i -> stay.set(partners[i]));
    var slots = new ArrayList<Slot>();
    int old = 0;
    for (int i = 0; i <= after.size(); i++) {
      int partner = i == after.size() ? -1 : partners[i];
      boolean stays = partner >= 0 && stay.get(partner);
      for (;
          old < before.size() && (i == after.size() || !stay.get(old) || (stays && old < partner));
          old++) {
        if (!stay.get(old)) {
          slots.add(new Slot(before.get(old), null, null));
        }
      }
      if (stays) {
        slots.add(new Slot(before.get(partner), after.get(i), null));
        old = Math.max(old, partner + 1);
      } else if (i < after.size()) {
        slots.add(new Slot(null, after.get(i), partner < 0 ? null : before.get(partner)));
      }
    }
    return slots;
  }

  /** Returns as many of today's children as have kept their order. */
  private BitSet longestRun() {
    int[] length = new int[after.size()];
    int[] previous = new int[after.size()];
    int best = -1;
    for (int i = 0; i < after.size(); i++) {
      previous[i] = -1;
      for (int j = i - 1; j >= 0 && partners[i] >= 0 && j + 1 >= length[i]; j--) {
        if (partners[j] >= 0 && partners[j] < partners[i] && length[j] >= length[i]) {
          length[i] = length[j] + 1;
          previous[i] = j;
        }
      }
      if (partners[i] >= 0) {
        length[i] = Math.max(1, length[i]);
        best = best < 0 || length[i] >= length[best] ? i : best;
      }
    }
    var run = new BitSet();
    for (int i = best; i >= 0; i = previous[i]) {
      run.set(i);
    }
    return run;
  }
}
