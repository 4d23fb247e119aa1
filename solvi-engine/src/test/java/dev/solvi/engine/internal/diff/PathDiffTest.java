package dev.solvi.engine.internal.diff;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A diff speaks of the paths inside answers, in its groups and in its settings. */
class PathDiffTest extends ReviewFixture {
  private static final String BILL = "method=shop.Bills#bill";
  private static final ShopClass BILLS =
      new ShopClass(
          "Bills",
          """
          public class Bills {
            public enum Tier { GOLD, SILVER }
            public record Pricing(Tier tier, int fee, int tax, boolean waived) {}
            public record Line(String id, int amount) {}
            public record Bill(Pricing pricing, List<Line> lines, Map<String, Integer> rates) {}
            public Bill bill(int n) {
              return new Bill(
                  new Pricing(n > 2 ? Tier.GOLD : Tier.SILVER, 10 * n, n, false),
                  List.of(line(n), line(2 * n)),
                  Map.of("a_b", 1));
            }
            Line line(int amount) { return new Line("l" + amount, amount); }
          }
          """);
  private static final ShopClass DEARER = BILLS.with("10 * n", "11 * n");
  private static final ShopClass COUNTED_IDS =
      BILLS.with("\"l\" + amount", "\"l\" + System.nanoTime()");

  private void record(ShopClass code) throws IOException {
    build(code);
    write("in.jsonl", lines(5, n -> "{'n': " + n + "}"));
    recordInputs("in.jsonl", "main.jsonl", BILL).passes();
  }

  @Test
  void everyPathThatChangedHasItsGroupWithItsShift() throws IOException {
    record(BILLS);
    build(
        DEARER
            .with("n > 2", "n > 3")
            .with("n, false", "n, n == 1")
            .with("amount, amount)", "amount, amount - 1)"));

    diff("main.jsonl", BILL)
        .fails("pricing.fee", "up, total +15 (+10%)", "down, total -10 (-22%)")
        .groups(
            "5 pricing.fee: (number) -> up [unknown]",
            "5 lines.amount: (number) -> down [unknown]",
            "1 pricing.tier: GOLD -> SILVER [unknown]",
            "1 pricing.waived: false -> true [unknown]");
  }

  @Test
  void eachPathHasItsOwnCause() throws IOException {
    ShopClass split =
        BILLS
            .with("10 * n, n,", "fee(n), tax(n),")
            .plus("int fee(int n) { return 100 + n; } int tax(int n) { return 200 + n; }");
    record(split);
    String against = build(split);
    build(split.with("100 +", "110 +").with("200 +", "220 +"));

    diff("main.jsonl", BILL, against)
        .groups(
            "5 pricing.fee: (number) -> up [Bills.fee code]",
            "5 pricing.tax: (number) -> up [Bills.tax code]");
  }

  @Test
  void theElementsOfOneDecisionAreNoCrowd() throws IOException {
    ShopClass five = BILLS.with("List.of(line(n), line(2 * n))", "Collections.nCopies(5, line(n))");
    record(five);
    build(five.with("amount, amount)", "amount, amount == 1 ? 4242 : amount)"));

    diff("main.jsonl", BILL).groups("1 lines.amount: (number) -> up [unknown]").omits("21205");
    diff("main.jsonl", BILL, "reason=dearer").passes();
    assertThat(read("solvi-accepted.json")).contains("\"count\": 1,").doesNotContain("21205");
  }

  @Test
  void aListOfAnotherLengthIsAChangeOfItsOwn() throws IOException {
    record(BILLS);
    build(BILLS.with("line(n), line(2 * n)", "line(n)"));

    diff("main.jsonl", BILL).groups("5 lines: (list) -> (shorter list) [unknown]");
  }

  @Test
  void anUnstablePathIsReportedOnceAndFailsWhateverIsTolerated() throws IOException {
    record(COUNTED_IDS);

    diff("main.jsonl", BILL, "maxChanged=100", "ignore=rates")
        .fails("lines.id is unstable", "-Dsolvi.ignore=rates,lines.id")
        .groups()
        .omits("solvi:accept");
    assertThat(diff("main.jsonl", BILL).json("diff.json").get("unstable"))
        .hasToString("[\"lines.id\"]");
    diff("main.jsonl", BILL, "reason=ids").breaks("nothing was accepted");
  }

  @Test
  void whatStandsBesideAnIgnoredPathIsStillCompared() throws IOException {
    ShopClass inASet =
        COUNTED_IDS.with("List<Line>", "Set<Line>").with("List.of(line", "Set.of(line");
    record(inASet);
    String against = build(inASet);
    diff("main.jsonl", BILL, "ignore=lines.id").passes().counts("5 same");

    build(inASet.with("line(2 * n)", "line(3 * n)"));

    diff("main.jsonl", BILL, "ignore=lines.id", against)
        .fails("5  lines.amount  up", "2 * n  is now  3 * n")
        .omits("drift", "lines.id ");
  }

  @Test
  void explanationsAndReviewsLeaveIgnoredPathsOut() throws IOException {
    record(COUNTED_IDS);
    build(COUNTED_IDS.with("line(2 * n)", "line(n == 5 ? 9 : 2 * n)"));

    assertThat(explain("main.jsonl", null, BILL, "ignore=lines.id").console())
        .contains("record 5")
        .doesNotContain("asked twice");
    make("main.jsonl", 0, 5, BILL, "ignore=lines.id").passes();
    assertThat(Files.readString(packed(".html")))
        .contains("lines.amount")
        .doesNotContain("lines.id");
  }

  @Test
  void aNameThatMatchesNothingFailsWithTheNearest() throws IOException {
    record(BILLS);

    diff("main.jsonl", BILL, "ignore=lines.idd")
        .fails("solvi.ignore has 'lines.idd'", "did you mean 'lines.id'?");
    diff("main.jsonl", BILL, "ignore=tax").fails("did you mean 'pricing.tax'?");
    diff("main.jsonl", BILL, "ignore=rates.aB").fails("did you mean 'rates.a_b'?");
    diff("main.jsonl", BILL, "showValues=pricing.discount")
        .fails(
            "solvi.showValues has",
            "known: pricing.fee, pricing.tax, pricing.tier, pricing.waived");
    diff("main.jsonl", BILL, "question=pricing.teir").fails("did you mean 'pricing.tier'?");
    explain("main.jsonl", null, BILL, "showValues=nn").breaks("did you mean 'n'?");
  }

  @Test
  void aNameThatOnlyAnotherShardHasIsNoError() throws IOException {
    record(BILLS.with("\"a_b\"", "\"k\" + n"));

    diff("main.jsonl", BILL, "ignore=rates.k2", "shard=1/5").passes().counts("1 same");
  }

  @Test
  void filtersTakePaths() throws IOException {
    record(BILLS);

    diff("main.jsonl", BILL, "question=pricing.tier", "answer=gold").counts("3 same, 2 filtered");
    diff("main.jsonl", BILL, "question=lines.amount", "answer=4").counts("2 same, 3 filtered");
  }

  @Test
  void showValuesLetsOutOnePathAndNotItsNeighbours() throws IOException {
    record(BILLS);
    build(BILLS.with("10 * n, n", "70707 * n, 80808 * n"));

    diff("main.jsonl", BILL, "showValues=pricing.fee", "limit=1")
        .says("+70697")
        .omits("80807", "80808");
  }

  @ParameterizedTest
  @ValueSource(strings = {"map", "new Whole(map)", "new Open(map)"})
  void aKeyOfAMapInAnotherSpellingIsAnotherKey(String result) throws IOException {
    var rates =
        new ShopClass(
            "Bills",
            """
            import com.fasterxml.jackson.annotation.*;
            public class Bills {
              public record Whole(@JsonValue Map<String, Integer> all) {}
              public static class Open {
                private final Map<String, Integer> all;
                Open(Map<String, Integer> all) { this.all = all; }
                @JsonAnyGetter public Map<String, Integer> all() { return all; }
              }
              public Object bill(int n) { var map = Map.of("a_b", n); return %s; }
            }
            """
                .formatted(result));
    record(rates);
    diff("main.jsonl", BILL).passes();

    build(rates.with("a_b", "aB"));

    diff("main.jsonl", BILL, "showValues=true")
        .fails()
        .groups(
            "5 a_b: (number) -> (not asked) [unknown]", "5 aB: (not asked) -> (number) [unknown]");
  }

  @Test
  void exceptionsArgumentsAndClassesHavePathsToo() throws IOException {
    var code =
        new ShopClass(
            "Bills",
            """
            public class Bills {
              public interface Verdict {}
              public record Approved(int limit) implements Verdict {}
              public record Declined(int days) implements Verdict {}
              public record Bill(Verdict verdict) {}
              public static class Order { public int n; public int fee; }
              public static class Refusal extends RuntimeException { int code = 1; }
              public Bill bill(Order order) {
                if (order.n == 1) throw new Refusal();
                order.fee = 7;
                return new Bill(order.n > 2 ? new Approved(1) : new Declined(2));
              }
            }
            """);
    build(code);
    write("in.jsonl", lines(3, n -> "{'order': {'n': " + n + ", 'fee': 0}}"));
    recordInputs("in.jsonl", "main.jsonl", BILL).passes();
    build(code.with("code = 1", "code = 2").with("fee = 7", "fee = 8").with("n > 2", "n > 3"));

    diff("main.jsonl", BILL)
        .groups(
            "1 (exception).code: (number) -> up [unknown]",
            "2 (arguments).order.fee: (number) -> up [unknown]",
            "1 verdict.@variant: shop.Bills$Approved -> shop.Bills$Declined [unknown]",
            "1 verdict.limit: (number) -> (absent) [unknown]",
            "1 verdict.days: (absent) -> (number) [unknown]");
    diff("main.jsonl", BILL, "ignore=(exception).code,(arguments).order.fee,verdict").passes();
  }

  @Test
  void anAcceptedPathCoversNoOther() throws IOException {
    record(BILLS);
    build(DEARER);
    diff("main.jsonl", BILL, "reason=inflation").passes();
    assertThat(read("solvi-accepted.json")).contains("\"question\": \"pricing.fee\"");
    diff("main.jsonl", BILL).passes().counts("5 accepted");

    build(DEARER.with("n, false", "n + 1, false"));

    diff("main.jsonl", BILL).fails().groups("5 pricing.tax: (number) -> up [unknown]");
  }

  @Test
  void anEntryOfVersion1ForAWholeAnswerCoversAllItsPathsInSoManyDecisions() throws IOException {
    record(BILLS);
    build(DEARER.with("n, false", "n + 1, false"));

    accept("pricing", "(object)", "(object)", 5);
    diff("main.jsonl", BILL).passes().counts("5 accepted").omits("stale");
    accept("pricing", "(object)", "(object)", 4);
    diff("main.jsonl", BILL).fails().counts("5 changed");
  }

  @Test
  void anEntryOfVersion1MaySpellOutWhatNoLongerStandsInTheCode() throws IOException {
    var old =
        new ShopClass(
            "Bills",
            "public class Bills { public enum Tier { GOLD } public Tier bill(int n) { return Tier.values()[0]; } }");
    record(old);
    build(old.with("GOLD", "PLATINUM"));
    accept("bill", "GOLD", "PLATINUM", 5);

    diff("main.jsonl", BILL).passes().counts("5 accepted");
  }

  @Test
  void anEntryOfVersion1ForTheKeysOfAMapCountsEachKey() throws IOException {
    var map =
        new ShopClass(
            "Bills",
            "public class Bills { public Map<String, Boolean> bill(int n) { return Map.of(\"a\" + n, n > 0, \"b\" + n, n > 0); } }");
    record(map);
    build(new ShopClass("Bills", map.text().replace("n > 0", "n < 0")));

    accept("(key)", "yes", "no", 10);
    diff("main.jsonl", BILL).passes();
    accept("(key)", "yes", "no", 9);
    diff("main.jsonl", BILL).fails();
  }

  @Test
  void theColumnsOfAnExportReachIntoLists() throws IOException {
    build(BILLS);
    write(
        "export.csv",
        "n;lines.id;lines.amount\n1;[\"l1\",\"l2\"];[1,2]\n2;[\"l2\",\"l4\"];[2,5]\n3;[\"l3\"];[3,6]\n");

    diff("export.csv", BILL)
        .fails("with a value for each element of the list")
        .counts("1 same, 1 changed, 1 errors")
        .groups("1 lines.amount: (number) -> down [unknown]");
  }

  private void accept(String question, String before, String after, int count) throws IOException {
    write(
        "solvi-accepted.json",
        """
        {'version': 1, 'accepted': [{'system': 'shop.Bills#bill', 'question': '%s', 'old': '%s', 'new': '%s',
          'causes': ['unknown'], 'maxCount': %d, 'reason': 'agreed'}]}
        """
            .formatted(question, before, after, count));
    diff("main.jsonl", BILL, "accept=diff");
  }
}
