package dev.solvi.engine.internal.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.engine.internal.diff.impact.ImpactInput;
import dev.solvi.engine.internal.diff.impact.ImpactPlan;
import dev.solvi.engine.internal.diff.impact.ImpactSample;
import dev.solvi.engine.internal.protocol.ImpactSettings;
import dev.solvi.engine.internal.source.Baseline;
import dev.solvi.internal.json.Json;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("current-jackson")
class DiffTallyTest {
  private static final ImpactSample SAMPLE =
      new ImpactPlan(ImpactSettings.NONE)
          .sample(
              new ImpactInput(
                  "loans",
                  Json.object(),
                  Json.object(),
                  false,
                  Json.object(),
                  path -> Json.object(),
                  Json.object(),
                  Set.of(),
                  key -> true,
                  value -> null));

  @Property(seed = "1")
  void theTalliesOfAnySplitMergeIntoThatOfTheWhole(
      @ForAll long seed,
      @ForAll @IntRange(max = 200) int size,
      @ForAll @IntRange(min = 1, max = 9) int parts) {
    assertMergesLikeTheWhole(new Random(seed), size, parts, 3);
  }

  @Property(seed = "1", tries = 5)
  void soTheyDoWhenThereAreMoreGroupsThanAreKept(
      @ForAll long seed, @ForAll @IntRange(min = 2, max = 5) int parts) {
    DiffTally whole = assertMergesLikeTheWhole(new Random(seed), 9_000, parts, 3_000);

    assertThat(whole.groups.map((key, group) -> key.kind().question()))
        .contains("(other)")
        .hasSizeLessThan(1_010);
  }

  @Test
  void aGroupShowsItsFirstExamplesWhateverTheOrderOfCounting() {
    var tally = new DiffTally();

    IntStream.of(7, 2, 9, 0, 4)
        .forEach(index -> tally.add(checked(index, new DecisionFinding.Failed("it broke", ""))));

    assertThat(tally.obstacles.map((reason, group) -> group.count + " " + group.examples))
        .containsExactly("5 [line 1, line 3, line 5]");
  }

  private static DiffTally assertMergesLikeTheWhole(
      Random random, int size, int count, int answers) {
    var whole = new DiffTally();
    var parts = new ArrayList<>(Stream.generate(DiffTally::new).limit(count).toList());
    long changes = 0;
    for (int index = 0; index < size; index++) {
      DecisionChecker.Checked decision = checked(index, finding(random, answers));
      changes +=
          decision.finding() instanceof DecisionFinding.Compared compared
              ? compared.changes().size()
              : 0;
      whole.add(decision);
      parts.get(random.nextInt(count)).add(decision);
    }
    while (parts.size() > 1) {
      DiffTally part = parts.remove(random.nextInt(parts.size()));
      parts.get(random.nextInt(parts.size())).merge(part);
    }

    assertThat(contents(parts.get(0))).isEqualTo(contents(whole));
    assertThat(whole.read()).isEqualTo(size);
    assertThat(whole.groups.map((key, group) -> group.count).stream().mapToLong(n -> n).sum())
        .isEqualTo(changes);
    return whole;
  }

  private static List<Object> contents(DiffTally tally) {
    return List.of(
        contents(tally.groups),
        contents(tally.obstacles),
        contents(tally.unclaimed),
        tally.accepted,
        tally.unstable,
        tally.newQuestions,
        tally.unanswered,
        List.of(
            tally.same,
            tally.changed,
            tally.failed,
            tally.unclaimedCount,
            tally.filtered,
            tally.newest));
  }

  private static List<?> contents(GroupCounter<?> counter) {
    return counter.map(
        (key, group) ->
            List.of(
                key,
                group.count,
                group.base,
                group.shift,
                group.shifts.bins(count -> true),
                List.copyOf(group.examples)));
  }

  private static DecisionChecker.Checked checked(int index, DecisionFinding finding) {
    var item =
        new Baseline.Item(
            index,
            index + 1,
            null,
            0,
            () -> {
              throw new AssertionError("a tally reads no decision");
            });
    return new DecisionChecker.Checked(item, true, index * 7919L % 1000, finding, null);
  }

  private static DecisionFinding finding(Random random, int answers) {
    return switch (random.nextInt(10)) {
      case 0 -> new DecisionFinding.Filtered();
      case 1 -> new DecisionFinding.Unclaimed("system " + random.nextInt(answers));
      case 2 -> new DecisionFinding.Failed("reason " + random.nextInt(answers), "");
      default ->
          new DecisionFinding.Compared(
              difference(random, answers),
              random.nextInt(20) == 0 ? List.of("new" + random.nextInt(5)) : List.of(),
              new UnansweredQuestions.InOneDecision(
                  List.of("q" + random.nextInt(50)),
                  Map.of("q" + random.nextInt(50), List.of("input" + random.nextInt(3)))),
              random.nextInt(5) == 0 ? List.of("new" + random.nextInt(3)) : List.of(),
              random.nextInt(5) == 0 ? List.of("part" + random.nextInt(3)) : List.of(),
              SAMPLE);
    };
  }

  private static DecisionFinding.Difference difference(Random random, int answers) {
    List<DecisionFinding.Change> changes =
        IntStream.range(0, 3)
            .filter(question -> random.nextBoolean())
            .mapToObj(question -> change("q" + question, random, answers))
            .toList();
    return new DecisionFinding.Difference(
        changes,
        random.nextInt(20) == 0
            ? Set.of(new DecisionFinding.Unstable("loans", "id" + random.nextInt(5)))
            : Set.of(),
        "",
        "",
        "");
  }

  private static DecisionFinding.Change change(String question, Random random, int answers) {
    String direction = random.nextInt(4) == 0 ? "down" : "up";
    return new DecisionFinding.Change(
        new ChangeKind(
            "loans",
            question,
            "v" + random.nextInt(answers),
            direction,
            List.of(ChangeCause.UNKNOWN)),
        new Acceptance.Key("loans", question, "(number)", direction),
        direction.equals("up") ? "intended" : null,
        random.nextBoolean(),
        amount(random),
        amount(random),
        true,
        "");
  }

  private static BigDecimal amount(Random random) {
    return BigDecimal.valueOf(random.nextInt(2_000) - 500, random.nextInt(3));
  }
}
