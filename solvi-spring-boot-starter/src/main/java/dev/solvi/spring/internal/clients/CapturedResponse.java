package dev.solvi.spring.internal.clients;

import static java.util.Objects.requireNonNullElse;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatusCode;
import org.springframework.http.client.ClientHttpResponse;

/** A real response, whose body is copied as the application reads it. */
final class CapturedResponse implements ClientHttpResponse {
  private final ClientHttpResponse real;
  private final ReplyCapture capture;
  private @Nullable InputStream first;
  private @Nullable InputStream copying;
  private boolean bodyClosed;

  CapturedResponse(ClientHttpResponse real, ReplyCapture capture) {
    this.real = real;
    this.capture = capture;
    try {
      capture.begin(
          real.getStatusCode().value(),
          real.getStatusText(),
          SpringHeaders.toMap(real.getHeaders()));
    } catch (IOException | RuntimeException e) {
      capture.fail(e); // the application meets it when it asks for the status
    }
  }

  @Override
  public HttpStatusCode getStatusCode() throws IOException {
    return real.getStatusCode();
  }

  @Override
  public String getStatusText() throws IOException {
    return real.getStatusText();
  }

  @Override
  public HttpHeaders getHeaders() {
    return real.getHeaders();
  }

  @Override
  @SuppressWarnings("ReferenceEquality")
  public InputStream getBody() throws IOException {
    InputStream body;
    try {
      body = real.getBody();
    } catch (IOException | RuntimeException e) {
      capture.fail(e);
      throw e;
    }
    if (copying == null) {
      first = body;
      copying = new Copying(body);
    }
    // A buffering factory gives a new stream from the start each time.
    if (body != first && body instanceof ByteArrayInputStream) {
      if (capture.isOpen()) {
        copying.transferTo(OutputStream.nullOutputStream());
      }
      return body;
    }
    return body == first ? copying : new Copying(body);
  }

  /** Spring's clients read the rest at this point anyway, to use the connection again. */
  @Override
  public void close() {
    try {
      if (capture.isOpen() && !bodyClosed && !isEndless()) {
        InputStream rest = getBody();
        byte[] buffer = new byte[4096];
        boolean more = true;
        while (more && capture.isOpen()) {
          more = rest.read(buffer) >= 0;
        }
      }
    } catch (IOException | RuntimeException e) {
      capture.fail(e);
    }
    capture.abandon();
    real.close();
  }

  private boolean isEndless() {
    String type = requireNonNullElse(getHeaders().getFirst(HttpHeaders.CONTENT_TYPE), "");
    return type.contains("event-stream") || type.contains("ndjson");
  }

  private final class Copying extends InputStream {
    private final InputStream body;

    Copying(InputStream body) {
      this.body = body;
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return readNBytes(one, 0, 1) == 1 ? Byte.toUnsignedInt(one[0]) : -1;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
      int count;
      try {
        count = body.read(bytes, offset, length);
      } catch (IOException | RuntimeException e) {
        capture.fail(e);
        throw e;
      }
      if (count < 0) {
        capture.complete();
      } else {
        capture.add(ByteBuffer.wrap(bytes, offset, count));
      }
      return count;
    }

    @Override
    public int available() throws IOException {
      return body.available();
    }

    @Override
    public void close() throws IOException {
      bodyClosed = true;
      capture.abandon();
      body.close();
    }
  }
}
