package dev.solvi.engine.internal.diff;

import dev.solvi.engine.internal.subject.SubjectSchema;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/**
 * The new answers in a whole baseline, for each kind of change: what {@code accept} binds to.
 *
 * @param byInputsAlone whether no decision read the time, a collaborator or an external fact
 */
record AnswerSurvey(Map<Acceptance.Key, NewAnswers> kinds, boolean byInputsAlone) {
  /**
   * Re-runs the decisions up to a number.
   *
   * @param listener hears of each changed decision, on any thread
   */
  static AnswerSurvey of(DiffSetup setup, long through, Consumer<ChangeNames> listener)
      throws IOException {
    var kinds = new ConcurrentHashMap<Acceptance.Key, NewAnswers>();
    var byInputsAlone = new AtomicBoolean(true);
    setup
        .rescan()
        .rerun(
            through,
            rerun -> {
              SubjectSchema schema = rerun.subject().schema();
              if (rerun.outcome().fresh().readTheTime()
                  || !schema.collaborators().isEmpty()
                  || !schema.externalFacts().isEmpty()) {
                byInputsAlone.set(false);
              }
              if (!rerun.mismatches().isEmpty()) {
                listener.accept(ChangeNames.plain(setup, rerun));
                NewAnswers.of(setup, rerun)
                    .forEach((kind, answers) -> kinds.merge(kind, answers, NewAnswers::plus));
              }
            });
    return new AnswerSurvey(kinds, byInputsAlone.get());
  }
}
