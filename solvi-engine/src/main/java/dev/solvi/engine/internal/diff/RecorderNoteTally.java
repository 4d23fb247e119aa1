package dev.solvi.engine.internal.diff;

import static java.util.Objects.requireNonNull;

import dev.solvi.Response;
import dev.solvi.internal.diff.RecorderNotes;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Gathers what recorders have noted about a baseline's decisions: that they are a sample, lack
 * fields or have pseudonyms. Thread-safe, and the order of the decisions does not matter.
 */
final class RecorderNoteTally {
  private final AtomicReference<BigDecimal> smallestShare = new AtomicReference<>(BigDecimal.ONE);
  private final SortedSet<String> leftOut = new ConcurrentSkipListSet<>();
  private final SortedSet<String> pseudonymous = new ConcurrentSkipListSet<>();

  void add(Response decision) {
    Map<String, @Nullable Object> notes = decision.notes();
    if (notes.get(RecorderNotes.SAMPLE) instanceof BigDecimal share) {
      smallestShare.accumulateAndGet(share, BigDecimal::min);
    }
    addPaths(notes.get(RecorderNotes.LEFT_OUT), leftOut);
    addPaths(notes.get(RecorderNotes.PSEUDONYMS), pseudonymous);
  }

  private static void addPaths(@Nullable Object note, SortedSet<String> all) {
    if (note instanceof List<?> paths) {
      paths.forEach(path -> all.add(String.valueOf(path)));
    }
  }

  Noted noted() {
    return new Noted(
        requireNonNull(smallestShare.get()), Set.copyOf(leftOut), Set.copyOf(pseudonymous));
  }

  /** What has been gathered. */
  record Noted(BigDecimal smallestShare, Set<String> leftOut, Set<String> pseudonymous) {
    Noted plus(Noted other) {
      return new Noted(
          smallestShare.min(other.smallestShare),
          Merged.set(leftOut, other.leftOut),
          Merged.set(pseudonymous, other.pseudonymous));
    }

    List<String> warnings() {
      var warnings = new ArrayList<String>();
      if (smallestShare.compareTo(BigDecimal.ONE) < 0) {
        warnings.add(
            "The baseline is a sample, with as few as "
                + smallestShare.movePointRight(2).stripTrailingZeros().toPlainString()
                + "% of some decisions. The counts and percentages are those of the sample.");
      }
      if (!leftOut.isEmpty()) {
        warnings.add("The recorder left out " + String.join(", ", new TreeSet<>(leftOut)) + ".");
      }
      if (!pseudonymous.isEmpty()) {
        warnings.add(
            "The code was re-run on pseudonyms for "
                + String.join(", ", new TreeSet<>(pseudonymous))
                + ". A rule about their content was not tested.");
      }
      return warnings;
    }
  }
}
