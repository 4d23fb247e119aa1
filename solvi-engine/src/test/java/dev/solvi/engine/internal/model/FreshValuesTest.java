package dev.solvi.engine.internal.model;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.solvi.Response;
import dev.solvi.internal.diff.AnswerValue;
import dev.solvi.internal.json.JsonReader;
import dev.solvi.internal.json.SetNode;
import dev.solvi.internal.json.ValueMatcher;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FreshValuesTest {
  private static final String A = "3f2b8c1e-7d44-4a90-9b1c-52e6f0a7d813";
  private static final String B = "c9e07a55-1b2f-4c68-8e3d-7a41b6d2f9c0";
  private static final String THEN_A = "81d4e6f7-a3c9-4e05-b7f2-0c9d3b5e1a64";
  private static final String THEN_B = "5a6c2d93-e8b1-47d2-a04e-e3f81c7b6925";
  private static final String GIVEN = "e71f30b8-96d5-4b3a-8c27-4d0a9e62c5f1";

  private final FreshValues fresh = run(A, B);

  /** The decision started at 1583056799.998123 and took 5 ms. */
  private static FreshValues run(String... ids) {
    Response recorded =
        Response.of(
                "loans",
                ZonedDateTime.parse("2020-03-01T09:59:59.998123Z"),
                Map.of("request", "R-" + GIVEN, "sent", "2020-03-01T09:59:59.999500Z"),
                Map.of())
            .noted("solvi.tookMillis", 5);
    var fresh = new FreshValues(Query.repeating(recorded, true));
    List.of(ids).forEach(id -> fresh.noteId(UUID.fromString(id)));
    return fresh;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          '2020-03-01T10:00:00.001456Z'      | '2020-03-01T09:59:59.998123Z'      | true
          '2020-03-01T10:00:00.001Z'         | '2020-03-01T09:59:59.998Z'         | true
          '2020-03-01T11:00'                 | '2020-03-01T10:59:59.998123'       | true
          '2020-01-31T11:00:00+01:00'        | '2020-01-31T10:59:59+01:00'        | true
          'at 01.03.2020 10:00:00 by us'     | 'at 01.03.2020 09:59:59 by us'     | true
          'LN20200301100000'                 | 'LN20200301095959'                 | true
          1583056800002                      | 1583056799998                      | true
          'T-1583056800002'                  | 'T-1583056799998'                  | true
          1583056800.000200                  | 1583056799.998123                  | true
          [2020,3,1,10,0,0,1000]             | [2020,3,1,9,59,59,998123000]       | true
          '2020-03-31T10:00:00.001456Z'      | '2020-04-01T09:59:59.998123Z'      | false
          '2020-03-01T10:00:00.009456Z'      | '2020-03-01T09:59:59.998123Z'      | false
          '2020-03-01T09:59:59.997456Z'      | '2020-03-01T09:59:59.998123Z'      | false
          '2020-03-01T10:00:00.001456Z'      | '2020-03-01T09:59:59.997001Z'      | false
          '2020-03-01T10:00:00.001456Z'      | '2020-03-01T09:59:59.998Z'         | false
          '2020-03-01T09:59:59.999500Z'      | '2020-03-01T09:59:59.998123Z'      | false
          '2020-03-01T10:00:00.001456+01:00' | '2020-03-01T09:59:59.998123Z'      | false
          'at 10:00:00 for 7'                | 'at 09:59:59 for 8'                | false
          '2020-03-02'                       | '2020-03-01'                       | false
          1002                               | 998                                | false
          """)
  void aStampMayBeAsMuchLaterAsTheDecisionTook(String recorded, String actual, boolean agrees) {
    assertThat(fresh.agree(json(recorded), json(actual))).as("without a read").isFalse();

    fresh.noteTimeRead();

    assertThat(fresh.agree(json(recorded), json(actual))).isEqualTo(agrees);
  }

  @Test
  void anyIdAgreesInEveryUsualSpelling() {
    List<Function<String, String>> spellings =
        List.of(
            id -> id,
            id -> "LN-" + id + "-1",
            id -> "ABC" + id.substring(0, 8).toUpperCase(Locale.ROOT) + "DEF",
            id -> id.replace("-", "").substring(0, 16) + "0",
            id -> id.substring(24) + "/" + id.substring(0, 8));
    var random = new Random(1);
    for (int i = 0; i < 2000; i++) {
      String then = id(random);
      String now = id(random);
      FreshValues run = run(id(random), now);
      for (Function<String, String> spelling : spellings) {
        assertThat(run.agree(text(spelling.apply(then)), text(spelling.apply(now))))
            .as("%s and %s", spelling.apply(then), spelling.apply(now))
            .isTrue();
      }
    }
  }

  @Test
  void anIdStandsForOneRecordedIdOnly() {
    assertThat(fresh.agree(text(THEN_A), text(A))).isTrue();

    assertThat(fresh.agree(text(THEN_B), text(A))).isFalse();
    assertThat(fresh.agree(text(THEN_A), text(B))).isFalse();
    assertThat(fresh.agree(text(THEN_B.substring(0, 8)), text(A.substring(0, 8)))).isFalse();
    assertThat(fresh.agree(text(THEN_B), text(B))).isTrue();
  }

  @Test
  void anAttemptThatFailsPairsNothing() {
    assertThat(
            fresh.attempt(it -> it.agree(text(THEN_B), text(A)) && it.agree(json("1"), json("2"))))
        .isFalse();

    assertThat(fresh.agree(text(THEN_A), text(A))).isTrue();
  }

  @Test
  void anotherKindOfIdOrTextAroundItIsAChange() {
    assertThat(fresh.agree(text(GIVEN), text(A))).isFalse();
    assertThat(fresh.agree(text(THEN_A), text(THEN_B))).isFalse();
    assertThat(fresh.agree(text(THEN_A.toUpperCase(Locale.ROOT)), text(A))).isFalse();
    assertThat(fresh.agree(text(THEN_A.substring(0, 8)), text(A.substring(0, 7)))).isFalse();
    assertThat(fresh.agree(text("LN-" + THEN_A), text("LM-" + A))).isFalse();
    assertThat(fresh.agree(text(THEN_A.replace("-4e", "-3e")), text(A))).isFalse();
  }

  @Test
  void anIdThatWasReadIsNotFreshUnlessTheDecisionHadSentIt() {
    fresh.noteRecordedCalls(
        () ->
            List.of(
                new FreshValues.Exchange(json("[]"), text(THEN_B)),
                new FreshValues.Exchange(text(THEN_A + THEN_B), text("saved " + THEN_A))));

    assertThat(fresh.agree(text(THEN_B), text(B))).isFalse();
    assertThat(fresh.agree(text(THEN_A), text(A))).isTrue();
  }

  @Test
  void idsAreFoundInSetsAndAsKeys() {
    String line = "{'id': '%s', 'n': %d}";
    JsonNode set = SetNode.inOrder(List.of(json(line.formatted(A, 1)), json(line.formatted(B, 2))));
    JsonNode recordedSet =
        json("[" + line.formatted(THEN_B, 2) + "," + line.formatted(THEN_A, 1) + "]");
    JsonNode map = json("{'%s': 1, '%s': 2}".formatted(A, B));

    assertThat(aligns(recordedSet, set)).isTrue();
    assertThat(aligns(json("{'%s': 2, '%s': 1}".formatted(THEN_B, THEN_A)), map)).isTrue();
    assertThat(aligns(json("{'%s': 2, '%s': 3}".formatted(THEN_B, THEN_A)), map)).isFalse();
  }

  private boolean aligns(JsonNode recorded, JsonNode actual) {
    AnswerValue aligned =
        fresh.againstTheRecord().aligned(AnswerValue.of(recorded), AnswerValue.of(actual));
    return ValueMatcher.EXACT.agree(recorded, aligned.value());
  }

  private static String id(Random random) {
    return new UUID((random.nextLong() & ~0xf000L) | 0x4000L, random.nextLong()).toString();
  }

  private static JsonNode text(String text) {
    return TextNode.valueOf(text);
  }

  private static JsonNode json(String text) {
    return JsonReader.parse(text.replace('\'', '"'), 0);
  }
}
