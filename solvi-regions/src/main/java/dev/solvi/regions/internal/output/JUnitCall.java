package dev.solvi.regions.internal.output;

import static java.util.Comparator.comparingInt;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.DecisionSystem;
import dev.solvi.Status;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.protocol.SubjectName;
import dev.solvi.engine.internal.subject.MethodDetails;
import dev.solvi.engine.internal.subject.SubjectSpec;
import dev.solvi.internal.bind.BeanProperties;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.PlainJson;
import dev.solvi.regions.internal.decision.ConcreteResult;
import dev.solvi.regions.internal.decision.MethodLogic;
import dev.solvi.regions.internal.decision.SymbolicDecision;
import dev.solvi.regions.internal.explore.ConcreteRun;
import dev.solvi.regions.internal.input.JavaLiterals;
import dev.solvi.regions.internal.input.SymbolicInput;
import dev.solvi.regions.internal.machine.Reflection;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.time.Clock;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;
import org.jspecify.annotations.Nullable;

/** One test as a row of arguments, and the test method that takes such rows. */
final class JUnitCall {
  /** A test method. */
  record TestMethod(String name, List<String> parameters, String assertion, String body) {}

  private final SymbolicDecision decision;
  private final ConcreteRun example;
  private final JavaLiterals literals;
  private final List<String> parameters = new ArrayList<>();
  private final List<String> row = new ArrayList<>();
  private final TestMethod testMethod;

  JUnitCall(GeneratedTest test, JavaLiterals literals) {
    this.decision = test.decision();
    this.example = test.example();
    this.literals = literals;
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
    List<String> arguments = logic.arguments("clock", this::addParameter);
    boolean isStatic = Modifier.isStatic(method.getModifiers());
    String target = isStatic ? literals.name(method.getDeclaringClass()) : receiver();
    String call = target + "." + method.getName() + "(" + String.join(", ", arguments) + ")";
    if (example.result() instanceof ConcreteResult.Threw threw) {
      add("Class<? extends Throwable>", "expected", literals.name(threw.type()) + ".class");
      return asserting("refuses", "assertThrows", "expected, () -> " + call);
    }
    if (method.getReturnType() == void.class) {
      return asserting("accepts", "assertDoesNotThrow", "() -> " + call);
    }
    return expecting("returns", call, decision.returned(example.input()));
  }

  /** Adds a parameter for an argument of the decision, and returns its name. */
  private String addParameter(MethodDetails.Argument argument, SymbolicInput symbolic) {
    boolean usable =
        SourceVersion.isName(argument.name())
            && !argument.name().matches("clock|expected|result|.*\\..*");
    String name = usable ? argument.name() : "input" + argument.position();
    add(literals.name(argument.type()), name, symbolic.source(example.input(), literals));
    return name;
  }

  /** Asserts a result. A bean may lack {@code equals}, so its getters are compared. */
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
    if (result == null
        || result.getClass().isRecord()
        || BeanProperties.outputs(Types.of(result.getClass())).isEmpty()) {
      add("Object", "expected", literals.expected(result));
      return asserting(name, "assertEquals", "expected, " + call);
    }
    var getters = new StringJoiner(", ");
    var values = new ArrayList<String>();
    for (Member accessor : BeanProperties.accessors(result.getClass()).values()) {
      literals.requireVisible(accessor);
      getters.add("result." + accessor.getName() + (accessor instanceof Method ? "()" : ""));
      values.add(
          literals.expected(
              accessor instanceof Method getter
                  ? Reflection.call(getter, List.of(result))
                  : Reflection.get((Field) accessor, result)));
    }
    String list = literals.name(Arrays.class) + ".<Object>asList(";
    String elements = values.equals(List.of("null")) ? "(Object) null" : String.join(", ", values);
    add("Object", "expected", list + elements + ")");
    String body =
        "var result = (%s) %s;\nassertEquals(expected, %s%s));"
            .formatted(literals.name(result.getClass()), call, list, getters);
    return new TestMethod(name, parameters, "assertEquals", body);
  }

  private TestMethod asserting(String name, String assertion, String arguments) {
    return new TestMethod(name, parameters, assertion, assertion + "(" + arguments + ");");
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
        decision.logic().question(), parameters, "assertEquals", body.formatted(set, question));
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
