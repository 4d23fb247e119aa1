package dev.solvi.engine.internal.diff;

import dev.solvi.engine.internal.model.Mismatch;
import dev.solvi.internal.diff.PathDifference;
import dev.solvi.internal.json.Sha256;
import dev.solvi.internal.json.ValuePath;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * The digest of the new answers that some decisions get in one kind of change.
 *
 * @param last the number of the last of these decisions
 */
record NewAnswers(long count, long last, DigestSum sum) {
  static final NewAnswers NONE = new NewAnswers(0, 0, DigestSum.ZERO);

  /** See {@link FreshIdMask#partlyHidden}. */
  private static final int RUNS_WITH_PARTS_OF_IDS = 12;

  NewAnswers plus(NewAnswers other) {
    return new NewAnswers(count + other.count, Math.max(last, other.last), sum.plus(other.sum));
  }

  /** Returns those of one changed decision, for each of its kinds of change. */
  static Map<Acceptance.Key, NewAnswers> of(DiffSetup setup, RerunDecision first) {
    Map<Acceptance.Key, NewAnswers> best = Map.of();
    int fewest = Integer.MAX_VALUE;
    for (int run = 0; run < RUNS_WITH_PARTS_OF_IDS && fewest > 0; run++) {
      RerunDecision next =
          run == 0 ? first : setup.rerunner().rerun(first.item(), first.asRecorded()).orElseThrow();
      var ids = new FreshIdMask(next.outcome().fresh().ids(), next.outcome().answers());
      Map<Acceptance.Key, NewAnswers> answers = digest(setup, next, ids);
      if (ids.partlyHidden() < fewest) {
        fewest = ids.partlyHidden();
        best = answers;
      }
    }
    return best;
  }

  private static Map<Acceptance.Key, NewAnswers> digest(
      DiffSetup setup, RerunDecision rerun, FreshIdMask ids) {
    ChangeNames plain = ChangeNames.plain(setup, rerun);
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
    var answers = new HashMap<Acceptance.Key, NewAnswers>();
    places.forEach(
        (kind, texts) ->
            answers.put(kind, new NewAnswers(1, number, DigestSum.of(number + " " + texts))));
    return answers;
  }
}
