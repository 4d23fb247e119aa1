package dev.solvi.engine.internal.edits;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Numbers the edits as they are found, and notes what a run must reach to be affected by each. */
final class EditList {
  final List<Edit> all = new ArrayList<>();

  /** Those that may matter to any run, since frameworks read them from files. */
  final BitSet alwaysReached = new BitSet();

  private final Map<String, BitSet> byPlace = new HashMap<>();

  /** Adds an edit that may matter to any run. */
  int add(Edit edit) {
    alwaysReached.set(all.size());
    return add(edit, List.of());
  }

  /**
   * Adds an edit that matters only once one of some places is reached.
   *
   * @param places a class that is loaded, or a {@link MemberKeys method} that is entered
   */
  int add(Edit edit, List<String> places) {
    places.forEach(place -> byPlace.computeIfAbsent(place, it -> new BitSet()).set(all.size()));
    all.add(edit);
    return all.size() - 1;
  }

  BitSet at(String place) {
    return byPlace.getOrDefault(place, new BitSet());
  }
}
