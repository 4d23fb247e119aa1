package dev.solvi.launcher;

import static dev.solvi.launcher.Options.ARG_LINE;
import static dev.solvi.launcher.Options.BASELINE;
import static dev.solvi.launcher.Options.CASES;
import static dev.solvi.launcher.Options.FILTER;
import static dev.solvi.launcher.Options.FROZEN;
import static dev.solvi.launcher.Options.FUZZ;
import static dev.solvi.launcher.Options.IGNORE;
import static dev.solvi.launcher.Options.INPUTS;
import static dev.solvi.launcher.Options.LIMIT;
import static dev.solvi.launcher.Options.MAX_CHANGED;
import static dev.solvi.launcher.Options.METHOD;
import static dev.solvi.launcher.Options.SHARD;
import static dev.solvi.launcher.Options.SHOW_VALUES;
import static dev.solvi.launcher.Options.STORE;
import static dev.solvi.launcher.Options.SYSTEM;
import static dev.solvi.launcher.Options.TAG;
import static dev.solvi.launcher.Options.TALLIES;
import static dev.solvi.launcher.Options.TASK;
import static dev.solvi.launcher.Options.TEST;
import static dev.solvi.launcher.Options.UNTIL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.solvi.engine.internal.protocol.AcceptSettings;
import dev.solvi.engine.internal.protocol.DiffLimits;
import dev.solvi.engine.internal.protocol.DiffSelection;
import dev.solvi.engine.internal.protocol.LogicSources;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.SearchSettings;
import dev.solvi.engine.internal.protocol.ServiceRequest;
import dev.solvi.engine.internal.protocol.Slice;
import dev.solvi.engine.internal.protocol.SplitDiff;
import dev.solvi.engine.internal.protocol.SubjectName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class RequestsTest {
  @TempDir Path root;

  private ToyBuild build;
  private ToyModule shop;

  @BeforeEach
  void createModule() throws IOException {
    build = new ToyBuild(root);
    shop = build.module("shop").withCases();
  }

  @Test
  void aDiffIsStrictByDefault() throws IOException {
    build.with(BASELINE, "prod.db").run(Goal.DIFF);

    Request.Diff diff = shop.request(Request.Diff.class);
    assertThat(diff.baseline().location()).isEqualTo(root.resolve("prod.db").toString());
    assertThat(diff.limits()).isEqualTo(DiffLimits.STRICT);
    assertThat(diff.selection()).isEqualTo(DiffSelection.ALL);
    assertThat(diff.isConfidential()).isTrue();
  }

  @Test
  void aDiffKnowsTheLibrariesAndPropertiesThatMayChangeAnswers() throws IOException {
    shop.libraries.add(new Library("a", "rules", "1.0", root.resolve("rules.jar")));
    shop.libraries.add(new Library("a", "rates", "2-SNAPSHOT", root.resolve("rates.jar")));
    build
        .with(BASELINE, "prod.db")
        .with(ARG_LINE, "-Xmx1g -Dpricing.rate=3 -DskipTests -Dmaven.repo.local=/ci")
        .run(Goal.DIFF);

    LogicSources logic = shop.request(Request.Diff.class).logic();
    assertThat(logic.libraries())
        .map(LogicSources.Dependency::released)
        .containsExactly(true, false);
    assertThat(logic.variables()).containsExactly(new Request.Property("pricing.rate", "3"));
  }

  @Test
  void anAcceptFileIsRenewedWithoutAReason() throws IOException {
    Files.writeString(shop.layout().base().resolve("solvi-accepted.json"), "{}");
    build.with(BASELINE, "prod.db").run(Goal.ACCEPT);

    assertThat(shop.request(Request.Diff.class).accept())
        .isEqualTo(new AcceptSettings(null, List.of()));
  }

  @Test
  void eachFilterOfADiffKeepsItsOwnName() throws IOException {
    build
        .with(BASELINE, "prod.db")
        .with(UNTIL, "2026-02-01")
        .with(TAG, " eu ")
        .with(SHARD, "2/8")
        .with(LIMIT, "5")
        .run(Goal.DIFF);

    var conditions =
        List.of(
            new DiffSelection.Condition("tag", "eu"),
            new DiffSelection.Condition("until", "2026-02-01"));
    assertThat(shop.request(Request.Diff.class).selection())
        .isEqualTo(new DiffSelection(conditions, 5, 2, 8));
  }

  @Test
  void aShardReplacesItsTallyAndSaysThatItIsNoGate() throws IOException {
    Path old = Files.createFile(root.resolve("shop-2-of-8.tally"));
    build
        .with(BASELINE, "prod.db")
        .with(SHARD, "2/8")
        .with(TALLIES, root.toString())
        .run(Goal.DIFF);

    assertThat(shop.request(SplitDiff.class).step())
        .isEqualTo(new SplitDiff.Tally(Slice.shard(2, 8), old, null));
    assertThat(old).doesNotExist();
    assertThatThrownBy(() -> build.run(Goal.VERIFY)).hasMessageContaining("it is no gate");
  }

  @Test
  void aMergeTakesTheModulesOwnTalliesAtAnyDepth() throws IOException {
    Path job = Files.createDirectories(root.resolve("tallies/job 1"));
    Path own = Files.createFile(job.resolve("shop-1-of-1.tally"));
    Files.createFile(job.resolve("shop-api-1-of-1.tally"));
    build
        .with(BASELINE, "prod.db")
        .with(TALLIES, root.resolve("tallies").toString())
        .run(Goal.DIFF);

    assertThat(shop.request(SplitDiff.class).step()).isEqualTo(new SplitDiff.Merge(List.of(own)));
  }

  @Test
  void theCommandThatAcceptsADiffHasNoPasswordAndCoversTheWholeBaseline() throws IOException {
    build
        .with(BASELINE, "jdbc:postgresql://db/prod?password=hush")
        .with(ARG_LINE, "-Dkey=hush")
        .with(SHOW_VALUES, "true")
        .with(SHARD, "1/2")
        .with(MAX_CHANGED, "1")
        .with(IGNORE, "id")
        .run(Goal.DIFF);

    assertThat(shop.commands.again("accept"))
        .isEqualTo("toy accept --baseline=<the same URL> --ignore=id");
  }

  @Test
  void theCommandThatPinsImportsNoProductionData() throws IOException {
    build
        .with(BASELINE, "prod.jsonl")
        .with(Options.INPUTS, "in.csv")
        .with(Options.METHOD, "a.A#a")
        .run(Goal.DIFF);

    assertThat(shop.commands.again("pin")).isEqualTo("toy pin --method=a.A#a");
  }

  @Test
  void theCommandThatRepeatsACaseSavesNothingAndLeavesTheFilterToTheEngine() throws IOException {
    build
        .with(STORE, "out.db")
        .with(FILTER, "a*")
        .with(FUZZ, "9")
        .with(FROZEN, "id")
        .run(Goal.TEST);

    assertThat(shop.commands.again("test")).isEqualTo("toy test --frozen=id");
  }

  @Test
  void aSubjectOnTheCommandLineReplacesAConfiguredOneOfAnotherKind() throws IOException {
    shop.configure(TASK, "a.Leave");
    build.with(METHOD, "a.Fees#of").run(Goal.TEST);

    assertThat(shop.request(Request.Test.class).subject())
        .isEqualTo(new SubjectName(SubjectName.Kind.METHOD, "a.Fees#of"));
    assertThatThrownBy(() -> build.with(SYSTEM, "a.All#of").run(Goal.TEST))
        .hasMessage("set only one of solvi.task, solvi.system, solvi.method and solvi.dmn");
  }

  @Test
  void theExplanationsOfAGateShareTheTimeThatExplainGivesToEach() throws IOException {
    build.run(Goal.TEST);
    build.run(Goal.EXPLAIN);

    assertThat(((Request.Test) shop.requests.get(0)).search().explaining())
        .isEqualTo(new SearchSettings.Explaining(3, 1000, 20, true));
    assertThat(((Request.ExplainCases) shop.requests.get(1)).test().search().explaining())
        .isEqualTo(new SearchSettings.Explaining(10, 1000, 60, true));
  }

  @Test
  void aConfiguredBaselineNeitherDivertsExplainNorIsImportedByPin() throws IOException {
    shop.configure(BASELINE, "prod.db")
        .configure(INPUTS, "in.csv")
        .file("src/test/a.corpus.json", "");
    build.run(Goal.EXPLAIN);
    build.run(Goal.PIN);

    assertThat(shop.requests.get(0)).isInstanceOf(Request.ExplainCases.class);
    assertThat(((Request.Pin) shop.requests.get(1)).source()).isNull();
  }

  @Test
  void testsAreSplitAtCommasOutsideTheirParameters() throws IOException {
    shop.libraries.add(new Library("junit", "junit", "4.13", root));
    build.with(TEST, "A#a(int, int), B#b[1,2],").run(Goal.EXPLAIN);

    assertThat(shop.request(Request.ExplainTests.class).tests().selectors())
        .containsExactly("A#a(int, int)", "B#b[1,2]");
  }

  @Test
  void fuzzNeverReachesAService() throws IOException {
    build.with(FUZZ, "1000").run(Goal.INTEGRATION_TEST);

    assertThat(shop.request(ServiceRequest.class).test().search().fuzzing().perCase()).isZero();
  }

  @ParameterizedTest
  @EnumSource(names = {"TEST", "DIFF", "VERIFY"})
  void aStoreThatIsTheBaselineIsRefusedBeforeAnythingRuns(Goal goal) {
    shop.configure(STORE, "prod.db");

    assertThatThrownBy(() -> build.with(BASELINE, "shop/./prod.db").run(goal))
        .hasMessageContaining("a baseline is never written to");
    assertThat(shop.requests).isEmpty();
  }

  @Test
  void oneDatabaseIsKnownUnderAnyLoginAndSchemasAreApart() throws IOException {
    build.with(STORE, "jdbc:postgresql://db:5432/prod?user=a");

    assertThatThrownBy(
            () -> build.with(BASELINE, "jdbc:postgresql://db/prod?user=b").run(Goal.VERIFY))
        .hasMessageContaining("a baseline is never written to");
    build.with(BASELINE, "jdbc:postgresql://db/prod?currentSchema=live").run(Goal.VERIFY);
    assertThat(shop.requests).hasSize(2);
  }

  @Test
  void aLogIsOnlyForTheModuleOfItsSubjectAndAStoreIsForAll() throws IOException {
    ToyModule till = build.module("till");
    till.file("classes/a/Till.class", "");
    till.file("log.jsonl", "{\"state\": {}}");
    till.file("store.jsonl", "{\"solvi\":1}");
    build.with(METHOD, "a.Till#gross");

    build.with(BASELINE, "till/log.jsonl").run(Goal.DIFF);
    assertThat(shop.requests).isEmpty();
    assertThat(till.request(Request.Diff.class).target().subject()).isNotNull();

    build.with(BASELINE, "till/store.jsonl").run(Goal.DIFF);
    assertThat(shop.request(Request.Diff.class).target().subject()).isNull();
  }

  @Test
  void aConfiguredFolderOfCasesNeedExistInOnlyOneModule() throws IOException {
    build.module("till").configure(CASES, "rules").file("rules/cases.json", "");
    shop.configure(CASES, "rules");
    build.run(Goal.TEST);
    assertThat(shop.requests).isEmpty();

    shop.configure(CASES, "rulez");
    assertThatThrownBy(() -> build.run(Goal.TEST))
        .hasMessageEndingWith("rulez, which does not exist");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          DIFF    | --baseline=prod.db (a store, a JSON Lines log or a CSV export). toy record makes one
          ACCEPT  | say why the changes are intended: --reason=
          INIT    | toy init --method=com.acme.Payments#authorize
          RECORD  | toy record --inputs=inputs.csv --store=main.db
          COMPARE | as in --against=1.4.0
          PIN     | Make a corpus with toy pin --corpus=
          """)
  void whatIsMissingIsAskedForInTheFrontEndsWords(Goal goal, String advice) {
    assertThatThrownBy(() -> build.run(goal))
        .isInstanceOf(LaunchException.class)
        .hasMessageContaining(advice);
  }

  /** A zero stands for the colons of coordinates, which no path has on Windows. */
  @Test
  void anEarlierBuildMayHaveANameThatCanBeNoPath() throws IOException {
    var toy = new ToyBuild(root).with(Options.BASELINE, "prod.db").with(Options.AGAINST, "1\0a");
    ToyModule shop = toy.module("shop");

    toy.run(Goal.DIFF);

    assertThat(shop.request(Request.Diff.class).against().classes())
        .containsExactly(root.resolve("1-a.jar"));
  }
}
