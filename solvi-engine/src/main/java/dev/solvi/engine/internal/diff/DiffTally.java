package dev.solvi.engine.internal.diff;

import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.report.ValueDisclosure;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Adds up a diff's findings, in the order of the baseline. */
final class DiffTally {
  private record GroupKey(DiffResult.Kind kind, @Nullable String reason) {}

  private static final String OTHER = "(other)";

  private final Acceptances acceptances;
  private final boolean unclaimedAreErrors;
  private final GroupCounter<GroupKey> groups =
      new GroupCounter<>(
          key ->
              new GroupKey(
                  new DiffResult.Kind(
                      key.kind.system(), OTHER, OTHER, OTHER, List.of(Decider.UNKNOWN)),
                  key.reason));
  private final GroupCounter<String> obstacles = new GroupCounter<>(reason -> "other reasons");
  private final GroupCounter<String> unclaimed = new GroupCounter<>(system -> OTHER);
  private final SortedSet<String> newQuestions = new TreeSet<>();
  private long same;
  private long changed;
  private long accepted;
  private long errors;
  private long filtered;

  /** Unclaimed decisions are errors unless other modules may claim them. */
  DiffTally(Acceptances acceptances, boolean unclaimedAreErrors) {
    this.acceptances = acceptances;
    this.unclaimedAreErrors = unclaimedAreErrors;
  }

  /** Counts a finding, and returns whether it is a change that is not accepted. */
  boolean add(Baseline.Item item, CheckedDecision finding) {
    if (finding instanceof CheckedDecision.Compared compared) {
      newQuestions.addAll(compared.newQuestions());
      return add(item, compared);
    }
    if (finding instanceof CheckedDecision.Failed failed) {
      errors++;
      obstacles.count(failed.reason(), () -> item.place() + failed.detail());
    } else if (finding instanceof CheckedDecision.Unclaimed other && unclaimedAreErrors) {
      errors++;
      obstacles.count(noCodeFor(other.system()), item::place);
    } else if (finding instanceof CheckedDecision.Unclaimed other) {
      filtered++;
      unclaimed.count(other.system(), item::place);
    } else {
      filtered++;
    }
    return false;
  }

  private boolean add(Baseline.Item item, CheckedDecision.Compared compared) {
    boolean open = false;
    for (CheckedDecision.Move move : compared.moves()) {
      String reason = acceptances.admit(move);
      open |= reason == null;
      groups
          .count(new GroupKey(move.shown(), reason), () -> item.place() + compared.values())
          .add(move.from(), move.shift());
    }
    if (compared.moves().isEmpty()) {
      same++;
    } else if (open) {
      changed++;
    } else {
      accepted++;
    }
    return open;
  }

  private static String noCodeFor(String system) {
    return "no code is known for the system "
        + system
        + (system.contains("#")
            ? "; add -Dsolvi.method="
                + system
                + ", or after a rename give the new method and -Dsolvi.name="
            : "; name the code with -Dsolvi.method or -Dsolvi.task, and if it goes by another name add -Dsolvi.name=")
        + system;
  }

  /** Returns how many decisions have been selected so far. */
  long selected() {
    return same + changed + accepted + errors;
  }

  DiffResult.Totals totals() {
    return new DiffResult.Totals(same, changed, accepted, errors, filtered);
  }

  List<DiffResult.Group> groups(ValueDisclosure disclosure) {
    return groups.map(
        (key, bucket) ->
            new DiffResult.Group(
                key.kind,
                bucket.count,
                bucket.base,
                disclosure.allowsShift(key.kind.question(), bucket.count) ? bucket.shift : null,
                bucket.shifts.bins(count -> disclosure.allowsShift(key.kind.question(), count)),
                key.reason,
                bucket.examples));
  }

  List<DiffResult.Obstacle> obstacles() {
    return obstacles.map(
        (reason, bucket) -> new DiffResult.Obstacle(reason, bucket.count, bucket.examples));
  }

  /** Returns the systems that were left to other modules. */
  List<GoalResult.Share> unclaimed() {
    return unclaimed.map((system, bucket) -> new GoalResult.Share(system, bucket.count));
  }

  List<String> newQuestions() {
    return List.copyOf(newQuestions);
  }
}
