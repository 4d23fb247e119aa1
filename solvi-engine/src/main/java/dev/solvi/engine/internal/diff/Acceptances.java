package dev.solvi.engine.internal.diff;

import static java.util.stream.Collectors.joining;

import dev.solvi.engine.internal.model.IgnoredPaths;
import dev.solvi.internal.json.ValuePath;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Holds a module's accept file against its logic and a baseline, before the diff is made.
 *
 * <p>The approved logic gives the approved answer to any decision. Other logic has to show that it
 * does: on the decisions that the approval saw, by the digest of its answers.
 */
final class Acceptances implements AcceptedChanges {
  /** What an entry is worth. */
  enum Standing {
    /** The baseline has no decision of its system, or its question is ignored. */
    NOT_CONCERNED,
    SAME_LOGIC,
    SAME_ANSWERS,
    OTHER_ANSWERS,
    /** The logic is another, and its decisions are not those of the baseline. */
    STALE
  }

  /**
   * An entry with its standing.
   *
   * @param logic the current one
   * @param count how many of its decisions have such a change now, if they were re-run
   */
  record Judged(Acceptance entry, Standing standing, String logic, long count) {}

  private final AcceptFile file;
  private final Map<String, DiffSubject> subjects = new HashMap<>();
  private final Map<Acceptance.Key, Judged> judged = new LinkedHashMap<>();

  /** For each system whose logic was approved with all of its changes, the reason. */
  private final Map<String, String> approvedWhole = new HashMap<>();

  /** Re-runs the baseline if that is the only way to tell. */
  Acceptances(DiffSetup setup, AcceptFile written, LogicDigest logic) throws IOException {
    Map<String, DiffSubject> named = new BaselineRescan(setup).subjectsOf(written.systems());
    named.values().forEach(subject -> subjects.put(subject.name(), subject));
    this.file =
        written.renamed(system -> named.containsKey(system) ? named.get(system).name() : system);
    var ignored = IgnoredPaths.of(setup.request().limits().ignored());
    var doubtful = new TreeMap<Long, List<Judged>>();
    for (Acceptance entry : file.entries().values()) {
      DiffSubject subject = subjects.get(entry.key().system());
      String current = subject == null ? "" : logic.of(subject);
      Standing standing =
          subject == null || ignored.covers(ValuePath.parse(entry.key().question()))
              ? Standing.NOT_CONCERNED
              : current.equals(entry.binding().logic()) ? Standing.SAME_LOGIC : Standing.STALE;
      var first = new Judged(entry, standing, current, 0);
      judged.put(entry.key(), first);
      if (standing == Standing.STALE) {
        doubtful.computeIfAbsent(entry.binding().through(), unused -> new ArrayList<>()).add(first);
      }
    }
    for (Map.Entry<Long, List<Judged>> each : doubtful.entrySet()) {
      compareAnswers(setup, each.getKey(), each.getValue());
    }
    subjects.keySet().forEach(this::noteIfApprovedWhole);
  }

  private void compareAnswers(DiffSetup setup, long through, List<Judged> entries)
      throws IOException {
    BaselineDigest baseline = BaselineDigest.of(setup, through);
    AnswerSurvey survey = null;
    for (Judged each : entries) {
      Acceptance entry = each.entry();
      DigestSum bound = baseline.boundBy(entry.binding());
      if (bound == null) {
        continue;
      }
      if (survey == null) {
        Set<Acceptance.Key> keys = file.entries().keySet();
        survey = AnswerSurvey.of(setup, through, kind -> kind.among(keys), changed -> {});
      }
      var answers = survey.kinds().getOrDefault(entry.key(), AnswerSurvey.Answers.NONE);
      boolean same = bound.seal(answers.sum()).equals(entry.binding().answers());
      Standing standing = same ? Standing.SAME_ANSWERS : Standing.OTHER_ANSWERS;
      judged.put(entry.key(), new Judged(entry, standing, each.logic(), answers.count()));
    }
  }

  /** An entry that was deleted by hand leaves fewer than the others were written with. */
  private void noteIfApprovedWhole(String system) {
    List<Acceptance> entries =
        judged.values().stream()
            .filter(each -> each.standing() == Standing.SAME_LOGIC)
            .map(Judged::entry)
            .filter(entry -> entry.key().system().equals(system))
            .toList();
    if (!entries.isEmpty()
        && entries.stream().allMatch(entry -> entry.binding().of() == entries.size())) {
      approvedWhole.put(
          system, entries.stream().map(Acceptance::reason).distinct().collect(joining("; ")));
    }
  }

  @Override
  public @Nullable String reasonFor(Acceptance.Key kind, long number) {
    Judged found = entryFor(kind);
    boolean holds =
        found != null
            && (found.standing() == Standing.SAME_LOGIC
                || (found.standing() == Standing.SAME_ANSWERS
                    && number <= found.entry().binding().through()));
    return found != null && holds ? found.entry().reason() : approvedWhole.get(kind.system());
  }

  @Nullable Judged entryFor(Acceptance.Key kind) {
    return judged.get(kind.among(judged.keySet()));
  }

  Collection<Judged> all() {
    return judged.values();
  }

  /** Returns the file with the names that its systems have today. */
  AcceptFile file() {
    return file;
  }

  /** Whether the baseline has a decision of a system that the file names. */
  boolean concerns(String system) {
    return subjects.containsKey(system);
  }
}
