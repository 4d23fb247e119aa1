package dev.solvi.regions.internal.output;

import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.DecisionSystem;
import dev.solvi.Status;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.protocol.SubjectName;
import dev.solvi.engine.internal.subject.JavaCodeMethod;
import dev.solvi.engine.internal.subject.SubjectSpec;
import dev.solvi.internal.bind.MethodAnswers;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.PlainJson;
import dev.solvi.regions.internal.decision.ConcreteResult;
import dev.solvi.regions.internal.decision.JavaOutcome;
import dev.solvi.regions.internal.decision.MethodLogic;
import dev.solvi.regions.internal.decision.SymbolicDecision;
import dev.solvi.regions.internal.explore.ConcreteRun;
import dev.solvi.regions.internal.input.JavaImports;
import dev.solvi.regions.internal.input.JavaLiterals;
import dev.solvi.regions.internal.input.SymbolicInput;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.time.Clock;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;
import org.jspecify.annotations.Nullable;

/** One test as a row of arguments, and the test method that takes such rows. */
final class GeneratedJUnitCall {
  /** A test method. */
  record TestMethod(String name, List<String> parameters, List<String> assertions, String body) {}

  private final SymbolicDecision decision;
  private final ConcreteRun example;
  private final JavaLiterals literals;
  private final List<String> parameters = new ArrayList<>();
  private final List<String> row = new ArrayList<>();
  private final TestMethod testMethod;

  GeneratedJUnitCall(GeneratedTest test, JavaLiterals literals) {
    this.decision = test.decision();
    this.example = test.example();
    this.literals = literals;
    if (decision.readsTheSystemTime()) {
      throw new JavaLiterals.Unwritable(
          "the code reads the time without a Clock, which a JUnit test cannot set");
    }
    ZonedDateTime time = example.query().clock();
    if (time != null) {
      String type = literals.name(Clock.class);
      String instant = literals.scalar(time.toInstant());
      add(type, "clock", type + ".fixed(" + instant + ", " + literals.scalar(time.getZone()) + ")");
    }
    this.testMethod =
        decision.logic() instanceof MethodLogic method ? ofAMethod(method) : ofAQuestion();
  }

  TestMethod testMethod() {
    return testMethod;
  }

  List<String> row() {
    return row;
  }

  private void add(String type, String name, String value) {
    parameters.add(type + " " + name);
    row.add(value);
  }

  private TestMethod ofAMethod(MethodLogic logic) {
    Method method = logic.details().method();
    literals.requireVisible(method);
    if (logic.hasCollaborators()) {
      throw new JavaLiterals.Unwritable(
          "a JUnit test has no stand-ins for the receiver's collaborators");
    }
    List<String> arguments = logic.arguments("clock", this::addParameter);
    boolean isStatic = Modifier.isStatic(method.getModifiers());
    String target = isStatic ? literals.name(method.getDeclaringClass()) : receiver();
    String call = target + "." + method.getName() + "(" + String.join(", ", arguments) + ")";
    JavaOutcome outcome = decision.call(logic, example.input());
    String awaited = call + outcome.awaiting();
    Throwable thrown = outcome.thrown();
    var parts = new GeneratedJUnitChecks(literals);
    List<JavaCodeMethod.Argument> watched = watched(logic, outcome);
    String statement;
    if (thrown != null) {
      if (watched.isEmpty()
          && Types.isPlatform(thrown.getClass())
          && example.result().details().isEmpty()
          && outcome.awaiting().isEmpty()) {
        add("Class<? extends Throwable>", "expected", literals.name(thrown.getClass()) + ".class");
        return asserting("refuses", "assertThrows", "expected, () -> " + awaited);
      }
      statement = "var thrown = assertThrows(Throwable.class, () -> " + awaited + ");";
      boolean wrapped = thrown instanceof ExecutionException && thrown.getCause() != null;
      parts.addThrown(
          wrapped ? "thrown.getCause()" : "thrown",
          wrapped ? requireNonNull(thrown.getCause()) : thrown,
          decision.owner());
    } else if (method.getReturnType() == void.class) {
      if (watched.isEmpty()) {
        return asserting("accepts", "assertDoesNotThrow", "() -> " + call);
      }
      statement = call + ";";
    } else {
      Object result = outcome.result();
      boolean plain =
          GeneratedJUnitChecks.isPlain(result)
              || (result != null
                  && result.getClass().isArray()
                  && Types.isPlatform(result.getClass()));
      if (watched.isEmpty() && plain) {
        return expecting("returns", awaited, result);
      }
      statement = "var result = " + awaited + ";";
      parts.add(
          "result", outcome.awaiting().isEmpty() ? method.getReturnType() : Object.class, result);
    }
    watched.forEach(
        each ->
            parts.add(
                arguments.get(each.position()),
                each.type().getRawClass(),
                outcome.arguments().get(each.position()).object()));
    add("Object", "expected", parts.expected());
    return new TestMethod(
        thrown == null ? "returns" : "refuses",
        parameters,
        thrown == null ? List.of("assertEquals") : List.of("assertEquals", "assertThrows"),
        statement + "\nassertEquals(expected, " + parts.actual() + ");");
  }

  /**
   * Returns the arguments that a test looks at after the call: those that could change. One that it
   * cannot compare is left out, unless the call did change something.
   */
  private List<JavaCodeMethod.Argument> watched(MethodLogic logic, JavaOutcome outcome) {
    return logic.details().arguments().stream()
        .filter(each -> !Types.isImmutable(each.type()))
        .filter(
            each ->
                changesArguments() || canCompare(outcome.arguments().get(each.position()).object()))
        .toList();
  }

  private boolean changesArguments() {
    return example.result().details().has(MethodAnswers.ARGUMENTS);
  }

  private boolean canCompare(@Nullable Object argument) {
    var scratch = new JavaLiterals(new JavaImports(decision.owner().getPackageName(), Set.of()));
    try {
      new GeneratedJUnitChecks(scratch).add("it", Object.class, argument);
      return true;
    } catch (JavaLiterals.Unwritable e) {
      return false;
    }
  }

  /** Adds a parameter for an argument of the decision, and returns its name. */
  private String addParameter(JavaCodeMethod.Argument argument, SymbolicInput symbolic) {
    boolean usable =
        SourceVersion.isName(argument.name())
            && !argument.name().matches("clock|expected|result|thrown|.*\\..*");
    String name = usable ? argument.name() : "input" + argument.position();
    add(
        literals.name(argument.type()),
        name,
        symbolic.source(
            example.input(), changesArguments() ? literals.withChangeableLists() : literals));
    return name;
  }

  /** Asserts a result that a literal can stand for. */
  private TestMethod expecting(String name, String call, @Nullable Object result) {
    if (result instanceof Double number) {
      add("double", "expected", literals.scalar(number));
      String delta = Double.isFinite(number) ? "Math.abs(expected) * 1e-9" : "0";
      return asserting(name, "assertEquals", "expected, " + call + ", " + delta);
    }
    if (result != null && result.getClass().isArray()) {
      add(literals.name(result.getClass()), "expected", literals.expectedArray(result));
      return asserting(name, "assertArrayEquals", "expected, " + call);
    }
    add("Object", "expected", literals.expected(result));
    return asserting(name, "assertEquals", "expected, " + call);
  }

  private TestMethod asserting(String name, String assertion, String arguments) {
    return new TestMethod(name, parameters, List.of(assertion), assertion + "(" + arguments + ");");
  }

  private TestMethod ofAQuestion() {
    Query query = example.query();
    String question = literals.scalar(decision.logic().question());
    SubjectSpec spec = decision.spec();
    String map = literals.name(Map.class) + "<String, Object>";
    add(map, "state", literals.of(PlainJson.copy(withoutNulls(query.state()))));
    add(map, "given", literals.of(PlainJson.copy(withoutNulls(query.given()))));
    var answered = (ConcreteResult.Answered) example.result();
    add(literals.name(Status.class), "status", literals.scalar(answered.status()));
    add("Object", "expected", literals.expected(decision.returned(example.input())));
    String system =
        spec.name().kind().equals(SubjectName.Kind.SYSTEM)
            ? factory(spec.name().reference())
            : literals.name(DecisionSystem.class) + ".of(" + receiver() + ")";
    String set =
        system
            + (spec.mapper() == null ? "" : ".withMapper(" + factory(spec.mapper()) + ")")
            + (query.clock() == null ? "" : ".withClock(clock)");
    String body =
        "var answer = %s.offline(given).ask(state, %s).answer(%2$s);\nassertEquals(status, answer.status());\nassertEquals(expected, answer.as(Object.class).orElse(null));";
    return new TestMethod(
        decision.logic().question(),
        parameters,
        List.of("assertEquals"),
        body.formatted(set, question));
  }

  /** Drops nulls, which {@code Map.ofEntries} refuses. A catalog treats a missing input as null. */
  private static JsonNode withoutNulls(JsonNode value) {
    if (!value.isObject()) {
      return value;
    }
    ObjectNode object = Json.object();
    Json.keys(value).stream()
        .filter(key -> !value.get(key).isNull())
        .forEach(key -> object.set(key, withoutNulls(value.get(key))));
    return object;
  }

  private String receiver() {
    if (decision.spec().instance() != null) {
      return factory(decision.spec().instance());
    }
    return "new "
        + literals.name(decision.owner())
        + clockIfTaken(Stream.of(decision.owner().getDeclaredConstructors()));
  }

  private String factory(String reference) {
    List<Method> overloads = decision.methods(reference);
    return literals.name(overloads.get(0).getDeclaringClass())
        + "."
        + overloads.get(0).getName()
        + clockIfTaken(overloads.stream());
  }

  /** Chooses as solvi itself does: the one that takes a clock, if there is one. */
  private String clockIfTaken(Stream<? extends Executable> candidates) {
    Executable chosen =
        candidates
            .filter(each -> Stream.of(each.getParameterTypes()).allMatch(Clock.class::equals))
            .max(comparingInt(Executable::getParameterCount))
            .orElseThrow();
    literals.requireVisible(chosen);
    String clock =
        example.query().clock() != null
            ? "clock"
            : chosen.getParameterCount() == 0 ? "" : literals.name(Clock.class) + ".systemUTC()";
    return "(" + String.join(", ", Collections.nCopies(chosen.getParameterCount(), clock)) + ")";
  }
}
