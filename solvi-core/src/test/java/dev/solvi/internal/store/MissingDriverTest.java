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
    assertThat(SqlDatabase.missingDriver(refusalOf("jdbc:nothing:"), "a:b"))
        .isEqualTo("its JDBC driver is missing; add a:b");
  }

  @Test
  void aDriverThatCannotConnectIsNotMissing(@TempDir Path folder) {
    assertThat(
            SqlDatabase.missingDriver(refusalOf("jdbc:sqlite:" + folder.resolve("no/x.db")), "a:b"))
        .isNull();
    assertThat(
            SqlDatabase.missingDriver(new SQLTransientConnectionException("down", "08001"), "a:b"))
        .isNull();
  }

  private static SQLException refusalOf(String url) {
    return assertThrows(SQLException.class, () -> DriverManager.getConnection(url));
  }
}
