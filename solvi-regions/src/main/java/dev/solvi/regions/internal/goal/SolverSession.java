package dev.solvi.regions.internal.goal;

import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.protocol.SolverRequest;
import dev.solvi.engine.internal.run.CrashGuard;
import dev.solvi.engine.internal.solver.AnalysisClassLoader;
import dev.solvi.engine.internal.solver.SolverBackend;
import dev.solvi.engine.internal.subject.SubjectException;
import dev.solvi.engine.internal.subject.SubjectSpec;
import dev.solvi.engine.internal.vary.InputLimits;
import dev.solvi.internal.json.Names;
import dev.solvi.regions.internal.decision.DecisionLoader;
import dev.solvi.regions.internal.decision.SettingException;
import dev.solvi.regions.internal.decision.SymbolicDecision;
import dev.solvi.regions.internal.explore.Decomposer;
import dev.solvi.regions.internal.smt.Z3;
import dev.solvi.regions.internal.solve.ConstraintSolver;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the three goals share: the current build, its decisions, and the solver, which is loaded on
 * first use.
 */
final class SolverSession implements AutoCloseable {
  /**
   * Z3 gets half the timeout, so that it gives up before the watchdog ends the JVM, and at most
   * this.
   */
  private static final Duration MAX_Z3_TIMEOUT = Duration.ofSeconds(60);

  final SolverBackend.Task task;
  final ModuleLayout layout;
  final SolverRequest request;

  /** The folders and jars of the project's own code. */
  final List<Path> places;

  private final InputLimits limits;
  private final DecisionLoader current;
  private final Set<String> askedQuestions = new HashSet<>();
  private @Nullable ConstraintSolver solver;
  private int guardedCalls;

  SolverSession(SolverBackend.Task task) throws IOException {
    this.task = task;
    this.layout = task.context().layout();
    this.request = task.request();
    this.places = Stream.concat(layout.classes().stream(), request.modules().stream()).toList();
    this.limits = new InputLimits(List.of(), request.space().ranges());
    task.context().crashGuards().forVariants().enter(CrashGuard.LOADING);
    this.current = load(AnalysisClassLoader.of(task.context().loader(), places));
  }

  DecisionLoader load(AnalysisClassLoader loader) {
    boolean compared = !(request.work() instanceof SolverRequest.Regions);
    var settings = new DecisionLoader.Settings(request.space(), limits, compared);
    return new DecisionLoader(loader, layout, settings, this::enterGuardedCall);
  }

  private @Nullable String enterGuardedCall() {
    return task.context().crashGuards().forVariants().enter(guardedCalls++);
  }

  /** Returns a subject's decisions in the current build. */
  List<SymbolicDecision> decisionsOf(SubjectSpec spec, List<Query> cases) throws IOException {
    task.context().crashGuards().forVariants().enter(CrashGuard.LOADING);
    List<SymbolicDecision> all = current.of(spec, cases, task.context().scratch());
    List<String> questions = all.stream().map(decision -> decision.logic().question()).toList();
    askedQuestions.addAll(questions);
    return all.stream()
        .filter(
            decision ->
                request.questions().isEmpty()
                    || Names.match(decision.logic().question(), request.questions()) != null)
        .toList();
  }

  /** Returns the same decision in another build; nothing if that lacks it or cannot set it up. */
  Optional<SymbolicDecision> counterpart(
      DecisionLoader build, SymbolicDecision decision, List<Query> cases, Consumer<String> whyNot) {
    String crash = task.context().crashGuards().forVariants().enter(CrashGuard.LOADING);
    try {
      Optional<SymbolicDecision> other =
          crash == null ? build.counterpart(decision, cases) : Optional.empty();
      if (other.isEmpty()) {
        whyNot.accept(crash == null ? "it has no such question" : "setting it up " + crash);
      }
      return other;
    } catch (SubjectException | LinkageError e) {
      whyNot.accept(String.valueOf(e.getMessage()));
      return Optional.empty();
    }
  }

  /**
   * Returns a new decomposer. Each decision needs its own, as it counts solver failures by site.
   */
  Decomposer decomposer() {
    if (solver == null) {
      task.context().crashGuards().forVariants().enter(CrashGuard.LOADING);
      Duration half = task.context().timeout().dividedBy(2);
      solver =
          new ConstraintSolver(
              Z3.load(half.isZero() || half.compareTo(MAX_Z3_TIMEOUT) > 0 ? MAX_Z3_TIMEOUT : half),
              ConstraintSolver.USUAL_EFFORT,
              this::enterGuardedCall);
    }
    return new Decomposer(solver, request.space().maxRegions());
  }

  /**
   * Refuses settings that took no effect, since a result would then hold for another domain than
   * was meant.
   */
  void requireSettingsUsed() {
    for (String question : request.questions()) {
      if (Names.match(question, askedQuestions) == null) {
        throw new SettingException(
            "solvi.question has \""
                + question
                + "\", which is no question"
                + Names.advice(question, askedQuestions));
      }
    }
    if (!current.unusedAssumptions().isEmpty()) {
      throw new SettingException(
          "solvi.assume has \""
              + current.unusedAssumptions().get(0)
              + "\", which is about no decision's inputs; use the parameters' names, as in loan.amount().signum() > 0");
    }
  }

  /** Returns a warning for each range that narrowed nothing. */
  List<String> warnings() {
    return limits.unused().stream()
        .map(
            name ->
                "solvi.ranges has "
                    + name
                    + ", which is no number, text or date in the input; for a list's length write "
                    + name
                    + ".size")
        .toList();
  }

  static List<Query> queries(List<SolverBackend.Known> cases) {
    return cases.stream().map(SolverBackend.Known::query).toList();
  }

  /** Stops the timeout that runs during the user's code and the solver. */
  void stopWatchdog() {
    task.context().crashGuards().forVariants().enter(CrashGuard.IDLE);
  }

  @Override
  public void close() {
    stopWatchdog();
  }
}
