package dev.solvi.engine.internal.fuzz;

import java.util.List;

/** Counts fuzzed inputs by how far they got. */
final class FuzzCounts {
  /** Fewer inputs may all be refused by chance. */
  private static final int ENOUGH_TO_TELL = 25;

  long runs;
  long bound;
  long refused;

  /** How many were stopped before a live effect. */
  long stopped;

  /** How many with a change to something that is read got as far as an answer or a finding. */
  long informative;

  /** Returns the error for a run that proves nothing, if this is one. */
  List<String> errors() {
    return runs >= ENOUGH_TO_TELL && informative == 0 && stopped == 0
        ? List.of("Fuzzing tested nothing: no varied input was answered")
        : List.of();
  }
}
