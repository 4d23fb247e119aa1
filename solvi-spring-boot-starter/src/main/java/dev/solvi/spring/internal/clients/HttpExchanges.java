package dev.solvi.spring.internal.clients;

import static dev.solvi.internal.calls.CallEffect.READ;
import static dev.solvi.internal.calls.CallEffect.READ_AND_WRITE;
import static dev.solvi.internal.calls.CallEffect.WRITE;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.internal.calls.CallEffect.Declared;
import dev.solvi.internal.calls.IfUnanswered;
import java.util.concurrent.CompletableFuture;

/**
 * A service as records and cases see it. A reply has a {@code status}, {@code headers} and a {@code
 * body}, or an {@code error}. A read leaves out the query and headers that it does not have, so
 * that a case need not spell them.
 */
interface HttpExchanges {
  @Declared(READ)
  CompletableFuture<JsonNode> get(String path);

  @Declared(READ)
  CompletableFuture<JsonNode> get(String path, JsonNode query);

  @Declared(READ)
  CompletableFuture<JsonNode> get(String path, JsonNode query, JsonNode headers);

  @Declared(WRITE)
  CompletableFuture<JsonNode> post(String path, JsonNode query, JsonNode headers, JsonNode body);

  @Declared(WRITE)
  CompletableFuture<JsonNode> put(String path, JsonNode query, JsonNode headers, JsonNode body);

  @Declared(WRITE)
  CompletableFuture<JsonNode> patch(String path, JsonNode query, JsonNode headers, JsonNode body);

  @Declared(WRITE)
  CompletableFuture<JsonNode> delete(String path, JsonNode query, JsonNode headers, JsonNode body);

  /** Any other method, which stands before the path; and a GET with a body. */
  @Declared(READ_AND_WRITE)
  CompletableFuture<JsonNode> request(String path, JsonNode query, JsonNode headers, JsonNode body);

  /**
   * Whether a POST's recorded reply holds for this request. It is recorded for each POST that may
   * have been a question, so that no score is given for another applicant.
   */
  @Declared(READ)
  @IfUnanswered(
      "the code has changed a POST of %1$s and reads its reply, which may now be another; if that is only a receipt, set solvi.defaults=%1$s.sameReply=true to see what has changed")
  boolean sameReply(String path, JsonNode query, JsonNode headers, JsonNode body);
}
