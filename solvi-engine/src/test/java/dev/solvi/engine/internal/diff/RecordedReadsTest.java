package dev.solvi.engine.internal.diff;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.engine.internal.files.ModuleBoundary;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.ReviewRequest;
import dev.solvi.engine.internal.protocol.SearchSettings;
import dev.solvi.engine.internal.run.CrashGuard;
import dev.solvi.engine.internal.worker.FinishedGoal;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What the goals make of the reads and writes in a baseline, none of which a report may show. */
class RecordedReadsTest extends DiffFixture {

  private static final String DECIDE = "method=shop.Desk#decide";
  private static final String[] SECRETS = {"Marker", "48151"};

  /** It also asks about a guarantor, so that its calls are told apart by their arguments. */
  private static final ShopClass DESK =
      WatchedCallsTest.DESK
          .with("a.exposure = 50", "a.exposure = 4815162")
          .with("\"down\"", "\"MarkerDown\"")
          .with("\"receipt\"", "\"MarkerReceipt\" + amount")
          .with(
              "score = bureau.score(name);", "score = bureau.score(name); bureau.score(name + 1);");

  private static final ShopClass STRICT = DESK.with("score < 700", "score < 710");
  private static final ShopClass GENEROUS =
      DESK.with("loan.amount = amount", "loan.amount = amount + 1");

  @BeforeEach
  void record() throws IOException, ReflectiveOperationException {
    build(DESK);
    serve("Desk", "prod.jsonl");
  }

  @Test
  void eachDecisionIsSavedAsACaseThatPassesUntilTheCodeChanges() throws IOException {
    var files = new ArrayList<String>();
    for (int decision = 1; decision <= 6; decision++) {
      files.add(saved("prod.jsonl", decision, DECIDE));
      test(files.get(decision - 1), "true").passes();
    }
    assertThat(read(files.get(2))).contains("bureau.score(\\\"Marker3\\\")", "\"loanId\": 100");

    build(GENEROUS);
    assertThat(test(files.get(2)).fails().log()).doesNotContain(SECRETS);
    assertNoSecretIsPublished();
    test(files.get(2), "true").fails("(writes)");
    build(DESK.with("if (score < 700) {", "if (score < 700) { mailer.send(name, \"no\");"));
    test(files.get(0), "true").fails("(writes)");
  }

  @Test
  void aSavedCaseExpectsNoFreshIdAndKeepsItsCollaboratorsFromBeingBuilt() throws Exception {
    ShopClass code =
        DESK.with("\"approved\"", "UUID.randomUUID().toString()")
            .with("(to, text) -> {}", "new Post()")
            .plus(
                "static class Post implements Mailer { public void send(String to, String text) {} }")
            .with("recorder.watch(Bureau.class,", "recorder.watch(\"agency\", Bureau.class,");
    build(code);
    serve("Desk", "fresh.jsonl");

    String file = saved("fresh.jsonl", 3, DECIDE);

    test(file, "true").passes();
    assertThat(read(file))
        .contains("agency.score", "(writes).mailer.send.arg0")
        .doesNotContain("arg1");
  }

  @Test
  void aDecisionThatReadsTheTimeKeepsItsOtherAnswersInACaseAndAnExplanation() throws Exception {
    ShopClass code =
        DESK.with("\"approved\"", "UUID.randomUUID() + \" at \" + Instant.now()")
            .with("int score;", "LocalDate.now(); int score;");
    ShopClass strict = code.with("score < 700", "score < 710");
    build(code);
    serve("Desk", "timed.jsonl");

    assertThat(read(saved("timed.jsonl", 3, DECIDE))).contains("\"outcome\": \"APPROVE\"");
    build(strict);
    explain("timed.jsonl", "3", DECIDE).passes("passes with a higher bureau.score(*)");
    String file = saved("timed.jsonl", 3, DECIDE);
    test(file, "true").fails("expected APPROVE, got REFER");
    build(code);
    test(file, "true").passes();
  }

  @Test
  void aChangedDecisionIsExplainedByItsReadWithoutShowingIt() throws IOException {
    build(STRICT);

    diff("prod.jsonl", DECIDE).fails().omits(SECRETS);
    explain("prod.jsonl", "3", DECIDE)
        .passes("passes with a higher bureau.score(*)")
        .omits(SECRETS);
    explain("prod.jsonl", "3", DECIDE, "showValues=bureau.score")
        .passes("passes with bureau.score(*) 710 (is 700;")
        .omits(SECRETS);

    build(
        DESK.with("score < 700", "score < 680")
            .with(
                "Account account = accounts.find(name);",
                "if (score < 700) { mailer.send(name, name); return null; } Account account = accounts.find(name);"));
    explain("prod.jsonl", "2", DECIDE).passes("passes with a lower bureau.score(*)").omits(SECRETS);
  }

  @Test
  void theCasesOfAReviewHoldEitherSideOfAWrite() throws IOException {
    for (ShopClass changed : List.of(GENEROUS, STRICT)) {
      build(changed);
      Path folder = module.resolve("review-" + classes().getFileName());
      var making =
          new ReviewRequest.Making(
              new DiffRequests(module, DECIDE, "showValues=true").diff("prod.jsonl"),
              0,
              1,
              "review");
      review(new ReviewRequest(making, null, folder)).passes().omits(SECRETS);
      JsonNode item;
      try (Stream<Path> files = Files.list(folder)) {
        item =
            JsonReader.parse(
                    Files.readString(
                        files
                            .filter(file -> file.toString().endsWith(".key.json"))
                            .findAny()
                            .orElseThrow()))
                .at("/items/0");
      }
      for (String side : List.of("oldAnswer", "newAnswer")) {
        JsonNode theCase =
            Json.object()
                .<ObjectNode>setAll((ObjectNode) item.get("case"))
                .setAll((ObjectNode) item.get(side));
        write(side + ".cases.json", "{'method': 'shop.Desk#decide', 'cases': [" + theCase + "]}");
      }

      test("newAnswer.cases.json").passes();
      test("oldAnswer.cases.json").fails("(writes)");
      build(DESK);
      test("oldAnswer.cases.json").passes();
    }
  }

  /** Leaves out the fork's scratch folder, which has its journal and the corpus in the making. */
  private void assertNoSecretIsPublished() throws IOException {
    try (Stream<Path> files = Files.walk(Files.createDirectories(page().getParent()))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        assertThat(Files.readString(file)).as(file.toString()).doesNotContain(SECRETS);
      }
    }
  }

  @Test
  void aCorpusFromAStorePinsTheWrites() throws IOException {
    assertThat(pin("d.corpus.json", "prod.jsonl", "shop.Desk#decide").passes("bureau.score").log())
        .doesNotContain(SECRETS);
    assertNoSecretIsPublished();
    test("d.corpus.json").passes();

    build(GENEROUS);
    test("d.corpus.json").fails("(writes).accounts.save.amount");
  }

  @Test
  void aGivenAnswerThatDoesNotFitIsNotQuoted() throws IOException {
    write(
        "log.jsonl",
        "{'state': {'name': 'A', 'amount': 1}, 'given': {'bureau.score': 'Marker'}, 'answers': {'outcome': 'REFER'}}\n");

    diff("log.jsonl", DECIDE).says("bureau.score does not fit").omits(SECRETS);
    pin("d.corpus.json", "log.jsonl", "shop.Desk#decide")
        .says("bureau.score does not fit")
        .omits(SECRETS);
  }

  @Test
  void inputsCasesAndLogsWithReadsMakeBaselinesWithWrites() throws IOException {
    String row =
        "'state': {'name': 'Marker', 'amount': 10}, 'given': {'bureau.score': 712, 'accounts.find': {'exposure': 48151}, 'payments.settle': 'r'}";
    write("in.jsonl", "{" + row + "}\n");
    write(
        "in.csv",
        "name,amount,bureau.score,accounts.find.exposure,payments.settle\nMarker,10,712,48151,r\n");
    Path cases =
        write(
            "d.cases.json",
            "{'method': 'shop.Desk#decide', 'cases': [{"
                + row
                + ", 'expected': {'outcome': 'APPROVE'}}]}");
    recordInputs("in.jsonl", "a.db", DECIDE).passes();
    recordInputs("in.csv", "b.db", DECIDE).passes();
    run(
            new Request.Test(
                List.of(cases),
                null,
                null,
                module.resolve("c.db").toString(),
                SearchSettings.NONE,
                List.of()),
            CrashGuard.NONE)
        .passes();
    write(
        "log.jsonl",
        "{"
            + row
            + ", 'answers': {'outcome': 'APPROVE', 'loanId': null, '(writes)': {'accounts': {'save': [{'id': null, 'name': 'Marker', 'amount': 10}]},"
            + " 'payments': {'settle': [10]}, 'mailer': {'send': [{'arg0': 'Marker', 'arg1': 'approved'}]}}}}\n");
    write("log.csv", "name,amount,bureau.score,outcome,loanId,(writes)\nMarker,10,1,REFER,,\n");
    List<String> baselines = List.of("a.db", "b.db", "c.db", "log.jsonl");

    for (String baseline : baselines) {
      diff(baseline, DECIDE, "ignore=(changed)").passes().counts("1 same");
    }
    diff("log.csv", DECIDE).passes();
    build(GENEROUS.with("if (score < 700) {", "if (score < 700) { mailer.send(name, name);"));
    for (String baseline : baselines) {
      diff(baseline, DECIDE).fails("(writes).accounts.save.amount").omits(SECRETS);
    }
    diff("log.csv", DECIDE).fails("(writes)").omits(SECRETS);
  }

  @Test
  void renamesReachIntoCallsWritesAndChanges() throws IOException {
    var renamed =
        new ShopClass(
            "Desk",
            DESK.text()
                .replaceAll("\\bBureau\\b", "Agency")
                .replaceAll("\\bbureau\\b", "agency")
                .replace(".score(", ".rating(")
                .replace("int score(", "int rating(")
                .replaceAll("\\bAccount\\b", "Holder")
                .replace("exposure", "debt")
                .replace("Long id;", "Long key;")
                .replace(".id", ".key")
                .replace("save(", "saveLoan("));
    String renames =
        "renamed=Bureau=Agency,score=rating,Account=Holder,exposure=debt,id=key,accounts.save=saveLoan";
    build(renamed);

    diff("prod.jsonl", DECIDE).fails();
    // The real collaborator has been edited too.
    String vouch =
        "defaults="
            + diff("prod.jsonl", DECIDE, renames)
                .console()
                .replaceAll("(?s).*(code:RealAccounts=\\w+).*", "$1");
    diff("prod.jsonl", DECIDE, renames, vouch).passes().counts("6 same");
    build(renamed.with("debt += amount", "debt -= amount"));
    diff("prod.jsonl", DECIDE, renames, vouch)
        .groups("3 (changed).Holder.debt: (number) -> down [unknown]");
  }

  @Test
  void writesCanBeFilteredForAndAccepted() throws IOException {
    build(GENEROUS);

    diff("prod.jsonl", DECIDE, "question=(writes).accounts.save").counts("3 changed, 3 filtered");
    diff("prod.jsonl", DECIDE, "question=(changed).Account").counts("3 changed, 3 filtered");
    diff("prod.jsonl", DECIDE, "reason=a fee").passes().omits(SECRETS);
    diff("prod.jsonl", DECIDE).passes().counts("3 same, 3 accepted");
    build(DESK.with("loan.amount = amount", "loan.amount = amount - 1"));
    diff("prod.jsonl", DECIDE).fails();
  }

  @Test
  void aNameOfTheBoundaryThatMatchesNothingIsAnError() throws IOException {
    boundary = new ModuleBoundary(List.of("Buraeu"), List.of("payments.setle"), List.of("mailr"));

    FinishedGoal diff =
        diff("prod.jsonl", DECIDE)
            .says(
                "did you mean 'Bureau'", "did you mean 'payments.settle'", "did you mean 'mailer'");

    assertThat(diff.verdict()).isNotEqualTo(GoalResult.Verdict.PASSED);
  }
}
