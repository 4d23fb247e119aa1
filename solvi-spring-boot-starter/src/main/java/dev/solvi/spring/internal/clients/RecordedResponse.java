package dev.solvi.spring.internal.clients;

import java.io.InputStream;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.HttpStatusCode;
import org.springframework.http.client.ClientHttpResponse;

/** A recorded reply, as a {@code RestTemplate} or {@code RestClient} takes it. */
final class RecordedResponse implements ClientHttpResponse {
  private final RecordedReply reply;
  private final InputStream body;

  RecordedResponse(RecordedReply reply) {
    this.reply = reply;
    this.body = reply.stream();
  }

  @Override
  public HttpStatusCode getStatusCode() {
    return HttpStatusCode.valueOf(reply.status());
  }

  @Override
  public String getStatusText() {
    return reply.statusText(
        getStatusCode() instanceof HttpStatus known ? known.getReasonPhrase() : "");
  }

  @Override
  public HttpHeaders getHeaders() {
    return SpringHeaders.add(reply.headers(), new HttpHeaders());
  }

  @Override
  public InputStream getBody() {
    return body;
  }

  @Override
  public void close() {}
}
