package dev.solvi.engine.internal.diff;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.files.ModuleBoundary;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.SearchSettings;
import dev.solvi.engine.internal.protocol.SubjectName;
import dev.solvi.engine.internal.run.CrashGuard;
import dev.solvi.engine.internal.worker.FinishedGoal;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Fuzzing, explaining, mutation and init on a service whose collaborators are stand-ins. */
@Tag("current-jackson")
class ReadsAsInputsTest extends DiffFixture {

  private static final ShopClass DESK = WatchedCallsTest.DESK;
  private static final String REFERRED =
      "'state': {'name': 'Ann', 'amount': 10}, 'given': {'bureau.score(Ann)': 679}";
  private static final String APPROVED =
      "'state': {'name': 'Ann', 'amount': 10}, 'given': {'bureau.score': 700, 'accounts.find': {'exposure': 5}, 'payments.settle': 'r'}";

  /** The project's only classes for these two would otherwise be built. */
  @BeforeEach
  void watch() {
    boundary = new ModuleBoundary(List.of("Bureau", "Accounts"), List.of(), List.of());
  }

  private Request.Test cases(SearchSettings search, String... cases) throws IOException {
    Path file =
        write(
            "d.cases.json",
            "{'method': 'shop.Desk#decide', 'cases': [{" + String.join("}, {", cases) + "}]}");
    return new Request.Test(List.of(file), null, null, null, search, List.of());
  }

  private FinishedGoal fuzz(ShopClass code, List<String> frozen, List<String> ranges)
      throws IOException {
    build(code);
    SearchSettings search =
        SearchSettings.NONE
            .with(new SearchSettings.Fuzzing(400, false, false))
            .with(new SearchSettings.Variation(0, "", frozen, ranges, 100_000));
    return run(cases(search, REFERRED + ", 'expected': {'outcome': 'REFER'}"), CrashGuard.NONE);
  }

  @Test
  void fuzzingSearchesBehindABranchThatTheCaseGivesNothingFor() throws IOException {
    ShopClass dividing =
        DESK.with("account.exposure += amount;", "amount /= account.exposure - 77;");

    JsonNode findings =
        fuzz(dividing, List.of(), List.of())
            .fails("ArithmeticException", "accounts.find")
            .json("test.json")
            .at("/fuzz/findings");

    assertThat(findings).hasSize(1);
    JsonNode given = findings.at("/0/case/given");
    assertThat(Json.keys(given)).containsExactly("bureau.score(Ann)", "accounts.find");
    assertThat(given.at("/bureau.score(Ann)").asInt()).isEqualTo(700);
    assertThat(given.at("/accounts.find/exposure").asInt()).isEqualTo(77);
    write(
        "found.cases.json",
        "{'method': 'shop.Desk#decide', 'cases': [" + findings.at("/0/case") + "]}");
    test("found.cases.json").fails("ArithmeticException");

    fuzz(dividing, List.of("bureau"), List.of()).passes();
    fuzz(dividing, List.of(), List.of("accounts.find.exposure=100..200")).passes();
    fuzz(dividing, List.of("bureau.scroe"), List.of()).fails("did you mean 'bureau.score'");
  }

  @Test
  void aReadIsEmptyOrThrowsOnlyIfItsMethodSaysSo() throws IOException {
    fuzz(DESK, List.of(), List.of()).passes();

    ShopClass asking =
        DESK.with(
                "boolean flagged(String name); }",
                "boolean flagged(String name); Optional<String> city(); int age() throws java.io.IOException; }")
            .with(
                "public boolean flagged(",
                "public Optional<String> city() { return null; } public int age() { return 1; } public boolean flagged(");
    fuzz(
            asking.with("int score;", "if (amount > 10) { bureau.city().get(); } int score;"),
            List.of(),
            List.of())
        .fails("NoSuchElementException", "bureau.city null");
    String ageing =
        "if (amount > 10) { try { bureau.age(); } catch (java.io.IOException e) { %s } } int score;";
    fuzz(
            asking.with(
                "int score;", ageing.formatted("throw new java.io.UncheckedIOException(e);")),
            List.of(),
            List.of())
        .passes();
    fuzz(asking.with("int score;", ageing.formatted("amount /= 0;")), List.of(), List.of())
        .fails("'@throws'", "java.io.IOException");
  }

  @Test
  void anExplanationNamesTheReadAndTheAnswersThatItMadeUp() throws IOException {
    build(DESK);
    SearchSettings search =
        SearchSettings.NONE.with(new SearchSettings.Explaining(5, 300, 0, false));

    run(cases(search, REFERRED + ", 'expected': {'outcome': 'APPROVE'}"), CrashGuard.NONE)
        .fails(
            "passes with bureau.score(Ann) 700 (is 679; not yet with 699) and accounts.find {",
            "and payments.settle 'text' (is absent)");
    run(
            cases(
                search,
                APPROVED
                    + ", 'expected': {'(changed).Account.exposure': 16, '(writes).payments.settle': [10]}"),
            CrashGuard.NONE)
        .fails("passes with accounts.find.exposure 6 (is 5)");
  }

  /** Returns the statuses of the mutants on the line that has a text. */
  private List<String> mutants(String code, String... cases) throws IOException {
    FinishedGoal goal =
        run(
                new Request.Mutate(
                    cases(SearchSettings.NONE, cases), 0, List.of("*#decide"), List.of(), 0, null),
                CrashGuard.NONE)
            .passes();
    long line = DESK.text().substring(0, DESK.text().indexOf(code)).lines().count();
    var statuses = new ArrayList<String>();
    goal.json("mutate.json")
        .path("mutants")
        .forEach(
            mutant -> {
              if (mutant.path("line").asLong() == line) {
                statuses.add(mutant.path("status").asText());
              }
            });
    return statuses;
  }

  @Test
  void onlyAnExpectationKillsAMutant() throws IOException {
    build(DESK);

    assertThat(mutants("mailer.send(name", APPROVED + ", 'expected': {'outcome': 'APPROVE'}"))
        .containsOnly("survived");
    assertThat(
            mutants(
                "mailer.send(name",
                APPROVED
                    + ", 'expected': {'(writes).mailer.send': [{'arg0': 'Ann', 'arg1': 'approved'}]}"))
        .containsOnly("killed");
    assertThat(mutants("score < 700", REFERRED + ", 'expected': {'outcome': 'REFER'}"))
        .contains("stopped");
  }

  @Test
  void initDraftsTheReadsAndNoFactory() throws IOException {
    build(DESK);
    var subject = new SubjectName(SubjectName.Kind.METHOD, "shop.Desk#decide");

    run(new Request.Init(subject, module), CrashGuard.NONE).passes().omits("Fixtures");

    JsonNode file = JsonReader.parse(read("shop/Desk.decide.cases.json"));
    assertThat(file.has("instance")).isFalse();
    assertThat(Json.keys(file.at("/cases/0/given")))
        .containsExactlyInAnyOrder("bureau.score", "accounts.find", "payments.settle");
    test("shop/Desk.decide.cases.json").fails("REFER");
  }

  @Test
  void aSheetHasColumnsForReadsAndWrites() throws IOException {
    build(DESK);
    write(
        "d.cases.csv",
        """
        solvi.method,shop.Desk#decide
        state.name,amount,bureau.score,given.bureau.score(Bob),accounts.find.exposure,payments.settle,expected.outcome,expected.(writes).accounts.save.amount
        Ann,10,712,1,5,r,APPROVE,10
        Bob,10,712,1,,,REFER,[]
        """);

    test("d.cases.csv").passes();
    write(
        "loud.cases.csv",
        read("d.cases.csv")
            .replace("(writes).accounts.save.amount", "(Writes).Accounts.SAVE.Amount"));
    test("loud.cases.csv").passes();
    build(DESK.with("loan.amount = amount", "loan.amount = 11"));
    test("d.cases.csv").fails("(writes).accounts.save.amount");
  }
}
