package dev.solvi.store;

import java.nio.file.Path;

/** The kinds of store, each of which must pass the same tests. */
enum Backend {
  SQLITE,
  POSTGRESQL,
  JSON_LINES;

  /** Returns a place where there is no store yet. Without a PostgreSQL server, skips the test. */
  Place in(Path folder) {
    return switch (this) {
      case SQLITE -> new Place.SqliteFile(folder.resolve("decisions.db"));
      case POSTGRESQL -> PostgresSchema.create();
      case JSON_LINES -> new Place.LinesFile(folder.resolve("decisions.jsonl"));
    };
  }
}
