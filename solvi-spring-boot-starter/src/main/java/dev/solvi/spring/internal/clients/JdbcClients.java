package dev.solvi.spring.internal.clients;

import static java.util.Objects.requireNonNull;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Function;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.core.env.Environment;
import org.springframework.jdbc.core.JdbcOperations;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.namedparam.NamedParameterJdbcTemplate;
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

  /** The fields in which the other clients keep what they stand on. */
  private static final List<String> HOLDERS =
      List.of("classicJdbcTemplate", "classicOps", "namedParamOps", "jdbcTemplate");

  private JdbcClients() {}

  static Object watch(Object client, Function<DataSource, WatchedClient> databases) {
    if (client instanceof JdbcTemplate template) {
      return watch(template, databases);
    } else if (Reflection.adviceOf(client, WatchedInsert.class) != null) {
      return client;
    }
    Object target = Reflection.targetOf(client);
    List<String> holders =
        HOLDERS.stream().filter(field -> Reflection.get(target, field) != null).toList();
    if (holders.isEmpty()) {
      throw new IllegalStateException(
          target.getClass().getName() + " has no readable field with a template");
    }
    for (String field : holders) {
      Reflection.set(
          target, field, watch(Reflection.require(target, field, Object.class), databases));
    }
    if (client instanceof SimpleJdbcInsert insert) {
      WatchedClient database = requireNonNull(watcherOf(insert.getJdbcTemplate()));
      return Reflection.advised(insert, new WatchedInsert(database, insert));
    }
    return client;
  }

  /** A subclass, or a build's template, is given the watched data source for good. */
  private static JdbcTemplate watch(
      JdbcTemplate template, Function<DataSource, WatchedClient> databases) {
    DataSource source = template.getDataSource();
    if (source == null || watcherOf(template) != null) {
      return template;
    }
    WatchedClient database =
        source instanceof NoDatabase none ? none.client : databases.apply(source);
    if (template.getClass() == JdbcTemplate.class && !database.isOffline()) {
      return new WatchedTemplate(database, template);
    }
    template.setDataSource(new WatchedDataSource(database, source));
    return template;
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

  private static @Nullable WatchedClient watcherOf(JdbcTemplate template) {
    if (template instanceof WatchedTemplate watched) {
      return watched.client();
    }
    return template.getDataSource() instanceof WatchedDataSource watched ? watched.client() : null;
  }
}
