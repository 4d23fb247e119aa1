package dev.solvi.engine.internal.compare;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.Status;
import dev.solvi.engine.internal.model.AnswerMaps;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.model.Expectation;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.model.Tolerance;
import dev.solvi.engine.internal.subject.SubjectSchema;
import dev.solvi.internal.diff.AnswerValue;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonReader;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class OutcomeComparerTest {
  private static final Outcome OFFER = outcome("{'fee': 40.00, 'fast': true, 'note': null}");
  private static final Outcome ABSTAINS =
      new Outcome.Answered(
          Map.of(
              "route", new AnswerValue(NullNode.instance, Status.ABSTAIN, Set.of(), 0, "no data")),
          Map.of(),
          null);

  @Test
  void aCaseChecksOnlyWhatItNamesAndTheOthersCheckAll() {
    Map<String, AnswerValue> fee = answers("{'fee': 40}");

    assertThat(compare(Expectation.named(fee, null), OFFER)).isEmpty();
    assertThat(compare(Expectation.pinned(fee, Tolerance.NONE), OFFER))
        .containsExactly("EXTRA fast");
    assertThat(compare(Expectation.recorded(fee), OFFER))
        .containsExactly("EXTRA fast", "EXTRA note");
  }

  @Test
  void aQuestionThatIsGoneIsMissingUnlessACorpusPinnedNullForIt() {
    Map<String, AnswerValue> more =
        answers("{'fee': 40, 'fast': 'yes', 'note': null, 'old': null}");

    assertThat(compare(Expectation.named(more, null), OFFER)).containsExactly("MISSING old");
    assertThat(compare(Expectation.recorded(more), OFFER)).containsExactly("MISSING old");
    assertThat(compare(Expectation.pinned(more, Tolerance.NONE), OFFER)).isEmpty();
  }

  @Test
  void namesThatDifferOnlyInSpellingArePairedOneToOne() {
    Expectation one = Expectation.pinned(answers("{'sku-1': 1}"), Tolerance.NONE);
    Expectation two = Expectation.recorded(answers("{'SKU1': 1, 'sku-1': 1}"));

    assertThat(compare(one, outcome("{'sku-1': 1, 'SKU1': 999}"))).containsExactly("EXTRA SKU1");
    assertThat(compare(two, outcome("{'sku-1': 1}"))).containsExactly("MISSING SKU1");
  }

  @Test
  void aCaseExpectsAnExceptionByASuperclassAndARecordByItsOwnClass() {
    var threw = new Outcome.Threw(new NumberFormatException());

    assertThat(compare(Expectation.named(Map.of(), "IllegalArgumentException"), threw)).isEmpty();
    assertThat(compare(Expectation.named(Map.of(), "IllegalStateException"), threw))
        .containsExactly("EXCEPTION (throws)");
    assertThat(compare(Expectation.named(Map.of(), "IllegalStateException"), OFFER))
        .containsExactly("EXCEPTION (throws)");
    assertThat(
            compare(
                Expectation.recorded(answers("{'(throws)': 'java.lang.IllegalArgumentException'}")),
                threw))
        .containsExactly("VALUE (throws)");
  }

  @Test
  void theWordAbstainMeetsAnAbstentionUnlessItIsAnOption() {
    var row =
        Example.of(
            "",
            Query.of(Json.object(), null),
            Expectation.recorded(answers("{'route': 'abstain'}")));
    var withTheOption =
        new SubjectSchema() {
          @Override
          public List<String> options(String question) {
            return List.of("vote", "abstain");
          }
        };

    assertThat(OutcomeComparer.compare(row, ABSTAINS, SubjectSchema.UNKNOWN)).isEmpty();
    assertThat(OutcomeComparer.compare(row, ABSTAINS, withTheOption)).hasSize(1);
  }

  @Test
  void aMethodsBooleanIsToldAsTrueOrFalseAndCorrectedAsTheCaseSpeltIt() {
    var theCase =
        Example.of(
            "", Query.of(Json.object(), null), Expectation.named(answers("{'fast': 'no'}"), null));

    CaseVerdict verdict = CaseVerdict.of(theCase, OFFER, SubjectSchema.UNKNOWN);

    assertThat(verdict.unmet()).containsExactly("fast: expected false, got true");
    assertThat(verdict.corrections(theCase).get("fast").textValue()).isEqualTo("yes");
  }

  @Property(seed = "1")
  void everyScopeFindsExactlyTheQuestionsWhoseValuesDiffer(
      @ForAll("results") List<Integer> before, @ForAll("results") List<Integer> after) {
    List<String> differing =
        IntStream.range(0, before.size())
            .filter(i -> !before.get(i).equals(after.get(i)))
            .mapToObj(i -> "VALUE q" + i)
            .toList();
    Map<String, AnswerValue> expected = AnswerMaps.of(json(before));

    assertThat(
            List.of(
                Expectation.named(expected, null),
                Expectation.pinned(expected, Tolerance.NONE),
                Expectation.recorded(expected)))
        .allSatisfy(
            expectation ->
                assertThat(compare(expectation, Outcome.Answered.of("offer", json(after))))
                    .isEqualTo(differing));
  }

  @Provide
  Arbitrary<List<Integer>> results() {
    return Arbitraries.integers().between(0, 5).list().ofSize(4);
  }

  /** Gives each number a value of another type. */
  private static JsonNode json(List<Integer> kinds) {
    List<String> values = List.of("null", "true", "1.5", "\"x\"", "[1]", "{\"a\": 1}");
    ObjectNode object = Json.object();
    kinds.forEach(kind -> object.set("q" + object.size(), JsonReader.parse(values.get(kind))));
    return object;
  }

  private static List<String> compare(Expectation expected, Outcome outcome) {
    return OutcomeComparer.compare(
            Example.of("", Query.of(Json.object(), null), expected), outcome, SubjectSchema.UNKNOWN)
        .stream()
        .map(mismatch -> mismatch.aspect() + " " + mismatch.question())
        .toList();
  }

  private static Outcome outcome(String json) {
    return Outcome.Answered.of("offer", JsonReader.parse(json.replace('\'', '"')));
  }

  private static Map<String, AnswerValue> answers(String json) {
    return outcome(json).answers();
  }
}
