package dev.solvi.regions.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.solvi.engine.internal.protocol.SolverRequest;
import dev.solvi.internal.json.Json;
import dev.solvi.regions.internal.explore.RegionSet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Reads from collaborators are inputs, and writes to them are results. */
class SolvedCollaboratorsTest {
  private static final String TYPES =
      """
      @java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME) @interface Id {}
      static class Loan { @Id Long id; int amount; Loan(int amount) { this.amount = amount; } }
      static class Account { @Id long id; int balance; Instant opened; List<String> tags; }
      static class Down extends RuntimeException {}
      interface Bureau {
        int score(String id);
        int rate(int months);
        default boolean isGood(String id) { return score(id) > 700; }
        java.util.concurrent.CompletableFuture<Integer> limit();
      }
      interface Loans {
        Loan save(Loan loan);
        void deleteAll();
        int count();
        Optional<Account> findAccount(String id);
        List<Integer> findDebts(String id);
        void update(Account account);
        void store(Runnable task);
      }
      static class Mailer { void send(String to, int amount) { throw new Error(); } }
      final Bureau bureau; final Loans loans; final Mailer mailer;
      Desk(Bureau bureau, Loans loans, Mailer mailer) { this.bureau = bureau; this.loans = loans; this.mailer = mailer; }
      """;
  private static final String LEND =
      """
      long decide(String id, String agent, int amount) {
        if (bureau.score(id) < 680) return -1;
        Loan loan = loans.save(new Loan(amount * 2));
        if (amount > 100) mailer.send(id, amount);
        return loan.id;
      }""";
  private static final String DEBIT =
      """
      boolean decide(String id, int amount) {
        Account account = loans.findAccount(id).orElseThrow();
        if (account.balance < amount) return false;
        account.balance -= amount;
        return true;
      }""";
  private static final String FALL_BACK =
      "String decide(String id) { try { return bureau.isGood(id) ? \"yes\" : \"no\"; } catch (Down e) { return \"later\"; } }";

  @TempDir Path temp;
  private JsonNode report = Json.object();

  private TestProject desk(String method) {
    return TestProject.desk(temp, TYPES + method);
  }

  private String verdict(TestProject earlier, TestProject current) throws IOException {
    current.run(new SolverRequest.Compare(List.of(earlier.classes)));
    report = new ObjectMapper().readTree(current.layout.results().resolve("compare.json").toFile());
    return report.get("verdict").asText();
  }

  private void assertVerdict(String expected, String method, String from, String to)
      throws IOException {
    assertThat(method).contains(from);
    String verdict = verdict(desk(method), desk(method.replace(from, to)));
    assertThat(verdict).as("%s", report).isEqualTo(expected);
  }

  private String change(String pointer) {
    return report.at("/changes/0" + pointer).toString();
  }

  /** Returns the regions of a method, whose generated cases must pass. */
  private List<String> regions(String method) throws Exception {
    TestProject project = desk(method);
    RegionSet regions = project.decompose();
    assertThat(regions.gaps()).isEmpty();
    project.run(
        new SolverRequest.Regions(
            project.folder.resolve("src/test/resources"), false, false, false));
    assertThat(project.caseFiles()).hasSize(1);
    assertThat(project.failingCases()).isEmpty();
    return TestProject.lines(regions);
  }

  @Test
  void regionsShowReadsAndWrites() throws Exception {
    assertThat(regions(LEND))
        .containsExactly(
            "bureau.score < 680 -> -1",
            "bureau.score >= 680, amount > 100 -> 1; calls loans.save(Loan(id = null, amount = amount * 2)), mailer.send(id, amount)",
            "bureau.score >= 680, amount <= 100 -> 1; calls loans.save(Loan(id = null, amount = amount * 2))");
  }

  @Test
  void generatedCasesCoverTheirRegionsAndFailOnANewWrite() throws Exception {
    TestProject project = desk(LEND);
    project.run(
        new SolverRequest.Regions(
            project.folder.resolve("src/test/resources"), false, false, false));

    assertThat(
            project
                .run(new SolverRequest.Regions(temp.resolve("more"), false, false, false))
                .summary())
        .contains("3 covered by cases");

    Path source = project.folder.resolve("src/main/java/com/acme/Desk.java");
    Files.writeString(
        source,
        Files.readString(source).replace("return -1;", "{ mailer.send(id, 0); return -1; }"));
    assertThat(project.compile(source).failingCases())
        .isNotEmpty()
        .allMatch(problem -> problem.contains("(writes)"));
  }

  @Test
  void anAnswerMayBeAnOptionalABeanAListOrAFuture() throws Exception {
    assertThat(regions(DEBIT.replace("return true", "loans.update(account); return true")))
        .hasSize(3);
    assertThat(
            regions(
                "boolean decide(String id) { return loans.findDebts(id).stream().anyMatch(debt -> debt > bureau.limit().join()); }"))
        .hasSize(7);
  }

  @Test
  void equalArgumentsGetOneAnswerAndOthersTheirOwn() throws Exception {
    assertThat(
            regions(
                "int decide(int a) { if (bureau.rate(a) > bureau.rate(12)) return 1; return 0; }"))
        .containsExactlyInAnyOrder(
            "a == 12 -> 0",
            "a != 12, bureau.rate(a) > bureau.rate(12) -> 1",
            "a != 12, bureau.rate(a) <= bureau.rate(12) -> 0");
  }

  @Test
  void aReadAfterAWriteMayGiveAnotherAnswer() throws Exception {
    String method =
        "int decide() { int n = loans.count(); loans.deleteAll(); if (loans.count() < n) return 1; return 0; }";

    assertThat(regions(method)).hasSize(2);
    assertVerdict(
        "unknown",
        "int decide() { int n = loans.count(); loans.deleteAll(); return n; }",
        "return n",
        "return loans.count()");
  }

  @Test
  void aCollaboratorThrowsWhatTheCodeCatches() throws Exception {
    assertThat(regions(FALL_BACK)).hasSize(3).contains("(bureau.score throws Down) -> \"later\"");
    assertVerdict("different", FALL_BACK, "catch (Down", "catch (RuntimeException");
    assertThat(change("/given"))
        .isEqualTo("{\"bureau.score\":{\"@throws\":\"java.lang.RuntimeException\"}}");
  }

  @Test
  void aMovedThresholdComesWithTheReadThatShowsIt() throws IOException {
    assertVerdict("different", LEND, "< 680", "<= 680");
    assertThat(change("/given")).isEqualTo("{\"bureau.score\":680}");
  }

  @Test
  void anotherAmountAnotherRecipientOrALostWriteIsDifferent() throws IOException {
    assertVerdict("different", LEND, "amount * 2", "amount * 3");
    assertThat(change("/old/(writes)/loans/save")).isNotEqualTo(change("/new/(writes)/loans/save"));
    assertVerdict("different", LEND, "send(id", "send(agent");
    assertVerdict("different", LEND, "amount > 100", "amount > 101");
    assertThat(change("/model/amount")).isEqualTo("101");
  }

  @Test
  void aChangeToAnObjectThatWasHandedOutOrSavedIsDifferent() throws IOException {
    assertVerdict("different", DEBIT, "-= amount", "-= amount + 1");
    assertThat(change("/new/(changed)/Account")).contains("balance");
    assertVerdict("different", LEND, "return loan.id", "loan.amount++; return loan.id");
  }

  @Test
  void anotherArgumentOfAReadIsDifferent() throws IOException {
    assertVerdict("different", LEND, "score(id)", "score(agent)");
    assertThat(report.at("/changes/0/given").size()).isEqualTo(2);
  }

  @Test
  void aRefactoringIsEquivalent() throws IOException {
    String after =
        """
        long decide(String id, String agent, int amount) {
          boolean good = bureau.score(id) > 679 && bureau.score(id) >= 0;
          if (good && amount >= 101) mailer.send(id, amount);
          return good ? loans.save(new Loan(amount + amount)).id : -1;
        }""";
    assertVerdict("equivalent", LEND, LEND, after);
    assertThat(report.get("domain").toString())
        .contains("bureau.score: any int", "collaborators throw only");
    assertVerdict(
        "equivalent", "int decide(int a) { return bureau.rate(a + a); }", "a + a", "2 * a");
  }

  @Test
  void aCallbackOrAnotherOrderOfWritesIsNoProof() throws IOException {
    assertVerdict(
        "unknown",
        "void decide(int a) { loans.store(() -> mailer.send(\"x\", a)); }",
        ", a)",
        ", -a)");
    assertThat(report.get("gaps").toString()).contains("loans.store is given a callback");
    String both = "loans.deleteAll(); loans.save(new Loan(a));";
    assertVerdict(
        "unknown",
        "void decide(int a) { " + both + " }",
        both,
        "loans.save(new Loan(a)); loans.deleteAll();");
    assertThat(report.get("gaps").toString()).contains("the order of writes");
  }

  @Test
  void aJUnitTestIsRefusedWithTheReason() {
    assertThatThrownBy(() -> desk(LEND).run(new SolverRequest.Regions(temp, true, false, false)))
        .hasMessageContaining("no stand-ins");
  }
}
