package dev.solvi.engine.internal.diff;

import static java.util.stream.Collectors.joining;

import dev.solvi.engine.internal.diff.logic.LogicDigest;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Holds a module's accept file against its logic and a baseline.
 *
 * <p>The decisions that an approval saw must get their approved answers, whatever the logic. For
 * any other decision, only the approved logic is trusted to give the approved answer. Entries are
 * presumed to hold until {@link #verify} is called, so that one pass can both use and check them.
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
   * @param count with other answers, how many of its decisions have such a change now
   */
  record Judged(Acceptance entry, Standing standing, String logic, long count) {}

  private final AcceptFile file;
  private final ApprovalCheck check;
  private final ApprovedDecisions approved;
  private final Set<String> systems;
  private final Map<Acceptance.Key, Judged> judged = new LinkedHashMap<>();

  /** For each system whose logic was approved with all of its changes, the reason. */
  private final Map<String, String> approvedWhole = new HashMap<>();

  private final SortedSet<String> distrusted = new TreeSet<>();
  private boolean verified;

  /** Reads the baseline, but re-runs nothing. */
  Acceptances(DiffSetup setup, AcceptFile written, LogicDigest logic) throws IOException {
    this(setup, written, ApprovalScope.of(setup, written, logic, false));
  }

  Acceptances(DiffSetup setup, AcceptFile written, ApprovalScope scope) {
    this.file = scope.renamed(written);
    this.systems = scope.logic().keySet();
    List<Acceptance> concerned =
        file.entries().values().stream()
            .filter(entry -> concerns(entry.key().system()))
            .filter(entry -> !ApprovalScope.isIgnored(setup, entry.key()))
            .toList();
    this.check = new ApprovalCheck(concerned, scope);
    this.approved = new ApprovedDecisions(setup, file, check.seen());
    for (Acceptance entry : file.entries().values()) {
      String current = scope.logic().getOrDefault(entry.key().system(), "");
      Standing standing =
          !concerned.contains(entry)
              ? Standing.NOT_CONCERNED
              : current.equals(entry.binding().logic())
                  ? Standing.SAME_LOGIC
                  : onOtherLogic(entry.key());
      judged.put(entry.key(), new Judged(entry, standing, current, 0));
    }
    systems.forEach(this::noteIfApprovedWhole);
  }

  private Standing onOtherLogic(Acceptance.Key entry) {
    return check.canCheck(entry) ? Standing.SAME_ANSWERS : Standing.STALE;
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
  public void notice(RerunDecision changed) {
    if (!verified) {
      approved.add(changed);
    }
  }

  /**
   * Takes back what was presumed and does not hold. Only the first call does anything.
   *
   * @param noticedAll whether a pass has shown it all decisions; if not, it re-runs them
   * @return whether anything was taken back
   */
  boolean verify(boolean noticedAll) throws IOException {
    return !verified && verify(approved.sums(noticedAll));
  }

  /** Does the same, given what the decisions that the approvals saw get today. */
  boolean verify(ApprovedDecisions.Sums today) {
    verified = true;
    judged.forEach(
        (key, each) -> {
          boolean unforeseen =
              isApprovedWhole(key.system()) && check.hasUnlistedChanges(key, today);
          if (each.standing() == Standing.SAME_LOGIC && (check.refutes(key, today) || unforeseen)) {
            distrusted.add(key.system());
          }
        });
    approvedWhole.keySet().removeAll(distrusted);
    var presumed = Map.copyOf(judged);
    judged.replaceAll((key, each) -> asChecked(key, each, today));
    return !judged.equals(presumed);
  }

  private Judged asChecked(Acceptance.Key key, Judged presumed, ApprovedDecisions.Sums today) {
    if (check.refutes(key, today)) {
      return new Judged(
          presumed.entry(), Standing.OTHER_ANSWERS, presumed.logic(), today.of(key).count());
    }
    return presumed.standing() == Standing.SAME_LOGIC && distrusted.contains(key.system())
        ? new Judged(presumed.entry(), onOtherLogic(key), presumed.logic(), 0)
        : presumed;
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

  /** Whether today's logic is approved for a kind of change, and not only some of its answers. */
  boolean approvesTheLogic(Acceptance.Key kind) {
    return reasonFor(kind, Long.MAX_VALUE) != null;
  }

  /** Whether today's logic was approved with all the changes that it makes in a system. */
  boolean isApprovedWhole(String system) {
    return approvedWhole.containsKey(system);
  }

  /** Returns the systems that have the approved logic's digest, and yet other answers. */
  SortedSet<String> distrusted() {
    return distrusted;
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
    return systems.contains(system);
  }
}
