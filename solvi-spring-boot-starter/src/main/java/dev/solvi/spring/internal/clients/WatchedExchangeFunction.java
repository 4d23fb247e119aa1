package dev.solvi.spring.internal.clients;

import static java.util.Objects.requireNonNullElse;

import dev.solvi.internal.calls.CallHandler;
import dev.solvi.internal.calls.CurrentCalls;
import java.io.IOException;
import java.lang.reflect.Method;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.DefaultDataBufferFactory;
import org.springframework.http.HttpRequest;
import org.springframework.http.HttpStatusCode;
import org.springframework.util.ClassUtils;
import org.springframework.web.reactive.function.client.ClientRequest;
import org.springframework.web.reactive.function.client.ClientResponse;
import org.springframework.web.reactive.function.client.ExchangeFunction;
import org.springframework.web.reactive.function.client.ExchangeStrategies;
import org.springframework.web.reactive.function.client.WebClient;
import org.springframework.web.reactive.function.client.WebClientRequestException;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** The exchanges of a {@code WebClient} that a decision subscribes to. */
record WatchedExchangeFunction(
    HttpService service, ExchangeFunction real, ExchangeStrategies strategies)
    implements ExchangeFunction {
  private static final String NETTYS_TIME_OUT = "io.netty.handler.timeout.ReadTimeoutException";

  @Override
  @SuppressWarnings("try")
  public Mono<ClientResponse> exchange(ClientRequest request) {
    CallHandler decision;
    try (CurrentCalls.Scope joined = HttpService.joining(request.method().name(), request.url())) {
      decision = CurrentCalls.handler();
    }
    if (decision == null) {
      return service.client().withServer(() -> real.exchange(request));
    }
    return HeldRequest.of(request, strategies)
        .as(held -> ReactorScopes.within(decision, held))
        .flatMap(held -> exchange(request, held, decision));
  }

  private Mono<ClientResponse> exchange(
      ClientRequest request, HeldRequest held, CallHandler decision) {
    HttpExchange<Mono<ClientResponse>> exchange =
        service.exchange(
            request.method().name(),
            request.url(),
            held.headers(),
            held.body(),
            () -> real.exchange(held.toSend()));
    if (!exchange.isLive()) {
      return recorded(exchange, request);
    }
    ReplyCapture capture = exchange.capture();
    var answered = new AtomicBoolean();
    return exchange
        .result()
        .map(
            response -> {
              answered.set(true);
              return copied(response, capture, decision);
            })
        .doOnError(e -> capture.fail(causeOf(e)))
        .doOnCancel(
            () -> {
              if (!answered.get()) {
                capture.abandon();
              }
            })
        .as(signals -> ReactorScopes.within(decision, signals));
  }

  private static ClientResponse copied(
      ClientResponse response, ReplyCapture capture, CallHandler decision) {
    capture.begin(
        response.statusCode().value(),
        null,
        SpringHeaders.toMap(response.headers().asHttpHeaders()));
    return response
        .mutate()
        .body(
            body ->
                body.doOnNext(buffer -> copy(buffer, capture))
                    .doOnComplete(capture::complete)
                    .doOnError(e -> capture.fail(causeOf(e)))
                    .doOnCancel(capture::abandon)
                    .as(signals -> ReactorScopes.within(decision, signals)))
        .build();
  }

  private static void copy(DataBuffer buffer, ReplyCapture capture) {
    try (DataBuffer.ByteBufferIterator parts = buffer.readableByteBuffers()) {
      parts.forEachRemaining(capture::add);
    }
  }

  private static Throwable causeOf(Throwable failure) {
    Throwable cause =
        failure instanceof WebClientRequestException
            ? requireNonNullElse(failure.getCause(), failure)
            : failure;
    return cause.getClass().getName().equals(NETTYS_TIME_OUT)
        ? new HttpErrors.ReadTimeoutException()
        : cause;
  }

  private Mono<ClientResponse> recorded(HttpExchange<?> exchange, ClientRequest request) {
    RecordedReply reply;
    try {
      reply = exchange.recorded();
    } catch (IOException e) {
      return Mono.error(
          new WebClientRequestException(
              asThrown(e), request.method(), request.url(), request.headers()));
    }
    Flux<DataBuffer> body =
        Mono.fromCallable(reply::body)
            .filter(bytes -> bytes.length > 0)
            .<DataBuffer>map(DefaultDataBufferFactory.sharedInstance::wrap)
            .onErrorMap(WatchedExchangeFunction::asThrown)
            .flux();
    Function<Flux<DataBuffer>, ClientResponse> with =
        content ->
            ClientResponse.create(HttpStatusCode.valueOf(reply.status()), strategies)
                .headers(headers -> SpringHeaders.add(reply.headers(), headers))
                .request(asHttpRequest(request))
                .body(content)
                .build();
    ClientResponse whole = with.apply(body);
    ClientResponse empty = with.apply(Flux.empty());
    return Mono.just(
        Reflection.proxy(
            ClientResponse.class,
            (proxy, method, arguments) ->
                Reflection.invoke(
                    reply.mayLackItsBody() && discards(method, arguments) ? empty : whole,
                    method,
                    arguments)));
  }

  private static boolean discards(Method method, @Nullable Object[] arguments) {
    return method.getName().matches("releaseBody|toBodilessEntity")
        || Stream.of(arguments)
            .map(
                each ->
                    each instanceof org.springframework.core.ParameterizedTypeReference<?> type
                        ? type.getType()
                        : each)
            .anyMatch(Void.class::equals);
  }

  private static Throwable asThrown(Throwable recorded) {
    return recorded instanceof HttpErrors.ReadTimeoutException
        ? (Throwable)
            org.springframework.beans.BeanUtils.instantiateClass(
                ClassUtils.resolveClassName(NETTYS_TIME_OUT, WebClient.class.getClassLoader()))
        : recorded;
  }

  private static HttpRequest asHttpRequest(ClientRequest request) {
    return Reflection.proxy(
        HttpRequest.class,
        (proxy, method, arguments) ->
            switch (method.getName()) {
              case "getMethod" -> request.method();
              case "getURI" -> request.url();
              case "getHeaders" -> request.headers();
              default -> request.attributes();
            });
  }
}
