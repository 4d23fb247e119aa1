package dev.solvi.engine.internal.diff;

import java.nio.file.Files;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An answer that no line of a log, or no column of an export, has. */
@Tag("current-jackson")
class UnloggedAnswersTest extends DiffFixture {
  private static final String LOANS = "task=shop.Loans";
  private static final String OUTCOME =
      "{'state': {'age': 30, 'score': 700}, 'answers': {'outcome': 'APPROVE'}}\n";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          log.jsonl  | {'state': {'grams': 200, 'zone': 'home'}, 'answers': {'lane': 'LETTER'}}
          export.csv | grams,zone,lane;200,home,LETTER
          """)
  void itFailsUntilItIsIgnoredOrTheEarlierBuildGivesIt(String file, String rows) throws Exception {
    write(file, rows.replace(';', '\n'));
    String against = build(ShopClass.POST);
    build(ShopClass.POST.plus("int unused;"));
    diff(file, QUOTE, against).passes().counts("1 same");

    build(ShopClass.POST.with("1.50", "1.60"));
    diff(file, QUOTE).fails().says("as the baseline lacks it: price", "-Dsolvi.ignore=price");
    diff(file, QUOTE, "ignore=price").passes();
    diff(file, QUOTE, against).fails().counts("1 changed").says("price", "1.60");
  }

  @Test
  void oneThatTheEarlierBuildLacksTooIsNewAndFailsNothing() throws Exception {
    write("export.csv", "grams,zone,lane,price\n200,home,LETTER,3\n");
    String against = build(ShopClass.POST);
    build(
        ShopClass.POST
            .with("BigDecimal price) {}", "BigDecimal price, int days) {}")
            .with("zone)); }\n  Lane", "zone), 2); }\n  Lane"));

    diff("export.csv", QUOTE, against).passes().says("so not compared: days");
  }

  @Test
  void anEarlierBuildThatGivesOtherAnswersThanTheRowVouchesForNothing() throws Exception {
    write("export.csv", "grams,zone,lane\n200,home,LETTER\n");
    String against = build(ShopClass.POST.with("grams > 500", "grams > 100"));
    build(ShopClass.POST);

    diff("export.csv", QUOTE, against).fails().says("as the baseline lacks it: price");
  }

  @Test
  void aNullIsWhatTheLogLeftOutUnlessTheEarlierBuildHasAValue() throws Exception {
    write("export.csv", "grams,zone,lane\n200,home,LETTER\n");
    String against = build(ShopClass.POST);
    build(ShopClass.POST.with("price(units(grams), zone))", "null)"));

    diff("export.csv", QUOTE).passes();
    diff("export.csv", QUOTE, against).fails().counts("1 changed");
  }

  @Test
  void theSameHoldsForACatalogsQuestion() throws Exception {
    write("log.jsonl", OUTCOME);
    String against = build(ShopClass.LOANS);
    build(ShopClass.LOANS.plus("@Rule int term(int age) { return 70 - age; }"));
    diff("log.jsonl", LOANS, against).passes().says("so not compared: term");

    build(ShopClass.LOANS.with("5L", "6L"));
    diff("log.jsonl", LOANS).fails().says("as the baseline lacks it: limit");
    diff("log.jsonl", LOANS, "ignore=limit").passes();
    diff("log.jsonl", LOANS, against).fails().counts("1 changed").says("limit");
  }

  @Test
  void anExportFromBeforeAnAnswerExistedMayLieBesideLaterOnes() throws Exception {
    Files.createDirectory(module.resolve("exports"));
    write("exports/march.csv", "grams,zone,lane\n200,home,LETTER\n");
    write("exports/may.csv", "grams,zone,lane,price\n200,home,LETTER,3\n");
    build(ShopClass.POST);

    diff("exports", QUOTE).passes().counts("2 same");
  }

  @Test
  void aLineNeedNotAskWhatOthersDo() throws Exception {
    write("log.jsonl", OUTCOME + OUTCOME.replace("'outcome': 'APPROVE'", "'limit': 3500"));
    build(ShopClass.LOANS);

    diff("log.jsonl", LOANS).passes().counts("2 same");
  }
}
