package dev.solvi.engine.internal.diff;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.engine.internal.worker.FinishedGoal;
import dev.solvi.internal.json.JsonReader;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A baseline of many files: rotated, zipped or partitioned. */
@Tag("current-jackson")
class BaselineFilesTest extends DiffFixture {
  private static final String SAME =
      "{'state': {'grams': 200, 'zone': 'home'}, 'answers': {'lane': 'LETTER', 'price': 3.0}}\n";
  private static final String CHANGED = SAME.replace("200", "600").replace("3.0", "9");

  @BeforeEach
  void buildThePostOffice() throws IOException {
    build(ShopClass.POST);
  }

  /** Writes a file in whatever folder, and gzips it if its name says so. */
  private Path put(String name, String text) throws IOException {
    Path file = module.resolve(name);
    Files.createDirectories(file.getParent());
    try (OutputStream plain = Files.newOutputStream(file);
        OutputStream out = name.endsWith(".gz") ? new GZIPOutputStream(plain) : plain) {
      out.write(text.replace('\'', '"').getBytes(UTF_8));
    }
    return file;
  }

  private Path zip(String name, String... entries) throws IOException {
    Path file = put(name, "");
    try (var out = new ZipOutputStream(Files.newOutputStream(file))) {
      out.setLevel(0);
      for (int i = 0; i < entries.length; i += 2) {
        out.putNextEntry(new ZipEntry(entries[i]));
        out.write(entries[i + 1].replace('\'', '"').getBytes(UTF_8));
      }
    }
    return file;
  }

  private static List<String> filesOf(FinishedGoal diff) {
    return diff.file("diff.jsonl")
        .lines()
        .map(it -> JsonReader.parse(it).get("file").asText())
        .toList();
  }

  @Test
  void theFolderOfAnExportIsReadWithoutItsMarkers() throws Exception {
    put("export/_SUCCESS", "");
    put("export/.part-00000.csv.crc", "crc");
    put("export/part-00000.csv", "grams,zone,lane,price\n200,home,LETTER,3\n");
    put("export/part-00001.csv.gz", "price;lane;zone;grams\n4,50;LETTER;home;300\n");
    put("export/part-00002.csv.gz", "");
    diff("export", QUOTE)
        .passes()
        .counts("2 same")
        .says("Files read: 2; empty: part-00002.csv.gz; no data: *.crc, _SUCCESS");
    recordInputs("export", "main.jsonl", QUOTE).passes().says("Recorded 2 decisions");
    pin("post.corpus.json", "export", "shop.Post#quote").passes();
    assertThat(read("post.corpus.json")).contains("200", "300");
  }

  @Test
  void partsMayHaveBeenJoinedWithCat() throws Exception {
    put("joined.csv", "grams,zone,lane,price\n200,home,LETTER,3\n".repeat(2));
    diff("joined.csv", QUOTE).passes().counts("2 same");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "app.log.10.gz app.log.2 app.log.1 app.log",
        "app.2026-02-28.log.gz app.2026-03-01.log app.log",
        "app.log.2026-03-01.2.gz app.log.2026-03-01.10.gz app.log.2026-03-02.0.gz app.log",
        "2026/9/part-2 2026/9/part-10 2026/10/000000000000"
      })
  void filesAreReadFromTheOldestOn(String order) throws Exception {
    List<String> names = List.of(order.split(" ", -1));
    for (String name : names) {
      put("logs/" + name, CHANGED);
    }
    assertThat(filesOf(diff("logs", QUOTE).fails())).isEqualTo(names);
  }

  @Test
  void aGlobChoosesFilesAndFolders() throws Exception {
    put("logs/a/app.log", SAME);
    put("logs/a/notes.md", "notes");
    put("logs/b/app.log", SAME);
    put("logs/app.log", SAME);
    diff("logs/*/app.log", QUOTE).passes().counts("2 same");
    diff("logs/**/*.log", QUOTE).passes().counts("3 same");
    diff("logs/[bc]", QUOTE).passes().counts("1 same");
    diff("logs/*.csv", QUOTE).breaks().says("has no files");
    diff("logs/[a", QUOTE).breaks().says("is no glob");
  }

  @ParameterizedTest
  @CsvSource({
    "app.log.1.zst, app.log.1.zst is no log or export",
    "_temporary/0/part-0.csv, has not finished",
    "_delta_log/0.json, Delta table",
    "old.zip, cut off, damaged",
    "zone=MARKER.zip, encrypted: zone=*",
    "old.csv, old.csv: "
  })
  void noFileIsSkipped(String name, String cause) throws Exception {
    put("logs/app.log", SAME);
    put("logs/" + name, "MARKER");
    diff("logs", QUOTE).breaks().says(cause).omits("MARKER");
  }

  @Test
  void aFileWithoutADecisionIsNamedAndAStoreIsRefused() throws Exception {
    put("logs/app.log", SAME);
    put("logs/gc.log", "pause\npause\n");
    diff("logs", QUOTE)
        .passes()
        .says(
            "No line is a decision in gc.log",
            "2 lines are no decisions (first: line 1 of gc.log)");
    recordInputs("logs/app.log", "logs/main.jsonl", QUOTE).passes();
    diff("logs", QUOTE).breaks().says("main.jsonl is a store");
  }

  @Test
  void anArchiveIsReadAsAFolderAndItsChecksumsCount() throws Exception {
    Path zip =
        zip("old.zip", "app.log", SAME + "{'state': {", "zone=home/0.csv", "grams,price\n200,3\n");
    diff("old.zip", QUOTE).fails().counts("2 same, 1 errors").says("line 2 of old.zip/app.log");
    Files.writeString(zip, Files.readString(zip, ISO_8859_1).replace("200,3", "201,3"), ISO_8859_1);
    diff("old.zip", QUOTE).breaks().says("the zip archive is damaged");
  }

  @Test
  void partitionsAreColumnsAndTheirValuesAreData() throws Exception {
    put("export/day=2026-03-01/zone=abroad/lane=LETTER/0.csv", "grams,price\n200,6\n");
    put("export/day=2026-03-01/zone=MARKER%20x/lane=PARCEL/0.csv", "grams,price\n200,3\n");
    FinishedGoal diff =
        diff("export", QUOTE)
            .fails()
            .counts("1 same, 1 changed")
            .omits("MARKER", "were not compared");
    assertThat(filesOf(diff)).containsExactly("day=2026-03-01/zone=*/lane=*/0.csv (file 1)");
    diff("export", QUOTE, "showValues=zone").says("zone=MARKER%20x/lane=*", "MARKER x");
    diff("export/day=2026-03-01/zone=abroad", QUOTE).passes().counts("1 same");
  }

  @Test
  void soAreTheNamesOfFilesAndFolders() throws Exception {
    put("logs/MARKER GmbH/4711-2026-03-01.log.gz", CHANGED);
    put("logs/MARKER@example.org.csv", "");
    put("logs/payments.log.120", CHANGED);

    FinishedGoal diff = diff("logs", QUOTE).fails().omits("MARKER", "4711-", "payments");
    assertThat(filesOf(diff))
        .allMatch(name -> name.matches("(\\*/\\*-2026-03-01.log.gz|\\*.log.120) \\(file \\d\\)"))
        .hasSize(2);
    assertThat(filesOf(diff("logs/payments.log*", QUOTE))).containsExactly("payments.log.120");
    assertThat(filesOf(diff("logs", QUOTE, "showValues=true")))
        .contains("MARKER GmbH/4711-2026-03-01.log.gz");
  }

  @Test
  void aFileThatLacksAColumnOfTheOthersIsNotTakenForNulls() throws Exception {
    build(ShopClass.POST.with("zone.equals(\"abroad\")", "\"abroad\".equals(zone)"));
    put("export/1.csv", "grams,price\n200,3\n");
    put("export/2.csv", "grams,zone,price\n200,home,3\n200,,3\n");
    diff("export", QUOTE).fails().counts("2 same, 1 errors").says("only another part", "of 1.csv");
    recordInputs("export", "main.jsonl", QUOTE).breaks().says("1.csv has no column for zone");
  }

  @Test
  void shardsAndAcceptancesHoldThroughARotation() throws Exception {
    put("logs/app.log.1", SAME + CHANGED);
    put("logs/app.log", "started\n" + CHANGED + SAME);
    assertThat(filesOf(diff("logs", QUOTE, "shard=1/2"))).containsExactly("app.log");
    assertThat(filesOf(diff("logs", QUOTE, "shard=2/2"))).containsExactly("app.log.1");
    assertThat(diff("logs", QUOTE).file("diff.csv")).contains("app.log.1:2");
    explain("logs", "app.log:2", QUOTE).says("line 2 of app.log");
    diff("logs", QUOTE, "reason=heavier").passes();

    put("logs/app.log.2.gz", SAME + CHANGED);
    put("logs/app.log.1", "started\n" + CHANGED + SAME);
    put("logs/app.log", SAME);
    build(ShopClass.POST.plus("int unused;"));
    diff("logs", QUOTE).passes().counts("3 same, 2 accepted");
    diff("logs", QUOTE, "shard=2/2").passes();
    put("logs/app.log", CHANGED);
    diff("logs", QUOTE).fails();
  }

  @Test
  void aPartitionThatTheCodeDoesNotKnowCountsAsItsColumnWould() throws Exception {
    put("export/day=2026-03-01/insured=true/0.csv", "grams,zone,lane,price\n200,home,LETTER,3\n");
    diff("export", QUOTE).fails().says("no longer gives: insured.");
    diff("export", QUOTE, "ignore=insured").passes();
    diff("export", QUOTE, "by=insured").passes();
    recordInputs("export", "main.jsonl", QUOTE).passes();
    put("logs/host=a/app.log", SAME);
    diff("logs", QUOTE).passes();
  }

  @Test
  void aPartitionMayBeNullOrAnArchive() throws Exception {
    build(
        ShopClass.POST.plus(
            "public String echo(int grams, String zone) { return zone == null ? \"null1\" : zone + \"1\"; }"));
    put("export/zone=NULL/0.csv", "grams,echo\n1,null1\n");
    zip("export/zone=home.zip", "0.csv", "grams,echo\n1,home1\n");
    diff("export", "method=shop.Post#echo").passes().counts("2 same");
  }
}
