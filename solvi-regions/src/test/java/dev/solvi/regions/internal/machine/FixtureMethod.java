package dev.solvi.regions.internal.machine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.engine.internal.solver.SolverClassLoader;
import dev.solvi.regions.internal.library.JdkModels;
import dev.solvi.regions.internal.term.Assignment;
import dev.solvi.regions.internal.term.JavaSemantics;
import dev.solvi.regions.internal.term.Sort;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.Terms;
import dev.solvi.regions.internal.term.Variable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A static method of a fixture, with a variable for each parameter. */
public final class FixtureMethod {
  private static final int SAMPLES = 30;
  private static final Map<Class<?>, List<?>> VALUES =
      Map.of(
          boolean.class, List.of(false, true),
          int.class,
              List.of(0, 1, 2, -1, 7, 200, 1000, -40_000, Integer.MIN_VALUE, Integer.MAX_VALUE),
          long.class, List.of(0L, 1L, -5L, 70_000L, 1L << 40, Long.MIN_VALUE, Long.MAX_VALUE),
          double.class, List.of(0.0, 0.5, -2.5, 200.0, 1234.56, 1e300, Double.NaN),
          String.class, List.of("", " ", "a", "Aa", "BB", " banana "),
          BigDecimal.class,
              Stream.of("0.00", "1.00", "-7.00", "0.05", "-12.35", "99999.99")
                  .map(BigDecimal::new)
                  .toList(),
          LocalDate.class,
              Stream.of("1999-12-31", "2023-01-31", "2024-01-20", "2024-02-29", "2025-02-28")
                  .map(LocalDate::parse)
                  .toList());

  /** One interpretation. Its result is the returned value's term, or the exception's class. */
  public record Trace(Object result, SymbolicMachine machine) {
    public List<Term> path() {
      return machine.recorder().steps().stream().map(PathRecorder.Step::held).toList();
    }

    public List<String> gaps() {
      return machine.recorder().gaps().stream().map(AnalysisGap::why).toList();
    }
  }

  private final ProgramCode program;
  private final Method method;
  private final List<Variable> variables;

  public FixtureMethod(Class<?> fixture, String name) throws Exception {
    Path classes = Path.of(fixture.getProtectionDomain().getCodeSource().getLocation().toURI());
    var loader = SolverClassLoader.of(fixture.getClassLoader(), List.of(classes));
    program = new ProgramCode(loader, new ProgramCode.CallOverrides(Set.of(), Map.of()));
    method =
        Stream.of(loader.loadClass(fixture.getName()).getDeclaredMethods())
            .filter(each -> each.getName().equals(name))
            .findFirst()
            .orElseThrow();
    variables = IntStream.range(0, method.getParameterCount()).mapToObj(this::variable).toList();
  }

  /** Returns the names of a fixture's public methods. */
  public static Stream<String> namesIn(Class<?> fixture) {
    return Stream.of(fixture.getDeclaredMethods())
        .filter(each -> Modifier.isPublic(each.getModifiers()))
        .map(Method::getName)
        .sorted();
  }

  /**
   * Returns a variable called a, b, c and so on, whose limits are its least and greatest sample.
   */
  private Variable variable(int index) {
    Class<?> type = method.getParameterTypes()[index];
    String name = Character.toString('a' + index);
    Sort sort = Sort.of(type);
    List<BigDecimal> positions =
        VALUES.get(type).stream()
            .map(each -> each instanceof String text ? text.length() : each)
            .filter(JavaSemantics::isMeasurable)
            .map(JavaSemantics::written)
            .sorted()
            .toList();
    return sort == Sort.BOOL
        ? Variable.flag(name, name, Variable.Role.VALUE, false)
        : new Variable(
            name,
            name,
            sort,
            sort.isFloating() ? Variable.Role.VALUE_OR_NAN : Variable.Role.VALUE,
            positions.get(0),
            positions.get(positions.size() - 1),
            sort == Sort.DECIMAL ? 2 : 0,
            List.of(),
            VALUES.get(type).get(0));
  }

  public Trace interpret(Object... arguments) {
    return interpret(inputOf(List.of(arguments)));
  }

  private Trace interpret(Assignment input) {
    var machine =
        new SymbolicMachine(
            program,
            program.cover(),
            input,
            null,
            running ->
                new JdkModels(
                    running,
                    clock -> false,
                    () -> Terms.of(LocalDate.EPOCH),
                    type -> Terms.of(BigDecimal.ZERO)));
    List<ConcolicValue> arguments =
        variables.stream()
            .map(each -> machine.inputs().from(each.id(), machine.value(Terms.of(each))))
            .toList();
    try {
      return new Trace(machine.invoke(method, arguments).term(), machine);
    } catch (ProgramException e) {
      return new Trace(e.exception().getClass(), machine);
    }
  }

  /**
   * Asserts that the trace of each random input predicts the JVM's result for all that share its
   * path.
   */
  public void assertTracesPredictTheJvm() {
    var random = new Random(1);
    List<Assignment> inputs = Stream.generate(() -> draw(random)).limit(SAMPLES).toList();
    for (Assignment input : inputs) {
      Trace trace = interpret(input);
      assertThat(trace.gaps()).isEmpty();
      assertThat(input.satisfies(trace.path())).as("%s", trace.path()).isTrue();
      for (Assignment other :
          inputs.stream().filter(each -> each.satisfies(trace.path())).toList()) {
        List<Object> arguments = variables.stream().map(other::get).toList();
        assertThat(trace.result() instanceof Term term ? other.valueOf(term) : trace.result())
            .as("%s for %s", trace.result(), arguments)
            .isEqualTo(execute(arguments));
      }
    }
  }

  private Assignment draw(Random random) {
    return inputOf(
        Stream.of(method.getParameterTypes())
            .map(VALUES::get)
            .map(values -> values.get(random.nextInt(values.size())))
            .toList());
  }

  private Assignment inputOf(List<?> arguments) {
    var values = new HashMap<Variable, Object>();
    variables.forEach(variable -> values.put(variable, arguments.get(values.size())));
    return Assignment.seeds().with(values);
  }

  private Object execute(List<Object> arguments) {
    try {
      return InterpreterReflection.call(method, arguments);
    } catch (ProgramException e) {
      return e.exception().getClass();
    }
  }
}
