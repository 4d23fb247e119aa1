package dev.solvi.regions.internal.goal;

import dev.solvi.engine.internal.model.GoalException;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.protocol.SolverRequest;
import dev.solvi.engine.internal.run.CrashGuard;
import dev.solvi.engine.internal.run.GoalContext;
import dev.solvi.engine.internal.solver.SolverBackend;
import dev.solvi.engine.internal.solver.SolverBackend.CaseInput;
import dev.solvi.engine.internal.solver.SolverClassLoader;
import dev.solvi.engine.internal.subject.SubjectException;
import dev.solvi.engine.internal.vary.ProjectSubclasses;
import dev.solvi.engine.internal.vary.SlotLimits;
import dev.solvi.internal.json.Names;
import dev.solvi.regions.internal.budget.SolverBudget;
import dev.solvi.regions.internal.budget.TimeShares;
import dev.solvi.regions.internal.decision.SymbolicDecision;
import dev.solvi.regions.internal.decision.SymbolicDecisionLoader;
import dev.solvi.regions.internal.explore.RegionSplitter;
import dev.solvi.regions.internal.smt.Z3;
import dev.solvi.regions.internal.solve.ConstraintSolver;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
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

  private static final int MAX_SEARCHES = 2_000;
  private static final int CALLS_OF_A_SEARCH = 1_000_000;

  final GoalContext context;
  final SolverRequest request;
  final List<SolverBackend.SubjectCases> subjects;

  /** The folders and jars of the project's own code. */
  final List<Path> places;

  final SolverBudget budget;

  private final Instant start;
  private final CrashGuard guard;
  private final SlotLimits limits;
  private final SymbolicDecisionLoader current;
  private @Nullable ConstraintSolver solver;
  private int guardedCalls;
  private int searches;

  SolverSession(SolverBackend.Task task) throws IOException {
    this.context = task.context();
    this.request = task.request();
    this.subjects = task.subjects();
    this.places =
        Stream.concat(context.layout().classes().stream(), request.modules().stream()).toList();
    this.budget = new SolverBudget(request.effort().seconds(), System::nanoTime);
    this.start = startOfTheGoal();
    this.guard = context.crashGuards().forVariants();
    this.limits = new SlotLimits(List.of(), request.space().ranges());
    guard.enter(CrashGuard.LOADING);
    this.current = load(SolverClassLoader.of(context.loader(), places));
  }

  /** The time limit goes on in the JVM that follows a crash. */
  private Instant startOfTheGoal() throws IOException {
    Path mark = context.scratch().resolve("solver-started");
    if (!Files.exists(mark)) {
      Files.writeString(mark, Instant.now().toString());
    }
    return Instant.parse(Files.readString(mark));
  }

  /** Searches each item within its share of what is left of {@code solvi.timeLimit}. */
  <T, R> List<R> inTime(List<T> items, Function<T, R> search) {
    return new TimeShares(budget, this::timeLeft)
        .each(
            items,
            item -> {
              guardedCalls = ++searches % MAX_SEARCHES * CALLS_OF_A_SEARCH;
              return search.apply(item);
            });
  }

  Duration timeLeft() {
    Duration left = Duration.between(Instant.now(), start.plusSeconds(request.effort().seconds()));
    return left.isNegative() ? Duration.ZERO : left;
  }

  SymbolicDecisionLoader load(SolverClassLoader loader) {
    return load(loader, ProjectSubclasses.in(loader, context.layout(), request.modules()));
  }

  SymbolicDecisionLoader load(SolverClassLoader loader, ProjectSubclasses subclasses) {
    boolean compared = !(request.work() instanceof SolverRequest.Regions);
    var settings = new SymbolicDecisionLoader.Settings(request.space(), limits, compared);
    return new SymbolicDecisionLoader(
            loader, context.layout(), subclasses, settings, this::enterGuardedCall)
        .keepingTo(budget);
  }

  /**
   * A call is known in the next JVM by its number. Once time has cut a search short, the same
   * number would stand for another call, so the later ones are numbered apart.
   */
  private @Nullable String enterGuardedCall() {
    return guard.enter(guardedCalls++ + (budget.ranOutOfTime() ? CALLS_OF_A_SEARCH / 2 : 0));
  }

  /** Returns the current build's decisions, each with the cases of its subject that count. */
  Map<SymbolicDecision, List<CaseInput>> decisions(Predicate<CaseInput> counts) throws IOException {
    var decisions = new LinkedHashMap<SymbolicDecision, List<CaseInput>>();
    var questions = new HashSet<String>();
    for (SolverBackend.SubjectCases subject : subjects) {
      List<CaseInput> cases = subject.cases().stream().filter(counts).toList();
      List<Query> queries = cases.stream().map(CaseInput::query).toList();
      guard.enter(CrashGuard.LOADING);
      current.requireSound(subject.spec());
      for (SymbolicDecision decision : current.of(subject.spec(), queries, context.scratch())) {
        String question = decision.logic().question();
        questions.add(question);
        if (request.questions().isEmpty() || Names.match(question, request.questions()) != null) {
          decisions.put(decision, cases);
        }
      }
    }
    requireSettingsUsed(questions);
    return decisions;
  }

  /**
   * Refuses settings that took no effect, since a result would then hold for another domain than
   * was meant.
   */
  private void requireSettingsUsed(Set<String> questions) {
    for (String question : request.questions()) {
      if (Names.match(question, questions) == null) {
        throw new GoalException(
            "solvi.question has \"%s\", which is no question%s"
                .formatted(question, Names.advice(question, questions)));
      }
    }
    if (!current.unusedAssumptions().isEmpty()) {
      throw new GoalException(
          "solvi.assume has \""
              + current.unusedAssumptions().get(0)
              + "\", which is about no decision's inputs; use the parameters' names, as in loan.amount().signum() > 0");
    }
  }

  /**
   * Returns the same decision in another build.
   *
   * @throws SubjectException if that build lacks it or cannot set it up
   */
  SymbolicDecision counterpart(SymbolicDecisionLoader build, SymbolicDecision decision) {
    String crash = guard.enter(CrashGuard.LOADING);
    if (crash != null) {
      throw new SubjectException("setting it up " + crash);
    }
    try {
      return build.counterpart(decision);
    } catch (LinkageError e) {
      throw new SubjectException(String.valueOf(e.getMessage()));
    }
  }

  /**
   * Returns a new decomposer. Each decision needs its own, as it counts solver failures by site.
   */
  RegionSplitter decomposer() {
    if (solver == null) {
      Duration half = context.timeout().dividedBy(2);
      Z3 z3 =
          Z3.onDemand(
              half.isZero() || half.compareTo(MAX_Z3_TIMEOUT) > 0 ? MAX_Z3_TIMEOUT : half,
              () -> guard.enter(CrashGuard.LOADING));
      if (!(request.work() instanceof SolverRequest.Compare)) {
        z3.requireLoaded(); // only a comparison is often done without it
      }
      solver =
          new ConstraintSolver(z3, ConstraintSolver.USUAL_EFFORT, this::enterGuardedCall)
              .keepingTo(budget);
    }
    return new RegionSplitter(solver, request.space().maxRegions());
  }

  /** Returns a warning for each range that narrowed nothing. */
  List<String> warnings() {
    String warning =
        "solvi.ranges has %s, which is no number, text or date in the input; for a list's length write %1$s.size";
    return limits.unused().stream().map(warning::formatted).toList();
  }

  /** Stops the timeout that runs during the user's code and the solver. */
  void stopWatchdog() {
    guard.enter(CrashGuard.IDLE);
  }

  @Override
  public void close() {
    stopWatchdog();
  }
}
