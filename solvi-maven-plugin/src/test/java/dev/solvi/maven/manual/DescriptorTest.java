package dev.solvi.maven.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class DescriptorTest {
  private static final List<String> GATES = List.of("compare", "diff", "mutate", "test", "verify");

  private static Descriptor descriptor;

  @BeforeAll
  static void read() throws Exception {
    descriptor = Descriptor.read();
  }

  @Test
  void aParameterThatSeveralGoalsDeclareIsTheSameInEach() {
    Set<String> describedByGoal = Set.of("against", "output", "question", "store");

    assertThat(descriptor.declarations())
        .allSatisfy(
            (name, declarations) ->
                assertThat(
                        declarations.keySet().stream()
                            .map(
                                each ->
                                    List.of(
                                        each.property(),
                                        each.type(),
                                        each.byDefault(),
                                        describedByGoal.contains(name) ? "" : each.description()))
                            .distinct())
                    .as("the declarations of %s", name)
                    .hasSize(1));
  }

  @Test
  void eachParameterIsDescribedAndItsPropertyIsItsName() {
    Set<String> ofSurefire = Set.of("skipTests", "testFailureIgnore");

    assertThat(
            descriptor.goals().stream()
                .filter(goal -> !goal.name().equals("help"))
                .flatMap(goal -> goal.parameters().stream()))
        .allMatch(each -> !each.description().isEmpty(), "is described")
        .filteredOn(each -> !ofSurefire.contains(each.name()))
        .allMatch(each -> each.property().equals("solvi." + each.name()), "is solvi.NAME");
  }

  @Test
  void allGoalsCanBeSkippedAndOnlyTheGatesCanBeIgnored() {
    assertThat(goals(goal -> !goal.names().contains("skip"))).containsExactly("help");
    assertThat(goals(goal -> goal.names().contains("testFailureIgnore"))).isEqualTo(GATES);
    assertThat(goals(goal -> goal.names().contains("skipTests")))
        .containsAll(GATES)
        .contains("integration-test")
        .hasSize(GATES.size() + 1);
  }

  @Test
  void verifyHasTheParametersOfTheGoalsThatItCombines() {
    assertThat(descriptor.goal("verify").parameters())
        .containsAll(descriptor.goal("test").parameters())
        .containsAll(descriptor.goal("diff").parameters());
  }

  private static List<String> goals(Predicate<Descriptor.Goal> condition) {
    return descriptor.goals().stream().filter(condition).map(Descriptor.Goal::name).toList();
  }
}
