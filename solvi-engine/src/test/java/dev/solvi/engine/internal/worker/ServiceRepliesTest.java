package dev.solvi.engine.internal.worker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.Catalog;
import dev.solvi.Check;
import dev.solvi.DecisionSystem;
import dev.solvi.Rule;
import dev.solvi.Then;
import dev.solvi.internal.json.PlainJson;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How a service's replies are judged, and what is said when there is none. */
class ServiceRepliesTest extends ServiceFixture {
  @Catalog
  public static class Door {
    @Check(hard = true, then = @Then(question = "admit", answer = "no"))
    boolean adult(int age) {
      return age >= 18;
    }

    @Rule
    boolean admit(boolean ticket) {
      return ticket;
    }
  }

  @Test
  void theStateIsPostedAsWrittenAndTheMembersAreTheAnswers() throws IOException {
    replies(200, "{'monthly_fee': 40.00, 'secured': true, 'id': 9007199254740993, 'note': null}");

    run(
            URL,
            "{'state': {'amount': 40.00}, 'expected': {'monthlyFee': 40, 'secured': true, 'id': 9007199254740993, 'note': null}}")
        .passes()
        .says("1 case in 1 file: 1 passed");

    assertThat(requests).containsExactly("POST /decide {\"amount\":40.00}");
    assertThat(json("integration-test.json").at("/files/0/cases/0/answers/monthly_fee"))
        .hasToString("[40.00,\"ok\"]");
    assertThat(layout().xmlReports().resolve("TEST-solvi.integration-test.cases.xml")).exists();
  }

  @Test
  void aWrongAnswerFailsWithItsLineAndCommand() throws IOException {
    replies(200, "{'outcome': 'REFER'}");

    run(URL, APPROVED)
        .fails()
        .says(
            "cases.json:3",
            "outcome: expected APPROVE, got REFER",
            "again: mvn verify -Dsolvi.filter='case 1'");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      200 | [1, 2]                 | 'expected': {'result': [1, 2]}
      201 | 'abstain'              | 'expected': {'result': 'abstain'}
      200 | {'a': 1}               | 'expected': {'result': {'a': 1}}
      200 | {'p': 0.30001}         | 'expected': {'p': 0.3}, 'tolerance': 0.001
      204 | ``                     | 'status': 204
      400 | <html>                 | 'status': '400'
      422 | {'title': 'No amount'} | 'status': 422, 'expected': {'title': 'No amount'}
      """)
  void theseRepliesPass(int status, String body, String expectation) throws IOException {
    replies(status, body);

    run(URL, "{'state': {}, " + expectation + "}").passes();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      200 | {'a': 1}         | 'status': 422                       | expected HTTP 422, got HTTP 200 with {'a':1}
      422 | {'a': 2}         | 'status': 422, 'expected': {'a': 1} | a: expected 1, got 2
      500 | {'a': 1}         | 'expected': {'a': 1}                | the service replied HTTP 500 with {'a':1}
      422 | ``               | 'expected': {'a': 1}                | an empty body; if it is right to refuse, expect 'status': 422
      401 | ``               | 'expected': {'a': 1}                | give credentials
      404 | ``               | 'expected': {'a': 1}                | takes a POST
      200 | <html>           | 'expected': {'a': 1}                | 6 bytes of application/json, not JSON at line 1
      204 | ``               | 'expected': {'a': null}             | the reply has no answers
      200 | {}               | 'expected': {'a': null}             | 'a' is no question
      200 | {'a': 1, 'a': 2} | 'expected': {'a': 1}                | appears twice
      200 | {'a': 1}         | 'safeguards': []                    | the reply is plain JSON
      200 | {'a': 1}         | 'throws': 'IllegalStateException'   | a service throws nothing
      200 | {'a': 1}         | 'status': 42                        | an HTTP status from 200 to 599
      200 | {'a': 1}         | 'status': 200, 'given': {'b': 1}    | sent the state alone
      """)
  void theseRepliesFail(int status, String body, String expectation, String why)
      throws IOException {
    replies(status, body);

    run(URL, "{'state': {}, " + expectation + "}").fails().says(why);
  }

  @Test
  void aResponseHasStatusesAndSafeguards() throws IOException {
    DecisionSystem door = DecisionSystem.of(new Door());
    service =
        (exchange, state) ->
            reply(
                exchange,
                200,
                "application/json",
                door.ask(PlainJson.map(state)).toJson().getBytes(UTF_8));

    run(
            URL,
            "{'state': {'age': 30, 'ticket': true}, 'expected': {'admit': true}, 'safeguards': []}",
            "{'state': {'age': 9, 'ticket': true}, 'expected': {'admit': 'no'}, 'status': {'admit': 'forced'}, 'safeguards': ['hard_check']}",
            "{'state': {'age': 30}, 'expected': {'admit': 'abstain'}}",
            "{'state': {'age': 9, 'ticket': true}, 'status': {'admit': 'ok'}}")
        .fails()
        .says("3 passed, 1 failed", "expected the status ok, got forced");
  }

  @Test
  void theCharsetOfTheReplyIsHonoured() throws IOException {
    byte[] body = "{\"city\": \"Köln\"}".getBytes(StandardCharsets.ISO_8859_1);
    service =
        (exchange, state) -> reply(exchange, 200, "application/json;charset=ISO-8859-1", body);

    run(URL, "{'state': {}, 'expected': {'city': 'Köln'}}").passes();
  }

  @Test
  void aRedirectIsNotFollowed() throws IOException {
    service =
        (exchange, state) -> {
          exchange.getResponseHeaders().set("Location", "/elsewhere");
          reply(exchange, 307, "");
        };

    run(URL, APPROVED).fails().says("HTTP 307", "redirects are not followed");
    assertThat(requests).hasSize(1);
  }

  @Test
  void anEndlessBodyIsCutOffAtTheLimit() throws IOException {
    service =
        (exchange, state) -> {
          exchange.sendResponseHeaders(200, 0);
          while (true) {
            exchange.getResponseBody().write(new byte[1 << 16]);
          }
        };

    run(URL, APPROVED).fails().says("larger than 16 MB");
  }

  @Test
  void aBodyThatStallsTimesOut() throws IOException {
    timeout = Duration.ofSeconds(1);
    service =
        (exchange, state) -> {
          exchange.sendResponseHeaders(200, 0);
          exchange.getResponseBody().flush();
          new CountDownLatch(1).await();
        };

    run(URL, APPROVED).fails().says("/decide did not reply within 1 s", "solvi.timeout");
  }

  @Test
  void aRequestThatIsHungUpOnIsNotRepeated() throws IOException {
    service = (exchange, state) -> exchange.close();

    run(URL, APPROVED).fails().says("broke off");
    assertThat(requests).hasSize(1);
  }

  @Test
  void aRefusedConnectionIsTriedThreeTimesAndEveryCaseIsCounted() throws IOException {
    try (var deaf = new Socket()) {
      deaf.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      properties.put("port", Integer.toString(deaf.getLocalPort()));

      run(URL, APPROVED, APPROVED, APPROVED, APPROVED)
          .fails()
          .says("refused the connection", "not sent, as 3 requests in a row", "0 passed, 4 errors");
    }
  }

  @Test
  void aFilterSparesTheOtherCases() throws IOException {
    filter = "case 2";

    run(URL, APPROVED, APPROVED).passes().says("1 more left out by the filter");
    assertThat(requests).hasSize(1);
  }

  @Test
  void aDottedQuestionChecksOneMemberOfAnObject() throws IOException {
    replies(200, "{'data': {'id': 7, 'offer': {'fee': 4.50, 'at': '12:00'}}}");
    String expecting = "{'state': {}, 'expected': {%s}}";

    run(URL, expecting.formatted("'data.offer.fee': 4.5")).passes();
    run(URL, expecting.formatted("'data.offer.fee': 5"))
        .fails()
        .says("data.offer.fee: expected 5, got 4.50");
    run(URL, expecting.formatted("'data.offer.fe': null"))
        .fails()
        .says("did you mean 'data.offer.fee'");
    run(URL, expecting.formatted("'data': {'id': 7}"))
        .fails()
        .says("data.offer: expected no such key");
  }

  @Test
  void aWrongBooleanIsSpelledAsTheCaseSpellsIt() throws IOException {
    replies(200, "{'insured': false}");

    run(URL, "{'state': {}, 'expected': {'insured': true}}")
        .fails()
        .says("insured: expected true, got false");
  }
}
