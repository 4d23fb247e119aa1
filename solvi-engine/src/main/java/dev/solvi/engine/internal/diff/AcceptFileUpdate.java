package dev.solvi.engine.internal.diff;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.solvi.engine.internal.diff.logic.LogicDigest;
import dev.solvi.engine.internal.protocol.AcceptSettings;
import dev.solvi.engine.internal.protocol.DiffSelection;
import dev.solvi.engine.internal.source.DecisionPlace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One run of {@code accept}. It binds to today's logic and baseline what the file approves of this
 * logic, and the chosen changes that the diff shows, and drops what is stale.
 */
final class AcceptFileUpdate implements AcceptedChanges, ChangeListener {
  /** With more, like entries are joined, so that a reviewer can still read the file. */
  private static final int MAX_ENTRIES = 200;

  private static final int MAX_CAUSES = 3;
  private static final int MAX_CAUSE_LENGTH = 50;

  private final DiffSetup setup;
  private final AcceptSettings settings;
  private final GroupChoice choice;
  private final LogicDigest logic;
  private final Acceptances before;
  private final BaselineDigest baseline;
  private final AnswerSurvey survey;
  private final Set<Acceptance.Key> ofVersion1 = new HashSet<>();

  /** The kinds that need no new reason, with their own. */
  private final Map<Acceptance.Key, String> renewed = new HashMap<>();

  /** The kinds that the diff has shown, with the names of their causes. */
  private final Map<Acceptance.Key, SortedSet<String>> shown = new HashMap<>();

  /** Re-runs the whole baseline, whatever the filters. */
  AcceptFileUpdate(DiffSetup setup, AcceptSettings settings, LogicDigest logic, Acceptances before)
      throws IOException {
    this.setup = setup;
    this.settings = settings;
    this.choice = new GroupChoice(settings.only());
    this.logic = logic;
    this.before = before;
    this.baseline = BaselineDigest.of(setup, Long.MAX_VALUE);
    var unbound = new UnboundAcceptanceTally(before.file().unbound());
    this.survey = AnswerSurvey.of(setup, baseline.last(), unbound::add);
    survey.kinds().forEach((kind, answers) -> renew(kind, answers, unbound.matching(kind)));
  }

  private void renew(Acceptance.Key kind, NewAnswers answers, List<UnboundAcceptance> matching) {
    String reason = before.reasonFor(kind, answers.last());
    // The same answers so far do not vouch for what other logic gives to newer decisions.
    if (reason != null && (before.approvesTheLogic(kind) || isChosen(kind))) {
      renewed.put(kind, reason);
    } else if (!matching.isEmpty()) {
      renewed.put(kind, joined(matching.stream().map(UnboundAcceptance::reason)));
    }
    matching.forEach(entry -> ofVersion1.add(entry.key()));
  }

  private boolean isChosen(Acceptance.Key kind) {
    return settings.reason() != null && choice.has(kind);
  }

  private static String joined(Stream<String> reasons) {
    return reasons.distinct().sorted().collect(joining("; "));
  }

  @Override
  public @Nullable String reasonFor(Acceptance.Key kind, long number) {
    String reason = reasonToWrite(kind);
    return reason != null ? reason : before.reasonFor(kind, number);
  }

  private @Nullable String reasonToWrite(Acceptance.Key kind) {
    return renewed.getOrDefault(kind, choice.has(kind) ? settings.reason() : null);
  }

  @Override
  public void changed(DecisionPlace place, DecisionFinding.Difference decision) {
    for (DecisionFinding.Change change : decision.changes()) {
      SortedSet<String> causes = shown.computeIfAbsent(change.key(), unused -> new TreeSet<>());
      change.kind().causes().stream()
          .filter(cause -> !cause.name().isEmpty() && cause.name().length() <= MAX_CAUSE_LENGTH)
          .forEach(cause -> causes.add(cause.name() + ": " + cause.word()));
    }
  }

  /** Returns what {@code solvi.only} names and the diff has not shown. */
  List<String> unmatchedGroups() {
    return choice.unmatchedBy(shown.keySet());
  }

  /** Returns the entries of version 1 that will be dropped without having been bound. */
  List<UnboundAcceptance> outgrown() {
    return before.file().unbound().stream()
        .filter(entry -> before.concerns(entry.key().system()) && !ofVersion1.contains(entry.key()))
        .toList();
  }

  /**
   * Returns the file as it is to be.
   *
   * @param reranAll false if errors may hide the changes of an entry, so that none is dropped
   */
  AcceptFile result(boolean reranAll) throws IOException {
    var reasons = new HashMap<Acceptance.Key, String>();
    for (Acceptance.Key kind : survey.kinds().keySet()) {
      String reason = reasonToWrite(kind);
      if (reason != null && (renewed.containsKey(kind) || shown.containsKey(kind))) {
        reasons.put(kind, reason);
      }
    }
    var entries = new HashMap<Acceptance.Key, Acceptance>();
    for (DiffSubject subject : setup.loaded()) {
      bind(subject, reasons).forEach(entry -> entries.put(entry.key(), entry));
    }
    Set<Acceptance.Key> old = before.file().entries().keySet();
    Set<Acceptance.Key> changing = entriesOf(survey.kinds().keySet(), old);
    Set<Acceptance.Key> replaced = entriesOf(reasons.keySet(), old);
    for (Acceptances.Judged each : before.all()) {
      Acceptance.Key key = each.entry().key();
      boolean stays =
          switch (each.standing()) {
            case NOT_CONCERNED -> true;
            case STALE -> false;
            case SAME_LOGIC, SAME_ANSWERS -> changing.contains(key) || !reranAll;
            case OTHER_ANSWERS -> changing.contains(key) || !reranAll || !choice.has(key);
          };
      if (stays && !replaced.contains(key)) {
        entries.putIfAbsent(key, each.entry());
      }
    }
    var unbound = new ArrayList<>(before.file().unbound());
    unbound.removeIf(entry -> ofVersion1.contains(entry.key()));
    unbound.removeAll(reranAll ? outgrown() : List.of());
    return new AcceptFile(entries, unbound);
  }

  private static Set<Acceptance.Key> entriesOf(
      Set<Acceptance.Key> kinds, Set<Acceptance.Key> entries) {
    return kinds.stream()
        .flatMap(kind -> Stream.ofNullable(kind.among(entries)))
        .collect(Collectors.toSet());
  }

  private List<Acceptance> bind(DiffSubject subject, Map<Acceptance.Key, String> reasons)
      throws IOException {
    List<Acceptance.Key> kinds =
        survey.kinds().keySet().stream()
            .filter(kind -> kind.system().equals(subject.name()))
            .toList();
    Map<Acceptance.Key, List<Acceptance.Key>> groups = grouped(kinds, reasons.keySet());
    // An unfiltered diff leaves out only evaluation traffic, which is nobody's to approve.
    boolean unfiltered = setup.request().selection().equals(DiffSelection.ALL);
    // A group that was left red stays so, also after a baseline that does not show it.
    boolean meantWhole =
        before.isApprovedWhole(subject.name())
            || (settings.reason() != null && settings.only().isEmpty());
    boolean whole =
        meantWhole
            && kinds.stream()
                .allMatch(
                    kind -> reasons.containsKey(kind) || (unfiltered && !shown.containsKey(kind)));
    DigestSum bound = baseline.toBind(survey.byInputsAlone());
    var entries = new ArrayList<Acceptance>();
    for (Map.Entry<Acceptance.Key, List<Acceptance.Key>> group : groups.entrySet()) {
      List<Acceptance.Key> members = group.getValue();
      NewAnswers answers =
          members.stream()
              .map(kind -> requireNonNull(survey.kinds().get(kind)))
              .reduce(NewAnswers.NONE, NewAnswers::plus);
      entries.add(
          new Acceptance(
              group.getKey(),
              answers.count(),
              causesOf(group.getKey(), members),
              joined(members.stream().map(kind -> requireNonNull(reasons.get(kind)))),
              new Acceptance.Binding(
                  logic.of(subject.name(), subject.spec()),
                  whole ? groups.size() : 0,
                  baseline.last(),
                  BaselineDigest.written(bound),
                  bound.seal(answers.sum()))));
    }
    return entries;
  }

  /** A run that finds no causes, as one without the earlier build, keeps those in the file. */
  private List<String> causesOf(Acceptance.Key entry, List<Acceptance.Key> kinds) {
    List<String> found =
        kinds.stream()
            .flatMap(kind -> shown.getOrDefault(kind, new TreeSet<>()).stream())
            .distinct()
            .sorted()
            .limit(MAX_CAUSES)
            .toList();
    Acceptance old = before.file().entries().get(entry);
    return found.isEmpty() && old != null && renewed.keySet().containsAll(kinds)
        ? old.causes()
        : found;
  }

  /** Returns the accepted kinds by their entries. A wider entry takes in no kind that is open. */
  private Map<Acceptance.Key, List<Acceptance.Key>> grouped(
      List<Acceptance.Key> kinds, Set<Acceptance.Key> accepted) {
    Set<Acceptance.Key> open =
        kinds.stream()
            .filter(kind -> !accepted.contains(kind))
            .flatMap(kind -> Stream.of(kind.anyAnswer(), kind.anyQuestion()))
            .collect(Collectors.toSet());
    UnaryOperator<Acceptance.Key> byPath =
        kind -> open.contains(kind.anyAnswer()) ? kind : kind.anyAnswer();
    UnaryOperator<Acceptance.Key> bySystem =
        kind -> open.contains(kind.anyQuestion()) ? byPath.apply(kind) : kind.anyQuestion();
    Map<Acceptance.Key, List<Acceptance.Key>> groups = Map.of();
    for (UnaryOperator<Acceptance.Key> entryOf :
        List.of(UnaryOperator.<Acceptance.Key>identity(), byPath, bySystem)) {
      groups = kinds.stream().filter(accepted::contains).collect(groupingBy(entryOf));
      if (groups.size() * setup.loaded().size() <= MAX_ENTRIES) {
        break;
      }
    }
    return groups;
  }
}
