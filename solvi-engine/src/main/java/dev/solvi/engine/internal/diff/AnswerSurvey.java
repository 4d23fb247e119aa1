package dev.solvi.engine.internal.diff;

import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.model.GoalException;
import dev.solvi.engine.internal.model.Mismatch;
import dev.solvi.engine.internal.source.Baseline;
import dev.solvi.engine.internal.subject.SubjectSchema;
import dev.solvi.internal.diff.PathDifference;
import dev.solvi.internal.json.Sha256;
import dev.solvi.internal.json.ValuePath;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The digests of the new answers in a baseline, for each kind of change. It takes no notice of
 * filters and shards, so that every part of a diff has the verdict of the whole.
 *
 * @param byInputsAlone whether no decision read the time, a collaborator or an external fact
 */
record AnswerSurvey(Map<Acceptance.Key, AnswerSurvey.Answers> kinds, boolean byInputsAlone) {
  /** See {@link FreshIdMask#partlyHidden}. */
  private static final int RUNS_WITH_PARTS_OF_IDS = 12;

  /**
   * The new answers of one kind.
   *
   * @param last the number of the last decision that has one
   */
  record Answers(long count, long last, DigestSum sum) {
    static final Answers NONE = new Answers(0, 0, DigestSum.ZERO);

    Answers plus(Answers other) {
      return new Answers(count + other.count, Math.max(last, other.last), sum.plus(other.sum));
    }
  }

  /**
   * Re-runs the decisions up to a number. Those that cannot be re-run have no answers.
   *
   * @param entryOf gives the key under which to count a kind, or null to leave it out
   * @param listener hears of each changed decision, on any thread
   */
  static AnswerSurvey of(
      DiffSetup setup,
      long through,
      Function<Acceptance.Key, Acceptance.@Nullable Key> entryOf,
      Consumer<ChangeNames> listener)
      throws IOException {
    var byInputsAlone = new AtomicBoolean(true);
    Map<Acceptance.Key, Answers> kinds =
        new BaselineRescan(setup)
            .<Map<Acceptance.Key, Answers>>fold(
                through,
                HashMap::new,
                (sums, item) -> {
                  try {
                    add(sums, answersOf(setup, item, byInputsAlone, listener), entryOf);
                  } catch (GoalException e) {
                    throw e;
                  } catch (StackOverflowError | LinkageError | RuntimeException failed) {
                    // The diff that selects this decision reports it.
                  }
                  return sums;
                },
                (sums, more) -> add(sums, more, kind -> kind));
    return new AnswerSurvey(kinds, byInputsAlone.get());
  }

  /** Adds the answers of some kinds to those of their entries, and returns these. */
  static Map<Acceptance.Key, Answers> add(
      Map<Acceptance.Key, Answers> sums,
      Map<Acceptance.Key, Answers> kinds,
      Function<Acceptance.Key, Acceptance.@Nullable Key> entryOf) {
    kinds.forEach(
        (kind, answers) -> {
          Acceptance.Key entry = entryOf.apply(kind);
          if (entry != null) {
            sums.merge(entry, answers, Answers::plus);
          }
        });
    return sums;
  }

  private static Map<Acceptance.Key, Answers> answersOf(
      DiffSetup setup,
      Baseline.Item item,
      AtomicBoolean byInputsAlone,
      Consumer<ChangeNames> listener) {
    Example recorded = item.reader().get();
    RerunDecision rerun = setup.rerunner().rerun(item, recorded).orElse(null);
    if (rerun == null) {
      return Map.of();
    }
    SubjectSchema schema = rerun.subject().schema();
    if (rerun.outcome().fresh().readTheTime()
        || !schema.collaborators().isEmpty()
        || !schema.externalFacts().isEmpty()) {
      byInputsAlone.set(false);
    }
    if (rerun.mismatches().isEmpty()) {
      return Map.of();
    }
    listener.accept(plainNames(setup, rerun));
    Map<Acceptance.Key, Answers> best = Map.of();
    int fewest = Integer.MAX_VALUE;
    for (int run = 0; run < RUNS_WITH_PARTS_OF_IDS && fewest > 0; run++) {
      RerunDecision next = run == 0 ? rerun : setup.rerunner().rerun(item, recorded).orElseThrow();
      var ids = new FreshIdMask(next.outcome().fresh().ids());
      Map<Acceptance.Key, Answers> answers = digest(setup, next, ids);
      if (ids.partlyHidden() < fewest) {
        fewest = ids.partlyHidden();
        best = answers;
      }
    }
    return best;
  }

  private static ChangeNames plainNames(DiffSetup setup, RerunDecision rerun) {
    return ChangeNames.plain(
        rerun, setup.vocabularies().of(rerun.subject().schema(), rerun.outcome()));
  }

  private static Map<Acceptance.Key, Answers> digest(
      DiffSetup setup, RerunDecision rerun, FreshIdMask ids) {
    ChangeNames plain = plainNames(setup, rerun);
    long number = rerun.item().number();
    var text =
        new NewAnswerText(
            rerun, ids, Double.isFinite(setup.request().limits().confidenceTolerance()));
    var places = new HashMap<Acceptance.Key, SortedSet<String>>();
    for (Mismatch change : rerun.mismatches()) {
      var texts = new HashMap<ValuePath, String>();
      for (PathDifference at :
          PathDifference.between(change.question(), change.expected(), change.actual())) {
        places
            .computeIfAbsent(Acceptance.Key.of(plain, at), unused -> new TreeSet<>())
            .add(texts.computeIfAbsent(at.path(), path -> Sha256.of(text.at(path, change))));
      }
    }
    var answers = new HashMap<Acceptance.Key, Answers>();
    places.forEach(
        (kind, texts) ->
            answers.put(kind, new Answers(1, number, DigestSum.of(number + " " + texts))));
    return answers;
  }
}
