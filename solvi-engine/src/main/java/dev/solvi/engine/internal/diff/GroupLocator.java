package dev.solvi.engine.internal.diff;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.solvi.engine.internal.diff.where.DecisionProfile;
import dev.solvi.engine.internal.diff.where.Where;
import dev.solvi.engine.internal.diff.where.WhereSurvey;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.source.Baseline;
import dev.solvi.engine.internal.source.RowException;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Has a {@link WhereSurvey} say where a pass's groups lie. It is idle until the first change that
 * is not accepted, and reads the decisions before that one again at the end. With segments it
 * starts at once, since only a decision's run tells its segment.
 */
final class GroupLocator implements Closeable {
  private static final int MAX_GROUPS = 25;
  private static final int MAX_KNOWN_MARKS = 2000;

  private record GroupMark(ChangeKind kind, boolean withoutValues) {}

  private record PathMark(String system, String path, boolean withoutValues) {}

  private final DiffSetup setup;
  private final WhereSurvey survey;
  private final Map<Record, Long> marks = new HashMap<>();

  /** The numbers from {@link #first} to {@link #last} that are of no compared decision. */
  private final BitSet gaps = new BitSet();

  /** The first and the last compared decision that the survey has missed; -1 if there is none. */
  private long first = -1;

  private long last = -1;
  private volatile boolean surveying;

  /** False if nothing is wanted of it, or the survey lacks a decision. */
  private volatile boolean usable;

  GroupLocator(DiffSetup setup, boolean wanted) {
    this.setup = setup;
    this.survey = new WhereSurvey(setup.context().scratch());
    this.usable = wanted;
    this.surveying = !setup.request().impact().by().isEmpty();
  }

  /** Returns the profile of a compared decision, if those are needed by now. Thread-safe. */
  @Nullable DecisionProfile profileIfNeeded(Example recorded) {
    return surveying && usable ? profile(recorded) : null;
  }

  /** Hears of each decision, in the baseline's order. */
  void add(DecisionChecker.Checked checked) throws IOException {
    if (!usable || !(checked.finding() instanceof DecisionFinding.Compared compared)) {
      return;
    }
    if (!surveying && (compared.changes().isEmpty() || compared.isAccepted())) {
      miss(checked.item().number());
      return;
    }
    surveying = true;
    DecisionProfile profile =
        checked.profile() != null ? checked.profile() : profile(checked.item());
    if (profile == null) {
      usable = false;
    } else {
      survey.add(profile, compared.sample().segments(), marksOf(compared));
    }
  }

  private void miss(long number) {
    first = first < 0 ? number : first;
    if (number <= last || number - first >= Integer.MAX_VALUE) {
      usable = false; // only a damaged store has such numbers
    } else if (number > first && number > last + 1) {
      gaps.set((int) (last + 1 - first), (int) (number - first));
    }
    last = number;
  }

  private long[] marksOf(DecisionFinding.Compared decision) {
    if (decision.changes().isEmpty()) {
      return new long[0];
    }
    LongStream.Builder all = LongStream.builder();
    for (DecisionFinding.Change change : decision.changes()) {
      if (change.reason() == null) {
        all.add(groupMark(change.kind(), false)).add(pathMark(change.kind(), false));
        if (!setup.request().showValues().isEmpty()) {
          ChangeKind plain = change.showsValues() ? change.plainKind() : change.kind();
          all.add(groupMark(plain, true)).add(pathMark(plain, true));
        }
      }
    }
    return all.build().toArray();
  }

  private long groupMark(ChangeKind kind, boolean withoutValues) {
    return mark(new GroupMark(kind, withoutValues));
  }

  private long pathMark(ChangeKind kind, boolean withoutValues) {
    return mark(new PathMark(kind.system(), kind.question(), withoutValues));
  }

  /** A digest, since there may be as many groups as decisions. */
  private long mark(Record key) {
    if (marks.size() > MAX_KNOWN_MARKS) {
      marks.clear();
    }
    return marks.computeIfAbsent(
        key,
        unused ->
            UUID.nameUUIDFromBytes(key.toString().getBytes(UTF_8)).getMostSignificantBits() >>> 1);
  }

  /**
   * Returns the groups, of which the largest open ones say where they lie if that can be said.
   *
   * @param withoutValues whether they are those of a diff without {@code solvi.showValues}
   */
  List<DiffResult.Group> locate(
      List<DiffResult.Group> groups, DiffTally tally, boolean withoutValues) throws IOException {
    var asked = new HashMap<DiffResult.Group, WhereSurvey.Group>();
    groups.stream()
        .filter(group -> surveying && group.reason() == null)
        .limit(MAX_GROUPS)
        .forEach(group -> asked.put(group, asAsked(group, withoutValues)));
    if (!usable || asked.values().stream().noneMatch(WhereSurvey.Group::mayBeLocated)) {
      return groups;
    }
    addTheEarlier();
    Map<WhereSurvey.Group, Where> found =
        usable
            ? survey.locate(List.copyOf(asked.values()), tally.impact.hasSmallSegments())
            : Map.of();
    return groups.stream()
        .map(group -> asked.containsKey(group) ? group.at(found.get(asked.get(group))) : group)
        .toList();
  }

  private WhereSurvey.Group asAsked(DiffResult.Group group, boolean withoutValues) {
    ChangeKind kind = group.kind();
    return new WhereSurvey.Group(
        kind.system(),
        groupMark(kind, withoutValues),
        pathMark(kind, withoutValues),
        group.count(),
        kind.causes().stream()
            .map(cause -> cause.edit() == null ? "" : cause.edit().words())
            .toList());
  }

  /** A store may have been purged meanwhile, and then nothing is said. */
  private void addTheEarlier() throws IOException {
    if (first < 0) {
      return;
    }
    long[] missing = {last - first + 1 - gaps.cardinality()};
    new BaselineRescan(setup)
        .<List<DecisionProfile>>fold(
            last,
            ArrayList::new,
            (batch, item) -> {
              boolean wasCompared =
                  item.number() >= first && !gaps.get((int) (item.number() - first));
              DecisionProfile profile = wasCompared ? profile(item) : null;
              if (profile != null) {
                batch.add(profile);
              }
              return batch;
            },
            (none, batch) -> {
              missing[0] -= batch.size();
              batch.forEach(this::addUnchanged);
              return none;
            });
    first = -1;
    usable = missing[0] == 0;
  }

  private void addUnchanged(DecisionProfile profile) {
    try {
      survey.add(profile, List.of());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private @Nullable DecisionProfile profile(Baseline.Item item) {
    try {
      return profile(item.reader().get());
    } catch (RowException rewritten) {
      return null;
    }
  }

  private @Nullable DecisionProfile profile(Example recorded) {
    DiffSubject subject = setup.subjectOf(recorded.query().recordedSystem()).orElse(null);
    try {
      return subject == null
          ? null
          : survey.profile(
              subject.name(),
              () -> SystemCode.of(setup, subject),
              setup.refactorings().carryOver(recorded, subject.schema()).example().query());
    } catch (RuntimeException unreadable) {
      return null; // an odd record or jar costs the conditions, and must not change the verdict
    }
  }

  @Override
  public void close() throws IOException {
    survey.close();
  }
}
