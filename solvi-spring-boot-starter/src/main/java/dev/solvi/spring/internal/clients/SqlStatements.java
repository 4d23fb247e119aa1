package dev.solvi.spring.internal.clients;

import static dev.solvi.internal.calls.CallEffect.READ;
import static dev.solvi.internal.calls.CallEffect.READ_AND_WRITE;
import static dev.solvi.internal.calls.CallEffect.WRITE;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.internal.calls.CallEffect.Declared;
import java.util.concurrent.CompletableFuture;

/**
 * A database as records and cases see it. A statement's values go by the columns that they are for.
 * A reply has {@code rows}, {@code count}, {@code keys} or an {@code error}.
 */
interface SqlStatements {
  @Declared(READ)
  CompletableFuture<JsonNode> query(String sql, JsonNode values);

  @Declared(WRITE)
  CompletableFuture<JsonNode> insert(String sql, JsonNode values);

  @Declared(WRITE)
  CompletableFuture<JsonNode> update(String sql, JsonNode values);

  @Declared(WRITE)
  CompletableFuture<JsonNode> delete(String sql, JsonNode values);

  @Declared(WRITE)
  CompletableFuture<JsonNode> batch(String sql, JsonNode values);

  /** Any other statement that gives no rows. */
  @Declared(WRITE)
  CompletableFuture<JsonNode> execute(String sql, JsonNode values);

  /** Any other statement that gives rows. */
  @Declared(READ_AND_WRITE)
  CompletableFuture<JsonNode> call(String sql, JsonNode values);

  /** A method of {@code DatabaseMetaData}. */
  @Declared(READ)
  CompletableFuture<JsonNode> describe(String method, JsonNode values);
}
