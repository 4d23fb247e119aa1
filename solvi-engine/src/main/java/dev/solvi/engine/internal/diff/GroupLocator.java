package dev.solvi.engine.internal.diff;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.solvi.engine.internal.diff.where.DecisionProfile;
import dev.solvi.engine.internal.diff.where.Where;
import dev.solvi.engine.internal.diff.where.WhereSurvey;
import dev.solvi.engine.internal.protocol.Request;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Has a {@link WhereSurvey} say where a diff's groups lie. */
final class GroupLocator {
  /** The decisions without an open change that the survey has not been told of. */
  interface Backlog {
    /** Adds them, and returns false if any is not to be had. */
    boolean addAll() throws IOException;
  }

  private static final int MAX_GROUPS = 25;
  private static final int MAX_KNOWN_MARKS = 2000;

  private record GroupMark(ChangeKind kind, boolean withoutValues) {}

  private record PathMark(String system, String path, boolean withoutValues) {}

  private final boolean showsValues;
  private final WhereSurvey survey;
  private final Map<Record, Long> marks = new HashMap<>();
  private @Nullable Backlog backlog;
  private volatile boolean usable = true;

  /** The backlog is asked for only if there is a group to locate. */
  GroupLocator(Request.Diff request, WhereSurvey survey, Backlog backlog) {
    this.showsValues = !request.showValues().isEmpty();
    this.survey = survey;
    this.backlog = backlog;
  }

  /** False once the survey lacks a decision, so that nothing can be said. */
  boolean isUsable() {
    return usable;
  }

  void giveUp() {
    usable = false;
  }

  /** Counts a compared decision by its profile, which is null if it has none. */
  void add(@Nullable DecisionProfile profile, List<DecisionFinding.Change> changes)
      throws IOException {
    if (profile == null) {
      giveUp();
    } else if (usable) {
      survey.add(changes.isEmpty() ? profile : profile.with(marksOf(changes)), 1);
    }
  }

  private long[] marksOf(List<DecisionFinding.Change> changes) {
    LongStream.Builder all = LongStream.builder();
    for (DecisionFinding.Change change : changes) {
      if (change.reason() == null) {
        all.add(groupMark(change.kind(), false)).add(pathMark(change.kind(), false));
        if (showsValues) {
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
        .filter(group -> group.reason() == null)
        .limit(MAX_GROUPS)
        .forEach(group -> asked.put(group, asAsked(group, withoutValues)));
    if (!usable || asked.values().stream().noneMatch(WhereSurvey.Group::mayBeLocated)) {
      return groups;
    }
    usable = backlog == null || backlog.addAll();
    backlog = null;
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
}
