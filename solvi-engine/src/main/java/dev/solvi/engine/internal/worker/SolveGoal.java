package dev.solvi.engine.internal.worker;

import dev.solvi.engine.internal.protocol.Outcome;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.Solve;
import java.io.IOException;
import java.nio.file.Path;

/** Hands a goal to the solver. */
final class SolveGoal {
  private SolveGoal() {}

  static Outcome run(Request request, Solve goal, Deaths deaths, Watchdog watchdog, Path scratch)
      throws IOException {
    throw new UnsupportedOperationException();
  }
}
