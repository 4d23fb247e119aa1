package dev.solvi.engine.internal.worker;

import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.Commands;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.ServiceRequest;
import dev.solvi.engine.internal.report.HtmlReport;
import dev.solvi.engine.internal.run.CrashGuard;
import dev.solvi.engine.internal.run.CrashGuards;
import dev.solvi.engine.internal.run.GoalContext;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Runs goals in this JVM, in the context that a fork of Maven's would give them. */
public final class GoalRunner {
  private final ModuleLayout layout;
  private final ClassLoader loader;
  private Duration timeout = Duration.ZERO;
  private CrashGuard guard = CrashGuard.NONE;
  private IntFunction<CrashGuard> mutantGuards = mutant -> CrashGuard.NONE;
  private @Nullable Path scratch;
  private boolean htmlReport;

  /** What the goals have named as their work. */
  final List<String> announced = new ArrayList<>();

  public GoalRunner(ModuleLayout layout, ClassLoader loader) {
    this.layout = layout;
    this.loader = loader;
  }

  /** For a module whose code is among the engine's test classes. */
  public GoalRunner(ModuleLayout layout) {
    this(layout, GoalRunner.class.getClassLoader());
  }

  /** Returns the layout of a module that is built from its own folder, into {@code target}. */
  public static ModuleLayout layout(String name, Path module, List<Path> roots, Path... classes) {
    return new ModuleLayout(
        name, module, module, roots, List.of(classes), module.resolve("target"));
  }

  /** Returns the folder or jar that a class was loaded from. */
  static Path locationOf(Class<?> type) {
    return Path.of(URI.create(type.getProtectionDomain().getCodeSource().getLocation().toString()));
  }

  GoalRunner timeout(Duration timeout) {
    this.timeout = timeout;
    return this;
  }

  /** Sets the guard of all work but that on mutants. */
  public GoalRunner crashGuard(CrashGuard guard) {
    this.guard = guard;
    return this;
  }

  GoalRunner mutantGuards(IntFunction<CrashGuard> mutantGuards) {
    this.mutantGuards = mutantGuards;
    return this;
  }

  /** Without this, each run has a new scratch folder in the target folder. */
  GoalRunner scratch(Path scratch) {
    this.scratch = scratch;
    return this;
  }

  /** Updates the HTML report after each goal. */
  public GoalRunner withHtmlReport() {
    this.htmlReport = true;
    return this;
  }

  public FinishedGoal run(Request.Goal goal) throws IOException {
    GoalResult outcome = Goals.run(context(), goal);
    if (htmlReport) {
      HtmlReport.update(layout, outcome);
    }
    return FinishedGoal.of(outcome, layout);
  }

  /** Returns a context for a test that calls a part of a goal. */
  public GoalContext context() throws IOException {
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
          public void announce(String activity) {
            announced.add(activity);
          }

          @Override
          public CrashGuard forMutant(int index) {
            return mutantGuards.apply(index);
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
        scratch != null
            ? scratch
            : Files.createTempDirectory(Files.createDirectories(layout.target()), "scratch"),
        guards,
        count -> {});
  }
}
