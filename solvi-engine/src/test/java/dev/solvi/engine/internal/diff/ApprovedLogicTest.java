package dev.solvi.engine.internal.diff;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.solvi.engine.internal.files.ModuleBoundary;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.worker.FinishedGoal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** On a baseline that the approval has not seen, only the approved logic is green. */
@Tag("current-jackson")
class ApprovedLogicTest extends DiffFixture {
  private static final ShopClass FEES =
      new ShopClass(
          "Fees",
          """
          public class Fees {
            String rates = "data/rates.csv", zones = "data/zones.jsonl", store = "data/decisions.jsonl";
            Object tariff(String land) { return java.nio.file.Path.of("tariffs", "zone-" + land); }
            String toll(String land) { return "data/toll-" + land + ".csv"; }
            public int fee(int kilos) { return kilos * 3; }
          }
          """);
  private static final String JUNIT_TEST = "Lorg/junit/jupiter/api/Test;";

  @BeforeEach
  void aFeeIsApproved() throws IOException {
    build(FEES);
    write("seen.jsonl", "{'state': {'kilos': 2}, 'answers': {'fee': 4}}");
    write("unseen.jsonl", "{'state': {'kilos': 3}, 'answers': {'fee': 6}}");
    put("build-1/application.yml", "rate: 3\n");
    put("build-1/rules.properties", "folder=file:rules");
    put("sibling/tax.properties", "vat=20");
    put("tests/shop/Fixtures.class", "uses shop/UsedTest");
    put("tests/shop/UsedTest.class", JUNIT_TEST);
    jar("released.jar", "lib.properties", "v=1", 0);
    run("seen.jsonl", "reason=agreed").passes();
  }

  @Override
  ModuleLayout nextLayout() throws IOException {
    ModuleLayout plain = super.nextLayout();
    List<Path> folders = List.of(module.resolve("tests"), classes());
    return new ModuleLayout("shop", module, module, List.of(), folders, plain.target(), boundary);
  }

  @ParameterizedTest
  @CsvSource({
    "build-1/application.yml, code",
    "build-1/shop/AnotherImplementation.class, code",
    "tests/application-test.yml, code",
    "tests/shop/Fixtures.class, code",
    "tests/shop/UsedTest$1.class, code",
    "data/rates.csv, code",
    "data/zones.jsonl, code",
    "data/toll-DE.csv, code",
    "tariffs/old/DE.csv, code",
    "zone-DE.txt, code",
    "rules/limits.drl, code",
    "set/by/the/build.txt, code",
    "config/application.yml, code",
    "sibling/tax.properties, libraries"
  })
  void anyFileThatCanChangeAnAnswerMakesOtherLogic(String file, String part) throws IOException {
    put(file, "edited");

    run("unseen.jsonl").fails().says("It was for other " + part);
  }

  @Test
  void soDoesAnotherLibrary() throws IOException {
    jar("released.jar", "lib.properties", "v=2", 0);

    run("unseen.jsonl").fails().says("other libraries");
  }

  @Test
  void soDoesAnotherSetting() throws IOException {
    run("unseen.jsonl", "-Dpricing.rate=9").fails().says("other settings");
    run("unseen.jsonl", "-Dtokens.perDay=9").fails().says("other settings");
    run("unseen.jsonl", "confidenceTolerance=0.5").fails().says("other settings");
    boundary = new ModuleBoundary(List.of(), List.of("bureau"), List.of());
    run("unseen.jsonl").fails().says("other settings");
  }

  @Test
  void soDoesAnotherJdk() throws IOException {
    String file = "solvi-accepted.json";
    write(file, read(file).replace("-" + Runtime.version().feature() + "\"", "-11\""));

    run("unseen.jsonl").fails().says("another JDK");
    run("seen.jsonl").passes();
  }

  @Test
  void anotherBuildOfTheSameSourceIsTheSameLogic() throws IOException {
    build(FEES.with("public int", "\n\npublic int"));
    put("build-2/application.yml", "rate: 3\r\n");
    put("build-2/rules.properties", "folder=file:rules");
    put("data/export.csv", "kilos");
    recordInputs("seen.jsonl", "data/decisions.jsonl", "method=shop.Fees#fee").passes();
    put("tariffs/decisions.db", "");
    put("build-2/git.properties", "git.commit.id=abc");
    put("build-2/README.md", "Fees");
    put("README.md", "Fees");
    put("tests/shop/fees.cases.json", "{}");
    put("tests/shop/FeesTest.class", JUNIT_TEST);
    jar("released.jar", "lib.properties", "v=1", 1_700_000_000_000L);
    jar("sibling.jar", "tax.properties", "vat=20", 0);

    run(
            "unseen.jsonl",
            "libraries=sibling.jar,released.jar",
            "-Ddb.password=x",
            "-Ddb.pwd=y",
            "threads=1")
        .passes()
        .counts("1 accepted");
  }

  private FinishedGoal run(String baseline, String... more) throws IOException {
    var settings =
        new ArrayList<>(List.of("method=shop.Fees#fee", "libraries=sibling,released.jar"));
    settings.add("-Dlimits=" + module.resolve("set/by/the/build.txt"));
    settings.addAll(List.of(more));
    return diff(baseline, settings.toArray(String[]::new));
  }

  private void put(String file, String text) throws IOException {
    Files.createDirectories(module.resolve(file).getParent());
    write(file, text);
  }

  private void jar(String file, String name, String text, long time) throws IOException {
    try (var jar = new ZipOutputStream(Files.newOutputStream(module.resolve(file)))) {
      var entry = new ZipEntry(name);
      entry.setTime(time);
      jar.putNextEntry(entry);
      jar.write(text.getBytes(UTF_8));
    }
  }
}
