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
import dev.solvi.regions.internal.decision.Decision;
import dev.solvi.regions.internal.decision.Decisions;
import dev.solvi.regions.internal.decision.SettingException;
import dev.solvi.regions.internal.explore.Decomposer;
import dev.solvi.regions.internal.input.Domain;
import dev.solvi.regions.internal.smt.Z3;
import dev.solvi.regions.internal.solve.Solver;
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
final class Study implements AutoCloseable {
  /**
   * Z3 gets half the timeout, so that it gives up before the watchdog ends the JVM, and at most
   * this.
   */
  private static final Duration MOST_PATIENCE = Duration.ofSeconds(60);

  final SolverBackend.Task task;
  final ModuleLayout layout;
  final SolverRequest request;

  /** The folders and jars of the project's own code. */
  final List<Path> places;

  private final InputLimits limits;
  private final Decisions current;
  private final Set<String> askedQuestions = new HashSet<>();
  private @Nullable Solver solver;
  private int announced;

  Study(SolverBackend.Task task) throws IOException {
    this.task = task;
    this.layout = task.layout();
    this.request = task.request();
    this.places = Stream.concat(layout.classes().stream(), request.modules().stream()).toList();
    this.limits = new InputLimits(List.of(), request.space().ranges());
    task.crashGuard().enter(CrashGuard.LOADING);
    this.current = load(AnalysisClassLoader.of(task.loader(), places));
  }

  Decisions load(AnalysisClassLoader edition) {
    SolverRequest.Space space = request.space();
    var inputs = new Domain.Settings(limits, space.maxItems(), space.allowNull(), space.allowNaN());
    return new Decisions(
        edition,
        layout,
        new Decisions.Settings(
            space.opaque(),
            space.replaced(),
            space.assumed(),
            inputs,
            !(request.work() instanceof SolverRequest.Regions)),
        () -> task.crashGuard().enter(announced++));
  }

  /** Returns a subject's decisions in the current build. */
  List<Decision> decisionsOf(SubjectSpec spec, List<Query> cases) throws IOException {
    task.crashGuard().enter(CrashGuard.LOADING);
    List<Decision> all = current.of(spec, cases, task.scratch());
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
  Optional<Decision> counterpart(
      Decisions build, Decision decision, List<Query> cases, Consumer<String> whyNot) {
    String death = task.crashGuard().enter(CrashGuard.LOADING);
    try {
      Optional<Decision> other =
          death == null ? build.counterpart(decision, cases) : Optional.empty();
      if (other.isEmpty()) {
        whyNot.accept(death == null ? "it has no such question" : "setting it up " + death);
      }
      return other;
    } catch (SubjectException | LinkageError e) {
      whyNot.accept(String.valueOf(e.getMessage()));
      return Optional.empty();
    }
  }

  /** Returns one for a decision, as it remembers where in the code the solver has failed. */
  Decomposer decomposer() {
    if (solver == null) {
      task.crashGuard().enter(CrashGuard.LOADING);
      Duration half = task.timeout().dividedBy(2);
      solver =
          new Solver(
              Z3.load(half.isZero() || half.compareTo(MOST_PATIENCE) > 0 ? MOST_PATIENCE : half),
              Solver.USUAL_EFFORT,
              () -> task.crashGuard().enter(announced++));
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

  /** Stops the clock that runs while the user's code or the solver does. */
  void rest() {
    task.crashGuard().enter(CrashGuard.IDLE);
  }

  @Override
  public void close() {
    rest();
  }
}
