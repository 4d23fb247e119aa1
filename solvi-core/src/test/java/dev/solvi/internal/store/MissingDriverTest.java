package dev.solvi.internal.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MissingDriverTest {
  @Test
  void aUrlThatNoDriverTakesNamesTheArtifactToAdd() {
    assertThat(SqlDatabase.explain(refusalOf("jdbc:nothing:"), "a:b"))
        .isEqualTo("its JDBC driver is missing; add a:b");
  }

  @Test
  void aDriverThatCannotConnectIsNotMissing(@TempDir Path folder) {
    SQLException noFolder = refusalOf("jdbc:sqlite:" + folder.resolve("no/x.db"));

    assertThat(SqlDatabase.explain(noFolder, "a:b")).isEqualTo(noFolder.getMessage());
    assertThat(SqlDatabase.explain(new SQLTransientConnectionException("down", "08001"), "a:b"))
        .isEqualTo("down");
  }

  private static SQLException refusalOf(String url) {
    return assertThrows(SQLException.class, () -> DriverManager.getConnection(url));
  }
}
