package dev.solvi.engine.internal.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.engine.internal.protocol.DiffLimits;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.SourceSpec;
import dev.solvi.engine.internal.worker.FinishedGoal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Tallies that do not add up to one diff of today's code never make a green one. */
@Tag("current-jackson")
class TallyRefusalTest extends DiffFixture {
  private SplitRun run;
  private Path first;
  private Path second;

  @BeforeEach
  void runTwoShards() throws IOException {
    recordLoans("main.db");
    run = new SplitRun(this, "main.db");
    first = run.shard(1, 2);
    second = run.shard(2, 2);
  }

  @Test
  void eachShardMustBeThereOnce() throws IOException {
    run.merge(first, second).passes().counts("10 same");
    run.merge().breaks("has no tally of shop");
    run.merge(second).breaks("no tally of the shard 1/2");
    run.merge(first, first).breaks("two tallies like shop-1.tally");
    run.merge(first, run.shard(2, 3)).breaks("those of 2 and of 3 shards");
  }

  @Test
  void talliesOfAnEarlierCommitAreRefused() throws IOException {
    build(STRICTER);

    run.merge(first, second).breaks("shop-1.tally was made with other classes or resources");
  }

  @Test
  void talliesFromBeforeAnApprovalAreRefused() throws IOException {
    build(STRICTER);
    Path only = run.shard(1, 1);
    diff("main.db", "reason=agreed").passes();

    run.merge(only).breaks("made with another solvi-accepted.json");
  }

  @Test
  void talliesWithOtherSettingsAreRefused() throws IOException {
    Map.of("ignore=limit", "solvi.ignore", "since=2025-03-05", "filters", "by=age", "solvi.by")
        .forEach((setting, named) -> assertThat(mergedWith(setting)).contains("other " + named));
    new SplitRun(this, "other.db").merge(first, second).breaks("made with another baseline");
  }

  private String mergedWith(String setting) {
    try {
      return new SplitRun(this, "main.db", setting).merge(first, second).breaks().summary();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Test
  void aStoreMayGrowBetweenShardsButNotBeReplaced() throws IOException {
    recordInputs("inputs.jsonl", "main.db", "append=true").passes();
    run.merge(first, run.shard(2, 2)).passes("The store grew", "records after 10");

    var lately = new SplitRun(this, "main.db", "since=2025-03-05");
    Path early = lately.shard(1, 2);

    Files.delete(module.resolve("main.db"));
    write("inputs.jsonl", read("inputs.jsonl").repeat(3));
    recordInputs("inputs.jsonl", "main.db").passes();
    run.merge(first, run.shard(2, 2)).breaks("the shards have read different baselines");
    lately.merge(early, lately.shard(2, 2)).breaks("the shards have read different baselines");
  }

  @Test
  void shardsMustHaveReadTheSameFiles() throws IOException {
    Files.createDirectory(module.resolve("logs"));
    String row = "{'state': {'age': 30, 'score': 700}, 'answers': {'outcome': 'APPROVE'}}\n";
    write("logs/1.jsonl", row.repeat(4));
    var logs = new SplitRun(this, "logs");
    Path early = logs.shard(1, 2);

    write("logs/2.jsonl", row);
    logs.merge(early, logs.shard(2, 2)).breaks("different baselines");
    Files.delete(module.resolve("logs/2.jsonl"));
    write("logs/1.jsonl", row.repeat(5));
    logs.merge(early, logs.shard(2, 2)).breaks("different baselines");
  }

  @Test
  void theSameRowsInAnotherOrderAreAnotherBaseline() throws IOException {
    String same =
        "{'state': {'age': 30, 'score': 700}, 'answers': {'outcome': 'APPROVE', 'limit': 3500}}\n";
    String changed = same.replace("3500", "3501");
    var export = new SplitRun(this, "export.jsonl");
    write("export.jsonl", same + changed);
    Path odd = export.shard(1, 2);
    write("export.jsonl", changed + same);

    export.merge(odd, export.shard(2, 2)).breaks("the shards have read different baselines");
  }

  @Test
  void whatTheCodeReadsBesideItsClassesMustBeTheSame() throws IOException {
    build(ShopClass.LOANS.plus("String rates() { return \"rates.csv\"; }"));
    write("rates.csv", "1");
    Path only = run.shard(1, 1);

    new SplitRun(this, "main.db", "-Dcut=700").merge(only).breaks("made with another value of cut");
    write("rates.csv", "2");
    run.merge(only).breaks("made with another file rates.csv");
  }

  @Test
  void aNewSettingMustBeWeighedForTheOrigin() {
    assertThat(Stream.of(Request.Diff.class, DiffLimits.class, SourceSpec.class))
        .as("if it bears on a tally, add it to TallyOrigin; then count it here")
        .map(settings -> settings.getRecordComponents().length)
        .containsExactly(12, 6, 8);
  }

  @Test
  void aDamagedTallyIsRefusedOrGivesTheSameResult() throws IOException {
    build(STRICTER);
    Path tally = run.shard(1, 1);
    byte[] whole = Files.readAllBytes(tally);
    String sound = run.merge(tally).fails().file("diff.json");
    var random = new Random(1);

    for (int round = 0; round < 25; round++) {
      byte[] damaged =
          Arrays.copyOf(whole, round < 3 ? random.nextInt(whole.length) + 1 : whole.length);
      damaged[random.nextInt(damaged.length)] ^= (byte) (1 << random.nextInt(8));
      Files.write(tally, damaged);

      FinishedGoal merged = run.merge(tally);

      if (merged.verdict() == GoalResult.Verdict.BROKEN) {
        merged.says("shop-1.tally is", "run its shard again");
      } else {
        assertThat(merged.fails().file("diff.json")).isEqualTo(sound);
      }
    }
  }
}
