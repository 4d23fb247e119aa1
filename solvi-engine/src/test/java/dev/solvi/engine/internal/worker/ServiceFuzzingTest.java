package dev.solvi.engine.internal.worker;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.protocol.SearchSettings;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("current-jackson")
class ServiceFuzzingTest extends ServiceFixture {
  @BeforeEach
  void aNegativeScoreCrashesTheService() {
    service =
        (exchange, state) -> {
          JsonNode score = state.path("score");
          int status =
              !score.isInt() ? 400 : score.asInt() < 0 ? 500 : score.asInt() > 900 ? 422 : 200;
          reply(exchange, status, "{'outcome': 'APPROVE'}");
        };
  }

  private void fuzz(int perCase, String... ranges) {
    search =
        search
            .with(new SearchSettings.Fuzzing(perCase, false, false))
            .with(new SearchSettings.Variation(0, "", List.of(), List.of(ranges), 0));
  }

  @Test
  void itIsOffByDefault() throws IOException {
    run(URL, APPROVED).passes();

    assertThat(requests).hasSize(1);
  }

  @Test
  void aServerErrorIsAFindingAtItsEdge() throws IOException {
    fuzz(40);

    run(URL, APPROVED)
        .fails()
        .says(
            "40 fuzzed inputs: 1 finding",
            "the service replied HTTP 500",
            "with score -1 (is 700)",
            "-Dsolvi.fuzzService=40");
    assertThat(json("integration-test.json").at("/fuzz/findings/0/state"))
        .hasToString("{\"score\":-1}");
  }

  @Test
  void theSameSeedSendsTheSameRequests() throws IOException {
    fuzz(20);
    run(URL, APPROVED);
    List<String> first = List.copyOf(requests);
    requests.clear();

    run(URL, APPROVED);

    assertThat(requests).hasSizeGreaterThan(20).isEqualTo(first);
  }

  @Test
  void aRangeOrAListedStatusIsNoFinding() throws IOException {
    fuzz(40);
    run(URL + ", 'rejects': ['500']", APPROVED).passes();

    fuzz(40, "score=0..2000");
    run(URL, APPROVED).passes().says("no finding");
  }

  @Test
  void aServiceThatRefusesEveryVariantWasNotFuzzed() throws IOException {
    fuzz(40);
    service =
        (exchange, state) ->
            reply(exchange, requests.size() == 1 ? 200 : 429, "{'outcome': 'APPROVE'}");

    run(URL, APPROVED).fails().says("Fuzzing tested nothing");
  }

  @Test
  void aServiceThatStopsReplyingEndsIt() throws IOException {
    fuzz(40);
    service =
        (exchange, state) -> {
          if (requests.size() == 1) {
            reply(exchange, 200, "{'outcome': 'APPROVE'}");
          }
        };

    run(URL, APPROVED).fails().says("broke off", "was cut short");
    assertThat(requests).hasSize(4);
  }
}
