package dev.solvi.engine.internal.diff;

import dev.solvi.engine.internal.model.GoalException;
import dev.solvi.engine.internal.protocol.DiffSelection;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.Slice;
import dev.solvi.engine.internal.source.BaselineKind;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** How much of its baseline one run of a diff reads. */
sealed interface DiffScope {
  /** Returns what its pass re-runs. */
  Slice slice();

  /** Returns what it holds the accept file, the settings' names and {@code minCount} against. */
  default Slice rescanned() {
    return slice();
  }

  /** Returns what it knows of the whole baseline, given how it could read that. */
  default BaselineSurvey survey(Function<SurveyQuestions, SurveyAnswers> reading) {
    return new BaselineSurvey(SurveyAnswers.NONE, reading);
  }

  /** A diff or a shard with a verdict of its own, which is the whole baseline's for its slice. */
  record Gate(Slice slice) implements DiffScope {
    static Gate of(Request.Diff request) {
      DiffSelection selection = request.selection();
      if (selection.shards() > 1 && !request.impact().limits().isEmpty()) {
        throw new GoalException(
            "solvi.limits are about the whole baseline, and a shard sees only its share; merge the"
                + " shards with solvi.tallies, or judge them in a diff without solvi.shard");
      }
      return new Gate(Slice.shard(selection.shard(), selection.shards()));
    }

    @Override
    public Slice rescanned() {
      return Slice.WHOLE;
    }
  }

  /**
   * A run that only gathers what a merge needs to know of one slice.
   *
   * @param given all that it can learn about the other slices; null if it may read them
   */
  record Part(Slice slice, @Nullable SurveyAnswers given) implements DiffScope {
    @Override
    public BaselineSurvey survey(Function<SurveyQuestions, SurveyAnswers> reading) {
      return given != null ? new BaselineSurvey(given, null) : DiffScope.super.survey(reading);
    }
  }

  /** A merge, which has the tallies of a baseline and reads none of it. */
  record Tallied(BaselineKind kind) implements DiffScope {
    @Override
    public Slice slice() {
      return Slice.WHOLE;
    }
  }
}
