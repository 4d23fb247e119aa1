package dev.solvi.engine.internal.live;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.acme.wire.EveryEffect;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("current-jackson")
class LiveGuardTest {
  /** Each line has what stopped an attempt, and how much of it arrived. */
  private static final String EXPECTED =
      """
      H2 statement: uses a database that is not in memory here, 0
      H2 connection: uses a database that is not in memory here, 0
      SQLite statement: uses a database that is not in memory here, 0
      SQLite connection: uses a database that is not in memory here, 0
      pool: uses a database that is not in memory here, 0
      h2 file: uses a database that is not in memory here, 0
      sqlite file: uses a database that is not in memory here, 0
      h2:mem:a: not stopped, 1
      sqlite::memory:: not stopped, 1
      sqlite:file:b?mode=memory: not stopped, 1
      PostgreSQL: uses a database that is not in memory here, 0
      socket: uses a socket here, 0
      channel: uses a socket here, 0
      async channel: uses a socket here, 0
      read: uses a socket here, 0
      open socket, flushed later: uses a socket here, 0
      open channel: uses a socket here, 0
      open channel's stream: uses a socket here, 0
      open async channel: uses a socket here, 0
      transfer: uses a socket here, 0
      UDP: uses a socket here, 0
      Unix: uses a socket here, 0
      kept-alive HttpClient: uses a socket here, 0
      sendAsync: uses a socket here, 0
      kept-alive URL: uses a socket here, 0
      a case afterwards: not stopped, 2
      thread: uses a socket here, 0
      old pool: uses a socket here, 0
      new pool: uses a socket here, 0
      scheduled: uses a socket here, 0
      future: uses a socket here, 0
      parallel stream: uses a socket here, 0
      event loop: uses a socket here, 0
      virtual thread: uses a socket here, 0
      endless retries: uses a socket here, 0
      host name: looks up a host name here, 0
      process: starts a process here, 0
      log appender: not stopped, 0
      keep-alive: not stopped, 0
      """;

  @TempDir Path folder;

  @Test
  void everyEffectIsStoppedBeforeItArrives() throws Exception {
    assertThat(attempts(System.getProperty("java.home")))
        .isEqualToNormalizingNewlines(
            Runtime.version().feature() >= 21
                ? EXPECTED
                : EXPECTED.replaceFirst("virtual.*\n", ""));
  }

  @Test
  @EnabledIfEnvironmentVariable(named = "JAVA25_HOME", matches = ".+")
  void alsoOnJava25() throws Exception {
    assertThat(attempts(System.getenv("JAVA25_HOME"))).isEqualToNormalizingNewlines(EXPECTED);
  }

  @ParameterizedTest
  @CsvSource({
    "jdbc:h2:mem:loans;DB_CLOSE_DELAY=-1, false",
    "jdbc:h2:tcp://localhost/mem:loans, true",
    "jdbc:h2:./mem:loans, true",
    "jdbc:sqlite:, false",
    "jdbc:sqlite:file::memory:?cache=shared, false",
    "jdbc:sqlite:memory.db, true",
    "jdbc:sqlite:file:loans.db?mode=ro, true",
    "jdbc:hsqldb:mem:loans, false",
    "jdbc:hsqldb:file:loans, true",
    "jdbc:derby:memory:loans;create=true, false",
    "jdbc:derby:loans, true",
    "jdbc:duckdb:, false",
    "jdbc:duckdb:loans.db, true"
  })
  void aUrlTellsWhetherADatabaseIsLive(String url, boolean live) {
    assertThat(Databases.isLive(url)).isEqualTo(live);
  }

  /** The JVM has a hosts file of its own, so no name server is ever asked. */
  private String attempts(String javaHome) throws Exception {
    Path hosts = Files.writeString(folder.resolve("hosts"), "127.0.0.1 localhost bureau.test\n");
    Process process =
        new ProcessBuilder(
                Path.of(javaHome, "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Djdk.net.hosts.file=" + hosts,
                "-cp",
                System.getProperty("java.class.path"),
                EveryEffect.class.getName(),
                folder.toString())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    return new String(process.getInputStream().readAllBytes(), UTF_8);
  }
}
