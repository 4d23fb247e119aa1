package dev.solvi.engine.internal.diff;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

/** Which mismatches of a re-run are changes, and what they are called. */
class RerunnerTest extends DiffFixture {
  private static final ShopClass FEES =
      new ShopClass(
          "Fees",
          """
      public class Fees {
        public record Fee(String id, Integer fee, Boolean fast) {}
        public Fee fee(int n) { return new Fee("id" + n, n > 1 ? n : null, n > 1 ? true : null); }
      }
      """);
  private static final String FEE = "method=shop.Fees#fee";

  @Test
  void aStoredRuleNamedResultIsNotTakenForItsSuccessor() throws IOException {
    var check =
        new ShopClass(
            "Screen",
            "@Catalog public class Screen { @Rule boolean result(int n) { return n > 0; } }");
    build(check);
    write("in.jsonl", "{'n': 5}");
    recordInputs("in.jsonl", "main.jsonl").passes();
    build(check.with("result", "fraud"));

    diff("main.jsonl").fails().groups("1 result: yes -> (not asked) [result removed]");
  }

  @Test
  void aNullThatALogLeftOutIsComparedAlsoBesideAnIgnoredQuestion() throws IOException {
    build(FEES);
    writeLog();
    diff("log.jsonl", FEE, "ignore=id").passes().counts("2 same");

    build(FEES.with("n > 1 ? n : null", "n"));
    diff("log.jsonl", FEE, "ignore=id").fails().counts("1 same, 1 changed");
  }

  @Test
  void aMethodsBooleanIsTrueOrFalseInReportsAndYesOrNoInTheAcceptFile() throws IOException {
    build(FEES.with("n > 1 ? true : null", "n > 1 ? null : false"));
    writeLog();

    diff("log.jsonl", FEE)
        .groups("1 fast: null -> false [unknown]", "1 fast: true -> null [unknown]");
    diff("log.jsonl", FEE, "reason=intended").passes();
    assertThat(read("solvi-accepted.json"))
        .contains("\"old\": \"null\", \"new\": \"no\"", "\"old\": \"yes\", \"new\": \"null\"");
  }

  @Test
  void aClassThatCannotBeInitialisedIsAChangeThatMaxErrorsDoesNotTolerate() throws IOException {
    build(
        FEES.with("n > 1 ? n : null", "n > 1 ? Rates.ONE : null")
            .plus("static class Rates { static final Integer ONE = Integer.valueOf(\"x\"); }"));
    writeLog();

    diff("log.jsonl", FEE, "maxErrors=60").fails().counts("1 same, 1 changed");
  }

  @Test
  void theGroupsThatTheCodeNamesOutlastAThousandShownValues() throws IOException {
    build(
        new ShopClass(
            "Tags",
            "public class Tags { public String tag(int n) { return n < 0 ? \"APPROVED\" : n < 2500 ? \"b\" + n : \"DECLINED_BY_POLICY\"; } }"));
    write(
        "log.jsonl",
        lines(
            2600,
            n ->
                "{'state': {'n': %d}, 'answers': '%s'}"
                    .formatted(n, n < 2500 ? "a" + n : "APPROVED")));

    diff("log.jsonl", "method=shop.Tags#tag", "showValues=tag")
        .says("APPROVED -> DECLINED_BY_POLICY");
  }

  private void writeLog() throws IOException {
    write(
        "log.jsonl",
        "{'state': {'n': 1}, 'answers': {'id': 'id1'}}\n{'state': {'n': 2}, 'answers': {'id': 'id2', 'fee': 2, 'fast': true}}\n");
  }
}
