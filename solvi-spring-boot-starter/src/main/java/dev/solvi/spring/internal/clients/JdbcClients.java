package dev.solvi.spring.internal.clients;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.function.Function;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.core.env.Environment;
import org.springframework.jdbc.core.JdbcOperations;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.namedparam.NamedParameterJdbcOperations;
import org.springframework.jdbc.core.namedparam.NamedParameterJdbcTemplate;
import org.springframework.jdbc.core.simple.AbstractJdbcCall;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.core.simple.SimpleJdbcInsert;
import org.springframework.jdbc.datasource.AbstractDataSource;

/** Watches and supplies the JDBC templates, which all stand on a {@code JdbcTemplate}. */
final class JdbcClients {
  /** A build's data source. Whoever uses it is answered as a template is. */
  private static final class NoDatabase extends AbstractDataSource {
    private final WatchedClient client;

    NoDatabase(WatchedClient client) {
      this.client = client;
    }

    @Override
    public Connection getConnection() throws SQLException {
      return WatchedConnection.open(client, this);
    }

    @Override
    public Connection getConnection(String user, String password) throws SQLException {
      return getConnection();
    }
  }

  private JdbcClients() {}

  static Object watch(Object client, Function<DataSource, WatchedClient> databases) {
    JdbcTemplate template = templateOf(client);
    DataSource source = template == null ? null : template.getDataSource();
    if (template == null || source == null) {
      return client;
    }
    WatchedDataSource watched =
        source instanceof WatchedDataSource already
            ? already
            : new WatchedDataSource(databaseOf(source, databases), source);
    template.setDataSource(watched);
    return client instanceof SimpleJdbcInsert insert
        ? Reflection.advised(insert, new WatchedInsert(watched.client(), insert))
        : client;
  }

  static @Nullable Object supply(Class<?> type, WatchedClient database, Environment environment) {
    var source = new NoDatabase(database);
    if (type == DataSource.class) {
      return source;
    }
    var template = new JdbcTemplate(new WatchedDataSource(database, source));
    template.setMaxRows(environment.getProperty("spring.jdbc.template.max-rows", int.class, -1));
    if (type == JdbcTemplate.class || type == JdbcOperations.class) {
      return template;
    } else if (type.isAssignableFrom(NamedParameterJdbcTemplate.class)) {
      return new NamedParameterJdbcTemplate(template);
    }
    return type == JdbcClient.class ? JdbcClient.create(template) : null;
  }

  private static WatchedClient databaseOf(
      DataSource source, Function<DataSource, WatchedClient> databases) {
    return source instanceof NoDatabase none ? none.client : databases.apply(source);
  }

  private static @Nullable JdbcTemplate templateOf(@Nullable Object client) {
    if (client instanceof NamedParameterJdbcOperations named) {
      return templateOf(named.getJdbcOperations());
    } else if (client instanceof JdbcClient) {
      return templateOf(Reflection.get(client, "namedParamOps"));
    } else if (client instanceof SimpleJdbcInsert insert) {
      return insert.getJdbcTemplate();
    } else if (client instanceof AbstractJdbcCall call) {
      return call.getJdbcTemplate();
    }
    return client instanceof JdbcTemplate template ? template : null;
  }
}
