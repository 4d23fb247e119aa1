package dev.solvi.spring.internal.clients;

import dev.solvi.internal.bytecode.Proxies;
import dev.solvi.internal.calls.CurrentCalls;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandler;
import java.net.http.HttpResponse.BodySubscriber;
import java.net.http.HttpResponse.ResponseInfo;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Flow;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.util.function.SingletonSupplier;

/** Watches the JDK's {@code HttpClient}. The application's body handlers run in a re-run too. */
final class WatchedHttpClient implements InvocationHandler {
  private static final Pattern REPEATABLE =
      Pattern.compile("jdk\\.internal\\..*\\$(String|ByteArray|Empty)Publisher");

  private final HttpService service;
  private final HttpClient real;

  private WatchedHttpClient(HttpService service, HttpClient real) {
    this.service = service;
    this.real = real;
  }

  static Object watch(Object client, HttpService service) {
    return Proxies.isProxyClass(client.getClass())
        ? client
        : Proxies.of(HttpClient.class, new WatchedHttpClient(service, (HttpClient) client));
  }

  @Override
  @SuppressWarnings({"unchecked", "try"})
  public @Nullable Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
    WatchedClient.Live<@Nullable Object> live = () -> Reflection.invoke(real, method, arguments);
    String name = method.getName();
    if (name.equals("equals")) {
      return proxy == arguments[0];
    } else if (!name.startsWith("send")) {
      return live.run();
    }
    var request = (HttpRequest) arguments[0];
    try (CurrentCalls.Scope joined = HttpService.joining(request.method(), request.uri())) {
      if (!WatchedClient.inADecision() || (arguments.length > 2 && arguments[2] != null)) {
        return service.client().unrecorded("push promises", live);
      }
      var handler = (BodyHandler<Object>) arguments[1];
      return name.equals("send") ? send(request, handler) : sendAsync(request, handler);
    }
  }

  private HttpResponse<Object> send(HttpRequest request, BodyHandler<Object> handler)
      throws IOException {
    HttpExchange<Boolean> exchange = begin(request);
    if (!exchange.isLive()) {
      return recorded(exchange.recorded(), request, handler);
    }
    ReplyCapture capture = exchange.capture();
    return Reflection.unchecked(
        () -> {
          try {
            return real.send(request, copying(handler, capture));
          } catch (Exception e) {
            capture.fail(e);
            throw e;
          }
        });
  }

  private CompletableFuture<HttpResponse<Object>> sendAsync(
      HttpRequest request, BodyHandler<Object> handler) {
    HttpExchange<Boolean> exchange = begin(request);
    if (!exchange.isLive()) {
      try {
        return CompletableFuture.completedFuture(recorded(exchange.recorded(), request, handler));
      } catch (IOException e) {
        return CompletableFuture.failedFuture(new CompletionException(e));
      }
    }
    ReplyCapture capture = exchange.capture();
    return CarriedFutures.of(real.sendAsync(request, copying(handler, capture)), capture::fail);
  }

  private HttpExchange<Boolean> begin(HttpRequest request) {
    return service.exchange(
        request.method(), request.uri(), request.headers().map(), body(request), () -> true);
  }

  private static byte @Nullable [] body(HttpRequest request) {
    HttpRequest.BodyPublisher body =
        request.bodyPublisher().orElseGet(HttpRequest.BodyPublishers::noBody);
    if (!REPEATABLE.matcher(body.getClass().getName()).matches()
        || body.contentLength() > WatchedClient.MAX_BYTES) {
      return null;
    }
    BodySubscriber<byte[]> bytes = HttpResponse.BodySubscribers.ofByteArray();
    body.subscribe(new Relay(bytes));
    return bytes.getBody().toCompletableFuture().getNow(null);
  }

  private static BodyHandler<Object> copying(BodyHandler<Object> handler, ReplyCapture capture) {
    return info -> {
      capture.begin(info.statusCode(), null, info.headers().map());
      return new CopyingSubscriber(handler.apply(info), capture);
    };
  }

  @SuppressWarnings("unchecked")
  private static HttpResponse<Object> recorded(
      RecordedReply reply, HttpRequest request, BodyHandler<Object> handler) throws IOException {
    Reflection.Calls head =
        (proxy, method, arguments) ->
            switch (method.getName()) {
              case "statusCode" -> reply.status();
              case "headers" ->
                  java.net.http.HttpHeaders.of(reply.headers(), (name, value) -> true);
              case "version" -> HttpClient.Version.HTTP_1_1;
              case "request" -> request;
              case "uri" -> request.uri();
              default -> Optional.empty();
            };
    BodySubscriber<Object> subscriber = handler.apply(Reflection.proxy(ResponseInfo.class, head));
    Supplier<Optional<Object>> body =
        SingletonSupplier.of(() -> Optional.ofNullable(feed(reply, subscriber)));
    if (!reply.mayLackItsBody()) {
      var unused = body.get(); // a handler may do more than return it
    }
    Reflection.Calls answers =
        (proxy, method, arguments) ->
            method.getName().equals("body")
                ? body.get().orElse(null)
                : head.take(proxy, method, arguments);
    return Reflection.proxy(HttpResponse.class, answers);
  }

  private static @Nullable Object feed(RecordedReply reply, BodySubscriber<Object> subscriber) {
    byte[] bytes = Reflection.unchecked(reply::body);
    HttpRequest.BodyPublishers.ofByteArray(bytes).subscribe(new Relay(subscriber));
    return subscriber.getBody().toCompletableFuture().join();
  }

  /** Hands a publisher's buffers to a subscriber of lists. */
  private record Relay(BodySubscriber<?> next) implements Flow.Subscriber<ByteBuffer> {
    @Override
    public void onSubscribe(Flow.Subscription subscription) {
      next.onSubscribe(subscription);
    }

    @Override
    public void onNext(ByteBuffer bytes) {
      next.onNext(List.of(bytes));
    }

    @Override
    public void onError(Throwable failure) {
      next.onError(failure);
    }

    @Override
    public void onComplete() {
      next.onComplete();
    }
  }
}
