package dev.solvi.regions.internal.machine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.solvi.regions.fixtures.BytecodeSamples;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Interpreting bytecode gives the JVM's result, as a term that holds along the whole path. */
class SymbolicMachineTest {
  static Stream<String> methods() {
    return FixtureMethod.namesIn(BytecodeSamples.class);
  }

  @ParameterizedTest
  @MethodSource("methods")
  void aTracePredictsEveryInputOnItsPath(String name) throws Exception {
    new FixtureMethod(BytecodeSamples.class, name).assertTracesPredictTheJvm();
  }

  @Test
  void aRunRecordsItsConditionWithTheLineAndItsResultAsAFormula() throws Exception {
    FixtureMethod.Trace trace = new FixtureMethod(BytecodeSamples.class, "fare").interpret(40);

    assertThat(trace.path()).hasToString("[a >= 12]");
    assertThat(trace.result()).hasToString("a * 2");
    assertThat(trace.machine().recorder().steps().get(0).site().where())
        .matches("BytecodeSamples\\.java:\\d+");
  }

  @Test
  void aWriteToAStaticFieldIsAGapAndDoesNotReachTheNextRun() throws Exception {
    var method = new FixtureMethod(BytecodeSamples.class, "remembering");

    FixtureMethod.Trace first = method.interpret(5);

    assertThat(first.gaps()).singleElement().asString().startsWith("the field calls keeps state");
    assertThat(first.machine().effects().unseen()).containsOnlyKeys("BytecodeSamples.calls");
    assertThat(method.interpret(5).result()).hasToString("a");
  }

  @Test
  void aLongLoopOverTheInputAbortsTheRun() throws Exception {
    var method = new FixtureMethod(BytecodeSamples.class, "looping");

    assertThat(method.interpret(3).path()).hasSize(4);
    assertThatThrownBy(() -> method.interpret(1000))
        .isInstanceOf(InterpreterAbort.class)
        .hasMessageStartingWith("a loop depends on the input");
  }

  @Test
  void aNullCheckHintsThatTheInputMayBeNull() throws Exception {
    FixtureMethod.Trace trace =
        new FixtureMethod(BytecodeSamples.class, "nullChecked").interpret("x");

    assertThat(trace.machine().inputs().hints()).contains(new DomainHint.Null("a"));
  }
}
