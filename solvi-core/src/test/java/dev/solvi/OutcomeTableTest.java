package dev.solvi;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The table of statuses and safeguards in {@code docs/catalogs.md}. */
class OutcomeTableTest {
  private static final Model MODEL = new Model("intent", "1");

  /** Each input says how its part behaves. */
  @Catalog
  static class Puppet {
    private static boolean act(String how) {
      if (how.equals("throw")) {
        throw new IllegalStateException("told to");
      }
      return Boolean.parseBoolean(how);
    }

    @Check(hard = true)
    boolean silent(String a) {
      return act(a);
    }

    @Fact
    boolean above(String b) {
      return act(b);
    }

    @Check(hard = true, then = @Then(question = "verdict", answer = "stop"))
    boolean first(boolean above) {
      return above;
    }

    @Check(hard = true, then = @Then(question = "verdict", answer = "wait"))
    boolean second(String c) {
      return act(c);
    }

    @Fact
    Claim<String> label(String model, int count) {
      return switch (model) {
        case "escalate" -> Claim.<String>escalate("unsure").by(MODEL);
        case "throw" -> throw new IllegalStateException("told to");
        case "weak" -> Claim.of("go", Map.of("go", 0.59, "stop", 0.41)).by(MODEL);
        case "edge" -> Claim.of("go", 0.6).by(MODEL);
        default -> Claim.of(model);
      };
    }

    @Rule(
        options = {"go", "wait", "stop"},
        requires = "silent",
        threshold = 0.6)
    Optional<String> verdict(String label, String extra) {
      return label.equals("empty") ? Optional.empty() : Optional.of(label);
    }
  }

  private static Answer ask(String changes) {
    var state =
        new HashMap<String, Object>(
            Map.of("a", "true", "b", "true", "c", "true", "model", "go", "count", 1, "extra", ""));
    for (String change : changes.split(" +", -1)) {
      String[] pair = change.split("=", -1);
      state.put(pair[0], pair[1].equals("null") ? null : pair[1]);
    }
    return DecisionSystem.of(new Puppet()).ask(state).answer("verdict");
  }

  @ParameterizedTest(name = "{0}: {1} {2} {3}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      b=false                    | stop | FORCED  | [HARD_CHECK]      | 1
      c=false                    | wait | FORCED  | [HARD_CHECK]      | 1
      b=false c=false            | stop | FORCED  | [HARD_CHECK]      | 1
      a=false c=false            | wait | FORCED  | [HARD_CHECK]      | 1
      b=null c=false model=null  | wait | FORCED  | [HARD_CHECK]      | 1
      b=throw c=false            | wait | FORCED  | [HARD_CHECK]      | 1
      a=false                    |      | ABSTAIN | [HARD_CHECK]      | 0
      a=false b=null             |      | ABSTAIN | [HARD_CHECK]      | 0
      c=throw                    |      | ABSTAIN | [HARD_CHECK]      | 0
      a=null b=throw             |      | ABSTAIN | [HARD_CHECK]      | 0
      c=null                     |      | ABSTAIN | []                | 0
      model=null                 |      | ABSTAIN | []                | 0
      model=throw                |      | ABSTAIN | []                | 0
      model=escalate extra=null  |      | ABSTAIN | []                | 0
      count=many                 |      | ABSTAIN | [TYPE_REJECTED]   | 0
      count=3000000000           |      | ABSTAIN | [TYPE_REJECTED]   | 0
      model=escalate             |      | ABSTAIN | [ESCALATED]       | 0
      model=weak                 |      | ABSTAIN | [LOW_CONFIDENCE]  | 0.59
      model=empty                |      | ABSTAIN | [RULE_ABSTAINED]  | 0
      model=fly                  |      | ABSTAIN | [OUTSIDE_OPTIONS] | 0
      model=edge                 | go   | OK      | []                | 0.6
      model=go                   | go   | OK      | []                | 1
      """)
  void theFirstRowThatHoldsDecides(
      String changes, String value, Status status, String safeguards, double confidence) {
    Answer answer = ask(changes);

    assertThat(answer.value()).isEqualTo(value);
    assertThat(answer.status()).isEqualTo(status);
    assertThat(answer.safeguards()).hasToString(safeguards);
    assertThat(answer.confidence()).isEqualTo(confidence);
  }

  @Test
  void anAnswerSaysWhichCheckDecidedAndWhy() {
    assertThat(ask("c=false").decidingCheck()).contains("second");
    assertThat(ask("b=throw").reason())
        .isEqualTo(
            "the hard check first has no result: above threw java.lang.IllegalStateException: told to");
    assertThat(ask("model=null").reason()).isEqualTo("the input model is missing");
  }

  @Catalog
  static class Extraction {
    @Fact
    Claim<String> city(String text, String said, int start, int end, boolean byModel) {
      Claim<String> claim = Claim.of(said).quoting(new Quote("text", start, end));
      return byModel ? claim.by(MODEL) : claim;
    }

    @Rule
    String destination(String city) {
      return city;
    }
  }

  @ParameterizedTest
  @CsvSource({
    "Oslo, 3, 7, true, Oslo", "Rome, 3, 7, true,", "OSL, 3, 7, false, OSL",
    "Oslo, 3, 8, false,", "Oslo, -1, 4, true,", "Oslo, 5, 3, false,"
  })
  void aQuoteMustLieInTheTextAndAModelsMustBeTheTextThere(
      String said, int start, int end, boolean byModel, String value) {
    Map<String, Object> state =
        Map.of("text", "to Oslo", "said", said, "start", start, "end", end, "byModel", byModel);

    Answer answer = DecisionSystem.of(new Extraction()).ask(state).answer("destination");

    assertThat(answer.value()).isEqualTo(value);
    assertThat(answer.safeguards())
        .isEqualTo(value == null ? Set.of(Safeguard.GROUNDING) : Set.of());
  }
}
