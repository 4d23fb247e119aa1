package dev.solvi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Compiles variants of one catalog and compares their fingerprints. */
@Tag("current-jackson")
class FingerprintTest {
  private static final List<String> MEMBERS =
      List.of(
          "enum Tier { GOLD(3), BASIC(1); final int weight; Tier(int weight) { this.weight = weight; } }",
          "private final BigDecimal floor = new BigDecimal(\"10\");",
          "private final List<String> banned = List.of(\"XX\");",
          "@Fact int byTier(Tier tier) { switch (tier) { case BASIC: return 1; case GOLD: return 2; default: return 0; } }",
          "@Fact int byTierToo(Tier tier) { switch (tier) { case GOLD: return 7; default: return tier.weight; } }",
          "@Fact long large(List<Integer> items) { int least = 5; return items.stream().filter(item -> item > 41).count() + least; }",
          "@Fact long small(List<Integer> items) { return items.stream().filter(item -> item < 9).count(); }",
          """
          @Fact int anonymous(int age) {
            int captured = age + 1;
            return new java.util.function.IntSupplier() { public int getAsInt() { return captured * 11; } }.getAsInt();
          }""",
          "@Fact Object other() { return new Object() {}; }",
          "private final int cap; public Desk() { this(31); } Desk(int cap) { this.cap = cap; }",
          "@Fact boolean ranked(Limits.Rank rank) { return rank.compareTo(Limits.Rank.MID) > 0; }",
          "@Fact String priced() { return \"US$50\"; }",
          "@Fact Limits.Policy policy() { return new Limits.Strict(); }",
          "@Fact int applied(Limits.Policy policy) { return policy.apply(); }",
          "@Fact int registered(String country) { return Limits.CODES.get(country); }",
          "@Fact boolean over(BigDecimal amount) { return amount.compareTo(Limits.MAX) > 0; }",
          "@Fact boolean under(BigDecimal amount) { return amount.compareTo(floor) < 0; }",
          "@Fact boolean blocked(String country) { return banned.contains(country); }",
          "@Fact int rate(String country) { return Limits.RATES.get(country); }",
          "@Fact int helped(int age) { return Limits.helper(age); }",
          "@Fact int scored(int age) { return Limits.SCORER.score(age); }",
          "@Rule(options = {\"go\", \"stop\"}) String verdict(int age) { return age > 100 ? \"stop\" : \"go\"; }");
  private static final String ADULT =
      "@Check(hard = true, then = @Then(question = \"verdict\", answer = \"stop\")) boolean adult(int age) { return age >= 18; }\n";
  private static final String ALIVE =
      "@Check(hard = true) boolean alive(int age) { return age < 150; }\n";
  private static final String LIMITS =
      """
      class Limits {
        interface Scorer { int score(int age); }
        static class Linear implements Scorer { public int score(int age) { return age * 13; } int idle() { return 77; } }
        enum Rank { LOW, MID, HIGH }
        interface Policy { int apply(); }
        static class Strict implements Policy { public int apply() { return 61; } }
        static final Map<String, Integer> CODES = new HashMap<>();
        static final int NORWAY = register("NO", 47);
        static int register(String country, int code) { CODES.put(country, code); return code; }
        static final BigDecimal MIN = new BigDecimal("1.50");
        static final BigDecimal BASE = new BigDecimal("500");
        static final BigDecimal MAX = BASE.add(BigDecimal.ONE);
        static final Scorer SCORER = new Linear();
        static final Map<String, Integer> RATES;
        static {
          Map<String, Integer> rates = new HashMap<>();
          for (String country : List.of("DE", "FR")) { rates.put(country, 19); }
          RATES = Map.copyOf(rates);
        }
        static int helper(int n) { return n < 2 ? 23 : helper(n - 1); }
      }
      """;
  private static final String SOURCE = source(MEMBERS, ADULT + ALIVE);

  @TempDir static Path folder;
  private static Fingerprints original;

  private static String source(List<String> members, String checks) {
    return "package com.acme; import dev.solvi.*; import java.math.*; import java.util.*;\n"
        + "@Catalog public class Desk {\n"
        + String.join("\n", members)
        + "\n"
        + checks
        + "}\n"
        + LIMITS;
  }

  private static Fingerprints compile(String name, String source, String... options)
      throws Exception {
    Path out = Files.createTempDirectory(folder, "classes");
    Path file = Files.writeString(out.resolve(name + ".java"), source);
    var arguments = new ArrayList<>(List.of(options.length == 0 ? new String[] {"-g"} : options));
    arguments.addAll(
        List.of(
            "-proc:none",
            "-cp",
            System.getProperty("java.class.path"),
            "-d",
            out.toString(),
            file.toString()));
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, arguments.toArray(String[]::new)))
        .isZero();
    try (var loader = new URLClassLoader(new URL[] {out.toUri().toURL()})) {
      return DecisionSystem.of(loader.loadClass("com.acme." + name).getConstructor().newInstance())
          .fingerprints();
    }
  }

  @BeforeAll
  static void compileTheOriginal() throws Exception {
    original = compile("Desk", SOURCE);
  }

  @ParameterizedTest(name = "{0} -> {1} changes [{2}]")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      age > 100             | age > 40              | verdict
      "go", "stop"}         | "go", "stop", "x"}    | verdict
      answer = "stop"       | answer = "go"         | adult
      item > 41             | item >= 41            | large
      captured * 11         | captured * 12         | anonymous
      "500"                 | "501"                 | over
      "10"                  | "11"                  | under
      "XX"                  | "YY"                  | blocked
      country, 19           | country, 20           | rate
      ? 23                  | ? 24                  | helped
      age * 13              | age * 14              | scored
      GOLD(3)               | GOLD(4)               | byTierToo
      case GOLD: return 7   | case BASIC: return 7  | byTierToo
      this(31)              | this(32)              | blocked under
      LOW, MID, HIGH        | HIGH, MID, LOW        | ranked
      US$50                 | US$75                 | priced
      return 61             | return 62             | applied
      "NO", 47              | "NO", 48              | registered
      "1.50"                | "2.50"                |
      return 77             | return 78             |
      least                 | minimum               |
      captured              | renamed               |
      helper                | assistant             |
      ;                     | ; /* why */           |
      """)
  void anEditChangesJustThePartsThatReachIt(String from, String to, String part) throws Exception {
    assertThat(SOURCE).contains(from);

    Fingerprints edited = compile("Desk", SOURCE.replace(from, to));

    assertThat(original.parts().keySet())
        .filteredOn(name -> !original.parts().get(name).equals(edited.parts().get(name)))
        .containsExactlyElementsOf(part == null ? List.of() : List.of(part.split(" ", -1)));
    assertThat(edited.equals(original)).isEqualTo(part == null);
  }

  @Test
  void memberOrderLinesAndCompilerFlagsDoNotCount() throws Exception {
    var reversed = new ArrayList<>(MEMBERS);
    Collections.reverse(reversed);

    Fingerprints moved =
        compile(
            "Desk",
            source(reversed, ADULT + ALIVE).replace("{ ", "{\n\n"),
            "-g:none",
            "-parameters");

    assertThat(moved.parts()).isEqualTo(original.parts());
    assertThat(moved).isEqualTo(original);
  }

  @Test
  void theCatalogsNameDoesNotCount() throws Exception {
    assertThat(compile("Counter", SOURCE.replace("Desk", "Counter")).parts())
        .isEqualTo(original.parts());
  }

  @Test
  void theOrderOfHardChecksCounts() throws Exception {
    Fingerprints swapped = compile("Desk", source(MEMBERS, ALIVE + ADULT));

    assertThat(swapped.parts()).isEqualTo(original.parts());
    assertThat(swapped).isNotEqualTo(original);
  }

  @Test
  void classFilesWithoutParameterNamesAreRefusedWithTheRemedy() {
    assertThatThrownBy(() -> compile("Desk", SOURCE, "-g:none"))
        .hasMessageContaining("has no parameter names; compile with debug information");
  }
}
