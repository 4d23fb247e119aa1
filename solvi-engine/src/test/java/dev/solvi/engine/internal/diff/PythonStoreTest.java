package dev.solvi.engine.internal.diff;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A port to Java is held to the store of the Python original. The sample's hashes were made with
 * Python's own {@code json.dumps}.
 */
class PythonStoreTest extends DiffFixture {
  private static final String STORE = "loans.jsonl";
  private static final String FIRST = "loans.000001.jsonl";
  private static final String SECOND = "loans.000002.jsonl";

  @BeforeEach
  void copyTheStore() throws IOException {
    build(ShopClass.LOANS);
    for (String file : List.of(FIRST, SECOND, STORE)) {
      for (String name : List.of(file, file + ".head")) {
        try (InputStream in = getClass().getResourceAsStream("/python-store/" + name)) {
          Files.copy(in, module.resolve(name));
        }
      }
    }
  }

  @Test
  void allItsFilesAreReadAndAnEditOfThePortIsRed() throws Exception {
    diff(STORE).passes().counts("4 same").says("5 lines are no decisions", "were redacted");
    diff("loans*").passes().counts("4 same");
    diff(SECOND).passes().counts("1 same");
    build(STRICTER);
    assertThat(diff(STORE).fails().groups("1 outcome: APPROVE -> REFER [unknown]").everything())
        .contains("line 1 of loans.000001.jsonl", "newest 2026-03-02 09:00 UTC");
  }

  @Test
  void anAnswerThatIsNoLongerForcedHasChanged() throws Exception {
    build(
        new ShopClass(
            "Loans",
            """
            @Catalog public class Loans {
              @Rule String outcome(int age, int score) { return age < 18 ? "decline" : score < 600 ? "refer" : "approve"; }
              @Rule int limit(int score) { return score * 5; }
            }
            """));
    diff(STORE).fails().counts("3 same, 1 changed").says("forced");
  }

  @Test
  void aMethodNeedNotAnswerOnlyWhatPythonWasAsked() throws Exception {
    build(
        new ShopClass(
            "Port",
            """
            public class Port {
              public record Offer(String outcome, int limit) {}
              public Offer of(int age, int score) { return new Offer(age < 18 ? "decline" : score < 600 ? "refer" : "approve", score * 5); }
            }
            """));
    diff(STORE, "method=shop.Port#of").passes().counts("4 same");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          loans.000001.jsonl      | "age": 30, "score": 610   | "age": 31, "score": 610 | line 1 does not match its hash
          loans.000001.jsonl      | Zoë                       | MARKER                  | line 2 does not match its hash
          loans.000001.jsonl      | "refer"                   | "approve"               | line 4 does not match its hash
          loans.000001.jsonl      | (?m)^.*"teach".*\\R       | ''                      | a record is missing before line 3
          loans.000001.jsonl      | ^.*\\n                    | ''                      | a record is missing before line 1
          loans.jsonl             | (?m)^.*"ask".*\\R         | ''                      | the last 1 of the store's records are missing
          loans.jsonl             | "score": 650.*            | MARKER                  | line 2 is cut off
          loans.jsonl.head        | "hash": ".{8}             | "hash": "               | does not end in the record that its head names
          loans.jsonl.head        | .+                        | ''                      | head is missing or damaged
          """)
  void aBreakInTheChainFails(String file, String from, String to, String cause) throws Exception {
    Files.writeString(module.resolve(file), read(file).replaceFirst(from, to));
    diff(STORE, "maxErrors=100").fails().says("hash chain is broken", cause).omits("MARKER");
    diff(STORE, "maxErrors=100", "checkChain=false").passes().says("chain was not checked");
  }

  @Test
  void onlyTheOldestFilesMayBeGone() throws Exception {
    Path aside = Files.move(module.resolve(SECOND), module.resolve("aside"));
    diff(STORE).fails().says("does not follow from the end of " + FIRST);
    Files.move(aside, module.resolve(SECOND));
    Files.delete(module.resolve(FIRST));
    diff(STORE).passes().counts("2 same").says("starts after the first files");
  }

  @Test
  void aRecordMustNotBeEmptiedWithoutARedactionRecord() throws Exception {
    List<String> lines = read(FIRST).lines().toList();
    Files.write(module.resolve("cut.jsonl"), lines.subList(1, 4));
    diff("cut.jsonl").fails().says("line 3 was emptied without a redaction record");
  }

  @Test
  void aLaterFormatIsRefused() throws Exception {
    Files.writeString(module.resolve(STORE), read(STORE).replace("\"v\": 2", "\"v\": 3"));
    diff(STORE).breaks().says("format version 3", "reads version 2");
  }

  @Test
  void itMayBeInSqlite() throws Exception {
    sql("py.db", "CREATE TABLE IF NOT EXISTS records (seq INTEGER PRIMARY KEY, body TEXT)");
    sql("py.db", "CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT)");
    sql("py.db", "INSERT INTO meta VALUES ('head', '" + read(FIRST + ".head") + "')");
    int seq = 0;
    for (String record : read(FIRST).lines().toList()) {
      sql("py.db", "INSERT INTO records VALUES (" + seq++ + ", '" + record + "')");
    }
    byte[] before = Files.readAllBytes(module.resolve("py.db"));
    diff("py.db").passes().counts("2 same").says("3 records are no decisions");
    assertThat(module.resolve("py.db")).hasBinaryContent(before);
    build(STRICTER);
    assertThat(diff("py.db").fails().file("diff.jsonl")).contains("\"record\":0");
    sql("py.db", "DELETE FROM records WHERE seq = 2");
    diff("py.db").fails().says("a record is missing before record 3");
  }

  @Test
  void aRecordThatPythonWroteHasItsHash() throws Exception {
    Path real = Path.of(System.getProperty("shared.data", "absent"), "python-record.jsonl");
    assumeTrue(Files.exists(real), "A record of the Python solvi is not beside this checkout");
    build(
        new ShopClass(
            "Maze",
            """
            @Catalog public class Maze {
              @Rule String step(String plan) { return plan; }
              @Rule boolean fight(int hearts, int enemies) { return hearts > enemies; }
            }
            """));
    diff(real.toAbsolutePath().toString()).passes().counts("1 same").says("an excerpt");
  }

  @ParameterizedTest
  @ValueSource(strings = {FIRST, STORE})
  void aFileThatWasEmptiedBreaksTheChain(String file) throws Exception {
    Files.writeString(module.resolve(file), "");
    diff(STORE).fails().says("of the store's records are missing");
    diff("loans*").fails().says("of the store's records are missing");
  }

  @Test
  void theNewestFileMayBeNewButNotLost() throws Exception {
    write(STORE, "");
    write(STORE + ".head", "{'count': 0, 'hash': ''}");
    diff(STORE).passes().counts("3 same");
    Files.delete(module.resolve(STORE));
    diff("loans*").breaks().says("not the store's newest file");
  }

  @Test
  void aFileAfterOthersIsNoExcerpt() throws Exception {
    Files.delete(module.resolve(STORE + ".head"));
    Files.write(module.resolve(STORE), read(STORE).lines().skip(1).toList());
    diff(STORE).fails().says("hash chain is broken");
  }
}
