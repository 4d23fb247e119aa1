package dev.solvi.regions.internal.solve;

import static java.util.stream.Collectors.toMap;

import dev.solvi.regions.internal.budget.SolverBudget;
import dev.solvi.regions.internal.smt.Extent;
import dev.solvi.regions.internal.smt.IeeeEncoding;
import dev.solvi.regions.internal.smt.SmtEncoding;
import dev.solvi.regions.internal.smt.SmtProblem;
import dev.solvi.regions.internal.smt.Z3;
import dev.solvi.regions.internal.solve.Satisfiability.Found;
import dev.solvi.regions.internal.solve.Satisfiability.Impossible;
import dev.solvi.regions.internal.solve.Satisfiability.Unknown;
import dev.solvi.regions.internal.term.Assignment;
import dev.solvi.regions.internal.term.Conditions;
import dev.solvi.regions.internal.term.Sort;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.UsualConditions;
import dev.solvi.regions.internal.term.Variable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether conditions are satisfiable: by local search, by exhaustive search, and then with
 * Z3. A solution has unusual values only if there is no other.
 */
public final class ConstraintSolver {
  /** How often a solution that Java does not confirm is ruled out before giving up. */
  private static final int RETRIES = 4;

  /** Z3's budget for one problem, which is about a second of work. */
  public static final int USUAL_EFFORT = 3_000_000;

  private static final String CANNOT_TELL = "the solver cannot tell";

  private static final String STOPPED = "the solver was stopped before it could tell";

  private final Z3 z3;
  private final int effort;
  private final Supplier<@Nullable String> guard;
  private final Map<List<Term>, Satisfiability> answers = new HashMap<>();
  private String failure = CANNOT_TELL;
  private SolverBudget limits = SolverBudget.unlimited();

  /**
   * Takes Z3's budget for one problem.
   *
   * @param guard called before each problem; returns how it crashed an earlier JVM, or null
   */
  public ConstraintSolver(Z3 z3, int effort, Supplier<@Nullable String> guard) {
    this.z3 = z3;
    this.effort = effort;
    this.guard = guard;
  }

  /** Makes each problem end with the budget. */
  public ConstraintSolver keepingTo(SolverBudget budget) {
    limits = budget;
    return this;
  }

  public SolverBudget budget() {
    return limits;
  }

  /** Looks for an input that differs from the start only where it has to. */
  public Satisfiability solve(List<Term> conditions, Assignment start) {
    return solve(conditions, start, true);
  }

  /** Like {@link #solve}, but takes unusual values also where usual ones may exist. */
  public Satisfiability solveWithAnyValues(List<Term> conditions, Assignment start) {
    Satisfiability answer = solve(conditions, start);
    return answer instanceof Unknown open
        ? foundOr(UnusualValues.near(conditions, start), open.why())
        : answer;
  }

  /** Like {@link #solve}, but by local search alone. */
  public Satisfiability guess(List<Term> conditions, Assignment start) {
    return solve(conditions, start, false);
  }

  private Satisfiability solve(List<Term> conditions, Assignment start, boolean thorough) {
    Assignment input = start;
    Unknown unknown = null;
    for (List<Term> group : independent(conditions)) {
      if (start.satisfies(group)) {
        continue;
      }
      Satisfiability answer =
          thorough || answers.containsKey(group)
              ? answers.computeIfAbsent(group, unused -> search(group, start))
              : foundOr(LocalSearch.near(group, start), CANNOT_TELL);
      if (answer instanceof Unknown && (limits.limitMet() != null || limits.onlyDescribes())) {
        answers.remove(group); // another search may have the means to settle it
      }
      if (answer instanceof Found found) {
        input =
            input.with(
                variablesOf(group).stream()
                    .collect(toMap(variable -> variable, found.input()::get)));
      } else if (answer instanceof Unknown open) {
        unknown = open;
      } else {
        return answer;
      }
    }
    return unknown != null ? unknown : new Found(input);
  }

  static List<Variable> variablesOf(List<Term> conditions) {
    return conditions.stream()
        .flatMap(condition -> condition.variables().stream())
        .distinct()
        .toList();
  }

  /** Splits conditions into groups that share no variable. Most groups recur in many paths. */
  static Collection<List<Term>> independent(List<Term> conditions) {
    var parents = new HashMap<Variable, Variable>();
    for (Term condition : conditions) {
      for (Variable variable : condition.variables()) {
        Variable one = root(parents, variable);
        Variable other = root(parents, condition.variables().get(0));
        if (!one.equals(other)) {
          parents.put(one, other);
        }
      }
    }
    var groups = new LinkedHashMap<Object, List<Term>>();
    for (Term condition : new LinkedHashSet<>(conditions)) {
      Object key = condition.isConstant() ? condition : root(parents, condition.variables().get(0));
      groups.computeIfAbsent(key, unused -> new ArrayList<>()).add(condition);
    }
    return groups.values();
  }

  private static Variable root(Map<Variable, Variable> parents, Variable variable) {
    Variable next = parents.get(variable);
    return next == null ? variable : root(parents, next);
  }

  private Satisfiability search(List<Term> conditions, Assignment start) {
    if (conditions.stream()
        .anyMatch(
            condition ->
                condition.isConstant() || conditions.contains(Conditions.not(condition)))) {
      return new Impossible();
    }
    Optional<Assignment> guess = LocalSearch.near(conditions, start);
    if (guess.isEmpty() && conditions.stream().anyMatch(UsualConditions::isUnusual)) {
      guess = UnusualValues.near(conditions, start);
    }
    if (guess.isPresent()) {
      return new Found(guess.get());
    }
    Optional<Satisfiability> counted = ExhaustiveSearch.of(conditions, start);
    if (counted.isPresent()) {
      return counted.get();
    }
    failure = CANNOT_TELL;
    if (variablesOf(conditions).stream().noneMatch(Variable::hasUnusualValues)) {
      return within(Extent.USUAL, conditions, start, null);
    }
    Z3.Reply overAll = ask(SmtEncoding.sound(conditions, Extent.ALL), effort);
    if (overAll.refuted()) {
      return new Impossible();
    }
    Satisfiability usual = within(Extent.USUAL, conditions, start, null);
    return usual instanceof Impossible ? beyondTheUsual(conditions, start, overAll) : usual;
  }

  private Satisfiability beyondTheUsual(List<Term> conditions, Assignment start, Z3.Reply overAll) {
    Optional<Assignment> found = UnusualValues.near(conditions, start);
    if (variablesOf(conditions).stream().anyMatch(each -> each.sort() == Sort.DECIMAL)) {
      for (Extent extent : List.of(Extent.FINER, Extent.FINEST)) {
        found =
            found.or(
                () ->
                    confirmed(
                        ask(SmtEncoding.sound(conditions, extent), effort / 4),
                        conditions,
                        start,
                        extent));
      }
    }
    Satisfiability answer =
        found.isPresent() ? new Found(found.get()) : within(Extent.ALL, conditions, start, overAll);
    return answer instanceof Unknown open
        ? new Unknown(UnusualValues.advice(conditions) + open.why())
        : answer;
  }

  /** Takes Z3's reply to the sound encoding, if it has been asked already. */
  private Satisfiability within(
      Extent extent, List<Term> conditions, Assignment start, Z3.@Nullable Reply first) {
    var known = new ArrayList<>(conditions);
    for (int round = 0; round <= RETRIES; round++) {
      Z3.Reply reply =
          round == 0 && first != null ? first : ask(SmtEncoding.sound(known, extent), effort);
      if (reply.refuted()) {
        return new Impossible();
      }
      Optional<Assignment> found =
          round > 0 || extent != Extent.USUAL
              ? Optional.empty()
              : confirmed(
                  ask(SmtEncoding.approximate(conditions), effort / 4), conditions, start, extent);
      found = found.or(() -> confirmed(reply, conditions, start, extent));
      if (found.isPresent()) {
        return new Found(found.get());
      }
      if (reply.values().isEmpty()
          || !known.addAll(CallResults.of(conditions, start.with(reply.values().get())))) {
        break;
      }
    }
    Z3.Reply exact =
        IeeeEncoding.of(conditions, extent)
            .map(problem -> ask(problem, effort))
            .orElse(Z3.Reply.UNKNOWN);
    return exact.refuted()
        ? new Impossible()
        : foundOr(confirmed(exact, conditions, start, extent), failure);
  }

  private static Satisfiability foundOr(Optional<Assignment> input, String whyNot) {
    return input.isPresent() ? new Found(input.get()) : new Unknown(whyNot);
  }

  private Z3.Reply ask(SmtProblem problem, int budget) {
    if (limits.stop() != null) {
      failure = STOPPED;
      return Z3.Reply.UNKNOWN;
    }
    z3.requireLoaded();
    String crash = guard.get();
    int granted = limits.onlyDescribes() ? budget / 10 : budget;
    Z3.Reply reply =
        crash == null ? z3.solve(problem, granted, limits.timeLeft()) : Z3.Reply.UNKNOWN;
    boolean settled = reply.refuted() || reply.values().isPresent();
    limits.spend(settled ? SolverBudget.Cost.PROBLEM : SolverBudget.Cost.UNSETTLED_PROBLEM);
    if (!settled && limits.stop() != null) {
      failure = STOPPED;
      return reply;
    }
    if (crash != null || reply.timedOut()) {
      failure =
          crash != null
              ? "the solver " + crash + ", so it cannot tell"
              : "the solver ran out of time, so it cannot tell";
    }
    return reply;
  }

  private static Optional<Assignment> confirmed(
      Z3.Reply reply, List<Term> conditions, Assignment start, Extent extent) {
    Optional<Assignment> solved = reply.values().map(start::with);
    Optional<Assignment> near = solved.flatMap(input -> LocalSearch.near(conditions, input));
    return extent == Extent.USUAL
        ? near
        : near.or(() -> solved.flatMap(input -> UnusualValues.near(conditions, input)));
  }
}
