package dev.solvi.engine.internal.worker;

import dev.solvi.engine.internal.protocol.Attendant;
import dev.solvi.engine.internal.protocol.Layout;
import dev.solvi.engine.internal.protocol.Outcome;
import dev.solvi.engine.internal.protocol.Request;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;

/** Explains JUnit tests. */
final class ExplainTestsGoal {
  private ExplainTestsGoal() {}

  static Outcome run(
      Layout layout,
      ClassLoader loader,
      Request.ExplainTests request,
      Duration timeout,
      Attendant attendant,
      Path scratch)
      throws IOException {
    return Outcome.broken("JUnit tests cannot be explained yet");
  }
}
