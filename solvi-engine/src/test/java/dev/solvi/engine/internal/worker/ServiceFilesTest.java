package dev.solvi.engine.internal.worker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.ServiceRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Placeholders, credentials, and what the other goals make of a file with a url. */
@Tag("current-jackson")
class ServiceFilesTest extends ServiceFixture {
  private static final String TOKEN = "made/up+token=";
  private static final String WITH_A_TOKEN =
      URL + ", 'headers': {'Authorization': 'Bearer ${env.TOKEN}'}";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      'url': 'http://127.0.0.1:${prot}/'                           | cases.json:1  ${prot} is not set; did you mean ${port}?
      'url': 'http://127.0.0.1:${port}/${context}'                 | ${context} is not set; set that Maven property
      'url': 'http://127.0.0.1:${port}/${loop}'                    | ${loop} is defined by itself
      'url': '127.0.0.1:${port}/decide'                            | 'url' must be like http://localhost
      'url': 'http://127.0.0.1:${port}/a b?key=hush'               | with spaces as %20
      'url': 'http://me:hush@127.0.0.1:${port}/'                   | has a login in it
      URL, 'headers': {'A': '${env.NONE}'}                         | set the environment variable NONE
      URL, 'headers': {'A': '${env.EMPTY}'}                        | ${env.EMPTY} is empty
      URL, 'headers': {'A': '${env.BROKEN}'}                       | the header 'A' cannot be sent
      URL, 'headers': {'Content-Length': '1'}                      | the header 'Content-Length' cannot be sent
      URL, 'server': 'releases'                                    | add <servers>releases</servers>
      URL, 'store': 'decisions.csv'                                | cannot be a store
      """)
  void aFileThatDescribesNoRequestSendsNone(String keys, String why) throws IOException {
    properties.putAll(Map.of("loop", "${loop}", "env.EMPTY", "", "env.BROKEN", "hush\nhush"));

    run(keys.replace("URL", URL), APPROVED)
        .fails()
        .says(why, "1 file could not be run")
        .omits("hush");
    assertThat(requests).isEmpty();
  }

  @Test
  void aPropertyMayBeWrittenWithOthersAndAQueryIsEncoded() throws IOException {
    properties.putAll(Map.of("base", "http://127.0.0.1:${port}", "env.TOKEN", TOKEN));

    run("'url': '${base}/decide?key=${env.TOKEN}'", APPROVED).passes();
    assertThat(requests.get(0)).startsWith("POST /decide?key=made%2Fup%2Btoken%3D ");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      200 | application/json | {"outcome": "TOKEN"}
      200 | application/json | {"outcome": "APPROVE", "TOKEN": ["Bearer TOKEN"]}
      200 | application/json | {"outcome": "made\\/up\\u002btoken="}
      200 | application/json | {"outcome": "made\\\\/up\\\\u002btoken="}
      400 | application/json | {"detail": "made&#x2F;up&#43;token%3d"}
      200 | application/json | {"TOKEN": 1, "TOKEN": 2}
      200 | application/json | TOKEN
      401 | text/plain       | who is TOKEN?
      401 | text/plain       | /login?from=made%2Fup%2Btoken%3D
      500 | text/html        | <p>made&#47;up+token=</p>
      """)
  void aTokenThatTheServiceRepeatsIsInNoReport(int status, String type, String body)
      throws IOException {
    properties.put("env.TOKEN", TOKEN + "\n");
    var seen = new ArrayList<String>();
    service =
        (exchange, state) -> {
          seen.add(exchange.getRequestHeaders().getFirst("Authorization"));
          reply(exchange, status, type, body.replace("TOKEN", TOKEN).getBytes(UTF_8));
        };

    run(WITH_A_TOKEN, APPROVED).omits("made", "token=");

    assertThat(seen).containsExactly("Bearer " + TOKEN);
    assertThat(json("integration-test.json").get("cases").asInt()).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'url': '${env.ADDRESS}'",
        URL + ", 'headers': {'Authorization': 'Bearer " + TOKEN + "'}",
        URL + ", 'headers': {'X-Api-Key': '" + TOKEN + "', 'X-Debug': 'true'}"
      })
  void aTokenWithoutAPlaceholderOfItsOwnIsHiddenToo(String keys) throws IOException {
    properties.put(
        "env.ADDRESS",
        "http://127.0.0.1:" + properties.get("port") + "/?debug=true&key=made%2Fup%2Btoken%3D");
    replies(401, "{'refused': '" + TOKEN + "', 'retry': true}");

    run(keys, APPROVED).fails().says("{'refused':'***','retry':true}").omits("made");
  }

  @Test
  void aTokenIsHiddenWhereverAMessageCutsItOff() throws IOException {
    properties.put("env.TOKEN", TOKEN);
    service =
        (exchange, state) ->
            reply(exchange, 500, "'" + "x".repeat(state.get("n").asInt()) + TOKEN + "'");

    run(
            WITH_A_TOKEN,
            IntStream.range(0, 250)
                .mapToObj(n -> "{'state': {'n': " + n + "}, 'status': 200}")
                .toArray(String[]::new))
        .fails()
        .omits("xmad");
  }

  @Test
  void theAnswersAreJudgedBeforeAnythingIsHidden() throws IOException {
    properties.put("tenant", "APPROVE");

    run(URL + ", 'headers': {'X-Tenant': '${tenant}'}", APPROVED).passes().omits("APPROVE");
  }

  @Test
  void aServersPasswordIsSentAndHiddenAlsoWhenDecoded() throws IOException {
    String login = Base64.getEncoder().encodeToString("ci:hush-hush".getBytes(UTF_8));
    servers.add(
        new ServiceRequest.Server(
            "loans", List.of(new ServiceRequest.Named("Authorization", "Basic " + login))));
    service =
        (exchange, state) ->
            reply(
                exchange,
                403,
                "['" + exchange.getRequestHeaders().getFirst("Authorization") + "', 'hush-hush']");

    run(URL + ", 'server': 'loans'", APPROVED)
        .fails()
        .says("HTTP 403 with ['***','***']")
        .omits(login, "hush");
  }

  @Test
  void theTestGoalSkipsTheCasesAndCountsThem() throws IOException {
    write("service.cases.json", URL, APPROVED, APPROVED);
    Path code =
        write(
            "code.cases.json",
            "'method': 'java.lang.Thread#interrupted'",
            "{'state': {}, 'expected': {'interrupted': false}}");

    FinishedGoal both =
        run(test()).passes().says("service.cases.json: 2 skipped", "1 passed; 2 more skipped");

    assertThat(both.outcome().unclaimed())
        .containsExactly(new GoalResult.Share("service.cases.json", 2));
    assertThat(both.allFiles())
        .contains("tests=\"1\" errors=\"0\" skipped=\"1\"", "<skipped message=\"2 cases");
    assertThat(json("test.json").get("skipped").asInt()).isEqualTo(2);
    assertThat(requests).isEmpty();

    Files.delete(code);
    assertThat(run(test()).verdict()).isEqualTo(GoalResult.Verdict.NOTHING);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      URL, 'method': 'A#b'                     | 'status': 200 | 'method' does not go with 'url'
      URL, 'headers': ['A: hush']              | 'status': 200 | must be an object of texts
      'url': null                              | 'status': 200 | 'url' must be a text
      'method': 'A#b', 'store': 'a.db'         | 'status': 200 | 'store' goes with 'url'
      URL                                      | 'stauts': 200 | unknown key
      'method': 'java.lang.Thread#interrupted' | 'status': 200 | needs a file with a 'url'
      """)
  void theTestGoalFindsASlipWithoutAService(String keys, String expectation, String why)
      throws IOException {
    write("cases.json", keys.replace("URL", URL), "{'state': {}, " + expectation + "}");

    run(test()).fails().says(why).omits("hush");
  }

  @Test
  void integrationTestLeavesOtherFilesAlone() throws IOException {
    write("code.cases.json", "'method': 'no.Such#method'", APPROVED);

    assertThat(run(URL, APPROVED).passes().outcome().claimed()).containsExactly("cases.json");
  }
}
