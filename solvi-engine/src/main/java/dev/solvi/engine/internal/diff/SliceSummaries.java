package dev.solvi.engine.internal.diff;

import static java.util.Objects.requireNonNull;

import dev.solvi.engine.internal.model.GoalException;
import dev.solvi.engine.internal.protocol.Slice;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.engine.internal.source.BaselineMarks;
import dev.solvi.engine.internal.source.BaselineReading;
import dev.solvi.internal.json.Names;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Adds up the summaries of all a baseline's slices, and refuses any that do not belong together.
 */
final class SliceSummaries {
  /** A tally with changed decisions, and the number of the first. */
  record WithChanges(Path file, long first) {}

  final DiffTally tally = new DiffTally();
  final List<WithChanges> withChanges = new ArrayList<>();
  final SortedSet<String> systems = new TreeSet<>();
  ApprovalScope approvals = ApprovalScope.NONE;
  ApprovedDecisions.Sums approved = ApprovedDecisions.Sums.NONE;
  int crashes;
  boolean profiled = true;

  private final TallyOrigin origin;
  private final SliceSummary first;
  private final SortedMap<Integer, BaselineReading> readings = new TreeMap<>();
  private final Set<@Nullable Long> ends = new HashSet<>();
  private @Nullable BaselineMarks marks;

  /** For each slice, the number of the first that reads the same files. */
  private final Map<Integer, Integer> firstStripes = new HashMap<>();

  private PassRemarks remarks;
  private List<UnmatchedName> unmatched;
  private long size;

  /** Takes what the merge itself runs with, and any one of the summaries, which it does not add. */
  SliceSummaries(TallyOrigin origin, SliceSummary first) {
    this.origin = origin;
    this.first = first;
    this.remarks = first.remarks();
    this.unmatched = first.unmatched();
  }

  void add(Path file, SliceSummary slice) {
    requireToBelong(String.valueOf(file.getFileName()), slice);
    tally.merge(slice.tally());
    remarks = remarks.plus(slice.remarks());
    approvals = approvals.plus(slice.approvals());
    approved = approved.plus(slice.approved());
    size += slice.size();
    crashes += slice.crashes();
    profiled &= slice.profiled();
    if (slice.firstChanged() != Long.MAX_VALUE) {
      withChanges.add(new WithChanges(file, slice.firstChanged()));
    }
    unmatched =
        unmatched.stream().flatMap(name -> name.ifAlsoIn(slice.unmatched()).stream()).toList();
    systems.addAll(slice.systems());
  }

  private void requireToBelong(String file, SliceSummary slice) {
    Optional<String> difference = origin.differenceOf(slice.origin());
    if (difference.isPresent()) {
      throw new GoalException(
          file
              + " was made with "
              + difference.get()
              + "; run the shards and their merge on one commit, with the same settings and variables");
    } else if (slice.slice().of() != first.slice().of()) {
      throw new GoalException(
          "the tallies are those of %s and of %s shards; delete those of the earlier run"
              .formatted(first.slice().of(), slice.slice().of()));
    } else if (readings.put(slice.slice().number(), slice.reading()) != null) {
      throw new GoalException("there are two tallies like " + file + "; keep only the newer");
    }
    BaselineMarks own = slice.marks();
    if (slice.kind() != first.kind() || (own != null && marks != null && marks.contradicts(own))) {
      throw otherBaselines();
    } else if (own != null) {
      marks = marks == null ? own : marks.with(own);
      ends.add(own.end());
    }
    firstStripes.put(
        slice.slice().number(), slice.slice().number() - slice.slice().stripe().number() + 1);
  }

  private static GoalException otherBaselines() {
    return new GoalException(
        "the shards have read different baselines, so some decisions may be in none of them;"
            + " give them all the same copy");
  }

  /**
   * Returns them as one pass. Its tally lacks the changed decisions until they are added to it.
   *
   * @throws GoalException if a slice is missing
   */
  DiffPass asOnePass() {
    int all = first.slice().of();
    List<String> missing =
        IntStream.rangeClosed(1, all)
            .filter(number -> !readings.containsKey(number))
            .mapToObj(number -> number + "/" + all)
            .toList();
    if (!missing.isEmpty()) {
      throw new GoalException(
          "there is no tally of the shard "
              + Names.list(missing)
              + ", so its decisions were not compared; run it, or fetch its file");
    }
    readings.forEach(
        (number, own) -> {
          if (!own.hasTheRowsOf(requireNonNull(readings.get(firstStripes.get(number))))) {
            throw otherBaselines();
          }
        });
    BaselineReading reading = BaselineReading.ofAll(List.copyOf(readings.values()));
    return new DiffPass(tally, size, withGrowth(reading), remarks, Long.MAX_VALUE);
  }

  /** A plan's slices end where the store did then, but each shard reads as far as it can. */
  private BaselineReading withGrowth(BaselineReading reading) {
    return marks == null
            || marks.end() == null
            || ends.size() < 2
            || !first.slice().records().equals(Slice.Range.ALL)
        ? reading
        : reading.withWarning(
            "The store grew while the shards ran, so of the records after %s only some were compared."
                .formatted(Text.number(requireNonNull(marks.end()))));
  }

  /** Returns the names in the settings that no slice has matched. */
  List<UnmatchedName> unmatched() {
    return unmatched;
  }
}
