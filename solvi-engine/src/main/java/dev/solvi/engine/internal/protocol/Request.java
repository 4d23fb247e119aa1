package dev.solvi.engine.internal.protocol;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One goal's work in one module.
 *
 * @param timeoutSeconds for one decision; 0 for no limit
 * @param parent the process that the fork must not outlive
 */
public record Request(Layout layout, Goal goal, int timeoutSeconds, long parent) {

  /** What to do. */
  public sealed interface Goal {}

  /**
   * Runs case files.
   *
   * @param subject for the files that name none
   * @param command the command line that repeats this run, without its filter
   */
  public record Test(
      List<Path> files, @Nullable String filter, @Nullable SubjectName subject, String command)
      implements Goal {}

  /** Writes a first case file under a resource folder. */
  public record Init(SubjectName subject, Path resources) implements Goal {}
}
