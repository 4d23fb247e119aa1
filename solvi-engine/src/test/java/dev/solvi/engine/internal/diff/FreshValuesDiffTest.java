package dev.solvi.engine.internal.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.Response;
import dev.solvi.store.DecisionStore;
import java.io.IOException;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** Time stamps, ids and random numbers that a decision makes. */
class FreshValuesDiffTest extends DiffFixture {
  private static final String OPEN = "method=shop.Accounts#open";
  private static final ShopClass ACCOUNTS =
      new ShopClass(
          "Accounts",
          """
          public class Accounts {
            public record Account(UUID id, String note, Instant opened, long due, int fee) {}
            public static Account open(UUID request, int n) {
              UUID id = UUID.randomUUID();
              String note = "AC-" + id.toString().substring(0, 8).toUpperCase() + " for " + n;
              long due = Instant.now().plus(Duration.ofDays(30)).toEpochMilli();
              return new Account(id, note, Instant.now(), due, 2 * n);
            }
            public static LocalDateTime closes(int n) { return LocalDate.now().atTime(23, 59, 59); }
            public static LocalDate today(int n) { return LocalDate.now(); }
            public static boolean sampled(int n) { return Math.random() < 0.5; }
          }
          """);

  private static final ShopClass LENDER =
      new ShopClass(
          "Lender",
          """
          public class Lender {
            public record Loan(UUID id, String reference, Instant made, int amount) {}
            public record Part(String id, int share) {}
            public interface Books {
              UUID nextId(); int countSince(Instant since, String request); int price(Set<Part> parts); Loan save(Loan loan);
            }
            final Books books;
            Lender(Books books) { this.books = books; }
            public String lend(int amount) {
              UUID read = books.nextId(), first = UUID.randomUUID(), second = UUID.randomUUID();
              int count = books.countSince(Instant.now().minus(Duration.ofDays(30)), "R-" + first);
              count += books.price(Set.of(new Part("" + UUID.randomUUID(), 1), new Part("" + UUID.randomUUID(), 2)));
              books.save(new Loan(read, "LN-" + second, Instant.now(), amount + count));
              return first + " " + second;
            }
            public static void serve(dev.solvi.store.Recorder recorder) {
              var lender = new Lender(recorder.watch(Books.class, new Books() {
                public UUID nextId() { return UUID.randomUUID(); }
                public int countSince(Instant since, String request) { return 1; }
                public int price(Set<Part> parts) { return 2; }
                public Loan save(Loan loan) { return loan; }
              }));
              for (int n = 0; n < 10; n++) {
                int amount = n;
                recorder.record("shop.Lender#lend", Map.of("amount", amount), () -> lender.lend(amount));
              }
            }
          }
          """);

  @Test
  void readsAndWritesMayHaveFreshValuesButNoOthers() throws Exception {
    String lend = "method=shop.Lender#lend";
    build(LENDER);
    serve("Lender", "prod.jsonl");
    diff("prod.jsonl", lend).passes().counts("10 same");

    build(LENDER.with("ofDays(30)", "ofDays(31)"));
    diff("prod.jsonl", lend).fails("books.countSince").counts("10 errors");

    build(LENDER.with("new Loan(read,", "new Loan(UUID.randomUUID(),"));
    diff("prod.jsonl", lend).fails("books.save").counts("10 changed");

    build(LENDER.with("first + \" \" + second", "second + \" \" + first"));
    diff("prod.jsonl", lend).fails().counts("10 changed");
  }

  /** Each line is written some milliseconds after its decision read the time. */
  private void writeLog() throws IOException {
    write(
        "log.jsonl",
        lines(
            5,
            n -> {
              UUID id = UUID.randomUUID();
              Instant read = Instant.parse("2020-03-01T10:00:00.412345Z").plusSeconds(n);
              return ("{'time': '%s', 'state': {'request': '%s', 'n': %d}, 'answers': {'id': '%s',"
                      + " 'note': 'AC-%.8S for %d', 'opened': '%s', 'due': %d, 'fee': %d}}")
                  .formatted(
                      read.plusMillis(7),
                      UUID.randomUUID(),
                      n,
                      id,
                      id,
                      n,
                      read,
                      read.toEpochMilli() + 30 * 86_400_000L,
                      2 * n);
            }));
  }

  @Test
  void stampsAndIdsAreNoChangeAndHideNone() throws IOException {
    String against = build(ACCOUNTS);
    writeLog();
    diff("log.jsonl", OPEN).passes().counts("5 same");

    build(ACCOUNTS.with("ofDays(30)", "ofDays(31)").with("\" for \"", "\" of \""));

    diff("log.jsonl", OPEN, against)
        .fails("due", "note", "Accounts.java:5", "Accounts.java:6")
        .counts("5 changed")
        .omits("opened", "is unstable", "solvi.ignore");
  }

  @Test
  void anIdOfTheInputThatGivesWayToAFreshOneIsAChange() throws IOException {
    build(ACCOUNTS.with("id = UUID.randomUUID()", "id = request"));
    write("in.jsonl", lines(3, n -> "{'request': '%s', 'n': %d}".formatted(UUID.randomUUID(), n)));
    recordInputs("in.jsonl", "main.jsonl", OPEN).passes();
    build(ACCOUNTS);

    diff("main.jsonl", OPEN).fails().counts("3 changed").omits("solvi.ignore");
  }

  @Test
  void aRoundStampIsNoChangeButAConstantThatMovesByASecondIs() throws IOException {
    build(ACCOUNTS.with("LocalDate.now().atTime(23, 59, 59)", "LocalDateTime.now().withNano(0)"));
    String row = "{'time': '2020-03-01T10:00:00Z', 'state': {'n': 1}, 'answers': {'closes': '%s'}}";
    write("stamp.jsonl", row.formatted("2020-03-01T09:59:59"));
    diff("stamp.jsonl", "method=shop.Accounts#closes").passes().counts("1 same");

    build(ACCOUNTS);
    write("constant.jsonl", row.formatted("2020-03-02T00:00:00"));
    diff("constant.jsonl", "method=shop.Accounts#closes").fails().counts("1 changed");
  }

  @Test
  void onlyADecisionThatLastedPastMidnightMayHaveTheNextDay() throws IOException {
    build(ACCOUNTS);
    try (DecisionStore store = DecisionStore.open(module.resolve("prod.jsonl").toString())) {
      for (int took : new int[] {5, 50}) {
        store.append(
            Response.of(
                    "shop.Accounts#today",
                    ZonedDateTime.parse("2020-03-01T23:59:59.980+01:00[Europe/Oslo]"),
                    Map.of("n", took),
                    Map.of("today", "2020-03-02"))
                .noted("solvi.tookMillis", took));
      }
    }

    diff("prod.jsonl", "method=shop.Accounts#today").fails().counts("1 same, 1 changed");
  }

  @Test
  void anAnswerByChanceIsUnstableAlsoWhereItAgreesByLuck() throws IOException {
    build(ACCOUNTS);
    write("log.jsonl", lines(60, "{'state': {'n': %d}, 'answers': {'sampled': true}}"::formatted));

    var report = diff("log.jsonl", "method=shop.Accounts#sampled").fails("solvi.ignore=sampled");

    assertThat(report.count("same")).isLessThan(8);
  }

  @Test
  void aCorpusPinsAnswersWithFreshIdsAndStillSeesAnEdit() throws IOException {
    build(ACCOUNTS);
    writeLog();
    pin("a.corpus.json", "log.jsonl", "shop.Accounts#open").passes();
    test("a.corpus.json").passes();

    build(ACCOUNTS.with("\"AC-\"", "\"AD-\""));

    test("a.corpus.json").fails("note");
  }
}
