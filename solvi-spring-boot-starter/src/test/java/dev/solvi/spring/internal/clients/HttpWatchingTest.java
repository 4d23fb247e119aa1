package dev.solvi.spring.internal.clients;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.math.BigDecimal;
import java.net.ConnectException;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.http.HttpMethod;
import org.springframework.http.MediaType;
import org.springframework.http.RequestEntity;
import org.springframework.http.client.SimpleClientHttpRequestFactory;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.web.client.HttpClientErrorException;
import org.springframework.web.client.RestClient;
import org.springframework.web.client.RestTemplate;
import org.springframework.web.reactive.function.client.WebClient;

class HttpWatchingTest {
  record Score(int score, BigDecimal limit) {}

  record Payment(int amount) {}

  /** Sends a request by one of the libraries. A null reply type leaves the body unread. */
  interface Sender {
    @Nullable Object send(
        HttpMethod method, String url, @Nullable String json, @Nullable Class<?> reply)
        throws Exception;
  }

  enum Library {
    REST_TEMPLATE,
    REST_CLIENT,
    WEB_CLIENT,
    JDK;

    Sender sender(ClientWatching clients) {
      return switch (this) {
        case REST_TEMPLATE -> {
          RestTemplate rest =
              CallTape.watch(clients, "bureau", RestTemplate.class, new RestTemplate());
          yield (method, url, json, reply) ->
              rest.exchange(
                      RequestEntity.method(method, URI.create(url))
                          .contentType(MediaType.APPLICATION_JSON)
                          .body(requireNonNullElse(json, "")),
                      Objects.<Class<?>>requireNonNullElse(reply, Void.class))
                  .getBody();
        }
        case REST_CLIENT -> {
          RestClient rest =
              CallTape.watch(clients, "bureau", RestClient.class, RestClient.create());
          yield (method, url, json, reply) -> {
            var request = rest.method(method).uri(URI.create(url));
            var response = (json == null ? request : request.body(json)).retrieve();
            return reply == null ? response.toBodilessEntity().getBody() : response.body(reply);
          };
        }
        case WEB_CLIENT -> {
          WebClient web = CallTape.watch(clients, "bureau", WebClient.class, WebClient.create());
          yield (method, url, json, reply) -> {
            var request = web.method(method).uri(URI.create(url));
            return (json == null ? request : request.bodyValue(json))
                .retrieve()
                .bodyToMono(Objects.<Class<?>>requireNonNullElse(reply, Void.class))
                .block();
          };
        }
        case JDK -> {
          HttpClient http =
              CallTape.watch(clients, "bureau", HttpClient.class, HttpClient.newHttpClient());
          yield (method, url, json, reply) -> {
            var body =
                json == null
                    ? HttpRequest.BodyPublishers.noBody()
                    : HttpRequest.BodyPublishers.ofString(json);
            var request =
                HttpRequest.newBuilder(URI.create(url))
                    .version(HttpClient.Version.HTTP_1_1)
                    .method(method.name(), body)
                    .build();
            return reply == null
                ? http.sendAsync(request, BodyHandlers.ofString()).get().statusCode()
                : http.send(request, BodyHandlers.ofString()).body();
          };
        }
      };
    }
  }

  /** Addresses of a build, which nothing may call. */
  private static final String BUREAU = "http://127.0.0.1:1";

  private static final String OTHER = "http://127.0.0.1:2";

  private final LoopbackService server = new LoopbackService();
  private final String url = server.url();
  private final ClientWatching production =
      CallTape.production(Map.of("BUREAU_URL", url, "bureau.api-key", "configured-s3cret"));
  private final ClientWatching build =
      CallTape.build(Map.of("bureau.url", BUREAU, "other.url", OTHER, "bureau.api-key", "dev"));
  private final CallTape tape = new CallTape();

  @AfterEach
  void stop() {
    server.close();
  }

  @ParameterizedTest
  @EnumSource
  void aReadComesBackInAnotherEnvironmentButNotForAnotherPathOrService(Library library) {
    Sender offline = library.sender(build);
    Function<String, @Nullable Object> rerun =
        at -> tape.<Object>rerun(() -> offline.send(HttpMethod.GET, at, null, String.class));
    Object answer =
        tape.<Object>record(
            () ->
                library
                    .sender(production)
                    .send(HttpMethod.GET, url + "/score/1?by=a%40b", null, String.class));

    assertThat(tape.calls()).containsExactly("bureau.get('/score/1',{'by':'a@b'})");
    assertThat(rerun.apply(BUREAU + "/score/1?by=a%40b"))
        .isEqualTo(answer)
        .isEqualTo(LoopbackService.SCORE);
    assertThatThrownBy(() -> rerun.apply(BUREAU + "/score/2?by=a%40b"))
        .isInstanceOf(CallTape.Miss.class);
    assertThatThrownBy(() -> rerun.apply(OTHER + "/score/1?by=a%40b"))
        .hasMessageContaining("the recorded one is another");
    assertThat(server.received).hasSize(1);
  }

  @ParameterizedTest
  @EnumSource
  void aChangedPaymentGetsItsReceipt(Library library) {
    tape.<Object>record(
        () ->
            library
                .sender(production)
                .send(HttpMethod.POST, url + "/payments", "{\"amount\":5}", String.class));
    Object receipt =
        tape.<Object>rerun(
            () ->
                library
                    .sender(build)
                    .send(HttpMethod.POST, BUREAU + "/payments", "{\"amount\":6}", String.class));

    assertThat(receipt).isEqualTo("{\"id\":\"p-1\"}");
    assertThat(server.received).containsExactly("{\"amount\":5}");
    assertThat(tape.writes()).containsExactly("bureau.post('/payments',{},{},{'amount':5})");
    assertThat(tape.rerunWrites()).containsExactly("bureau.post('/payments',{},{},{'amount':6})");
  }

  @ParameterizedTest
  @EnumSource
  void aChangedQuestionGetsNoScoreButNeedsNoneIfItIsNotRead(Library library) {
    Sender offline = library.sender(build);
    String at = BUREAU + "/score";
    tape.<Object>record(
        () ->
            library
                .sender(production)
                .send(HttpMethod.POST, url + "/score", "{\"id\":1}", String.class));

    assertThat(
            tape.<Object>rerun(() -> offline.send(HttpMethod.POST, at, "{\"id\":1}", String.class)))
        .isEqualTo(LoopbackService.SCORE);
    assertThatThrownBy(
            () ->
                tape.<Object>rerun(
                    () -> offline.send(HttpMethod.POST, at, "{\"id\":2}", String.class)))
        .hasMessageContaining("sameReply");
    tape.<Object>rerun(() -> offline.send(HttpMethod.POST, at, "{\"id\":2}", null));
    assertThat(tape.rerunWrites()).containsExactly("bureau.post('/score',{},{},{'id':2})");
  }

  @ParameterizedTest
  @EnumSource
  void aNewWriteIsMadeButHasNoReplyToRead(Library library) {
    Sender offline = library.sender(build);
    tape.<Object>rerun(() -> offline.send(HttpMethod.PUT, BUREAU + "/payments", "{}", null));

    assertThat(tape.rerunWrites()).containsExactly("bureau.put('/payments',{},{},{})");
    assertThatThrownBy(
            () ->
                tape.<Object>rerun(
                    () -> offline.send(HttpMethod.PUT, BUREAU + "/payments", "{}", String.class)))
        .hasMessageContaining("did not make before");
  }

  @ParameterizedTest
  @EnumSource
  void aRefusedConnectionFailsAsItDid(Library library) {
    server.close();
    Throwable then =
        failure(
            () ->
                tape.<Object>record(
                    () ->
                        library
                            .sender(production)
                            .send(HttpMethod.GET, url + "/score", null, String.class)));
    Throwable now =
        failure(
            () ->
                tape.<Object>rerun(
                    () ->
                        library
                            .sender(build)
                            .send(HttpMethod.GET, BUREAU + "/score", null, String.class)));

    assertThat(now).hasSameClassAs(then);
    assertThat(NestedExceptionUtils.getMostSpecificCause(now)).isInstanceOf(ConnectException.class);
  }

  @Test
  void timeOutsAndStatusesReachTheHandlersAndAFactoryKeepsItsClass() {
    RestTemplate live =
        CallTape.watch(production, "bureau", RestTemplate.class, new RestTemplate());
    RestTemplate offline = CallTape.watch(build, "bureau", RestTemplate.class, new RestTemplate());
    Throwable then =
        failure(() -> tape.record(() -> live.getForEntity(url + "/unknown", Score.class)));
    ((SimpleClientHttpRequestFactory) live.getRequestFactory()).setReadTimeout(20);
    assertThatThrownBy(() -> tape.record(() -> live.getForEntity(url + "/silent", Score.class)))
        .hasCauseInstanceOf(SocketTimeoutException.class);

    assertThatThrownBy(
            () -> tape.rerun(() -> offline.getForEntity(BUREAU + "/silent", Score.class)))
        .hasCauseInstanceOf(SocketTimeoutException.class);
    assertThatThrownBy(
            () -> tape.rerun(() -> offline.getForEntity(BUREAU + "/unknown", Score.class)))
        .isInstanceOf(HttpClientErrorException.NotFound.class)
        .hasMessage(requireNonNull(then.getMessage()).replace(url, BUREAU));
  }

  @Test
  void interceptorsRunAndOnlyTheirCredentialsAndTraceIdsAreLeftOut() {
    RestClient.Builder builder =
        CallTape.watch(
            production, "restClientBuilder", RestClient.Builder.class, RestClient.builder());
    RestClient rest =
        builder
            .baseUrl(url.replace("//", "//user:url-s3cret@"))
            .requestFactory(new SimpleClientHttpRequestFactory())
            .requestInterceptor(
                (request, body, next) -> {
                  request.getHeaders().setBearerAuth("header-s3cret");
                  for (String name :
                      List.of("X-Api-Key", "Cookie", "traceparent", "X-Request-Id")) {
                    request.getHeaders().add(name, "s3cret");
                  }
                  request.getHeaders().add("X-Tenant", "eu");
                  request.getHeaders().add("Idempotency-Key", "order-7");
                  return next.execute(request, body);
                })
            .build();

    tape.record(
        () ->
            List.of(
                rest.get()
                    .uri("/score?api_key=s3cret&key=configured-s3cret&token=page-s3cret")
                    .retrieve()
                    .toEntity(Score.class),
                rest.post()
                    .uri("/oauth/token")
                    .contentType(MediaType.APPLICATION_FORM_URLENCODED)
                    .body("client_secret=s3cret&passphrase=s3cret&private_key=s3cret&scope=a")
                    .retrieve()
                    .toEntity(String.class)));

    assertThat(tape.text())
        .doesNotContain("s3cret")
        .contains(
            "http.get('/score',{'token':'sha256:",
            "{'idempotency-key':'order-7','x-tenant':'eu'}",
            "'scope':'a'");
  }

  @Test
  void aLargeReplyAndAStreamedRequestPassWholeAndStopTheRerun() {
    Function<RestClient, Object> upload =
        rest ->
            rest.post()
                .uri(url + "/payments")
                .body(
                    new org.springframework.core.io.InputStreamResource(
                        new ByteArrayInputStream("file".getBytes(UTF_8))))
                .retrieve()
                .toBodilessEntity();
    Function<RestClient, String> download =
        rest -> requireNonNull(rest.get().uri(url + "/large").retrieve().body(String.class));
    RestClient live = CallTape.watch(production, "files", RestClient.class, RestClient.create());
    RestClient offline = CallTape.watch(build, "files", RestClient.class, RestClient.create());
    tape.record(() -> upload.apply(live));

    assertThat(tape.<String>record(() -> download.apply(live)))
        .hasSize(WatchedClient.MAX_BYTES + 1);
    assertThat(server.received).contains("file");
    assertThat(tape.text()).hasSizeLessThan(1000);
    assertThatThrownBy(() -> tape.rerun(() -> upload.apply(offline)))
        .hasMessageContaining("streamed");
    assertThatThrownBy(() -> tape.rerun(() -> download.apply(offline)))
        .hasMessageContaining("more than 1 MB");
  }

  @Test
  void aCallChainedOnTheClientsThreadStaysInTheDecision() {
    java.util.function.BiFunction<WebClient.Builder, String, Object> decision =
        (builder, at) -> {
          WebClient web = builder.baseUrl(at).build();
          return requireNonNull(
              web.get()
                  .uri("/score")
                  .retrieve()
                  .bodyToMono(Score.class)
                  .flatMap(
                      score ->
                          web.post()
                              .uri("/payments")
                              .bodyValue(new Payment(score.score()))
                              .retrieve()
                              .bodyToMono(Map.class))
                  .block());
        };
    Object answer =
        tape.record(
            () ->
                decision.apply(
                    CallTape.watch(production, "b", WebClient.Builder.class, WebClient.builder()),
                    url));

    assertThat(
            tape.<Object>rerun(
                () -> decision.apply(CallTape.supply(build, WebClient.Builder.class), BUREAU)))
        .isEqualTo(answer);
    assertThat(tape.writes())
        .isEqualTo(tape.rerunWrites())
        .containsExactly("http.post('/payments',{},{},{'amount':712})");
  }

  @Test
  void aCaseGivesAReplyAndIsToldItsForm() {
    RestClient rest = CallTape.supply(build, RestClient.Builder.class).baseUrl(BUREAU).build();
    WatchedClient.Live<@Nullable Score> decision =
        () -> rest.get().uri("/score").retrieve().body(Score.class);

    assertThat(
            CallTape.<@Nullable Score>given(
                "{\"body\": {\"score\": 680, \"limit\": 1.50}}", decision))
        .isEqualTo(new Score(680, new BigDecimal("1.50")));
    assertThatThrownBy(() -> CallTape.<@Nullable Score>given("{\"score\": 680}", decision))
        .hasMessageContaining("a reply such as");
    assertThatThrownBy(decision::run).hasMessageContaining("has no server in a build");
  }

  private static Throwable failure(Runnable decision) {
    return org.assertj.core.api.Assertions.catchThrowable(decision::run);
  }

  @Test
  void aClientWhoseFieldsAreNotAsExpectedIsNamedInABuild() {
    for (Class<?> type : List.of(RestClient.class, WebClient.class, JdbcClient.class)) {
      Object foreign = Reflection.proxy(type, (proxy, method, arguments) -> null);

      assertThatThrownBy(() -> CallTape.build(Map.of()).watch("bureau", foreign))
          .hasMessageContainingAll("solvi cannot watch bureau", "solvi.watch");
      assertThat(CallTape.production(Map.of()).watch("bureau", foreign)).isSameAs(foreign);
    }
  }
}
