package dev.solvi.engine.internal.run;

import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.Commands;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.LongConsumer;

/**
 * Where one goal runs, and who stands by.
 *
 * @param loader has the module's classes
 * @param timeout for one decision; zero for none
 * @param scratch a folder for this goal alone, which outlasts a crash of the JVM
 * @param progress is told how many decisions or variants have been run
 */
public record GoalContext(
    ModuleLayout layout,
    ClassLoader loader,
    Commands commands,
    Duration timeout,
    Path scratch,
    CrashGuards crashGuards,
    LongConsumer progress) {
  /** Returns the context of a run in the caller's own JVM, which writes no file. */
  public static GoalContext local(
      ModuleLayout layout, ClassLoader loader, Commands commands, Duration timeout) {
    return new GoalContext(
        layout, loader, commands, timeout, layout.target(), CrashGuards.NONE, count -> {});
  }

  /** Returns a loader that has set up no subject yet. */
  public SubjectLoader newSubjects() {
    return new SubjectLoader(loader, layout);
  }
}
