package dev.solvi.engine.internal.diff;

import static java.util.Comparator.comparing;

import dev.solvi.engine.internal.diff.impact.ImpactTally;
import dev.solvi.engine.internal.source.Baseline;
import dev.solvi.engine.internal.source.DecisionPlace;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Adds up what became of a baseline's decisions, and judges nothing. However the decisions are
 * divided among tallies, merging those gives the tally of all. Not thread-safe.
 */
final class DiffTally {
  /**
   * The key of a group of changes.
   *
   * @param reason why they are accepted; null if they are not
   */
  record GroupKey(ChangeKind kind, boolean showsValues, @Nullable String reason) {}

  /** All of a tally but what {@link #addChanged} counts, in a form that can be written down. */
  record Unchanged(
      List<GroupCounter.Counted> obstacles,
      List<GroupCounter.Counted> unclaimed,
      ImpactTally.Content impact,
      Set<String> newQuestions,
      UnansweredQuestions.InOneDecision unanswered,
      Map<String, Long> notCompared,
      Set<String> defaults,
      long onDefaults,
      long same,
      long failed,
      long unclaimedCount,
      long filtered,
      long newest,
      long firstEdited) {}

  private static final String OTHER = "(other)";

  /** Which groups to keep of too many: those that the code names, and of these the shortest. */
  private static final Comparator<GroupKey> KEPT_FIRST =
      comparing(GroupKey::showsValues)
          .thenComparingInt(key -> key.kind().before().length() + key.kind().after().length())
          .thenComparing(key -> key.kind().before())
          .thenComparing(key -> key.kind().after())
          .thenComparing(GroupKey::toString);

  final GroupCounter<GroupKey> groups = groupCounter();
  final GroupCounter<String> obstacles = GroupCounter.ofTexts("other reasons");
  final GroupCounter<String> unclaimed = GroupCounter.ofTexts(OTHER);

  final ImpactTally impact = new ImpactTally();
  final Set<DecisionFinding.Unstable> unstable = new HashSet<>();
  final SortedSet<String> newQuestions = new TreeSet<>();
  final UnansweredQuestions unanswered = new UnansweredQuestions();

  /** For each path that records lack, how many do. */
  final SortedMap<String, Long> notCompared = new TreeMap<>();

  final SortedSet<String> defaults = new TreeSet<>();
  long onDefaults;
  long same;
  long changed;

  /** How many of the changed decisions have only accepted changes. */
  long accepted;

  long failed;
  long unclaimedCount;
  long filtered;
  long newest = DecisionChecker.NO_TIME;

  /** The number of the first record that does not match its hash. */
  long firstEdited = Long.MAX_VALUE;

  static GroupCounter<GroupKey> groupCounter() {
    return new GroupCounter<>(
        KEPT_FIRST,
        key ->
            new GroupKey(
                new ChangeKind(
                    key.kind().system(), OTHER, OTHER, OTHER, List.of(ChangeCause.UNKNOWN)),
                false,
                key.reason()));
  }

  void add(DecisionChecker.Checked checked) {
    Baseline.Item item = checked.item();
    firstEdited = checked.intact() ? firstEdited : Math.min(firstEdited, item.number());
    newest = Math.max(newest, checked.time());
    if (checked.finding() instanceof DecisionFinding.Compared compared) {
      add(item, compared);
    } else if (checked.finding() instanceof DecisionFinding.Failed failure) {
      failed++;
      String values =
          failure.cell().isEmpty() || failure.detail().isEmpty()
              ? failure.cell() + failure.detail()
              : failure.cell() + ": " + failure.detail();
      obstacles.count(failure.reason(), item.where(), 0, values);
    } else if (checked.finding() instanceof DecisionFinding.Unclaimed other) {
      unclaimedCount++;
      unclaimed.count(other.system(), item.where(), 0, "");
    } else {
      filtered++;
    }
  }

  private void add(Baseline.Item item, DecisionFinding.Compared compared) {
    impact.add(compared.sample());
    newQuestions.addAll(compared.newQuestions());
    compared.notCompared().forEach(path -> notCompared.merge(path, 1L, Long::sum));
    if (!compared.defaults().isEmpty()) {
      defaults.addAll(compared.defaults());
      onDefaults++;
    }
    unanswered.add(compared.answered());
    if (compared.changes().isEmpty()) {
      same++;
    } else {
      addChanged(item.where(), compared.difference());
    }
  }

  /** Counts how a decision has changed. */
  void addChanged(DecisionPlace place, DecisionFinding.Difference difference) {
    changed++;
    int rank = 0;
    for (DecisionFinding.Change change : difference.changes()) {
      var key = new GroupKey(change.kind(), change.showsValues(), change.reason());
      groups
          .count(key, place, rank++, difference.values())
          .addShift(change.from(), change.shift(), change.currency());
    }
    unstable.addAll(difference.unstable());
    accepted += difference.isAccepted() ? 1 : 0;
  }

  /** Adds all that another tally has counted. */
  void merge(DiffTally other) {
    merge(other.unchanged());
    groups.merge(other.groups);
    unstable.addAll(other.unstable);
    changed += other.changed;
    accepted += other.accepted;
  }

  void merge(Unchanged other) {
    GroupCounter.addTo(obstacles, other.obstacles);
    GroupCounter.addTo(unclaimed, other.unclaimed);
    impact.merge(other.impact);
    newQuestions.addAll(other.newQuestions);
    unanswered.add(other.unanswered);
    other.notCompared.forEach((path, count) -> notCompared.merge(path, count, Long::sum));
    defaults.addAll(other.defaults);
    onDefaults += other.onDefaults;
    same += other.same;
    failed += other.failed;
    unclaimedCount += other.unclaimedCount;
    filtered += other.filtered;
    newest = Math.max(newest, other.newest);
    firstEdited = Math.min(firstEdited, other.firstEdited);
  }

  /** Returns a view that holds until more is added. */
  Unchanged unchanged() {
    return new Unchanged(
        GroupCounter.contentOf(obstacles),
        GroupCounter.contentOf(unclaimed),
        impact.content(),
        newQuestions,
        unanswered.asOne(),
        notCompared,
        defaults,
        onDefaults,
        same,
        failed,
        unclaimedCount,
        filtered,
        newest,
        firstEdited);
  }

  /**
   * Returns how many decisions were selected. Unclaimed ones are, unless other modules may claim
   * them.
   */
  long selected(boolean onlyModule) {
    return same + changed + failed + (onlyModule ? unclaimedCount : 0);
  }

  long read() {
    return selected(true) + filtered;
  }
}
