package dev.solvi.engine.internal.diff;

import org.jspecify.annotations.Nullable;

/** Says of each single change whether it is accepted. Thread-safe. */
interface AcceptedChanges {
  AcceptedChanges NONE = (kind, number) -> null;

  /** Returns why a change of a kind is accepted in the record or line of a number, or null. */
  @Nullable String reasonFor(Acceptance.Key kind, long number);

  /** Hears of each changed decision that a pass has re-run. */
  default void notice(RerunDecision changed) {}
}
