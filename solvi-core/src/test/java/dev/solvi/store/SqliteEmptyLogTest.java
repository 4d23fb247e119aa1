package dev.solvi.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.Arrays;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A writer that is killed before its first commit leaves a log with no whole page. */
class SqliteEmptyLogTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(ints = {0, 16, 32, 33, 56, 1000})
  void theEarlierDecisionsCanBeRead(int logBytes) throws Exception {
    Path live = folder.resolve("live.db");
    Decisions.save(live.toString(), "earlier");
    Path left = Files.copy(live, folder.resolve("left.db"));
    try (Connection writer = DriverManager.getConnection("jdbc:sqlite:" + live);
        Statement statement = writer.createStatement()) {
      statement.execute("CREATE TABLE later (id INTEGER)");
      byte[] log = Files.readAllBytes(folder.resolve("live.db-wal"));
      Files.write(folder.resolve("left.db-wal"), Arrays.copyOf(log, logBytes));
      Files.copy(folder.resolve("live.db-shm"), folder.resolve("left.db-shm"));
    }

    assertThat(Decisions.names(left.toString())).containsExactly("earlier");
  }
}
