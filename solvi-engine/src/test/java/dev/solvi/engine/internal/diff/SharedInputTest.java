package dev.solvi.engine.internal.diff;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What an input holds twice is one object again in a re-run. */
class SharedInputTest extends DiffFixture {
  private static final String TRANSFER = "method=shop.Bank#transfer";

  private static final ShopClass BANK =
      new ShopClass(
          "Bank",
          """
          public class Bank {
            public static class Account { public int balance = 100; }
            public record Iban(String text) {}
            public record Party(Account account, Iban iban) {}
            public static String transfer(Party from, Party to) { return "OK"; }
            public static void serve(dev.solvi.store.Recorder recorder) {
              var one = new Party(new Account(), new Iban("DE1"));
              for (Party to : List.of(
                  one,
                  new Party(one.account(), new Iban("DE1")),
                  new Party(new Account(), one.iban()),
                  new Party(new Account(), new Iban("DE1")))) {
                recorder.record("shop.Bank#transfer", Map.of("from", one, "to", to), () -> transfer(one, to));
              }
            }
          }
          """);

  private static final ShopClass LEDGER =
      new ShopClass(
          "Bank",
          """
          public class Bank {
            public static class Account {
              public int balance = 100;
              public List<String> log = new ArrayList<>();
              public Map<String, List<Integer>> byPayee = new HashMap<>();
              public int[] counts = {0};
              public java.util.Date seen = new java.util.Date(0);
              public java.util.concurrent.atomic.AtomicInteger uses = new java.util.concurrent.atomic.AtomicInteger();
            }
            public static String transfer(Account from, Account to) {
              from.balance -= 30;
              from.log.add("sent");
              from.byPayee.get("Ada Lovelace").add(1);
              from.counts[0]++;
              from.seen.setTime(5000);
              from.uses.incrementAndGet();
              return List.of(to.balance, to.log, to.byPayee.get("Ada Lovelace"), to.counts[0], to.seen.getTime(), to.uses).toString();
            }
            public static void serve(dev.solvi.store.Recorder recorder) {
              for (int kind = 0; kind < 7; kind++) {
                var a = new Account();
                var b = kind == 0 ? a : new Account();
                a.byPayee.put("Ada Lovelace", new ArrayList<>());
                b.byPayee.put("Ada Lovelace", kind == 1 ? a.byPayee.get("Ada Lovelace") : new ArrayList<>());
                if (kind == 2) b.log = a.log;
                if (kind == 3) b.counts = a.counts;
                if (kind == 4) b.seen = a.seen;
                if (kind == 5) b.uses = a.uses;
                if (kind == 6) b.byPayee = a.byPayee;
                var arguments = new LinkedHashMap<String, Object>(Map.of("to", b));
                arguments.put("from", a);
                recorder.record("shop.Bank#transfer", arguments, () -> transfer(a, b));
              }
            }
          }
          """);

  @Test
  void aNewTestOfIdentityChangesJustTheDecisionsThatHadOneObject() throws Exception {
    build(BANK);
    serve("Bank", "prod.jsonl");

    build(BANK.with("\"OK\"", "from.account() == to.account() ? \"REFUSED\" : \"OK\""));
    diff("prod.jsonl", TRANSFER).fails().counts("2 same, 2 changed");

    build(BANK.with("\"OK\"", "from.iban() == to.iban() ? \"REFUSED\" : \"OK\""));
    diff("prod.jsonl", TRANSFER).fails().counts("2 same, 2 changed");
  }

  @Test
  void aSavedCaseKeepsTheSharingUntilItsCopiesDiffer() throws Exception {
    build(BANK.with("\"OK\"", "from.account() == to.account() ? \"REFUSED\" : \"OK\""));
    serve("Bank", "prod.jsonl");
    String saved = saved("prod.jsonl", 2, TRANSFER);
    test(saved, "true").passes();

    write(saved, read(saved).replaceFirst("\"balance\": ?100", "\"balance\": 7"));
    test(saved, "true").fails();
  }

  @Test
  void aChangeThroughOneNameIsSeenThroughTheOtherAlsoAfterARename() throws Exception {
    build(LEDGER);
    serve("Bank", "prod.jsonl");
    diff("prod.jsonl", TRANSFER).passes().counts("7 same");
    assertThat(read("prod.jsonl").lines().map(line -> line.replaceFirst("\"state\".*", "")))
        .allMatch(notes -> notes.contains("solvi.shared") && !notes.contains("Ada"));

    build(new ShopClass("Bank", LEDGER.text().replace("log", "history")));
    diff("prod.jsonl", TRANSFER, "renamed=log=history").passes().counts("7 same");
  }

  @Test
  void anArgumentMayAlsoBeAKeyOrAChildThatLeadsBack() throws Exception {
    build(
        new ShopClass(
            "Bank",
            """
            public class Bank {
              public static class Account {
                public int balance;
                @com.fasterxml.jackson.annotation.JsonIgnore public Owner owner;
              }
              public static class Owner {
                public int limit = 50;
                public List<Account> accounts = new ArrayList<>();
                public Map<Account, Integer> fees = new HashMap<>();
              }
              public static int transfer(Account from, Owner owner) {
                from.balance -= owner.fees.get(from);
                return owner.accounts.get(0).balance + owner.accounts.get(0).owner.limit + owner.accounts.indexOf(from);
              }
              public static void serve(dev.solvi.store.Recorder recorder) {
                var account = new Account();
                var owner = account.owner = new Owner();
                owner.accounts.add(account);
                owner.fees.put(account, 3);
                recorder.record("shop.Bank#transfer", Map.of("from", account, "owner", owner), () -> transfer(account, owner));
              }
            }
            """));
    serve("Bank", "prod.jsonl");

    diff("prod.jsonl", TRANSFER, "defaults=from.owner=").passes().counts("1 same");
  }

  @Test
  @Tag("current-jackson")
  void anArgumentMayBeLoadedAgainAfterTheCodeHasChangedIt() throws Exception {
    var orders =
        new ShopClass(
            "Bank",
            """
            import jakarta.persistence.*;
            public class Bank {
              @Entity(name = "Owner") public static class Owner {
                @Id public long id; @OneToMany public List<Account> accounts = new ArrayList<>();
              }
              @Entity(name = "Account") public static class Account { @Id public long id; public int balance = 100; }
              public static int transfer(Owner owner, Account from) {
                from.balance -= 30;
                return owner.accounts.get(0).balance;
              }
              public static void serve(dev.solvi.store.Recorder recorder) {
                ClassLoader before = Thread.currentThread().getContextClassLoader();
                Thread.currentThread().setContextClassLoader(Bank.class.getClassLoader());
                try (var database = new org.hibernate.cfg.Configuration()
                    .addAnnotatedClass(Owner.class).addAnnotatedClass(Account.class)
                    .setProperty("hibernate.connection.url", "jdbc:h2:mem:" + UUID.randomUUID())
                    .setProperty("hibernate.hbm2ddl.auto", "create").buildSessionFactory()) {
                  database.inTransaction(session -> {
                    var owner = new Owner(); owner.accounts.add(new Account());
                    session.persist(owner.accounts.get(0)); session.persist(owner);
                  });
                  database.inTransaction(session -> {
                    Owner owner = session.find(Owner.class, 0L); Account from = session.find(Account.class, 0L);
                    var arguments = new LinkedHashMap<String, Object>(Map.of("owner", owner));
                    arguments.put("from", from);
                    recorder.record("shop.Bank#transfer", arguments, () -> transfer(owner, from));
                  });
                } finally { Thread.currentThread().setContextClassLoader(before); }
              }
            }
            """);
    build(orders);
    serve("Bank", "prod.jsonl");
    diff("prod.jsonl", TRANSFER).passes().counts("1 same");

    build(orders.with("owner.accounts.get(0).balance", "owner.accounts.contains(from) ? 0 : 70"));
    diff("prod.jsonl", TRANSFER).fails().counts("1 changed");
  }
}
