package dev.solvi.engine.internal.worker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.SearchSettings;
import dev.solvi.internal.json.JsonReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Searches code that JDK 25 compiled, in a fork of that JDK. */
@Tag("current-jackson")
class PatternSwitchTest {
  private static final String JDK = System.getenv().getOrDefault("JAVA25_HOME", "");

  private static final String FEES =
      """
      package shop;
      public class Fees {
        public sealed interface Payment {}
        public record Card(int cents) implements Payment {}
        public record Transfer(String country) implements Payment {}
        public enum Tier { BASIC, GOLD, STAFF }

        public static int fee(Payment payment) {
          return switch (payment) {
            case Card(int cents) when cents > 5000 -> 90;
            case Card card -> 30;
            case Transfer(String country) when country.equals("NO") -> 7;
            case Transfer _ -> 5;
          };
        }

        static int rebate(Tier tier, int years) {
          return switch (tier) {
            case null -> 1;
            case GOLD -> 20;
            case Tier other when years > 9 -> 10;
            default -> perk(tier);
          };
        }

        static int perk(Object holder) {
          return switch (holder) {
            case Tier.STAFF -> 50;
            default -> 2;
          };
        }

        public static int total(Payment payment, Tier tier, int years) {
          return Integer.sum(fee(payment), rebate(tier, years));
        }

        public static int planted(Payment payment, String code, Tier tier) {
          int first = switch (payment) {
            case Card(int cents) when cents == 73412 -> throw new IllegalStateException("a guard");
            case Card _ -> 1;
            case Transfer _ -> throw new IllegalStateException("a class");
          };
          int second = switch (code) {
            case "houseboat" -> throw new IllegalStateException("a label");
            case String other when other.isEmpty() -> 0;
            default -> 1;
          };
          return switch (tier) {
            case STAFF -> throw new IllegalStateException("a constant");
            case Tier other -> first * second;
          };
        }
      }
      """;

  private static ForkedModule module;

  @BeforeAll
  static void compile(@TempDir Path folder) throws Exception {
    if (JDK.isEmpty()) {
      System.err.println(
          "[WARNING] Skipped PatternSwitchTest: set JAVA25_HOME to a JDK 25 to run it");
    }
    assumeTrue(!JDK.isEmpty(), "JAVA25_HOME is not set");
    module = new ForkedModule(folder, Path.of(JDK));
    module.compile("shop.Fees", FEES, "classes");
  }

  @Test
  void fuzzingReachesEveryKindOfLabel() throws Exception {
    Request.Test test =
        module.cases(
            "shop.Fees#planted",
            SearchSettings.NONE.with(new SearchSettings.Fuzzing(400, false, false)),
            "'payment': {'@variant': 'Card', 'cents': 100}, 'code': 'car', 'tier': 'BASIC' -> 1");
    module
        .fork(test)
        .fails(
            "4 findings",
            "a guard",
            "a class",
            "a label",
            "a constant",
            "73412",
            "Branches reached: 12 of 12");
  }

  @Test
  void mutantsAreInWhatAPersonWroteAndThoroughCasesKillThemAll() throws Exception {
    String card = "'payment': {'@variant': 'Card', 'cents': ";
    String transfer = "'payment': {'@variant': 'Transfer', 'country': ";
    Request.Test test =
        module.cases(
            "shop.Fees#total",
            SearchSettings.NONE,
            card + "5001}, 'tier': null, 'years': 0 -> 91",
            card + "5000}, 'tier': 'GOLD', 'years': 0 -> 50",
            transfer + "'NO'}, 'tier': 'BASIC', 'years': 10 -> 17",
            transfer + "'SE'}, 'tier': 'BASIC', 'years': 9 -> 7",
            transfer + "'SE'}, 'tier': 'STAFF', 'years': 9 -> 55");
    List<String> changes = mutantsOf(test);
    assertThat(changes)
        .filteredOn(change -> change.startsWith("case "))
        .map(change -> change.replace(" -> default", ""))
        .containsExactly(
            "case Card",
            "case Card",
            "case Transfer",
            "case Transfer",
            "case null",
            "case GOLD",
            "case Tier",
            "case STAFF");
    // None is of the numbers by which the compiler resumes a switch after a guard.
    assertThat(changes)
        .filteredOn(change -> change.matches("\\d+ -> \\d+"))
        .containsExactly(
            "90 -> 91",
            "30 -> 31",
            "7 -> 8",
            "5 -> 6",
            "1 -> 0",
            "20 -> 21",
            "10 -> 11",
            "50 -> 51",
            "2 -> 3");
    assertThat(changes).contains("cents > 5000 -> cents >= 5000", "country.equals('NO') -> true");
  }

  private List<String> mutantsOf(Request.Test test) throws Exception {
    module.fork(new Request.Mutate(test, 100, List.of(), List.of(), 0, null)).passes();
    var changes = new ArrayList<String>();
    JsonReader.parse(Files.readString(module.folder().resolve("target/solvi/mutate.json")))
        .get("mutants")
        .forEach(mutant -> changes.add(mutant.get("change").asText().replace('"', '\'')));
    return changes;
  }
}
