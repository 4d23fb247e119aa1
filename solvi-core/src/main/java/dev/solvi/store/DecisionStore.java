package dev.solvi.store;

import static java.util.Objects.requireNonNull;

import dev.solvi.Response;
import dev.solvi.internal.store.Ledger;
import java.util.stream.Stream;
import javax.sql.DataSource;

/**
 * An append-only store of decisions under one hash chain. It is thread-safe, and many JVMs may
 * write to one at once. Every method may throw a {@link StoreException}.
 */
public sealed interface DecisionStore extends AutoCloseable permits LedgerStore {

  /**
   * Opens a store, creating it if need be.
   *
   * @param location a {@code jdbc:postgresql:} URL, a path that ends in {@code .jsonl} or {@code
   *     .ndjson}, or any other path for SQLite. A database's JDBC driver must be on the class path.
   */
  static DecisionStore open(String location) {
    return new LedgerStore(
        () -> Ledger.at(requireNonNull(location, "location")), /* writable= */ true);
  }

  /**
   * Opens a PostgreSQL store through the application's pool, creating its two tables if need be.
   */
  static DecisionStore open(DataSource postgres) {
    return new LedgerStore(
        () -> Ledger.postgres(requireNonNull(postgres, "postgres")), /* writable= */ true);
  }

  /** Opens an existing store for reading. Nothing is created or changed, not even beside it. */
  static DecisionStore openReadOnly(String location) {
    return new LedgerStore(
        () -> Ledger.at(requireNonNull(location, "location")), /* writable= */ false);
  }

  /** Saves a decision. Once this returns, it survives a crash. */
  void append(Response decision);

  /**
   * Streams the decisions that pass the filter, in the order in which they were saved. Close the
   * stream.
   */
  Stream<Response> read(DecisionFilter filter);

  /** Checks the hash chain across all records. */
  ChainCheck check();

  @Override
  void close();
}
