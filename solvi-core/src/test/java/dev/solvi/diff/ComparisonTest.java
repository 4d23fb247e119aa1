package dev.solvi.diff;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.solvi.Catalog;
import dev.solvi.Check;
import dev.solvi.Claim;
import dev.solvi.DecisionSystem;
import dev.solvi.Response;
import dev.solvi.Rule;
import dev.solvi.Then;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ComparisonTest {
  private static final Comparison STANDARD = Comparison.standard();

  @Catalog
  static class Desk {
    @Check(hard = true, then = @Then(question = "label", answer = "spam"))
    boolean known(Optional<Boolean> stranger) {
      return stranger.isEmpty();
    }

    @Rule(options = {"spam", "ham"})
    Claim<String> label(String guess, Optional<Double> confidence) {
      return Claim.of(guess, confidence.orElse(1.0));
    }

    @Rule
    int size() {
      return 1;
    }
  }

  private static Response ask(String state, String... questions) {
    return DecisionSystem.of(new Desk()).ask(state.replace('\'', '"'), questions);
  }

  private static Response sure(double confidence) {
    return ask("{'guess': 'spam', 'confidence': " + confidence + "}");
  }

  private static Response answering(Object value) {
    return Response.of(
        "desk", Instant.EPOCH.atZone(ZoneOffset.UTC), Map.of(), Map.of("label", value));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      answer     | {'guess': 'spam'} | {'guess': 'ham'}   | label=spam -> label=ham
      status     | {'guess': 'spam'} | {'stranger': true} | label=spam -> label=spam (forced)
      safeguards | {}                | {'guess': 'eggs'}  | label=abstain -> label=abstain
      """)
  void listsOnlyTheQuestionsThatDiffer(String by, String before, String after, String change) {
    assertThat(STANDARD.compare(ask(before), ask(after)))
        .as(by)
        .map(Change::toString)
        .containsExactly(change);
    assertThat(STANDARD.compare(ask(after), ask(after))).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"0.80, 0.81, 0", "0.81, 0.80, 0", "0.80, 0.8101, 1", "0.8101, 0.80, 1"})
  void aConfidenceMustMoveByMoreThanAHundredth(double before, double after, int changes) {
    assertThat(STANDARD.compare(sure(before), sure(after))).hasSize(changes);
  }

  @Test
  void theToleranceCanBeSetOrOff() {
    assertThat(Comparison.withConfidenceTolerance(0.2).compare(sure(0.7), sure(0.9))).isEmpty();
    assertThat(Comparison.withConfidenceTolerance(0).compare(sure(0.7), sure(0.701))).hasSize(1);
    assertThat(Comparison.ignoringConfidence().compare(sure(0), sure(1))).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(doubles = {-0.1, Double.NaN})
  void aToleranceThatIsNoDistanceIsRefused(double tolerance) {
    assertThatThrownBy(() -> Comparison.withConfidenceTolerance(tolerance))
        .hasMessage("tolerance is " + tolerance);
  }

  @Test
  void aQuestionAskedOnOneSideHasNothingOnTheOther() {
    List<Change> changes = STANDARD.compare(ask("{}", "size"), ask("{'guess': 'ham'}", "label"));

    assertThat(changes)
        .extracting(
            Change::question,
            change -> change.before().isPresent(),
            change -> change.after().isPresent())
        .containsExactly(tuple("size", true, false), tuple("label", false, true));
  }

  @Test
  void withoutACatalogOnlyAnswersCountAndThereAreNoCauses() {
    Response forced = ask("{'stranger': true}", "label");

    assertThat(STANDARD.compare(answering("spam"), forced)).isEmpty();
    assertThat(STANDARD.compare(answering("abstain"), ask("{}", "label"))).isEmpty();
    assertThat(STANDARD.compare(answering("ham"), forced)).hasSize(1);
    assertThat(STANDARD.causes(answering("ham"), forced, "label")).isEmpty();
  }

  static Stream<Arguments> values() {
    return Stream.of(
        Arguments.of(new BigDecimal("40.0"), new BigDecimal("40.00"), 0),
        Arguments.of(new BigDecimal("40.01"), new BigDecimal("40.00"), 1),
        Arguments.of(9007199254740993L, 9007199254740992L, 1),
        Arguments.of(0.3, 0.1 + 0.2, 0),
        Arguments.of(0.3, 0.3000001, 1),
        Arguments.of(Double.NaN, Double.NaN, 0),
        Arguments.of(true, true, 0),
        Arguments.of(true, false, 1),
        Arguments.of("spam", "Spam", 1),
        Arguments.of(List.of("B", "A"), Set.of("A", "B"), 0),
        Arguments.of(List.of("B", "A"), List.of("A", "B"), 1));
  }

  @ParameterizedTest
  @MethodSource("values")
  void valuesCompareByTheirKindAlsoAfterBeingStored(Object before, Object after, int changes) {
    assertThat(STANDARD.compare(answering(before), answering(after))).hasSize(changes);
    assertThat(STANDARD.compare(Response.fromJson(answering(before).toJson()), answering(after)))
        .hasSize(changes);
  }
}
