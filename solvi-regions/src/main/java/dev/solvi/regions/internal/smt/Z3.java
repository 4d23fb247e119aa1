package dev.solvi.regions.internal.smt;

import com.microsoft.z3.AlgebraicNum;
import com.microsoft.z3.Context;
import com.microsoft.z3.Expr;
import com.microsoft.z3.FuncDecl;
import com.microsoft.z3.Model;
import com.microsoft.z3.Params;
import com.microsoft.z3.RatNum;
import com.microsoft.z3.Solver;
import com.microsoft.z3.Status;
import dev.solvi.engine.internal.model.GoalException;
import dev.solvi.regions.internal.term.Variable;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Runs Z3. Each problem has its own context and a budget of work, not of time, so that results are
 * reproducible.
 */
public final class Z3 {

  /**
   * What Z3 said.
   *
   * @param values those of a solution; empty unless one was found
   */
  public record Reply(Optional<Map<Variable, Object>> values, boolean refuted, boolean timedOut) {
    public static final Reply UNKNOWN = new Reply(Optional.empty(), false, false);
  }

  private static final MathContext DIGITS = new MathContext(400);
  private static final Pattern ESCAPE = Pattern.compile("\\\\u\\{(\\p{XDigit}+)}");

  private final Duration timeout;
  private final Runnable beforeLoading;
  private boolean loaded;

  private Z3(Duration timeout, Runnable beforeLoading) {
    this.beforeLoading = beforeLoading;
    this.timeout = timeout;
  }

  /**
   * Loads the native library.
   *
   * @param timeout for one problem, in case Z3 hangs without using its budget
   * @throws GoalException if it cannot be loaded
   */
  public static Z3 load(Duration timeout) {
    Z3 z3 = onDemand(timeout, () -> {});
    z3.requireLoaded();
    return z3;
  }

  /** Leaves the loading, which takes about a second, to the first problem. */
  public static Z3 onDemand(Duration timeout, Runnable beforeLoading) {
    return new Z3(timeout, beforeLoading);
  }

  /** Loads the native library unless that is done, and fails as {@link #load} does. */
  public void requireLoaded() {
    try {
      if (!loaded) {
        beforeLoading.run();
        new Context().close();
        loaded = true;
      }
    } catch (LinkageError | RuntimeException e) {
      Throwable cause = e;
      while (cause.getCause() != null) {
        cause = cause.getCause();
      }
      throw new GoalException(
          "the solver Z3 cannot be loaded on %s %s: %s. It needs Windows, macOS, or Linux with glibc 2.34 and the libstdc++ of GCC 12 (GLIBCXX_3.4.30) or newer, as Debian 12 and Ubuntu 22.04 have and RHEL 9 and Alpine do not, and a temporary folder in which libraries can be written and run; to choose one, set solvi.argLine=-Djava.io.tmpdir=FOLDER. The goals test, verify and diff work without it"
              .formatted(System.getProperty("os.name"), System.getProperty("os.arch"), cause));
    }
  }

  public Reply solve(SmtProblem problem, int effort) {
    return solve(problem, effort, timeout);
  }

  /** Gives up when the time that is left has passed, if that is before the timeout. */
  public Reply solve(SmtProblem problem, int effort, Duration left) {
    requireLoaded();
    Duration time = left.compareTo(timeout) < 0 ? left.plusMillis(1) : timeout;
    try (var context = new Context()) {
      Solver solver = context.mkSimpleSolver();
      Params limits = context.mkParams();
      limits.add("rlimit", effort);
      limits.add("timeout", Math.toIntExact(time.toMillis()));
      solver.setParameters(limits);
      solver.fromString(problem.toString());
      long start = System.nanoTime();
      Status status = solver.check();
      if (status != Status.SATISFIABLE) {
        return new Reply(
            Optional.empty(),
            status == Status.UNSATISFIABLE,
            System.nanoTime() - start >= time.toNanos());
      }
      Model model = solver.getModel();
      var constants = new HashMap<String, FuncDecl<?>>();
      for (FuncDecl<?> constant : model.getConstDecls()) {
        constants.put(constant.getName().toString(), constant);
      }
      Function<String, @Nullable String> solution =
          name ->
              constants.containsKey(name)
                  ? plain(model.eval(constants.get(name).apply(), true))
                  : null;
      return new Reply(Optional.of(problem.read(solution)), false, false);
    }
  }

  private static String plain(Expr<?> value) {
    if (value instanceof AlgebraicNum root) {
      return plain(root.toUpper(40));
    }
    if (value instanceof RatNum ratio) {
      return new BigDecimal(ratio.getBigIntNumerator())
          .divide(new BigDecimal(ratio.getBigIntDenominator()), DIGITS)
          .toString();
    }
    Function<MatchResult, String> unescaped =
        found ->
            Matcher.quoteReplacement(String.valueOf((char) Integer.parseInt(found.group(1), 16)));
    return value.isString()
        ? ESCAPE.matcher(value.getString()).replaceAll(unescaped)
        : value.toString();
  }
}
