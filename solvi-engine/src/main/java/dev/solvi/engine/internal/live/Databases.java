package dev.solvi.engine.internal.live;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.regex.Pattern;

/** Tells a database in memory from a live one. */
final class Databases {
  private static final Pattern IN_MEMORY =
      Pattern.compile(
          "(?i)jdbc:("
              + "h2:(mem|memFS|memLZF|nioMemFS|nioMemLZF):.*"
              + "|hsqldb:(mem|res):.*"
              + "|derby:(memory:|default:|;).*"
              + "|duckdb:(:memory:.*|;.*)?"
              + "|sqlite:((file:)?:memory:)?(\\?.*)?"
              + "|sqlite:file:.*[?&](mode=memory|vfs=memdb)(&.*)?"
              + ")",
          Pattern.DOTALL);

  private static final Pattern OVER_A_SOCKET =
      Pattern.compile("jdbc:(postgresql|mysql|mariadb|oracle|sqlserver|db2):.*", Pattern.DOTALL);

  private static final Pattern EMBEDDED =
      Pattern.compile("(?i)jdbc:(h2|hsqldb|derby|duckdb|sqlite):.*", Pattern.DOTALL);

  private Databases() {}

  /** Takes a URL, a connection, a statement, or a pool of HikariCP's. */
  static boolean isLive(Object database) {
    try {
      if (database instanceof String url) {
        return isLiveUrl(url);
      } else if (database instanceof Statement statement) {
        return !statement.isClosed() && isLive(statement.getConnection());
      } else if (database instanceof Connection connection) {
        return !connection.isClosed() && isLiveUrl(connection.getMetaData().getURL());
      }
      return database.getClass().getMethod("getJdbcUrl").invoke(database) instanceof String url
          && isLiveUrl(url);
    } catch (NoSuchMethodException notAPool) {
      return false;
    } catch (SQLException | ReflectiveOperationException cannotTell) {
      return true;
    }
  }

  /** A URL of another kind, such as that of a wrapping driver, is left to the hooks below it. */
  private static boolean isLiveUrl(String url) {
    String trimmed = url.strip();
    return OVER_A_SOCKET.matcher(trimmed).matches()
        || (EMBEDDED.matcher(trimmed).matches() && !IN_MEMORY.matcher(trimmed).matches());
  }
}
