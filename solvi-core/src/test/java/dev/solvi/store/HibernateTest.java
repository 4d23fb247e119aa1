package dev.solvi.store;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.solvi.Response;
import jakarta.persistence.Entity;
import jakarta.persistence.FetchType;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.OneToMany;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.hibernate.Hibernate;
import org.hibernate.SessionFactory;
import org.hibernate.cfg.Configuration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Recording an entity runs no query, and sees behind a proxy that has been loaded. */
@Tag("current-jackson")
class HibernateTest {
  @Entity(name = "Buyer")
  public static class Buyer {
    @Id long id = 1;

    @OneToMany(mappedBy = "buyer")
    List<Purchase> purchases = new ArrayList<>();

    public List<Purchase> getPurchases() {
      return purchases;
    }
  }

  @Entity(name = "Purchase")
  public static class Purchase {
    @Id long id = 2;
    int amount = 100;

    @ManyToOne(fetch = FetchType.LAZY)
    Buyer buyer;

    public Buyer getBuyer() {
      return buyer;
    }

    public Purchase raise() {
      amount++;
      return this;
    }
  }

  @Test
  void whatHasNotBeenLoadedIsRecordedByItsIdAlone(@TempDir Path folder) {
    try (SessionFactory database =
            new Configuration()
                .addAnnotatedClass(Buyer.class)
                .addAnnotatedClass(Purchase.class)
                .setProperty("hibernate.connection.url", "jdbc:h2:mem:shop")
                .setProperty("hibernate.hbm2ddl.auto", "create")
                .setProperty("hibernate.generate_statistics", "true")
                .buildSessionFactory();
        DecisionStore store = DecisionStore.open(folder.resolve("prod.jsonl").toString())) {
      database.inTransaction(
          session -> {
            var purchase = new Purchase();
            purchase.buyer = new Buyer();
            session.persist(purchase.buyer);
            session.persist(purchase);
          });

      database.inTransaction(
          session -> {
            Purchase proxy = session.getReference(Purchase.class, 2L);
            Hibernate.initialize(proxy);
            database.getStatistics().clear();
            Recorder.strict(store).record("shop", proxy, proxy::raise);
            Recorder.strict(store)
                .withMapper(new ObjectMapper())
                .record("shop", proxy, () -> proxy);
            assertThat(database.getStatistics().getPrepareStatementCount()).isZero();

            Hibernate.initialize(proxy.getBuyer());
            database.getStatistics().clear();
            Recorder.strict(store).record("shop", proxy, proxy::getBuyer);
            assertThat(database.getStatistics().getPrepareStatementCount()).isZero();
          });

      List<Response> decisions = Decisions.all(store);
      assertThat(decisions.get(0).trace().input())
          .isEqualTo(Map.of("id", 2, "amount", 100, "buyer", Map.of("@lazy", 1)));
      assertThat(decisions.get(0).answer("(arguments)").value()).isEqualTo(Map.of("amount", 101));
      assertThat(decisions.get(2).answer("purchases").value()).asString().contains("@lazy");
      assertThat(decisions)
          .map(Response::toJson)
          .noneMatch(json -> json.contains("LazyInitializer"));
    }
  }
}
