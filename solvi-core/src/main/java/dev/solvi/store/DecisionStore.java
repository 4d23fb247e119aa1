package dev.solvi.store;

import static java.util.Objects.requireNonNull;

import dev.solvi.Response;
import dev.solvi.internal.store.Ledger;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.Stream;
import javax.sql.DataSource;

/**
 * A store of decisions under one hash chain. It is thread-safe, and many JVMs may write to one at
 * once. Every method may throw a {@link StoreException}.
 */
public sealed interface DecisionStore extends AutoCloseable permits LedgerStore {

  /**
   * Opens a store, creating it if need be, and starts to save what an earlier run left pending.
   *
   * @param location a {@code jdbc:postgresql:} URL, a path that ends in {@code .jsonl} or {@code
   *     .ndjson}, or any other path for SQLite. A database's JDBC driver must be on the class path.
   */
  static DecisionStore open(String location) {
    return open(location, StoreBuffer.standard());
  }

  /** Does the same with another buffer. */
  static DecisionStore open(String location, StoreBuffer buffer) {
    requireNonNull(location, "location");
    return new LedgerStore(() -> Ledger.at(location), buffer, /* writable= */ true);
  }

  /**
   * Opens a PostgreSQL store through the application's data source, creating its two tables if need
   * be. It takes no part in the application's transactions.
   */
  static DecisionStore open(DataSource postgres) {
    return open(postgres, StoreBuffer.standard());
  }

  /** Does the same with another buffer. */
  static DecisionStore open(DataSource postgres, StoreBuffer buffer) {
    requireNonNull(postgres, "postgres");
    return new LedgerStore(() -> Ledger.postgres(postgres), buffer, /* writable= */ true);
  }

  /**
   * Opens a store without waiting for it, for an application that must start while its store is
   * down. Until it is reached, {@link #failure} says why not, and decisions wait in the buffer:
   * those for a server in its memory only. Only a malformed location is refused.
   */
  static DecisionStore openInBackground(String location, StoreBuffer buffer) {
    requireNonNull(location, "location");
    return LedgerStore.inBackground(() -> Ledger.at(location), buffer);
  }

  /** Opens an existing store for reading. Nothing is created or changed, not even beside it. */
  static DecisionStore openReadOnly(String location) {
    requireNonNull(location, "location");
    return new LedgerStore(
        () -> Ledger.at(location), StoreBuffer.standard(), /* writable= */ false);
  }

  /** Saves a decision. Once this returns, it survives a crash. */
  void append(Response decision);

  /** Returns what has become of the decisions of all this store's recorders. */
  RecordingCounts counts();

  /** Returns why the last attempt to write failed, until one succeeds. */
  Optional<StoreException> failure();

  /** Waits until none of the decisions recorded so far is pending; false if the time ran out. */
  boolean flush(Duration timeout);

  /**
   * Streams the decisions that pass the filter, in the order in which they were saved. Close the
   * stream.
   */
  Stream<Response> read(DecisionFilter filter);

  /** Checks the hash chain across all records. */
  ChainCheck check();

  /**
   * Also checks that the chain still leads through an earlier {@link ChainCheck#head}. If that was
   * kept elsewhere, this exposes a chain that was cut short, or rewritten with all its hashes.
   *
   * @throws IllegalArgumentException if the text is no head
   */
  ChainCheck check(String head);

  /** Erases the decisions made before a time, and returns their number. */
  long purge(Instant before);

  /**
   * Erases the decisions that pass the filter, and returns their number. Each leaves a gap in the
   * chain, which still holds. Decisions that are pending in another process's memory, or in another
   * buffer, are not reached.
   *
   * <pre>{@code
   * store.erase(DecisionFilter.all().input("applicant.id", 4711));
   * }</pre>
   */
  long erase(DecisionFilter filter);

  /**
   * Copies the decisions that pass the filter to a new file, also beside live writers. The copy has
   * the same chain, with gaps for the others, and appears only when it is whole. A store that is
   * open for writing saves what is pending first.
   *
   * @param file of JSON Lines or SQLite, by its name as in {@link #open(String)}
   * @return the check of the copy
   */
  ChainCheck export(DecisionFilter filter, Path file);

  /**
   * Saves what is pending for as long as the store takes it, and leaves the rest on disk for the
   * next {@link #open(String) open}. The end of the JVM does so too.
   */
  @Override
  void close();
}
