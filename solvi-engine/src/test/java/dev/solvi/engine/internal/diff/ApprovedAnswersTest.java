package dev.solvi.engine.internal.diff;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A change is accepted only if the approved code would have given that very answer. */
@Tag("current-jackson")
class ApprovedAnswersTest extends DiffFixture {
  private static final String FILE = "solvi-accepted.json";
  private static final String PRICE = "method=shop.Cover#price";
  private static final ShopClass OLD =
      new ShopClass(
          "Cover",
          """
          public class Cover {
            public record Price(int premium, boolean referred) {}
            public Price price(int sum) { return new Price(sum * rate(sum), false); }
            int rate(int sum) { return 30; }
          }
          """);
  private static final ShopClass APPROVED = OLD.with("return 30", "return sum % 2 == 0 ? 32 : 30");
  private static final ShopClass TIDIED =
      APPROVED
          .with("* rate(", "* base(")
          .with(
              "int rate(int sum) {",
              "int base(int sum) {\n\n System.getLogger(\"cover\").log(System.Logger.Level.DEBUG, sum);");

  private String against = "";

  @BeforeEach
  void fiveOfTenPremiumsRise() throws IOException {
    against = build(OLD);
    record("main.jsonl", 1, 10);
    build(APPROVED);
    diff("main.jsonl", PRICE, "reason=committee").passes();
  }

  @Test
  void theSameCodeIsGreenOnABaselineThatHasGrownOrMovedOn() throws IOException {
    build(OLD);
    record("main.jsonl", 11, 14, "append=true");
    record("later.jsonl", 21, 24);
    build(APPROVED.with("int rate", "\n\nint rate"));

    diff("main.jsonl", PRICE).passes().counts("7 same, 7 accepted").omits("[WARN]");
    diff("later.jsonl", PRICE, against).passes().counts("2 same, 2 accepted");
  }

  @Test
  void soItIsInAKindOfChangeThatOnlyNewerDecisionsShow() throws IOException {
    build(OLD);
    record("later.jsonl", -2, -1);
    build(APPROVED);

    diff("later.jsonl", PRICE).passes().says("premium  down  committee");
  }

  @Test
  void aRenameAndALogLineAreGreenOnTheSameBaseline() throws IOException {
    build(TIDIED);

    diff("main.jsonl", PRICE).passes().counts("5 same, 5 accepted").omits("[WARN]");
    diff("main.jsonl", PRICE, against, "showValues=true").passes();
  }

  @Test
  void soIsARenameOfTheRecordedMethod() throws IOException {
    build(APPROVED.with("price(int", "offer(int"));

    diff("main.jsonl", "method=shop.Cover#offer", "renamed=shop.Cover#price=shop.Cover#offer")
        .passes()
        .counts("5 same, 5 accepted");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "(sum == 4 ? -1 : 0)", // a smaller rise
        "(sum == 4 ? -1 : sum == 6 ? 1 : 0)", // the same total
        "(sum == 3 ? 1 : 0)", // one more decision
        "(sum == 4 ? -8 : 0)", // one fewer
        "(sum == 4 ? -8 : sum == 3 ? 8 : 0)", // another in its place
        "(sum % 2 == 0 ? -2 * sum : 0)" // none any more
      })
  void anyOtherAnswerIsRedInTheWholeAndInItsParts(String slip) throws IOException {
    build(APPROVED.with("sum * rate(sum)", "sum * rate(sum) + " + slip));

    diff("main.jsonl", PRICE).fails();
    for (String part : List.of("shard=2/4", "shard=1/3", "limit=2", "answer=300")) {
      diff("main.jsonl", PRICE, part).fails();
    }
  }

  @ParameterizedTest
  @CsvSource({"4, 1", "4, -8", "3, 1", "3, -1"})
  void theApprovedLogicIsRedIfSomethingUnseenChangesAnAnswer(int sum, int slip) throws IOException {
    build(OLD);
    record("main.jsonl", 11, 14, "append=true");
    String unseen = "sum * rate(sum) + Integer.getInteger(\"cover.slip\" + sum, 0)";
    build(APPROVED.with("sum * rate(sum)", unseen));
    diff("main.jsonl", PRICE, "reason=committee").passes();
    build(OLD);
    record("main.jsonl", 15, 16, "append=true");
    build(APPROVED.with("sum * rate(sum)", unseen));
    String approved = read(FILE);

    System.setProperty("cover.slip" + sum, "" + slip);
    try {
      diff("main.jsonl", PRICE).fails().says("and yet other answers");
      diff("main.jsonl", PRICE, "answer=480").fails(); // only a newer decision
      diff("main.jsonl", PRICE, "accept=diff").fails();
      assertThat(read(FILE)).isEqualTo(approved);
    } finally {
      System.clearProperty("cover.slip" + sum);
    }
    diff("main.jsonl", PRICE).passes().counts("8 same, 8 accepted");
  }

  @Test
  void otherLogicIsApprovedForNewerDecisionsOnlyWithAReason() throws IOException {
    ShopClass hidden = APPROVED.with("sum * rate(sum)", "sum * rate(sum) * (sum > 20 ? 10 : 1)");
    build(OLD);
    record("later.jsonl", 21, 24);
    build(hidden);

    diff("main.jsonl", PRICE, "accept=diff").passes();
    diff("later.jsonl", PRICE).fails();

    diff("main.jsonl", PRICE, "reason=tenfold").passes();
    diff("later.jsonl", PRICE).passes();
  }

  @Test
  void aGroupThatWasLeftRedStaysSoAfterABaselineThatDoesNotShowIt() throws IOException {
    build(OLD);
    record("both.jsonl", -2, 2);
    build(APPROVED);
    write(FILE, "{'version': 2, 'accepted': []}");
    diff("both.jsonl", PRICE, "reason=rises", "only=premium:up").passes();

    diff("main.jsonl", PRICE, "accept=diff").passes();

    diff("both.jsonl", PRICE).fails().counts("3 same, 1 changed, 1 accepted");
  }

  @Test
  void anIdThatWasSharedAndIsNowAFurtherOneIsRed() throws IOException {
    String body = "UUID id = UUID.randomUUID(); return Map.of(\"order\", id, \"event\", id);";
    ShopClass shared = returning("Object", body);
    approve(returning("Object", "return Map.of(\"order\", 1, \"event\", 1);"), shared);

    build(shared.with("UUID id", "UUID.randomUUID(); UUID id"));
    diff("other.jsonl", PRICE).passes();
    build(shared.with("id);", "UUID.randomUUID());"));
    diff("other.jsonl", PRICE).fails();
  }

  @Test
  void thePartsOfAGreenDiffAreGreen() throws IOException {
    build(TIDIED);

    diff("main.jsonl", PRICE, "shard=2/4").passes().counts("3 accepted");
    diff("main.jsonl", PRICE, "limit=3").passes().counts("2 same, 1 accepted");
    diff("main.jsonl", PRICE, "ignore=premium").passes().counts("10 same");
  }

  @Test
  void aChangeThatIsWithdrawnIsRedUntilAcceptDropsItsEntry() throws IOException {
    build(OLD);

    diff("main.jsonl", PRICE).fails("no longer get the answer", "5 of 5");
    diff("main.jsonl", PRICE, "accept=diff").passes().says("dropped");
    diff("main.jsonl", PRICE).passes().counts("10 same");
  }

  @Test
  void afterTheReleaseAnEntryIsStaleAndCoversNoLaterEdit() throws IOException {
    record("released.jsonl", 1, 10);
    build(TIDIED);
    diff("released.jsonl", PRICE).passes().logs("[WARN] " + FILE + " has a stale entry");

    build(APPROVED.with("32", "34"));
    diff("released.jsonl", PRICE).fails().counts("5 same, 5 changed").says("stale entry");
    diff("released.jsonl", PRICE, "shard=2/4").fails().says("stale entry");

    build(TIDIED);
    diff("released.jsonl", PRICE, "accept=diff").passes().says("dropped");
    assertThat(read(FILE)).doesNotContain("committee");
  }

  @Test
  void otherCodeIsRedInNewerDecisionsUntilTheApprovedCodeHasSeenThem() throws IOException {
    build(OLD);
    record("main.jsonl", 11, 14, "append=true");
    build(TIDIED);
    diff("main.jsonl", PRICE)
        .fails()
        .counts("7 same, 2 changed, 5 accepted")
        .says("for other code", "on the approved commit");

    build(APPROVED);
    diff("main.jsonl", PRICE, "accept=diff").passes();

    build(TIDIED);
    diff("main.jsonl", PRICE).passes().says("committee");
  }

  @Test
  void manyInputsThatAreRecordedAgainAreTheSameBaselineAndAFewAreNot() throws IOException {
    build(OLD);
    record("again.jsonl", 1, 10);
    record("many.jsonl", 1, 70);
    record("many-again.jsonl", 1, 70);
    build(TIDIED);
    diff("again.jsonl", PRICE).fails();

    build(APPROVED);
    diff("many.jsonl", PRICE, "accept=diff").passes();
    build(TIDIED);
    diff("many-again.jsonl", PRICE).passes().counts("35 same, 35 accepted");
  }

  @Test
  void freshIdsAndStampsInNewAnswersAreTheSameAnswers() throws IOException {
    ShopClass ticket =
        returning(
            "String",
            "UUID id = UUID.randomUUID(); return \"ORD\" + id.toString().substring(0, 8) + \"-1 \" + id + \" \" + Instant.now() + \" fee 5\";");
    approve(returning("String", "return \"none\";"), ticket);

    build(ticket.plus("int unused;"));
    diff("other.jsonl", PRICE).passes().counts("60 accepted");
    build(ticket.with("fee 5", "fee 6"));
    diff("other.jsonl", PRICE).fails();
  }

  @Test
  void theSameRiseInAnotherElementOfAListIsRed() throws IOException {
    ShopClass list = returning("List<Integer>", "return List.of(1, 1);");
    approve(list, list.with("1, 1", "2, 1"));

    build(list.with("1, 1", "1, 2"));
    diff("other.jsonl", PRICE).fails();
  }

  @Test
  void theAnswerThatTakesThePlaceOfAnExceptionIsApprovedToo() throws IOException {
    ShopClass five = returning("int", "return 5;");
    approve(five.with("return 5;", "return 5 / (1 / sum);"), five);

    build(five.with("5", "500"));
    diff("other.jsonl", PRICE).fails();
  }

  @Test
  void veryManyKindsOfChangeShareAnEntry() throws IOException {
    String constants = IntStream.rangeClosed(0, 301).mapToObj(n -> "C" + n).collect(joining(","));
    ShopClass codes =
        returning("Code", "return Code.values()[sum];")
            .plus("public enum Code {" + constants + "}");
    build(codes);
    record("codes.jsonl", 1, 300);
    build(codes.with("[sum]", "[sum + 1]"));
    diff("codes.jsonl", PRICE, "reason=renumbered").passes();

    assertThat(read(FILE)).contains("(any)").hasSizeLessThan(1_000);
    build(codes.with("[sum]", "[1 + sum]"));
    diff("codes.jsonl", PRICE).passes().counts("300 accepted");
    build(codes.with("[sum]", "[sum == 7 ? 0 : sum + 1]"));
    diff("codes.jsonl", PRICE).fails();
  }

  private static ShopClass returning(String type, String body) {
    return new ShopClass(
        "Cover", "public class Cover { public " + type + " price(int sum) { " + body + " } }");
  }

  private void approve(ShopClass before, ShopClass after) throws IOException {
    build(before);
    record("other.jsonl", 1, 60);
    build(after);
    diff("other.jsonl", PRICE, "reason=agreed").passes();
  }

  private void record(String store, int from, int to, String... more) throws IOException {
    write("in.jsonl", lines(to - from + 1, n -> "{'sum': " + (from + n - 1) + "}"));
    recordInputs(
            "in.jsonl",
            store,
            Stream.concat(Stream.of(PRICE), Stream.of(more)).toArray(String[]::new))
        .passes();
  }
}
