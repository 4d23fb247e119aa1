package dev.solvi.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.sql.DataSource;
import javax.sql.PooledConnection;
import org.junit.jupiter.api.Test;
import org.postgresql.ds.PGConnectionPoolDataSource;
import org.postgresql.ds.PGSimpleDataSource;

/** What only a database server brings: lost connections, pools and talkative errors. */
class PostgresTest {

  @Test
  void afterALostConnectionTheNextDecisionConnectsAfresh() {
    try (PostgresSchema place = PostgresSchema.create();
        DecisionStore store = DecisionStore.open(place.url())) {
      store.append(Decisions.named("before"));
      place.dropConnections();

      assertThatThrownBy(() -> store.append(Decisions.named("lost")))
          .isInstanceOf(StoreException.class);
      store.append(Decisions.named("after"));

      assertThat(Decisions.names(place.url())).containsExactly("before", "after");
      assertThat(store.check().ok()).isTrue();
    }
  }

  @Test
  void theServersComplaintIsPassedOnWithoutTheRowThatItQuotes() {
    try (PostgresSchema place = PostgresSchema.create();
        DecisionStore store = DecisionStore.open(place.url())) {
      place.execute("ALTER TABLE solvi_decisions ADD CONSTRAINT closed CHECK (sequence < 0)");

      assertThatThrownBy(() -> store.append(Decisions.named("ann")))
          .hasMessageContaining("\"closed\"")
          .hasMessageNotContaining("{")
          .hasNoCause();
    }
  }

  @Test
  void aPoolGetsItsConnectionBackOutsideATransactionAlsoAfterAFailure() throws SQLException {
    try (PostgresSchema place = PostgresSchema.create()) {
      var source = new PGConnectionPoolDataSource();
      source.setUrl(place.url());
      PooledConnection only = source.getPooledConnection();
      try (DecisionStore store = DecisionStore.open(poolOf(only))) {
        store.append(Decisions.named("ann"));
        assertThat(Decisions.all(store)).hasSize(1);
        assertThat(place.openTransactions()).isZero();

        place.setVersion(2);
        assertThatThrownBy(() -> store.append(Decisions.named("bob")))
            .hasMessageContaining("version 2");
        assertThat(place.openTransactions()).isZero();

        place.setVersion(1);
        store.append(Decisions.named("cy"));
        assertThat(store.check()).hasToString("the chain of 2 records holds");
      } finally {
        only.close();
      }
    }
  }

  @Test
  void whateverAPoolThrowsIsAStoreException() throws SQLException {
    try (PostgresSchema place = PostgresSchema.create()) {
      var shutDown = new AtomicBoolean();
      var pool =
          new PGSimpleDataSource() {
            @Override
            public Connection getConnection() throws SQLException {
              if (shutDown.get()) {
                throw new IllegalStateException("the pool is shut down");
              }
              return DriverManager.getConnection(place.url());
            }
          };
      try (DecisionStore store = DecisionStore.open(pool)) {
        shutDown.set(true);

        assertThatThrownBy(() -> store.append(Decisions.named("ann")))
            .isInstanceOf(StoreException.class)
            .hasMessageContaining("the pool is shut down");
      }
    }
  }

  private static DataSource poolOf(PooledConnection only) {
    return new PGSimpleDataSource() {
      @Override
      public Connection getConnection() throws SQLException {
        return only.getConnection();
      }
    };
  }
}
