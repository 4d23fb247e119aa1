package dev.solvi.regions.internal.input;

import dev.solvi.regions.internal.term.Term;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What the runs of all builds have done with the maps of one domain. */
final class MapUses {
  private final Map<String, List<Term>> keys = new HashMap<>();
  private final Set<String> traversed;
  private boolean tooNarrow;

  MapUses() {
    this(new HashSet<>());
  }

  private MapUses(Set<String> traversed) {
    this.traversed = traversed;
  }

  /** Returns the uses for a wider domain, which has no variables yet. */
  MapUses afresh() {
    return new MapUses(new HashSet<>(traversed));
  }

  /** Returns the keys that were looked up in a map, in a list to add to. */
  List<Term> keysAt(SymbolicInputLocation place) {
    return keys.computeIfAbsent(place.id(), unused -> new ArrayList<>());
  }

  void noteTraversal(SymbolicInputLocation place) {
    tooNarrow |= traversed.add(place.id());
  }

  boolean isTraversed(SymbolicInputLocation place) {
    return traversed.contains(place.id());
  }

  /** Whether a run went through a map of which this domain knows only some keys. */
  boolean isTooNarrow() {
    return tooNarrow;
  }
}
