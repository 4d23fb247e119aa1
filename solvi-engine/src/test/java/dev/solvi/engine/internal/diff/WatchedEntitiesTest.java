package dev.solvi.engine.internal.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.engine.internal.worker.FinishedGoal;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Hibernate's entities as the inputs, reads and writes of decisions that are re-run without it. */
@Tag("current-jackson")
class WatchedEntitiesTest extends DiffFixture {
  /**
   * Each mode is one decision: 1 sums a lazy list, 2 goes through a lazy reference, 3 adds to an
   * unloaded list, 4 saves twice and then loads the list, 5 changes what it has loaded, 6 returns
   * the entity, and 7 is passed one.
   */
  private static final ShopClass BANK =
      new ShopClass(
          "Bank",
          """
          import jakarta.persistence.*;
          import org.hibernate.Session;
          import org.hibernate.SessionFactory;
          public class Bank {
            @Entity(name = "Client") public static class Client {
              @Id Long id; @Version int version; String name; private String passwordHash; int exposure;
              @com.fasterxml.jackson.annotation.JsonIgnore @OneToMany(mappedBy = "client") List<Credit> credits = new ArrayList<>();
              @ManyToOne(fetch = FetchType.LAZY) Branch branch;
              public Long getId() { return id; }
              public List<Credit> credits() { return credits; }
              public int getCreditCount() { return credits.size(); }
            }
            @Entity(name = "Branch") public static class Branch {
              @Id Long id; int cap;
              public Long getId() { return id; }
              public int getCap() { return cap; }
              public void lower() { cap -= 1; }
            }
            @Entity(name = "Credit") public static class Credit {
              @Id @GeneratedValue Long id; int amount; String status;
              @ManyToOne(fetch = FetchType.LAZY) Client client;
            }
            public interface Books { Client find(long id); Credit save(Credit credit); long countOf(Client client); }

            final Books books;
            Bank(Books books) { this.books = books; }

            public Object decide(int mode, Client passed) {
              Client client = passed != null ? passed : books.find(1);
              Credit credit = new Credit(); credit.amount = 30; credit.client = client;
              switch (mode) {
                case 1: return client.credits.stream().mapToInt(each -> each.client == client ? each.amount : -1).sum();
                case 2: return client.branch.getCap() + books.countOf(client);
                case 3: client.credits.add(credit); books.save(credit); return books.countOf(client) + client.branch.getId();
                case 4: books.save(credit).status = "OPEN"; books.save(credit); books.countOf(client);
                        return client.credits.contains(credit) ? credit.id : -1;
                case 5: client.credits.get(0).amount += 1; client.branch.lower(); client.exposure += 5;
                        books.countOf(client); return books.find(1).exposure;
                case 6: return client;
                default: client.credits.get(0).status = "SEEN"; return books.find(1) == client;
              }
            }

            public static void serve(dev.solvi.store.Recorder recorder, List<Long> queries) {
              ClassLoader before = Thread.currentThread().getContextClassLoader();
              Thread.currentThread().setContextClassLoader(Bank.class.getClassLoader());
              try (SessionFactory database = new org.hibernate.cfg.Configuration()
                  .addAnnotatedClass(Client.class).addAnnotatedClass(Branch.class).addAnnotatedClass(Credit.class)
                  .setProperty("hibernate.connection.url", "jdbc:h2:mem:" + UUID.randomUUID())
                  .setProperty("hibernate.hbm2ddl.auto", "create")
                  .setProperty("hibernate.generate_statistics", "true").buildSessionFactory()) {
                database.inTransaction(session -> {
                  var client = new Client(); client.id = 1L; client.name = "Marker"; client.passwordHash = "hunter2";
                  client.branch = new Branch(); client.branch.id = 9L; client.branch.cap = 500;
                  var credit = new Credit(); credit.amount = 70; credit.client = client;
                  session.persist(client.branch); session.persist(client); session.persist(credit);
                });
                for (int run = 0; run < 14; run++) {
                  int mode = run / 2 + 1; boolean recorded = run % 2 == 1;
                  try (Session session = database.openSession()) {
                    session.beginTransaction();
                    Books real = new Books() {
                      public Client find(long id) { return session.find(Client.class, id); }
                      public Credit save(Credit credit) { session.persist(credit); return credit; }
                      public long countOf(Client client) {
                        session.flush();
                        return session.createQuery("select count(*) from Credit where client = :c", Long.class).setParameter("c", client).getSingleResult();
                      }
                    };
                    var bank = new Bank(recorder.watch(Books.class, real));
                    var state = new HashMap<String, Object>();
                    Client passed = mode == 7 ? real.find(1) : null;
                    state.put("mode", mode); state.put("passed", passed);
                    database.getStatistics().clear();
                    if (recorded) { recorder.record("shop.Bank#decide", state, () -> bank.decide(mode, passed)); }
                    else { bank.decide(mode, passed); }
                    queries.add(database.getStatistics().getEntityLoadCount() + database.getStatistics().getCollectionLoadCount());
                    session.getTransaction().rollback();
                  }
                }
              } finally { Thread.currentThread().setContextClassLoader(before); }
            }
          }
          """);

  private static String baseline;
  private static final List<Long> LOADS = new ArrayList<>();

  @BeforeEach
  void recordOnce() throws IOException, ReflectiveOperationException {
    if (baseline == null) {
      build(BANK);
      serve("Bank", "recorded.jsonl", LOADS);
      baseline = read("recorded.jsonl");
    }
    Files.writeString(module.resolve("prod.jsonl"), baseline);
  }

  @Test
  void eachDecisionIsSavedAsACaseThatPasses() throws IOException {
    build(BANK);
    for (int mode = 1; mode <= 7; mode++) {
      test(saved("prod.jsonl", mode, "method=shop.Bank#decide", "ignore=passwordHash"), "true")
          .passes();
    }
    String dirtyChecked = saved("prod.jsonl", 5, "method=shop.Bank#decide");
    build(BANK.with("cap -= 1", "cap -= 2"));
    test(dirtyChecked, "true").fails("(changed)");
  }

  private FinishedGoal diffOf(ShopClass code) throws IOException {
    build(code);
    return diff("prod.jsonl", "method=shop.Bank#decide", "ignore=passwordHash").omits("Marker");
  }

  @Test
  void recordingLoadsNothingAndKeepsPasswordsOut() {
    for (int mode = 0; mode < 7; mode++) {
      assertThat(LOADS.get(2 * mode + 1)).as("mode %d", mode + 1).isEqualTo(LOADS.get(2 * mode));
    }
    assertThat(baseline).contains("Marker").doesNotContain("hunter2");
  }

  @Test
  void unchangedCodeIsTheSame() throws IOException {
    diffOf(BANK).passes().counts("7 same");
  }

  @Test
  void dirtyCheckedChangesAreComparedAlsoInWhatWasLoadedLate() throws IOException {
    diffOf(BANK.with("amount += 1", "amount += 2").with("cap -= 1", "cap -= 2"))
        .groups(
            "1 (changed).Credit.amount: (number) -> up [unknown]",
            "1 (changed).Branch.cap: (number) -> down [unknown]");
    diffOf(BANK.with("\"SEEN\"", "\"GONE\""))
        .fails("(arguments).passed.credits.status")
        .counts("6 same, 1 changed");
  }

  @Test
  void aChangeBetweenTwoSavesAndAnAdditionToAnUnloadedListAreCompared() throws IOException {
    diffOf(BANK.with("\"OPEN\"", "\"SHUT\""))
        .fails("(writes).books.save.status")
        .counts("6 same, 1 changed");
    diffOf(BANK.with("client.credits.add(credit);", "")).fails("(changed).Client");
  }

  @Test
  void anAssociationThatWasNotLoadedStopsOnlyTheDecisionThatTouchesIt() throws IOException {
    diffOf(BANK.with("case 2: return", "case 2: return 0 * client.credits.size() +"))
        .fails("a lazy List<Credit> that the recorded decision did not load")
        .counts("6 same, 1 errors");
    diffOf(BANK.with("client.branch.getId()", "client.branch.getCap()"))
        .fails("a lazy Branch that the recorded decision did not load");
  }
}
