package dev.solvi.regions.internal.induction;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a proof has learned of the two versions. It only guides the runs: a wrong plan makes the
 * proof fail, never succeed. Any change calls for a new pass over all paths.
 */
final class ProofPlan {
  private final Map<Object, Set<LoopCell.Id>> carried = new HashMap<>();
  private final Map<Object, ValueShape> shapes = new HashMap<>();
  private final Set<Object> replaced = new HashSet<>();
  private final Set<LoopInvariant.Claim> refuted = new HashSet<>();
  private final Set<Object> unpaired = new HashSet<>();
  private int changes;

  /** Returns a number that grows with all that is learned. */
  int changes() {
    return changes;
  }

  /** Returns the places outside a loop's own variables that its rounds change. */
  List<LoopCell.Id> carriedBy(Object loop) {
    return List.copyOf(carried.getOrDefault(loop, Set.of()));
  }

  void carry(Object loop, LoopCell.Id cell) {
    learned(carried.computeIfAbsent(loop, unused -> new LinkedHashSet<>()).add(cell));
  }

  /** Returns the shape that values at a place have had after a round. */
  ValueShape shapeAt(Object place) {
    return shapes.getOrDefault(place, ValueShape.EMPTY);
  }

  void widen(Object place, ValueShape shape) {
    learned(!shape.equals(shapes.put(place, shape)));
  }

  /** Whether a method, or a list made at some site, is replaced by a stand-in. */
  boolean replaces(Object code) {
    return replaced.contains(code);
  }

  void replace(Object code) {
    learned(replaced.add(code));
  }

  boolean isRefuted(LoopInvariant.Claim claim) {
    return refuted.contains(claim);
  }

  void refute(LoopInvariant.Claim claim) {
    changes += refuted.add(claim) ? 1 : 0;
  }

  /** Notes a value of the second version that is claimed to follow none of the first. */
  void noteUnpaired(Object value) {
    unpaired.add(value);
  }

  /**
   * Lets the values that found no pair try again, since their claims may have failed only because
   * of others that were wrong. Returns whether there are any.
   */
  boolean forgiveTheUnpaired() {
    boolean any = refuted.removeIf(claim -> unpaired.contains(claim.value()));
    unpaired.clear();
    return any;
  }

  /** A claim may have failed only for want of what is now known. */
  private void learned(boolean isNew) {
    if (isNew) {
      changes++;
      refuted.clear();
      unpaired.clear();
    }
  }
}
