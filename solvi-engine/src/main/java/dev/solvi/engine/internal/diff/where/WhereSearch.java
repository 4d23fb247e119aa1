package dev.solvi.engine.internal.diff.where;

import static dev.solvi.engine.internal.report.ValueDisclosure.SMALLEST_CROWD;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds where one group lies. It stops at counts that are not yet known, and gets further when it
 * is run again with them.
 *
 * @param guardSegments whether to do without conditions that have {@link SegmentTies}
 */
record WhereSearch(
    DecisionProfiler system, WhereSurvey.Group group, SliceCounts counts, boolean guardSegments) {
  private static final int MAX_CONDITIONS = 3;

  /** Conditions are stated if at least one in so many of the decisions that meet them changed. */
  private static final int LEAST_SHARE = 4;

  private static final Pattern CONSTANT =
      Pattern.compile("\\d{4}-\\d\\d-\\d\\d|(?<![\\w.])-?\\d[\\d_]*(\\.\\d+)?");

  Optional<Where> run() {
    MovedThreshold moved = MovedThreshold.in(group.edits());
    CellCounts members = counts.cells(group.mark(), List.of());
    if (moved == null) {
      counts.cells(system.mark, List.of()); // to be counted in the same go
    }
    if (members == null || members.total() != group.count()) {
      return Optional.empty();
    }
    FieldCondition told = moved == null ? null : moved.range(system, members);
    if (told != null && !canTellTies(told)) {
      return Optional.empty();
    }
    told = told == null || isTied(told) ? null : told;
    var conditions = new ArrayList<FieldCondition>(told == null ? List.of() : List.of(told));
    if (group.count() >= SMALLEST_CROWD && !narrow(conditions, members)) {
      return Optional.empty();
    }
    return conditions.isEmpty() ? Optional.empty() : checked(conditions, told);
  }

  /** Adds conditions while they help. Returns false if it has to wait for counts. */
  private boolean narrow(List<FieldCondition> conditions, CellCounts members) {
    Set<String> quoted =
        group.edits().stream()
            .flatMap(edit -> CONSTANT.matcher(edit).results())
            .map(MatchResult::group)
            .map(constant -> constant.replace("_", ""))
            .collect(toSet());
    var spent = new HashSet<Integer>();
    conditions.forEach(condition -> spent.add(condition.field()));
    while (conditions.size() < MAX_CONDITIONS) {
      CellCounts there = counts.cells(system.mark, conditions);
      if (there == null) {
        return false;
      }
      Optional<FieldCondition> next =
          new ConditionChoice(system, members, there, quoted).best(spent);
      if (next.isEmpty()) {
        break;
      }
      if (!canTellTies(next.get())) {
        return false;
      }
      spent.add(next.get().field());
      if (!isTied(next.get())) {
        conditions.add(next.get());
      }
    }
    return true;
  }

  private boolean canTellTies(FieldCondition condition) {
    return !guardSegments || Stream.of(meeting(), meeting(condition)).allMatch(Objects::nonNull);
  }

  private boolean isTied(FieldCondition condition) {
    return guardSegments
        && SegmentTies.exist(requireNonNull(meeting()), requireNonNull(meeting(condition)));
  }

  private @Nullable CellCounts meeting(FieldCondition... conditions) {
    return counts.cells(system.mark, List.of(conditions));
  }

  /** Counts who meets the conditions, without any that the later ones have made all but idle. */
  private Optional<Where> checked(List<FieldCondition> conditions, @Nullable FieldCondition told) {
    long matching = counts.size(system.mark, conditions);
    long changed = counts.size(group.pathMark(), conditions);
    boolean known = matching >= 0 && changed >= 0;
    for (FieldCondition condition : conditions) {
      List<FieldCondition> rest = conditions.stream().filter(it -> !it.equals(condition)).toList();
      if (!rest.isEmpty() && !condition.equals(told)) {
        long without = counts.size(system.mark, rest);
        known &= without >= 0;
        if (known && without - matching < SMALLEST_CROWD) {
          return checked(rest, told);
        }
      }
    }
    List<String> texts = conditions.stream().map(FieldCondition::text).toList();
    return known && (told != null || changed * LEAST_SHARE >= matching)
        ? Optional.of(new Where(texts, group.count(), changed, matching))
        : Optional.empty();
  }
}
