package dev.solvi.engine.internal.worker;

import dev.solvi.engine.internal.protocol.Outcome;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.ServiceTest;
import java.io.IOException;
import java.nio.file.Path;

/** Runs the case files that name a service. */
final class ServiceGoal {
  private ServiceGoal() {}

  static Outcome run(
      Request request, ServiceTest goal, Deaths deaths, Watchdog watchdog, Path scratch)
      throws IOException {
    throw new UnsupportedOperationException();
  }
}
