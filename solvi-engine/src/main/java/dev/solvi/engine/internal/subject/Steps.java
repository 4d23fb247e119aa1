package dev.solvi.engine.internal.subject;

import dev.solvi.Trace;
import java.util.List;

/** A subject that decides in named steps, and whose outcomes have a trace of them. */
public interface Steps {
  /**
   * One step, as the code declares it.
   *
   * @param reads the inputs and steps that it takes
   * @param forces the questions that it answers if it is a hard check and fails
   */
  record Declared(String name, String kind, List<String> reads, List<String> forces) {}

  /** Returns the steps for a report to draw. */
  List<Declared> steps();

  /**
   * Whether a trace shows that its code read as much of an input as today's does.
   *
   * @param asAWhole false to ask about its parts too, of which an edited step may read others
   */
  boolean readsAsIn(Trace trace, String input, boolean asAWhole);

  /** Runs each step of a trace again, and returns what does not hold. */
  List<String> replay(Trace trace);
}
