package dev.solvi.engine.internal.worker;

import dev.solvi.engine.internal.cases.CaseListener;
import dev.solvi.engine.internal.cases.CaseResult;
import dev.solvi.engine.internal.compare.CaseVerdict;
import dev.solvi.engine.internal.compare.TimeExperiment;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.engine.internal.run.CrashGuard;
import dev.solvi.engine.internal.run.GuardedSubject;
import dev.solvi.engine.internal.source.casefile.CaseFileException;
import dev.solvi.engine.internal.subject.SubjectSpec;
import dev.solvi.engine.internal.variant.VariantException;
import dev.solvi.engine.internal.variant.VariantRunner;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Tells the cases without a {@code clock} whose answers depend on the time what to add.
 *
 * <p>They are tried at other times as variants are, on a second copy and without live effects.
 * Those that passed wait until all else has run, so that the trial cannot change any verdict.
 */
final class CaseTimeAdvice implements CaseListener {
  /** So many of a file's cases are tried at most. */
  private static final int MOST_TRIED = 200;

  /** Gives the second copy of the project. */
  interface Copy {
    VariantRunner variants() throws IOException;
  }

  /** Gives a file's subject. */
  interface FileSubjects {
    SubjectSpec of(Path file) throws CaseFileException;
  }

  private final Copy copy;
  private final FileSubjects subjects;
  private final Map<Path, List<Example>> passed = new LinkedHashMap<>();
  private final Map<Path, Integer> tried = new LinkedHashMap<>();

  private final CaseListener listener;

  /** The latest case, if it has no clock and has read the time. */
  private @Nullable Example untimed;

  CaseTimeAdvice(CaseListener listener, Copy copy, FileSubjects subjects) {
    this.listener = listener;
    this.copy = copy;
    this.subjects = subjects;
  }

  @Override
  public Outcome decide(
      Example theCase, GuardedSubject subject, String system, CrashGuard crashGuard) {
    Outcome outcome = listener.decide(theCase, subject, system, crashGuard);
    untimed = theCase.query().clock() == null && outcome.fresh().readTheTime() ? theCase : null;
    return outcome;
  }

  @Override
  public void judged(Example theCase, CaseVerdict verdict) {
    listener.judged(theCase, verdict);
  }

  /** Returns the result of the case that has just been run, with advice if it failed for this. */
  CaseResult advised(Path file, CaseResult result, boolean isHidden) throws IOException {
    Example theCase = untimed;
    untimed = null;
    return theCase == null || isHidden || theCase.index() != result.index()
        ? result
        : result.with(List.of(), notesFor(file, theCase, result.ok()));
  }

  private List<String> notesFor(Path file, Example theCase, boolean hasPassed) throws IOException {
    if (tried.merge(file, 1, Integer::sum) > MOST_TRIED) {
      return List.of();
    }
    if (hasPassed) {
      passed.computeIfAbsent(file, unused -> new ArrayList<>()).add(theCase);
      return List.of();
    }
    return dependsOnTheTime(file, theCase)
        ? List.of("the answer depends on the time; " + whatToAdd())
        : List.of();
  }

  /** Returns a line for each file with such cases that have passed since the last call. */
  List<String> warnings(Function<Path, String> shown) throws IOException {
    var lines = new ArrayList<String>();
    for (Map.Entry<Path, List<Example>> file : passed.entrySet()) {
      var found = new ArrayList<Example>();
      for (Example theCase : file.getValue()) {
        if (dependsOnTheTime(file.getKey(), theCase)) {
          found.add(theCase);
        }
      }
      if (!found.isEmpty()) {
        lines.add(
            Text.printable(
                "%s:%d  \"%s\"%s passed today, but the answer depends on the time; %s"
                    .formatted(
                        shown.apply(file.getKey()),
                        found.get(0).line(),
                        found.get(0).name(),
                        found.size() == 1 ? "" : " and " + (found.size() - 1) + " more",
                        whatToAdd())));
      }
    }
    passed.clear();
    return lines;
  }

  private static String whatToAdd() {
    return "give the case or its file \"clock\": \""
        + Instant.now().truncatedTo(ChronoUnit.SECONDS)
        + "\"";
  }

  private boolean dependsOnTheTime(Path file, Example theCase) throws IOException {
    try {
      VariantRunner variants = copy.variants();
      GuardedSubject subject = variants.copy().load(subjects.of(file));
      Function<Query, @Nullable Outcome> decide =
          query -> variants.hasGivenUp() ? null : variants.outcomeOf(subject, query);
      Outcome now = decide.apply(theCase.query());
      return now != null && new TimeExperiment(decide, subject.schema()).matters(theCase, now);
    } catch (VariantException | CaseFileException cannotBeTried) {
      return false;
    }
  }
}
