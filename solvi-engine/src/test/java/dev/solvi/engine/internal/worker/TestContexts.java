package dev.solvi.engine.internal.worker;

import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.Commands;
import dev.solvi.engine.internal.protocol.ServiceRequest;
import dev.solvi.engine.internal.run.CrashGuard;
import dev.solvi.engine.internal.run.CrashGuards;
import dev.solvi.engine.internal.run.GoalContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.IntFunction;

/** Makes the context of a goal as a fork that Maven has started would. */
public final class TestContexts {
  private TestContexts() {}

  /** The one guard stands by all work but that on mutants. */
  public static GoalContext of(
      ModuleLayout layout,
      ClassLoader loader,
      Duration timeout,
      Path scratch,
      CrashGuard guard,
      IntFunction<CrashGuard> ofMutants) {
    var guards =
        new CrashGuards() {
          @Override
          public CrashGuard forFile(int index) {
            return guard;
          }

          @Override
          public CrashGuard forDecisions() {
            return guard;
          }

          @Override
          public CrashGuard forVariants() {
            return guard;
          }

          @Override
          public CrashGuard forMutant(int index) {
            return ofMutants.apply(index);
          }
        };
    return new GoalContext(
        layout,
        loader,
        new Commands(
            "mvn solvi:",
            "-Dsolvi.",
            List.of(new Commands.Repeat(ServiceRequest.GOAL, "mvn verify"))),
        timeout,
        scratch,
        guards,
        count -> {});
  }

  public static GoalContext of(ModuleLayout layout, ClassLoader loader, CrashGuard guard)
      throws IOException {
    Path scratch = Files.createTempDirectory(Files.createDirectories(layout.target()), "scratch");
    return of(layout, loader, Duration.ZERO, scratch, guard, mutant -> CrashGuard.NONE);
  }
}
