package dev.solvi.regions.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.solvi.engine.internal.protocol.EarlierBuildFiles;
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
    current.run(new SolverRequest.Compare(EarlierBuildFiles.of(List.of(earlier.classes))));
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
    return regions(desk(method).maxItems(3));
  }

  private List<String> regions(TestProject project) throws Exception {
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
                desk("boolean decide(String id) { return loans.findDebts(id).stream().anyMatch(debt -> debt > bureau.limit().join()); }")
                    .maxItems(3)
                    .withoutThrows()))
        .hasSize(7);
  }

  @Test
  void equalArgumentsGetOneAnswerAndOthersTheirOwn() throws Exception {
    assertThat(
            regions(
                "int decide(int a) { if (bureau.rate(a) > bureau.rate(12)) return 1; return 0; }"))
        .containsExactlyInAnyOrder(
            "a == 12 -> 0",
            "a != 12, bureau.rate(12) < bureau.rate(a) -> 1",
            "a != 12, bureau.rate(a) <= bureau.rate(12) -> 0");
  }

  @Test
  void aReadAfterAWriteMayGiveAnotherAnswer() throws Exception {
    String method =
        "int decide() { int n = loans.count(); loans.deleteAll(); if (loans.count() < n) return 1; return 0; }";

    assertThat(regions(method)).hasSize(2);
    String early = "int n = loans.count(); loans.deleteAll();";
    String before = "int decide() { " + early + " return n; }";
    String after = before.replace(early, "loans.deleteAll(); int n = loans.count();");
    assertThat(verdict(desk(before), desk(after).withoutThrows())).isEqualTo("unknown");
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
          long loan = good ? loans.save(new Loan(amount + amount)).id : -1;
          if (good && amount >= 101) mailer.send(id, amount);
          return loan;
        }""";
    assertVerdict("equivalent", LEND, LEND, after);
    assertThat(report.get("domain").toString())
        .contains("bureau.score: any int", "any call to a collaborator may throw");
    assertVerdict(
        "equivalent", "int decide(int a) { return bureau.rate(a + a); }", "a + a", "2 * a");
  }

  @Test
  void aCallbackIsNoProof() throws IOException {
    assertVerdict(
        "unknown",
        "void decide(int a) { loans.store(() -> mailer.send(\"x\", a)); }",
        ", a)",
        ", -a)");
    assertThat(report.get("gaps").toString()).contains("loans.store is given a callback");
  }

  @Test
  void anotherOrderOfWritesIsDifferent() throws IOException {
    String save = "loans.save(new Loan(a));";
    for (String other : List.of("loans.deleteAll();", "mailer.send(\"x\", a);")) {
      assertVerdict(
          "different", "void decide(int a) { " + save + other + " }", save + other, other + save);
    }
    assertThat(change("/old/(order)")).isEqualTo("[\"loans.save\",\"mailer.send\"]");
    assertThat(change("/new/(order)")).isEqualTo("[\"mailer.send\",\"loans.save\"]");
  }

  @Test
  void aJUnitTestIsRefusedWithTheReason() {
    assertThat(desk(LEND).run(new SolverRequest.Regions(temp, true, false, false)).summary())
        .contains("no stand-ins");
  }

  private String verdictWithAStub(String receiver, String from, String to) throws IOException {
    TestProject current = TestProject.desk(temp, receiver.replace(from, to));
    current.write(
        "src/test/resources/own.cases.json",
        """
        {"method": "com.acme.Desk#decide", "instance": "com.acme.Desk#stubbed",
         "cases": [{"state": {"id": "a"}, "expected": true}]}""");
    return verdict(TestProject.desk(temp, receiver), current);
  }

  @Test
  void aStubsAnswerIsNoProofOfOthers() throws IOException {
    String desk =
        """
        interface Bureau { int score(String id); }
        final Bureau bureau; final int least;
        Desk(Bureau bureau, int least) { this.bureau = bureau; this.least = least; }
        static Desk stubbed() { return new Desk(id -> 750, 640); }
        boolean decide(String id) { return bureau.score(id) >= least; }""";

    assertThat(verdictWithAStub(desk, "640", "720")).isEqualTo("different");
    assertThat(change("/constraints")).contains("640 <= bureau.score < 720");
    assertThat(verdictWithAStub(desk, ">= least", "> least - 1")).isEqualTo("equivalent");
    assertThat(verdictWithAStub(desk, "750", "600")).isEqualTo("different");
  }

  @Test
  void aLookAtTheTimeThatHasNoModelIsAGap() {
    for (String look :
        List.of(
            "Instant.now().hashCode() > 5",
            "(\"\" + Instant.now()).length() > 5",
            "List.of(Instant.now()).toString().isEmpty()",
            "ZonedDateTime.now().toLocalDate().isBefore(d)")) {
      assertThat(
              TestProject.desk(temp, "boolean decide(LocalDate d) { return " + look + "; }")
                  .decompose()
                  .gaps())
          .as(look)
          .isNotEmpty();
    }
    assertThat(
            TestProject.desk(temp, "Instant decide() { return Instant.now(); }").decompose().gaps())
        .isNotEmpty();
  }

  @Test
  void theDateWithoutAClockIsAnInput() throws Exception {
    String method =
        "boolean decide(String id) { return LocalDate.now().getYear() < 2090 && bureau.score(id) > 5; }";

    assertThat(regions(method)).hasSize(3);
    assertVerdict("different", method, "2090", "2091");
    assertThat(change("/clock")).startsWith("\"2090-");
    assertThat(
            TestProject.desk(temp, "int decide() { return LocalDate.now().getYear(); }")
                .run(new SolverRequest.Regions(temp, true, false, false))
                .summary())
        .contains("without a Clock");
  }

  @Test
  void aServiceWithEntitiesAndStampsGetsCasesThatPass() throws Exception {
    String service =
        """
        @java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME) @interface Id {}
        enum State { OPEN, REFERRED }
        public static class Customer {
          @Id private Long id; private String email; private BigDecimal income; private Instant since;
          private List<Loan> loans = new ArrayList<>();
          protected Customer() {}
          public Long getId() { return id; }
          public String getEmail() { return email; }
          public BigDecimal getIncome() { return income; }
          public List<Loan> getLoans() { return loans; }
        }
        public static class Loan {
          @Id private Long id; private Customer customer; private BigDecimal amount; private State state;
          private LocalDate due; private String reference;
          private Instant created = Instant.now(); private LocalDateTime decided;
          protected Loan() {}
          Loan(Customer customer, BigDecimal amount) { this.customer = customer; this.amount = amount; }
          public Long getId() { return id; }
          public State getState() { return state; }
        }
        interface Crud<T, K> { Optional<T> findById(K id); <S extends T> S save(S entity); }
        interface Customers extends Crud<Customer, Long> {}
        interface Loans extends Crud<Loan, Long> { long countByCustomer(Customer customer); }
        final Customers customers; final Loans loans;
        Desk(Customers customers, Loans loans) { this.customers = customers; this.loans = loans; }
        State decide(long id, BigDecimal amount) {
          Customer customer = customers.findById(id).orElseThrow(IllegalArgumentException::new);
          Loan loan = loans.save(new Loan(customer, amount));
          loan.due = LocalDate.now().plusDays(30);
          boolean fine = amount.compareTo(customer.getIncome()) <= 0 && loans.countByCustomer(customer) < 3;
          loan.decided = LocalDateTime.now();
          loan.state = fine ? State.OPEN : State.REFERRED;
          return loans.save(loan).getState();
        }""";
    TestProject plain = TestProject.desk(temp, service);
    TestProject stamped =
        TestProject.desk(
            temp,
            service.replace("loan.due =", "loan.reference = UUID.randomUUID() + \"\"; loan.due ="));

    assertThat(plain.decompose().gaps()).isEmpty();
    assertThat(verdict(plain, TestProject.desk(temp, service.replace("< 3", "<= 2"))))
        .as("%s", report)
        .isEqualTo("equivalent");
    assertThat(verdict(plain, TestProject.desk(temp, service.replace("(30)", "(31)"))))
        .as("%s", report)
        .isEqualTo("different");
    for (TestProject project : List.of(plain, stamped)) {
      project.run(
          new SolverRequest.Regions(
              project.folder.resolve("src/test/resources"), false, false, false));
      assertThat(project.caseFiles()).hasSize(1);
      assertThat(Files.readString(project.caseFiles().get(0)))
          .contains("REFERRED", "(writes)", "2026-03-02");
      assertThat(project.failingCases()).isEmpty();
    }
  }
}
