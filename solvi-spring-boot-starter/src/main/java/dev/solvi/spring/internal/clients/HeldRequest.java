package dev.solvi.spring.internal.clients;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Publisher;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.DataBufferUtils;
import org.springframework.core.io.buffer.DefaultDataBufferFactory;
import org.springframework.http.HttpHeaders;
import org.springframework.http.client.reactive.ClientHttpRequest;
import org.springframework.web.reactive.function.client.ClientRequest;
import org.springframework.web.reactive.function.client.ExchangeStrategies;
import reactor.core.publisher.Mono;

/** Has a reactive request's body written before it is sent. A stream is held, and not read. */
final class HeldRequest implements Reflection.Calls {
  private final ClientRequest request;
  private final HttpHeaders headers;
  private final List<Supplier<? extends Mono<Void>>> beforeCommit = new ArrayList<>();
  private byte @Nullable [] bytes = new byte[0];
  private Function<ClientHttpRequest, Mono<Void>> writing = ClientHttpRequest::setComplete;

  private HeldRequest(ClientRequest request) {
    this.request = request;
    this.headers = SpringHeaders.add(SpringHeaders.toMap(request.headers()), new HttpHeaders());
  }

  static Mono<HeldRequest> of(ClientRequest request, ExchangeStrategies strategies) {
    var held = new HeldRequest(request);
    return ClientRequest.create(request.method(), request.url())
        .body(request.body())
        .build()
        .writeTo(Reflection.proxy(ClientHttpRequest.class, held), strategies)
        .thenReturn(held);
  }

  Map<String, List<String>> headers() {
    return SpringHeaders.toMap(headers);
  }

  /** Returns null for a stream. */
  byte @Nullable [] body() {
    return bytes;
  }

  /** Returns the request, which will not write its body a second time. */
  ClientRequest toSend() {
    return ClientRequest.from(request)
        .headers(sent -> headers.forEach((name, values) -> sent.put(name, values)))
        .body(
            (out, context) -> {
              beforeCommit.forEach(out::beforeCommit);
              return writing.apply(out);
            })
        .build();
  }

  @Override
  @SuppressWarnings("unchecked")
  public @Nullable Object take(Object proxy, Method method, @Nullable Object[] arguments) {
    return switch (method.getName()) {
      case "getMethod" -> request.method();
      case "getURI" -> request.url();
      case "getHeaders" -> headers;
      case "getCookies" -> new org.springframework.util.LinkedMultiValueMap<>();
      case "getAttributes" -> new HashMap<>(request.attributes());
      case "bufferFactory" -> DefaultDataBufferFactory.sharedInstance;
      case "beforeCommit" -> beforeCommit.add((Supplier<Mono<Void>>) requireNonNull(arguments[0]));
      case "writeWith" -> hold((Publisher<DataBuffer>) requireNonNull(arguments[0]));
      case "writeAndFlushWith" -> {
        var parts = (Publisher<Publisher<DataBuffer>>) requireNonNull(arguments[0]);
        yield stream(out -> out.writeAndFlushWith(parts));
      }
      case "setComplete" -> Mono.empty();
      default -> Reflection.zero(method.getReturnType());
    };
  }

  private Mono<Void> hold(Publisher<DataBuffer> body) {
    if (!(body instanceof Mono<DataBuffer> whole)) {
      return stream(out -> out.writeWith(body));
    }
    return whole
        .doOnNext(
            buffer -> {
              byte[] copy = new byte[buffer.readableByteCount()];
              DataBufferUtils.release(buffer.read(copy));
              bytes = copy;
              writing =
                  out -> out.writeWith(Mono.fromSupplier(() -> out.bufferFactory().wrap(copy)));
            })
        .then();
  }

  private Mono<Void> stream(Function<ClientHttpRequest, Mono<Void>> later) {
    bytes = null;
    writing = later;
    return Mono.empty();
  }
}
