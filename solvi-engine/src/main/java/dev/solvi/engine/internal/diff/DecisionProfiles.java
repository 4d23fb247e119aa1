package dev.solvi.engine.internal.diff;

import dev.solvi.engine.internal.diff.where.DecisionProfile;
import dev.solvi.engine.internal.diff.where.WhereSurvey;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.source.Baseline;
import dev.solvi.engine.internal.source.RowException;
import org.jspecify.annotations.Nullable;

/** Reduces a diff's decisions to their profiles in a {@link WhereSurvey}. Thread-safe. */
record DecisionProfiles(DiffSetup setup, WhereSurvey survey) {
  /** Returns null if it has none, which costs the conditions and must not change the verdict. */
  @Nullable DecisionProfile of(Example recorded) {
    DiffSubject subject = setup.subjectOf(recorded.query().recordedSystem()).orElse(null);
    try {
      return subject == null
          ? null
          : survey.profile(
              subject.name(),
              () -> SystemCode.of(setup, subject),
              setup.refactorings().carryOver(recorded, subject.schema()).example().query());
    } catch (RuntimeException oddRecordOrJar) {
      return null;
    }
  }

  @Nullable DecisionProfile of(Baseline.Item item) {
    try {
      return of(item.reader().get());
    } catch (RowException rewritten) {
      return null;
    }
  }
}
