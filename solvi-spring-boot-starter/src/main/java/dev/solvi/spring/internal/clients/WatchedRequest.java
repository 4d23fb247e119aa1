package dev.solvi.spring.internal.clients;

import dev.solvi.internal.calls.CurrentCalls;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.StreamingHttpOutputMessage;
import org.springframework.http.client.ClientHttpRequest;
import org.springframework.http.client.ClientHttpRequestFactory;
import org.springframework.http.client.ClientHttpResponse;

/** A request of a {@code RestTemplate} or {@code RestClient}, as its interceptors have left it. */
final class WatchedRequest implements ClientHttpRequest, StreamingHttpOutputMessage {
  private final HttpService service;
  private final ClientHttpRequestFactory factory;
  private final URI uri;
  private final HttpMethod method;
  private final HttpHeaders headers = new HttpHeaders();
  private final Map<String, Object> attributes = new LinkedHashMap<>();
  private @Nullable ByteArrayOutputStream written;
  private @Nullable Body body;

  WatchedRequest(
      HttpService service, ClientHttpRequestFactory factory, URI uri, HttpMethod method) {
    this.service = service;
    this.factory = factory;
    this.uri = uri;
    this.method = method;
  }

  @Override
  public HttpMethod getMethod() {
    return method;
  }

  @Override
  public URI getURI() {
    return uri;
  }

  @Override
  public Map<String, Object> getAttributes() {
    return attributes;
  }

  @Override
  public HttpHeaders getHeaders() {
    return headers;
  }

  @Override
  public OutputStream getBody() {
    if (written == null) {
      written = new ByteArrayOutputStream();
    }
    return written;
  }

  @Override
  public void setBody(Body body) {
    this.body = body;
  }

  @Override
  @SuppressWarnings("try")
  public ClientHttpResponse execute() throws IOException {
    try (CurrentCalls.Scope joined = HttpService.joining(method.name(), uri)) {
      return WatchedClient.inADecision()
          ? exchange()
          : service.client().withServer(() -> send(null));
    }
  }

  private ClientHttpResponse exchange() throws IOException {
    byte[] bytes = bodyIfSmall();
    HttpExchange<ClientHttpResponse> exchange =
        service.exchange(
            method.name(), uri, SpringHeaders.toMap(headers), bytes, () -> send(bytes));
    return exchange.isLive()
        ? new CapturedResponse(exchange.result(), exchange.capture())
        : new RecordedResponse(exchange.recorded());
  }

  /** A body that can be written only once is left to stream. */
  private byte @Nullable [] bodyIfSmall() {
    if (body == null) {
      return written == null ? new byte[0] : written.toByteArray();
    } else if (!body.repeatable()) {
      return null;
    }
    var copy =
        new ByteArrayOutputStream() {
          @Override
          public synchronized void write(byte[] bytes, int offset, int length) {
            if (size() + length > WatchedClient.MAX_BYTES) {
              throw new IllegalStateException(HttpService.LARGE_BODY);
            }
            super.write(bytes, offset, length);
          }
        };
    try {
      body.writeTo(copy);
      return copy.toByteArray();
    } catch (IOException | RuntimeException e) {
      return null; // the real request writes it again, and fails as it would have
    }
  }

  private ClientHttpResponse send(byte @Nullable [] bytes) throws IOException {
    ClientHttpRequest real = factory.createRequest(uri, method);
    headers.forEach((name, values) -> real.getHeaders().put(name, values));
    real.getAttributes().putAll(attributes);
    if (body != null) {
      Body sent = bytes == null ? body : new Written(ByteBuffer.wrap(bytes));
      if (real instanceof StreamingHttpOutputMessage streaming) {
        streaming.setBody(sent);
      } else {
        sent.writeTo(real.getBody());
      }
    } else if (written != null) {
      written.writeTo(real.getBody());
    }
    return real.execute();
  }

  private record Written(ByteBuffer bytes) implements Body {
    @Override
    @SuppressWarnings("ByteBufferBackingArray") // it wraps a whole array
    public void writeTo(OutputStream out) throws IOException {
      out.write(bytes.array());
    }

    @Override
    public boolean repeatable() {
      return true;
    }
  }
}
