package dev.solvi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.internal.json.JsonReader;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class StoredStepsTest {
  private static final String STEPS = ",\"steps\":[";
  private static final List<String> DAMAGE =
      List.of("", " ", "{", "}", "]", ",", "\"", "1", "x", "\"skipped\":[],", ",\"error\":\"x\"");

  @Catalog
  static class Parcels {
    @Check(hard = true, then = @Then(question = "fee", answer = "0"))
    boolean light(int weight) {
      return weight < 8;
    }

    @Fact
    @Nullable List<String> labels(int weight) {
      return weight % 2 == 0 ? null : List.of("a]\"", "\n" + weight);
    }

    @Rule
    int fee(int weight, @Nullable List<String> labels) {
      return 100 / weight;
    }
  }

  private final DecisionSystem system =
      DecisionSystem.of(new Parcels()).withClock(Clock.fixed(Instant.EPOCH, ZoneOffset.UTC));

  @Test
  void onlyTheValuesOfAFamiliarRecordAreParsed() {
    Response.fromJson(record(1)).trace().steps();
    String other = record(3);

    Trace.Body body = StoredSteps.byWhatIsKnown(other, other.indexOf(STEPS) + STEPS.length());

    assertThat(body).isNotNull();
    assertThat(body.steps())
        .extracting(Step::value)
        .containsExactly(true, List.of("a]\"", "\n3"), 33);
  }

  @Test
  void aRecordReadsAsItsWholeTreeDoesHoweverItIsDamaged() {
    var random = new Random(1);
    int sound = 0;
    for (int i = 0; i < 4_000; i++) {
      String whole = record(random.nextInt(10));
      int at = random.nextInt(whole.indexOf(STEPS) + STEPS.length(), whole.length());
      String json =
          i % 4 == 0
              ? whole
              : whole.substring(0, at)
                  + DAMAGE.get(random.nextInt(DAMAGE.size()))
                  + whole.substring(at + random.nextInt(2));

      String expected =
          told(() -> TraceFormat.readBody(JsonReader.parse(json, TraceFormat.ENVELOPE)));

      assertThat(told(() -> bodyOf(json))).as(json).isEqualTo(expected);
      sound += expected.startsWith("refused") ? 0 : 1;
    }
    assertThat(sound).isBetween(1_000, 3_500);
  }

  @Test
  void aKeyThatAlsoStandsBeforeTheStepsIsStillRefused() {
    bodyOf(record(1));
    String twice = record(1).replace(STEPS, ",\"skipped\":[]" + STEPS);

    assertThat(told(() -> bodyOf(twice))).contains("appears twice");
  }

  private String record(int weight) {
    return system.ask(Map.of("weight", weight)).toJson();
  }

  private static Trace.Body bodyOf(String json) {
    Trace trace = Response.fromJson(json).trace();
    return new Trace.Body(trace.fingerprints(), trace.steps(), trace.skipped());
  }

  private static String told(Supplier<Trace.Body> reading) {
    try {
      Trace.Body body = reading.get();
      var text = new StringBuilder();
      body.steps().forEach(step -> TraceFormat.step(text, step, false));
      return ResponseFormat.ending(text, body.skipped(), body.fingerprints()).toString();
    } catch (IllegalArgumentException e) {
      return "refused: " + e.getMessage();
    }
  }
}
