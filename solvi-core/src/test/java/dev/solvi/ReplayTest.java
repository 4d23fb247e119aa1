package dev.solvi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.internal.json.JsonReader;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.internal.json.Sha256;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReplayTest {
  private final DecisionSystem leave =
      DecisionSystem.of(new Leave())
          .withClock(Clock.fixed(Instant.parse("2026-10-12T08:00:00Z"), ZoneId.of("Asia/Tokyo")));
  private final String json = leave.ask(Leave.state("2026-10-23", 3)).trace().toJson();

  @Test
  void aTraceReadsBackToTheSameTextAndReplays() {
    Trace trace = Trace.fromJson(json);

    assertThat(trace.toJson()).isEqualTo(json);
    assertThat(trace.clock()).hasToString("2026-10-12T17:00+09:00[Asia/Tokyo]");
    assertThat(trace.skipped()).containsExactly("enoughNotice", "approve");
    assertThat(leave.replay(trace).problems()).isEmpty();
  }

  @Test
  void theChainIsTheDocumentedOne() {
    JsonNode tree = JsonReader.parse(json);

    String link =
        Sha256.of(JsonWriter.canonical(((ObjectNode) tree.get("header")).without("hash")));
    for (JsonNode step : tree.get("steps")) {
      link = Sha256.of(link + JsonWriter.canonical(((ObjectNode) step).without("hash")));
    }

    assertThat(Sha256.of(link + JsonWriter.canonical(tree.get("skipped"))))
        .isEqualTo(tree.get("hash").asText());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      "balance":3     | "balance":4     | (input)
      08:00:00Z       | 09:00:00Z       | (input)
      "value":5       | "value":4       | days
      "value":false   | "value":true    | enoughBalance
      "skipped":[     | "skipped":["x", | (skipped)
      """)
  void anAlteredRecordIsNamed(String from, String to, String step) {
    Replay replay = leave.replay(Trace.fromJson(json.replace(from, to)));

    assertThat(replay.problems().get(0))
        .isEqualTo(new Replay.Problem(step, Replay.Kind.ALTERED, "does not match its hash"));
  }

  static class ExclusiveLeave extends Leave {
    @Override
    long days(LocalDate start, LocalDate end) {
      return super.days(start, end) - 3;
    }
  }

  @Test
  void onlyTheStepThatChangedDiffersBecauseItsReadersGetTheRecordedValue() {
    Replay replay = DecisionSystem.of(new ExclusiveLeave()).replay(Trace.fromJson(json));

    assertThat(replay.problems())
        .containsExactly(new Replay.Problem("days", Replay.Kind.DIFFERS, "gave 5 and now gives 2"));
  }

  @Catalog
  static class Ticket {
    interface Token {
      String getId();
    }

    @Fact
    Token token() {
      String id = UUID.randomUUID().toString();
      return () -> id;
    }

    @Rule
    Claim<Boolean> issued(Token token) {
      return Claim.of(!token.getId().isEmpty(), Map.of(true, 0.75, false, 0.25))
          .by(new Model("m", "2"));
    }
  }

  @Test
  void aStepWhoseInputCannotBeRestoredIsUncheckedNotPassed() {
    DecisionSystem system = DecisionSystem.of(new Ticket());

    assertThat(system.replay(system.ask(Map.of()).trace()).problems())
        .extracting(Replay.Problem::step, Replay.Problem::kind)
        .containsExactly(
            tuple("token", Replay.Kind.DIFFERS), tuple("issued", Replay.Kind.UNCHECKED));
  }

  @Test
  void aModelsEvidenceSurvivesTheTraceFormat() {
    String text = DecisionSystem.of(new Ticket()).ask(Map.of()).trace().toJson();

    Step step = Trace.fromJson(text).step("issued").orElseThrow();

    assertThat(step.model()).contains(new Model("m", "2"));
    assertThat(step.confidence()).isEqualTo(0.75);
    assertThat(step.probabilities()).containsOnly(entry("true", 0.75), entry("false", 0.25));
  }

  @Test
  void anotherFormatVersionOrAlteredFingerprintsAreRefused() {
    assertThatThrownBy(() -> Trace.fromJson(json.replace("\"version\":1", "\"version\":2")))
        .hasMessage("the trace has format version 2, and this solvi reads version 1");
    assertThatThrownBy(() -> Trace.fromJson(json.replace("\"days\":\"", "\"days\":\"0")))
        .hasMessageContaining("fingerprints were altered");
    assertThatThrownBy(() -> Trace.fromJson("{\"version\":1}"))
        .hasMessageContaining("\"header\" is missing");
  }

  @Test
  void aTraceWithoutStepsProvesNothing() {
    Trace bare =
        Response.of(
                "leave",
                ZonedDateTime.parse("2026-10-12T08:00:00Z"),
                Map.of(),
                Map.of("approve", true))
            .trace();
    assertThat(leave.replay(bare).problems())
        .extracting(Replay.Problem::kind)
        .containsExactly(Replay.Kind.UNCHECKED);
  }

  @Catalog
  static class Ticketing {
    private int tickets;

    @Rule
    boolean open() {
      String ticket = "ticket " + ++tickets;
      throw new IllegalStateException("closed") {
        @Override
        @SuppressWarnings("OverrideThrowableToString")
        public String toString() {
          return ticket;
        }
      };
    }
  }

  @Test
  void anExceptionCountsByItsClassHoweverItPrintsItself() {
    DecisionSystem system = DecisionSystem.of(new Ticketing());
    assertThat(system.replay(system.ask(Map.of()).trace()).problems()).isEmpty();
  }
}
