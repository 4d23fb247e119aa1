package dev.solvi.engine.internal.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.Response;
import dev.solvi.engine.internal.worker.FinishedGoal;
import dev.solvi.store.DecisionFilter;
import dev.solvi.store.DecisionStore;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which decisions are re-run, and how many of them may change. */
@Tag("current-jackson")
class SelectionTest extends DiffFixture {
  @BeforeEach
  void twoOfTenDecisionsChange() throws IOException {
    recordLoans("main.jsonl");
    recordLoans("main.db");
    build(STRICTER);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          answer=approve                    | 4 same, 2 changed, 4 filtered
          question=outcome answer=refer     | 3 same, 7 filtered
          status=forced                     | 1 same, 9 filtered
          safeguard=hard-check              | 1 same, 9 filtered
          since=2025-03-06                  | 4 same, 1 changed, 5 filtered
          until=2025-03-06T12:00:00Z        | 4 same, 1 changed, 5 filtered
          since=2025-03-02 until=2025-03-04 | 2 same, 8 filtered
          limit=5                           | 4 same, 1 changed
          answer=approve limit=1            | 1 changed, 4 filtered
          """)
  void filtersNarrowWhatIsReRun(String settings, String counts) throws Exception {
    diff("main.jsonl", settings.split(" ")).counts(counts);
  }

  @Test
  void tagsAndFingerprintsFilterToo() throws Exception {
    List<Response> decisions;
    try (DecisionStore main = DecisionStore.openReadOnly(module.resolve("main.db").toString());
        Stream<Response> all = main.read(DecisionFilter.all())) {
      decisions = all.toList();
    }
    try (DecisionStore store = DecisionStore.open(module.resolve("tags.jsonl").toString())) {
      store.append(decisions.get(3));
      store.append(decisions.get(4).tagged("eu"));
    }
    String fingerprint = decisions.get(0).trace().fingerprints().catalog().substring(0, 8);

    diff("tags.jsonl", "tag=eu").counts("1 changed, 1 filtered");
    diff("tags.jsonl", "fingerprint=" + fingerprint).counts("1 same, 1 changed");
    diff("tags.jsonl", "fingerprint=x").counts("2 filtered");
  }

  @Test
  void aDatabaseSkipsWhatLiesOutsideTheTimes() throws Exception {
    diff("main.db", "since=2025-03-02", "until=2025-03-04").passes().counts("2 same");
  }

  @ParameterizedTest
  @ValueSource(strings = {"tag=none", "model=none", "since=2030-01-01", "limit=0"})
  void aSelectionOfNothingFails(String setting) throws Exception {
    diff("main.db", setting).fails().says("nothing was compared").omits("has no decisions");
  }

  @Test
  void aFilterThatCannotBeReadIsRefused() throws Exception {
    diff("main.db", "status=forsed").breaks().says("solvi.status", "forced");
    diff("main.db", "since=01.03.2025").breaks().says("solvi.since must be a day in UTC");
  }

  @Test
  void aShardWithoutDecisionsPassesOnlyIfAnotherHasSome() throws IOException {
    diff("main.db", "shard=11/11").passes("0 decisions read");
    diff("main.db", "shard=11/11", "tag=none").fails("no decision passes the filters");
  }

  @ParameterizedTest
  @ValueSource(strings = {"main.db", "main.jsonl"})
  void shardsAddUpToTheWhole(String store) throws Exception {
    var changes = new ArrayList<String>();
    long same = 0;
    for (int shard = 1; shard <= 3; shard++) {
      FinishedGoal report = diff(store, "shard=" + shard + "/3");
      assertThat(report.files()).containsKey("TEST-solvi.diff.shard-" + shard + "-of-3.xml");
      changes.addAll(report.file("diff.jsonl").lines().toList());
      same += report.count("same");
    }

    assertThat(same).isEqualTo(8);
    assertThat(changes)
        .hasSize(2)
        .containsExactlyInAnyOrderElementsOf(diff(store).file("diff.jsonl").lines().toList());
  }

  @Test
  void aShareOfChangesCanBeTolerated() throws Exception {
    diff("main.db", "maxChanged=20").passes().logs("[WARN] 2 of 10", "solvi.maxChanged tolerates");
    diff("main.db", "maxChanged=19.9").fails();
    diff("main.db", "maxErrors=100").fails();
  }

  @Test
  void aShareIsOfTheSelectedDecisions() throws Exception {
    diff("main.db", "maxChanged=20", "answer=approve").fails();
  }

  @Test
  void aShareIsExactAtItsBound() throws Exception {
    write(
        "log.jsonl",
        lines(
            1500,
            n ->
                "{'state': {'age': 30, 'score': %d}, 'answers': {'outcome': 'APPROVE'}}"
                    .formatted(n <= 69 ? 600 : 700)));

    diff("log.jsonl", "maxChanged=4.6", "ignore=limit").counts("1431 same, 69 changed").passes();
  }

  @Test
  void aShareOfErrorsCanBeToleratedButNotAll() throws Exception {
    String good =
        "{'state': {'age': 30, 'score': 700}, 'answers': {'outcome': 'APPROVE', 'limit': 3500}}";
    write("log.jsonl", lines(4, n -> n == 2 ? "{'oops" : good));
    write("noise.jsonl", lines(4, n -> "{'oops"));

    diff("log.jsonl", "maxErrors=25").passes().logs("[WARN] 1 decision could not be re-run");
    diff("log.jsonl", "maxErrors=24", "maxChanged=100").fails();
    diff("noise.jsonl", "maxErrors=100")
        .fails()
        .says("nothing was compared")
        .says("0 of 4 decisions compared")
        .omits("decisions changed");
  }

  @Test
  void aBaselineUnderTheMinimumCountFails() throws Exception {
    diff("main.db", "maxChanged=100", "minCount=10").passes();
    diff("main.db", "maxChanged=100", "minCount=11").fails().says("has 10 decisions", "-wal");
  }

  @ParameterizedTest
  @ValueSource(strings = {"limit=2", "until=2025-03-03", "shard=1/9"})
  void theMinimumCountIsOfTheWholeBaseline(String setting) throws Exception {
    diff("main.db", setting, "minCount=10").passes();
    diff("main.db", setting, "minCount=11").fails().says("has 10 decisions");
  }

  @Test
  void reportsDoNotDependOnTheNumberOfThreads() throws Exception {
    write(
        "log.jsonl",
        lines(
            2000,
            n ->
                "{'state': {'age': %d, 'score': %d}, 'answers': {'outcome': 'APPROVE', 'limit': 9}}"
                    .formatted(n % 40, n % 900)));

    FinishedGoal one = diff("log.jsonl", "threads=1", "limit=1500").fails();
    FinishedGoal many = diff("log.jsonl", "threads=7", "limit=1500");

    assertThat(many.log()).isEqualTo(one.log());
    for (String file : List.of("diff.json", "diff.jsonl", "diff.md")) {
      assertThat(many.file(file)).isEqualTo(one.file(file));
    }
  }
}
