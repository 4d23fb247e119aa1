package dev.solvi.spring.internal.clients;

import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy;

/**
 * What one template takes its connections from. The data source bean is never replaced, so JPA and
 * the transaction managers see no change; and one that is given this finds its target.
 */
final class WatchedDataSource extends TransactionAwareDataSourceProxy {
  private final WatchedClient client;

  WatchedDataSource(WatchedClient client, DataSource real) {
    super(real);
    this.client = client;
  }

  WatchedClient client() {
    return client;
  }

  @Override
  public Connection getConnection() throws SQLException {
    // Whoever asks directly expects a connection of its own, outside any transaction.
    return client.isOffline() || WatchedConnection.isCalledByTheTemplate()
        ? WatchedConnection.open(client, obtainTargetDataSource())
        : client.unrecorded(
            "a connection that is used without a template",
            obtainTargetDataSource()::getConnection);
  }
}
