package dev.solvi.engine.internal.diff;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import dev.solvi.engine.internal.edits.Edit;
import dev.solvi.engine.internal.edits.EditSearch;
import dev.solvi.engine.internal.edits.EditSearch.Verdict;
import dev.solvi.engine.internal.edits.EditText;
import dev.solvi.engine.internal.edits.Hybrids;
import dev.solvi.engine.internal.rules.RuleFiles;
import dev.solvi.engine.internal.subject.Steps;
import dev.solvi.internal.json.ValuePath;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;

/** Finds by experiment the edits that change a decision's answer at a path. Thread-safe. */
final class EditCauses {
  private static final int MAX_SUSPECTS = 16;
  private static final Comparator<ChangeCause> BY_PLACE =
      comparing(
          cause -> requireNonNull(cause.edit()),
          comparing(EditText::file).thenComparing(EditText::line));

  private final EarlierBuild earlier;

  /**
   * Edits that were by themselves all that changed another answer. Trying those first spares most
   * of a search, and finds what it would.
   */
  private final CopyOnWriteArrayList<Integer> suspects = new CopyOnWriteArrayList<>();

  EditCauses(EarlierBuild earlier) {
    this.earlier = earlier;
  }

  /** Returns none if the edits do not explain the difference, or the budget ran out. */
  List<ChangeCause> between(
      AnswerShift then, AnswerShift now, ValuePath path, HybridRuns runs, DiffSubject subject) {
    Hybrids hybrids = earlier.hybrids();
    if (then.agreesAt(path, now)
        || !now.agreesAt(path, runs.with(hybrids.all()))
        || !then.agreesAt(path, runs.with(new BitSet()))) {
      return List.of();
    }
    var search =
        new EditSearch(
            hybrids.edits(),
            edited -> {
              AnswerShift shift = runs.with(edited);
              return now.agreesAt(path, shift)
                  ? Verdict.NEW
                  : then.agreesAt(path, shift) ? Verdict.OLD : Verdict.OTHER;
            });
    List<Integer> found = find(search);
    List<Integer> telling =
        found.stream().filter(edit -> !hybrids.edits().get(edit).scaffolding()).toList();
    // Several hunks may come from one edit of the source.
    var shown = new HashSet<EditText>();
    return (telling.isEmpty() ? found : telling)
        .stream()
            .filter(edit -> shown.add(hybrids.text(edit)))
            .map(edit -> cause(hybrids, edit, subject))
            .sorted(BY_PLACE)
            .toList();
  }

  private List<Integer> find(EditSearch search) {
    Optional<Integer> known = suspects.stream().filter(search::isTheOnlyCause).findFirst();
    if (known.isPresent()) {
      return List.of(known.get());
    }
    List<Integer> found = search.causes().orElseGet(BitSet::new).stream().boxed().toList();
    if (found.size() == 1
        && suspects.size() < MAX_SUSPECTS
        && search.isTheOnlyCause(found.get(0))) {
      suspects.addIfAbsent(found.get(0));
    }
    return found;
  }

  /** An edit in a catalog's step goes by the step's name. */
  private static ChangeCause cause(Hybrids hybrids, int index, DiffSubject subject) {
    Edit edit = hybrids.edits().get(index);
    String catalog = subject.spec().name().className().replace('$', '.');
    boolean inAStep =
        edit.owner().replace('/', '.').replace('$', '.').endsWith(catalog)
            && subject.code().capability(Steps.class).stream()
                .flatMap(steps -> steps.steps().stream())
                .anyMatch(step -> step.name().equals(edit.member()));
    return new ChangeCause(
        inAStep || (RuleFiles.isOne(edit.owner()) && !edit.member().isEmpty())
            ? edit.member()
            : edit.name(),
        ChangeCause.Why.valueOf(edit.kind().name()),
        hybrids.text(index));
  }
}
