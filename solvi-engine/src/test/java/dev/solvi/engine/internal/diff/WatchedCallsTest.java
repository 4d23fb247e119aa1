package dev.solvi.engine.internal.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.engine.internal.files.ModuleBoundary;
import dev.solvi.engine.internal.worker.FinishedGoal;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A service that reads a bureau and saves loans is recorded, edited and re-run without either. */
class WatchedCallsTest extends DiffFixture {
  private static final String DECIDE = "method=shop.Desk#decide";

  /** Five applicants, who score 660 to 740. The bureau is down for the sixth. */
  static final ShopClass DESK =
      new ShopClass(
          "Desk",
          """
          public class Desk {
            public interface Bureau { int score(String name); boolean flagged(String name); }
            public interface Accounts { Account find(String name); int count(); Loan save(Loan loan); }
            public interface Payments { String settle(int amount); }
            public interface Mailer { void send(String to, String text); }
            public interface Metrics { void count(String what); }
            public static class Account { String name; int exposure; }
            public static class Loan { Long id; String name; int amount; }
            public record Offer(String outcome, Long loanId) {}

            final Bureau bureau; final Accounts accounts; final Payments payments;
            final Mailer mailer; final Metrics metrics;
            Desk(Bureau bureau, Accounts accounts, Payments payments, Mailer mailer, Metrics metrics) {
              this.bureau = bureau; this.accounts = accounts; this.payments = payments;
              this.mailer = mailer; this.metrics = metrics;
            }

            public Offer decide(String name, int amount) {
              metrics.count("asked");
              int score;
              try { score = bureau.score(name); } catch (IllegalStateException e) { return new Offer("LATER", null); }
              if (score < 700) { return new Offer("REFER", null); }
              Account account = accounts.find(name);
              account.exposure += amount;
              Loan loan = new Loan(); loan.name = name; loan.amount = amount;
              Long id = accounts.save(loan).id;
              payments.settle(amount);
              mailer.send(name, "approved");
              return new Offer("APPROVE", id);
            }

            static class RealBureau implements Bureau {
              public int score(String name) {
                if (name.endsWith("6")) { throw new IllegalStateException("down"); }
                return 640 + 20 * (name.charAt(name.length() - 1) - '0');
              }
              public boolean flagged(String name) { return false; }
            }
            static class RealAccounts implements Accounts {
              long next = 100;
              public Account find(String name) { var a = new Account(); a.name = name; a.exposure = 50; return a; }
              public int count() { return (int) next; }
              public Loan save(Loan loan) { loan.id = next++; return loan; }
            }
            public static void serve(dev.solvi.store.Recorder recorder) {
              var desk = new Desk(
                  recorder.watch(Bureau.class, new RealBureau()),
                  recorder.watch(Accounts.class, new RealAccounts()),
                  recorder.watch(Payments.class, amount -> "receipt"),
                  recorder.watch(Mailer.class, (to, text) -> {}),
                  recorder.watch(Metrics.class, what -> {}));
              for (int i = 1; i <= 6; i++) {
                String name = "Marker" + i;
                recorder.record("shop.Desk#decide", Map.of("name", name, "amount", 1000), () -> desk.decide(name, 1000));
              }
            }
          }
          """);

  @BeforeEach
  void record() throws IOException, ReflectiveOperationException {
    recordAgain(DESK);
  }

  private void recordAgain(ShopClass code) throws IOException, ReflectiveOperationException {
    Files.deleteIfExists(module.resolve("prod.jsonl"));
    build(code);
    serve("Desk", "prod.jsonl");
  }

  private FinishedGoal diffOf(ShopClass code, String... settings) throws IOException {
    build(code);
    String[] all = Arrays.copyOf(settings, settings.length + 1);
    all[settings.length] = DECIDE;
    return diff("prod.jsonl", all).omits("Marker");
  }

  @Test
  void aMapThatHasLostItsComparatorIsNotGuessedAt()
      throws IOException, ReflectiveOperationException {
    ShopClass tiered =
        DESK.with(
                "boolean flagged(String name); }",
                "java.util.NavigableMap<Integer, Integer> tiers(); }")
            .with(
                "public boolean flagged(String name) { return false; }",
                """
                public java.util.NavigableMap<Integer, Integer> tiers() {
                  return new java.util.TreeMap<>(Map.of(600, 1, 700, 2)).descendingMap();
                }""")
            .with("score < 700", "score < bureau.tiers().firstKey()");
    recordAgain(tiered);

    diffOf(tiered).fails("bureau.tiers() gave a java.util.TreeMap").counts("1 same, 5 errors");
  }

  @Test
  void unchangedCodeIsTheSameWithNoFixture() throws IOException {
    diffOf(DESK).passes().counts("6 same");
  }

  @Test
  void anEditOfACollaboratorsOwnCodeStopsItsCallersUntilThatEditIsVouchedFor() throws IOException {
    ShopClass edited = DESK.with("a.exposure = 50;", "a.exposure = 60;");

    diffOf(edited).fails("the code of RealAccounts has changed").counts("3 same, 3 errors");
    String vouch =
        "defaults="
            + Pattern.compile("code:RealAccounts=\\w+")
                .matcher(diffOf(edited).console())
                .results()
                .findFirst()
                .orElseThrow()
                .group();

    diffOf(edited, vouch).passes().counts("6 same");
    diffOf(DESK.with("a.exposure = 50;", "a.exposure = 70;"), vouch).fails("RealAccounts");
    diffOf(DESK.with("amount -> \"receipt\"", "amount -> \"other\""))
        .fails("the code of Desk has changed");
  }

  @Test
  void aRaisedThresholdLosesTheApprovalWithItsWrites() throws IOException {
    diffOf(DESK.with("score < 700", "score < 710"))
        .fails("APPROVE -> REFER", "(writes).accounts.save", "(changed).Account")
        .counts("5 same, 1 changed");
  }

  @Test
  void aSaveWithAnotherAmountIsAChangeAndStillGetsItsId() throws IOException {
    diffOf(DESK.with("loan.amount = amount", "loan.amount = amount + 1"))
        .fails()
        .groups("3 (writes).accounts.save.amount: (number) -> up [unknown]");
  }

  @Test
  void eachWriteHasItsOwnCause() throws IOException {
    String against = build(DESK);

    diffOf(
            DESK.with("loan.amount = amount", "loan.amount = amount + 1")
                .with("\"asked\"", "\"called\"")
                .with("if (score < 700) {", "if (score < 700) { mailer.send(name, \"no\");"),
            against)
        .groups(
            "3 (writes).accounts.save.amount: (number) -> up [Desk.decide code]",
            "2 (writes).mailer.send: [] -> (list) [Desk.decide code]")
        .says("amount = amount  is now  amount = amount + 1", "added  mailer.send(name, 'no')")
        .omits("metrics.count");
  }

  @Test
  void aSaveThatReturnsACopyGivesTodaysValuesWithTheRecordedId() throws Exception {
    ShopClass copying =
        DESK.with(
                "loan.id = next++; return loan;",
                "var c = new Loan(); c.id = next++; c.name = loan.name; c.amount = loan.amount; return c;")
            .with(
                "Long id = accounts.save(loan).id;",
                "Loan s = accounts.save(loan); Long id = s.id + s.amount;");
    recordAgain(copying);

    diffOf(copying).passes();
    diffOf(copying.with("loan.amount = amount", "loan.amount = amount + 1"))
        .groups(
            "3 (writes).accounts.save.amount: (number) -> up [unknown]",
            "3 loanId: (number) -> up [unknown]");
  }

  @Test
  void aChangeToAnObjectThatWasHandedOutIsCompared() throws IOException {
    diffOf(DESK.with("exposure += amount", "exposure -= amount"))
        .groups("3 (changed).Account.exposure: (number) -> down [unknown]");
  }

  @Test
  void aDroppedOrAddedWriteIsAChangeAndAMetricIsNone() throws IOException {
    diffOf(DESK.with("mailer.send(name, \"approved\");", "")).fails("(writes).mailer.send");
    diffOf(DESK.with("if (score < 700) {", "if (score < 700) { mailer.send(name, \"no\");"))
        .fails("(writes).mailer.send")
        .counts("4 same, 2 changed");
    diffOf(DESK.with("metrics.count(\"asked\");", "metrics.count(\"a\"); metrics.count(\"b\");"))
        .passes();
  }

  @Test
  void aCallOfUnclearEffectCannotVanishUnlessTheUserCallsItARead() throws IOException {
    ShopClass unpaid = DESK.with("payments.settle(amount);", "");
    diffOf(unpaid).fails("(writes).payments.settle").counts("3 same, 3 changed");

    boundary = new ModuleBoundary(List.of(), List.of("payments.settle"), List.of());
    diffOf(unpaid).passes();
  }

  @Test
  void suchACallWithOtherArgumentsIsAMissUnlessTheUserCallsItAWrite() throws IOException {
    ShopClass doubled = DESK.with("settle(amount);", "settle(2 * amount);");
    diffOf(doubled)
        .fails("payments.settle(int) with other arguments", "solvi.writes")
        .counts("3 same, 3 errors");

    boundary = new ModuleBoundary(List.of(), List.of(), List.of("payments"));
    diffOf(doubled).groups("3 (writes).payments.settle: (number) -> up [unknown]");
  }

  @Test
  void aMissIsNamedAlsoWhenItIsCaughtOrOnAnotherThread() throws IOException {
    for (String call :
        List.of(
            "try { bureau.flagged(name); } catch (Throwable e) {}",
            "var t = new Thread(() -> { try { bureau.flagged(name); } catch (Throwable e) {} });"
                + " t.start(); try { t.join(); } catch (InterruptedException e) {}")) {
      diffOf(DESK.with("int score;", call + " int score;"))
          .fails("the code calls bureau.flagged(String)")
          .counts("6 errors");
    }
  }

  @Test
  void aReadWithOtherArgumentsGetsNoNearMatch() throws IOException {
    diffOf(DESK.with("bureau.score(name)", "bureau.score(name.toLowerCase())"))
        .fails("bureau.score(String) with other arguments")
        .counts("6 errors");
  }

  @Test
  void aDefaultSuppliesANewReadToTheDecisionsThatMakeIt() throws IOException {
    ShopClass checking = DESK.with("score < 700", "score < 700 || bureau.flagged(name)");

    diffOf(checking).fails("solvi.defaults=bureau.flagged=VALUE").counts("3 same, 3 errors");
    FinishedGoal supplied = diffOf(checking, "defaults=bureau.flagged=false").passes();
    assertThat(supplied.json("diff.json").at("/defaults/decisions").asInt()).isEqualTo(3);
    diffOf(checking, "defaults=bureau.flagged=true").counts("3 same, 3 changed");
  }

  @Test
  void aFieldThatAReadHasGainedIsNeverTakenForNull() throws IOException {
    ShopClass unread = DESK.with("int exposure; }", "int exposure; boolean frozen; }");
    ShopClass read =
        unread.with(
            "account.exposure +=", "if (account.frozen) { return null; } account.exposure +=");

    diffOf(unread).passes();
    diffOf(read).fails("solvi.defaults=Account.frozen=VALUE").counts("3 same, 3 errors");
    diffOf(read, "defaults=Account.frozen=false").passes();
  }

  @Test
  void aReadMayBeRepeatedButNotMovedAcrossAWrite() throws Exception {
    ShopClass counting =
        DESK.with("Loan loan = new Loan();", "accounts.count(); Loan loan = new Loan();");
    recordAgain(counting);

    diffOf(counting.with("accounts.count();", "accounts.count(); accounts.count();")).passes();
    diffOf(DESK.with("payments.settle(amount);", "accounts.count(); payments.settle(amount);"))
        .fails("accounts.count before or after other writes");
  }

  @Test
  void aNewCollaboratorIsNamedWithWhatToDo() throws IOException {
    ShopClass audited =
        DESK.with("Metrics metrics) {", "Metrics metrics, Audit audit) { this.audit = audit;")
            .with("what -> {}));", "what -> {}), null);")
            .with("int score;", "audit.note(name); int score;")
            .plus("public interface Audit { void note(String text); } final Audit audit;");

    diffOf(audited).fails("no Audit was watched", "solvi.watch");
    boundary = new ModuleBoundary(List.of("Audit"), List.of(), List.of());
    diffOf(audited).fails("(writes).audit.note").counts("6 changed");
  }

  @Test
  void aFactoryTakesTheStandInsAndMayNotStubThem() throws IOException {
    String factory =
        "static Desk of(%s Accounts a, Payments p, Mailer m, Metrics x) { return new Desk(%s, a, p, m, x); }";
    write(
        "d.cases.json",
        "{'method': 'shop.Desk#decide', 'instance': 'shop.Desk#of', 'cases': [{'state': {}}]}");

    diffOf(DESK.plus(factory.formatted("Bureau b,", "b")), "cases=d.cases.json").passes();
    diffOf(DESK.plus(factory.formatted("", "new RealBureau()")), "cases=d.cases.json")
        .fails("the receiver has a shop.Desk$RealBureau in its place");
  }

  @Test
  void aCallOnAnotherThreadIsRecordedOrElseNamed() throws Exception {
    String async =
        "score = java.util.concurrent.CompletableFuture.supplyAsync(() -> name.endsWith(\"6\") ? 0 : bureau.score(name), pool).join();";
    ShopClass pooled =
        DESK.with("score = bureau.score(name);", async)
            .with(
                "Metrics metrics) {",
                "Metrics metrics, java.util.concurrent.Executor pool) { this.pool = pool;")
            .plus("final java.util.concurrent.Executor pool;");
    String threads = "(java.util.concurrent.Executor) task -> new Thread(task).start()";

    ShopClass carried =
        pooled.with(
            "what -> {}));",
            "what -> {}), recorder.watch(java.util.concurrent.Executor.class, %s));"
                .formatted(threads));
    recordAgain(carried);
    diffOf(carried).passes().counts("6 same");

    ShopClass unwatched = pooled.with("what -> {}));", "what -> {}), %s);".formatted(threads));
    recordAgain(unwatched);
    diffOf(unwatched).passes().counts("6 same");

    ShopClass lost = unwatched.with("bureau.score(name)", "bureau.score(name + \"\")");
    recordAgain(lost);
    diffOf(lost).fails("on another thread", "recorder.watch").counts("1 same, 5 errors");
  }

  @Test
  void aWriteThatTheDecisionDoesNotWaitForIsNeverMissed() throws Exception {
    ShopClass late =
        DESK.with(
            "mailer.send(name, \"approved\");",
            "java.util.concurrent.CompletableFuture.runAsync(() -> {"
                + " java.util.concurrent.locks.LockSupport.parkNanos(30_000_000); mailer.send(\"desk\", \"approved\"); });");
    recordAgain(late);
    write(
        "late.cases.json",
        """
        {'method': 'shop.Desk#decide', 'cases': [{'state': {'name': 'Ann', 'amount': 10},
          'given': {'bureau.score': 712, 'accounts.find': {'exposure': 5}, 'payments.settle': 'r'},
          'expected': {'(writes).mailer.send.arg0': 'desk'}}]}
        """);

    diffOf(late).fails("mailer.send(String,String) on another thread").counts("3 same, 3 errors");
    test("late.cases.json").passes();
  }

  @Test
  void aCaseGivesReadsAndExpectsWrites() throws IOException {
    write(
        "desk.cases.json",
        """
        {'method': 'shop.Desk#decide', 'cases': [
          {'name': 'approved', 'state': {'name': 'Ann', 'amount': 10},
           'given': {'bureau.score': 1, 'bureau.score(Ann)': 712, 'accounts.find': {'exposure': 5},
                     'payments.settle': 'r'},
           'expected': {'outcome': 'APPROVE', '(writes).accounts.save.amount': 10,
                        '(changed).Account.exposure': 15}},
          {'name': 'referred', 'state': {'name': 'Bob', 'amount': 10},
           'given': {'bureau.score': 1, 'bureau.score(Ann)': 712},
           'expected': {'outcome': 'REFER', '(writes).mailer.send': [], '(writes)': null}},
          {'name': 'down', 'state': {'name': 'Bob', 'amount': 10},
           'given': {'bureau.score': {'@throws': 'java.lang.IllegalStateException'}},
           'expected': {'outcome': 'LATER'}}]}
        """);

    test("desk.cases.json").passes();
    build(DESK.with("loan.amount = amount", "loan.amount = 11"));
    test("desk.cases.json").fails("(writes).accounts.save.amount");
    build(DESK.with("if (score < 700) {", "if (score < 700) { mailer.send(name, \"no\");"));
    test("desk.cases.json").fails("(writes).mailer.send");
  }

  @Test
  void aCaseIsToldWhatItLacksOrMisspells() throws IOException {
    write(
        "desk.cases.json",
        """
        {'method': 'shop.Desk#decide', 'cases': [
          {'state': {'name': 'A', 'amount': 1}, 'given': {'bureau.score': 700}, 'expected': {'outcome': 'REFER'}},
          {'state': {'name': 'B', 'amount': 1}, 'given': {'bureau.scroe': 1}, 'expected': {'outcome': 'REFER'}},
          {'state': {'name': 'C', 'amount': 1}, 'given': {'bureau.score': 'high'}, 'expected': {'outcome': 'REFER'}},
          {'state': {'name': 'D', 'amount': 1}, 'given': {'bureau.score': 1}, 'expected': {'(writes).mailer.sned': []}}]}
        """);

    test("desk.cases.json")
        .fails("did you mean", "bureau.score does not fit", "(writes).mailer.sned");
  }
}
