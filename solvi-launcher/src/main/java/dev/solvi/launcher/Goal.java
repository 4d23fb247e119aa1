package dev.solvi.launcher;

import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The things that a user can ask solvi to do. */
public enum Goal {
  ACCEPT,
  COMPARE,
  DIFF,
  EXPLAIN,
  HONESTY,
  INIT,
  INTEGRATION_TEST,
  MUTATE,
  PIN,
  PREFETCH,
  RECORD,
  REGIONS,
  REVIEW,
  STORE,
  TEST,
  VERIFY;

  /** Returns the goal with this {@link #id}, if there is one. */
  public static Optional<Goal> withId(String id) {
    return Stream.of(values()).filter(goal -> goal.id().equals(id)).findFirst();
  }

  /** Returns the name that users write and reports have, such as {@code integration-test}. */
  public String id() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
