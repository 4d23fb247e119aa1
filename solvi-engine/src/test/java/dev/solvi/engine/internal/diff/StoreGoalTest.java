package dev.solvi.engine.internal.diff;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.engine.internal.protocol.StoreRequest;
import dev.solvi.engine.internal.run.CrashGuard;
import dev.solvi.engine.internal.worker.FinishedGoal;
import dev.solvi.store.DecisionStore;
import dev.solvi.store.Pseudonyms;
import dev.solvi.store.Recorder;
import java.io.IOException;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Looking after a store, and what a diff makes of its gaps. */
@Tag("current-jackson")
class StoreGoalTest extends DiffFixture {
  private static final String KEY = "a secret of the tests";

  private FinishedGoal store(String name, String... settings) throws IOException {
    Map<String, String> set =
        Stream.of(settings)
            .map(each -> each.split("=", 2))
            .collect(toMap(each -> each[0], each -> each[1]));
    return run(
        new StoreRequest(
            module.resolve(name).toString(),
            set.get("head"),
            !set.containsKey("checkChain"),
            set.get("purge"),
            set.get("erase"),
            set.get("pseudonymKey"),
            set.containsKey("export") ? module.resolve(set.get("export")) : null,
            set.get("since")),
        CrashGuard.NONE);
  }

  private String head(String name) {
    try (DecisionStore store = DecisionStore.openReadOnly(module.resolve(name).toString())) {
      return "head=" + store.check().head();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"main.db", "main.jsonl"})
  void aPurgedAndErasedStoreStillHoldsAndIsStillABaseline(String name) throws Exception {
    recordLoans(name);
    String head = head(name);

    store(name, "purge=2025-03-04", "erase=score=610")
        .passes()
        .says("Erased 1 decision", "Purged 3 decisions", "2 gaps, at the records 1-3, 6", head);
    store(name, "erase=score=650", head)
        .passes()
        .says("leads through the noted head", "has 5 decisions");

    diff(name).passes().counts("5 same").says("The baseline has gaps");
    build(STRICTER);
    diff(name).fails().counts("4 same, 1 changed");
  }

  @Test
  void aDiffSeesARowThatWasDeletedOrEditedBesideErasedOnes() throws Exception {
    recordLoans("main.db");
    store("main.db", "erase=score=600").passes();
    store("main.db", "erase=score=610", "export=copy.db").passes();

    sql("main.db", "DELETE FROM solvi_decisions WHERE sequence = 4");
    sql("copy.db", "UPDATE solvi_decisions SET decided_at = 0 WHERE sequence = 6");

    diff("main.db").fails().says("record 4 is missing");
    diff("copy.db").fails().says("record 6 does not match its hash");
  }

  @Test
  void anExportOfTheLastDaysIsABaseline() throws Exception {
    recordLoans("main.db");

    store("main.db", "export=week.jsonl", "since=2025-03-08")
        .passes()
        .says("Exported 3 decisions to week.jsonl");

    diff("week.jsonl").passes().counts("3 same");
    store("week.jsonl", head("main.db")).passes();
    store("main.db", "export=week.jsonl").breaks().says("already exists");
  }

  @Test
  void aBrokenChainFailsAndStopsAPurgeUnlessThatIsWaived() throws Exception {
    recordLoans("main.db");
    sql("main.db", "DELETE FROM solvi_decisions WHERE sequence = 2");

    store("main.db").fails().says("record 2 is missing");
    store("main.db", "purge=0d").fails().says("nothing was changed", "checkChain=false");
    store("main.db", "purge=2025-03-05", "checkChain=false")
        .passes()
        .says("Purged 3", "chain holds");
  }

  @Test
  void aRewrittenChainFailsAgainstTheNotedHead() throws Exception {
    recordLoans("main.db");
    recordLoans("forged.db");

    store("forged.db", head("main.db")).fails().says("the chain was rewritten");
  }

  @Test
  void aPersonWithAPseudonymIsErasedOnlyWithTheKey() throws Exception {
    try (DecisionStore live = DecisionStore.open(module.resolve("live.db").toString())) {
      Recorder.strict(live)
          .pseudonymizing(Pseudonyms.keyed(KEY), "age")
          .record("A#b", Map.of("age", 20), () -> 1);
    }

    store("live.db", "erase=age=20").fails().says("none was erased", "pseudonymKey");
    store("live.db", "erase=age=20", "pseudonymKey=" + KEY).passes().says("Erased 1 decision");
  }

  @ParameterizedTest
  @CsvSource({
    "purge=90, an age like 90d",
    "purge=2999-01-01, in the future",
    "purge=2025-13-01, solvi.purge must be a day",
    "erase=4711, a path and a value",
    "head=abc, solvi.head is wrong"
  })
  void aWrongSettingChangesNothing(String setting, String message) throws Exception {
    recordLoans("main.db");

    store("main.db", setting).breaks().says(message);
    store("main.db").passes().says("has 10 decisions");
  }

  @Test
  void aMissingStoreIsNotCreated() throws Exception {
    store("typo.db", "purge=90d").breaks().says("typo.db does not exist");

    assertThat(module.resolve("typo.db")).doesNotExist();
  }
}
