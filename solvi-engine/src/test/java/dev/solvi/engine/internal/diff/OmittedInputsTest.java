package dev.solvi.engine.internal.diff;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A row that lacks an input has left out a null, unless it is from before the input existed. */
class OmittedInputsTest extends DiffFixture {
  private static final String OK = "method=shop.Border#ok";

  @BeforeEach
  void buildTheBorder() throws IOException {
    build(
        new ShopClass(
            "Border",
            "public class Border { public boolean ok(int n, String country) { return !\"KP\".equals(country); } }"));
  }

  /** In the rows, "v" has a value, "0" has null, and "-" lacks the input. */
  private void log(String rows, IntUnaryOperator second) throws IOException {
    write(
        "log.jsonl",
        lines(
            rows.length(),
            n ->
                "{'time': %d, 'state': {'n': 1%s}, 'answers': true}"
                    .formatted(
                        1_700_000_000 + second.applyAsInt(n),
                        switch (rows.charAt(n - 1)) {
                          case 'v' -> ", 'country': 'HU'";
                          case '0' -> ", 'country': null";
                          default -> "";
                        })));
  }

  @ParameterizedTest
  @ValueSource(strings = {"v-", "-v", "--v--v---v-", "v---------", "-----v-----"})
  void scatteredRowsHadNullAndTheReportSaysSo(String rows) throws Exception {
    log(rows, n -> n);
    diff("log.jsonl", OK).passes().says("Taken for null in the rows that leave it out: country");
  }

  @ParameterizedTest
  @CsvSource({"---vvv,3", "vvv---,3", "-v0,1", "----------vv-vvv-vvvv,10"})
  void rowsAtOneEndWereNotRecordedWithIt(String rows, int errors) throws Exception {
    log(rows, n -> n);
    diff("log.jsonl", OK)
        .fails()
        .counts((rows.length() - errors) + " same, " + errors + " errors")
        .says("country, which only another part of the baseline has", "defaults=country=");
    diff("log.jsonl", OK, "defaults=country=").passes();
  }

  @Test
  void aLogThatNeverHasItWasNotRecordedWithItWhereverItLies() throws Exception {
    Path logs = Files.createDirectory(module.resolve("logs"));
    for (String file : List.of("1 " + "vv-".repeat(300), "2 -", "3 " + "-".repeat(20), "4 v-v")) {
      log(file.substring(2), n -> n);
      Files.move(module.resolve("log.jsonl"), logs.resolve(file.charAt(0) + ".jsonl"));
    }

    diff("logs", OK).fails("(first: line 1 of 3.jsonl)").counts("904 same, 20 errors");
  }

  @Test
  void aColumnOfJsonIsNoColumnForEachOfItsKeys() throws Exception {
    Files.writeString(module.resolve("json.csv"), "state,ok\n\"{\"\"n\"\": 1}\",true\n");
    write("empty.csv", "n,country,ok\n1,,true\n");
    diff("json.csv", OK).fails().says("the code reads country, which the baseline never had");
    diff("empty.csv", OK).passes();
  }

  @Test
  void inAnyOrderTheTimesTellWhichRowsAreOlder() throws Exception {
    log("v-".repeat(5), n -> n % 2 * 100 + n);
    diff("log.jsonl", OK).fails().counts("5 same, 5 errors");
    diff("log.jsonl", OK, "shard=2/2").fails().counts("5 errors");
  }
}
