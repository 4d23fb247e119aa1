package dev.solvi.engine.internal.diff;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.worker.FinishedGoal;
import java.io.IOException;
import java.nio.file.Files;
import java.time.LocalDate;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A group of changes says where it lies, in the code's own constants. */
@Tag("current-jackson")
class WhereTest extends CauseFixture {
  private static final ShopClass BY_SCORE =
      fee("public boolean of(int score, String country) { return score >= 680; }\n");

  /** Scores rise from 600 to 799, each once in Hungary, Poland and a third country. */
  private static String applicant(int n) {
    return "{'score': %d, 'country': '%s'}"
        .formatted(600 + (n - 1) / 3, new String[] {"HU", "PL", "MARKER"}[n % 3]);
  }

  private String[] recorded(ShopClass code, int count, IntFunction<String> input)
      throws IOException {
    String[] earlier = version(code, Map.of());
    record(count, input);
    return earlier;
  }

  private void record(int count, IntFunction<String> input) throws IOException {
    write("in.jsonl", lines(count, input));
    recordInputs("in.jsonl", "main.jsonl", FEE).passes();
  }

  private static JsonNode group(FinishedGoal diff) {
    return diff.json("diff.json").path("groups").path(0);
  }

  @Test
  void everyReportHasTheConditionAndItsExactness() throws IOException {
    String[] earlier = recorded(BY_SCORE, 600, WhereTest::applicant);
    version(BY_SCORE.with("680", "700"), Map.of());

    FinishedGoal diff =
        diffFees(earlier).fails().says("where 680 <= score < 700 (all 60 decisions there)");

    assertThat(group(diff).path("where")).hasToString("[\"680 <= score < 700\"]");
    assertThat(group(diff).path("there"))
        .hasToString("{\"decisions\":60,\"changed\":60,\"text\":\"all 60 decisions there\"}");
    assertThat(diff.file("diff.md")).contains("where 680 &lt;= score &lt; 700 (all 60");
    diffFees(earlier, "limit=270").says("where 680 <= score < 700 (all 30 decisions there)");
    diffFees(earlier, "shard=2/3").says("where 680 <= score < 700 (all 20 decisions there)");
    // Today's code has no 680, and of the scores below 700 too few changed.
    diffFees(new String[0]).fails().omits("where ");
  }

  @Test
  void noConditionFollowsSegmentsOfWhichOneIsHidden() throws IOException {
    ShopClass code =
        fee(
            "public boolean of(int score, String country, String zone) { return !zone.equals(\"ALPS\") || score >= 680; }\n");
    // The zone is CH with its 100, and LI with 3.
    IntFunction<String> input =
        n ->
            "{'score': %d, 'country': '%s', 'zone': '%s'}"
                .formatted(
                    n <= 3 ? 690 : 650 + n % 100,
                    n <= 3 ? "LI" : n <= 103 ? "CH" : n <= 183 ? "DE" : "FR",
                    n <= 103 ? "ALPS" : "PLAIN");
    String[] earlier = recorded(code, 243, input);
    version(code.with("680", "700"), Map.of());

    diffFees(earlier, "by=zone").says("where 680 <= score < 700 && zone == 'ALPS' (all 23");
    diffFees(earlier, "by=country").says("where 680 <= score < 700 (23 of the 57").omits("zone ==");
    diffFees(earlier, "by=score:680:682:700").fails().omits("<= score");
  }

  @Test
  void aBoundIsAConstantOfTheSystemThatSuitsTheField() throws IOException {
    ShopClass code =
        fee(
            """
        public boolean of(int stops, int kg) { return stops * stops < 9 && kg * 2.5 > 0; }
        }
        class Retry { boolean again(int attempt) { return attempt < 3; }
        """);
    String[] earlier = recorded(code, 120, n -> "{'stops': %d, 'kg': 1}".formatted(1 + n % 4));
    version(code.with("< 9", "< 99"), Map.of());

    diffFees(earlier).fails().omits("stops >= 3", "stops >= 2.5", "stops > 2.5");
  }

  @Test
  void aClassThatTheSystemOnlyKnowsByItsInterfaceLendsItsConstants() throws IOException {
    ShopClass code =
        fee(
            """
        public boolean of(int stops) throws Exception { return ((Rule) Class.forName("shop.Few").getDeclaredConstructor().newInstance()).test(stops); }
        }
        interface Rule { boolean test(int stops); }
        class Few implements Rule { public Few() {} public boolean test(int stops) { return stops < 30 || stops > 9000;  }
        """);
    String[] earlier = recorded(code, 120, n -> "{'stops': " + n + "}");
    version(code.with("||", "&&"), Map.of());

    diffFees(earlier).says("where stops < 30 (all 29");
  }

  @Test
  void aTextAndASettingMakeAConditionTogether() throws IOException {
    ShopClass code =
        fee(
            """
            public boolean of(int score, String country) throws Exception {
              var settings = new Properties();
              try (var in = Fee.class.getResourceAsStream("/fee.properties")) { settings.load(in); }
              return !country.equals("HU") || score >= Integer.parseInt(settings.getProperty("least"));
            }
            """);
    String[] earlier = version(code, Map.of("fee.properties", "least=500"));
    record(300, WhereTest::applicant);
    version(code, Map.of("fee.properties", "least=640\ndb.password=641"));

    diffFees(earlier)
        .says("where country == 'HU' && score < 640 (all 40 decisions there)")
        .omits("MARKER");
  }

  @Test
  void noValueOrKeyOfTheBaselineShowsHoweverWellItWouldFit() throws IOException {
    ShopClass code =
        fee(
            """
            public boolean of(String name, long account, Map<String, Integer> seen, String password) {
              return password.equals("opensesame") && name.length() > 9;
            }
            """);
    String[] earlier =
        recorded(
            code,
            100,
            n ->
                n % 2 == 0
                    ? "{'name': 'MARKER', 'account': 7654321, 'seen': {'MARKER': 0}, 'password': 'opensesame'}"
                    : "{'name': 'Bo', 'account': 7654322, 'seen': {'MARKER': 20}, 'password': 'x'}");
    version(code.with("> 9", "> 3"), Map.of());

    FinishedGoal diff =
        diffFees(earlier).fails().omits("MARKER", "765432", "password ==", "where ");

    assertThat(group(diff).path("count").asInt()).isEqualTo(50);
    assertThat(group(diff).path("where")).hasToString("[]");
  }

  @Test
  void aGroupOfFewerThanFiveSaysOnlyWhatItsCauseDoes() throws IOException {
    ShopClass code = BY_SCORE.with("score >= 680", "!country.equals(\"HU\") || score >= 680");
    String[] earlier = recorded(code, 300, WhereTest::applicant);

    version(code.with("680", "684"), Map.of());
    diffFees(earlier).says("where 680 <= score < 684 (4 of the 12 decisions there)");
    diffFees(new String[0]).fails().omits("where ");
    version(code.with("680", "685"), Map.of());
    diffFees(earlier).says("where 680 <= score < 685 && country == 'HU' (all 5 decisions there)");
  }

  @Test
  void anExportIsLocatedWithoutTheRowsThatCouldNotBeRerun() throws IOException {
    String[] earlier = version(BY_SCORE, Map.of());
    write(
        "export.csv",
        "score,country,of\n690,HU,true,surplus\n"
            + lines(100, n -> (649 + n) + ",HU," + (649 + n >= 680))
            + "690,HU,true,surplus\n");
    version(BY_SCORE.with("680", "700"), Map.of());

    diff("export.csv", FEE, earlier[0])
        .says("could not be re-run", "where 680 <= score < 700 (all 20 decisions there)");
  }

  @Test
  void whatACollaboratorAnsweredIsAnInputToo() throws Exception {
    var desk =
        new ShopClass(
            "Desk",
            """
            public class Desk {
              public interface Bureau { int score(int id); }
              private final Bureau bureau;
              public Desk(Bureau bureau) { this.bureau = bureau; }
              public boolean decide(int id) { return bureau.score(id) >= 620; }
              public static void serve(dev.solvi.store.Recorder recorder) {
                var desk = new Desk(recorder.watch(Bureau.class, id -> 600 + id * 37 % 100));
                for (int i = 0; i < 100; i++) {
                  int id = i;
                  recorder.record("shop.Desk#decide", Map.of("id", id), () -> desk.decide(id));
                }
              }
            }
            """);
    String against = build(desk);
    serve("Desk", "prod.jsonl");
    build(desk.with("620", "640"));

    FinishedGoal diff =
        diff("prod.jsonl", "method=shop.Desk#decide", against, "showValues=true")
            .says("where 620 <= bureau.score < 640 (all 20 decisions there)");

    assertThat(diff.json("diff.json").at("/withoutValues/groups/0/where"))
        .hasToString("[\"620 <= bureau.score < 640\"]");
  }

  @Test
  void anEarlierJarLendsItsDates() throws IOException {
    ShopClass code =
        fee(
            "public boolean of(LocalDate since) { return since.isBefore(LocalDate.of(2024, 2, 1)); }\n");
    recorded(code, 90, n -> "{'since': '" + LocalDate.ofYearDay(2024, n) + "'}");
    try (var jar = new JarOutputStream(Files.newOutputStream(module.resolve("old.jar")))) {
      jar.putNextEntry(new JarEntry("shop/Fee.class"));
      Files.copy(classes().resolve("shop/Fee.class"), jar);
    }
    version(code.with("2, 1", "3, 1"), Map.of());

    diffFees(new String[] {"against=old.jar"})
        .says("where 2024-02-01 <= since < 2024-03-01 (all 29 decisions there)");
  }
}
