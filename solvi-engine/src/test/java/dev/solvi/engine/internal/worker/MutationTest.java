package dev.solvi.engine.internal.worker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.run.CrashGuard;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("current-jackson")
class MutationTest extends MutationFixture {
  private static final String THRESHOLD =
      """
      public class Rules {
        static boolean decide(int score) {
          return score >= 680;
        }
      }
      """;

  @Test
  void aMissingBoundaryCaseLeavesExactlyItsMutantAndANoteOrTheCaseMendsThat() throws IOException {
    compile(THRESHOLD);
    byte[] before = Files.readAllBytes(classes().resolve("shop/Rules.class"));
    cases("'score': 700 -> true", "'score': 679 -> false");

    mutate()
        .fails(
            "Rules.java:3  return score >= 680;\n  survived: score >= 680 -> score > 680",
            "5 mutants: 4 killed, 1 survived; score 80%, below solvi.minScore 100");
    assertThat(results().get("ok").booleanValue()).isFalse();
    assertThat(module.resolve("target/surefire-reports/TEST-solvi.mutate.mutants.xml"))
        .content()
        .contains("tests=\"6\"", "failures=\"2\"");
    assertThat(classes().resolve("shop/Rules.class")).hasBinaryContent(before);

    note(mutants("id", "survived").get(0), "scores come in steps of 25");
    mutate().passes("4 killed, 1 equivalent; score 100%");

    cases("'score': 680 -> true", "'score': 679 -> false");
    mutate().passes("5 killed", "solvi-equivalent.json:2  stale note: Rules.decide:", "is killed");
  }

  @Test
  void aCachedValueIsReachedByEachCaseThatReadsIt() throws IOException {
    compile(
        """
        public class Rules {
          static Integer limit;
          static boolean decide(int score) {
            if (limit == null) { limit = 680; }
            return score >= limit;
          }
        }
        """);
    cases("'score': 680 -> true", "'score': 679 -> false", "'score': 900 -> true");

    mutate();

    assertThat(mutants("change", "killed")).contains("680 -> 681");
  }

  private void note(String id, String why) throws IOException {
    write(
        "solvi-equivalent.json",
        "{'version': 1, 'equivalent': [\n{'id': '" + id + "', 'why': '" + why + "'}]}");
  }

  @Test
  void theScoreGatesOnlyBelowItsMinimum() throws IOException {
    compile(THRESHOLD);
    cases("'score': 680 -> true", "'score': 600 -> false");
    minScore = 80;
    mutate().passes("survived: score >= 680 -> score >= 679");
    minScore = 80.01;
    mutate().fails();
  }

  @Test
  void idsSurviveEditsElsewhereAndANoteOnChangedCodeIsStale() throws IOException {
    String code =
        "public class Rules { static boolean decide(int score) { %s return Optional.of(score).filter(s -> s >= %d).isPresent(); } %s }";
    compile(code.formatted("", 680, ""));
    cases("'score': 700 -> true", "'score': 0 -> false");
    mutate();
    List<String> ids = mutants("id");

    compile(
        code.formatted(
            "\nlong half = score / 2; if (Optional.of(half).filter(h -> h < 0).isPresent()) { return false; }\n",
            680,
            "void more() {}"));
    mutate();
    assertThat(mutants("id")).containsAll(ids).doesNotHaveDuplicates();

    note(ids.get(ids.size() - 1), "no such score");
    compile(code.formatted("", 690, ""));
    mutate().fails("is no longer a mutant", "1 stale note");
  }

  @Test
  void aNoteNeedsItsReasonAndAKnownVersion() throws IOException {
    compile(THRESHOLD);
    cases("'score': 680 -> true");
    note("Rules.decide:0", "...");
    mutate().breaks("solvi-equivalent.json:2  say in 'why'");
    write("solvi-equivalent.json", "{'version': 2}");
    mutate().breaks("format version 2");
    write("solvi-equivalent.json", "{'equivalent': [");
    mutate().breaks("solvi-equivalent.json:1  not valid JSON");
  }

  @Test
  void casesMustBeGreenFirstAndCorporaKillToo() throws IOException {
    compile(THRESHOLD);
    cases("'score': 679 -> true");
    mutate().fails("expected", "must be green first");
    assertThat(module.resolve("target/solvi/mutate.json")).doesNotExist();

    cases("'score': 679 -> false");
    write("a.corpus.json", "{'method': 'shop.Rules#decide', 'rows': [{'state': {'score': 680}}]}");
    mutate().fails("never pinned", "must be green first");
    write(
        "a.corpus.json",
        "{'method': 'shop.Rules#decide', 'rows': [{'state': {'score': 680}, 'answers': {'decide': true}}]}");
    mutate().passes("5 killed");
    assertThat(mutants("killedBy")).contains("a.corpus.json:1", "cases.json:2 'case 1'");
  }

  @Test
  void casesThatDependOnEachOtherAreRefused() throws IOException {
    compile(
        "public class Rules { static int seen; static int decide(int n) { return seen += n; } }");
    cases("'n': 1 -> 1", "'n': 2 -> 3");
    mutate().breaks("cases.json:3 'case 2' passes, but not when the cases run in reverse");
  }

  @Test
  void aMutantThatHarmsTheOthersVoidsTheRun() throws IOException {
    compile(
        """
        public class Rules {
          static String decide(int n) {
            if (n == 9) { System.getProperties().put("shop.closed", "closed"); }
            return System.getProperty("shop.closed", "open");
          }
        }
        """);
    cases("'n': 1 -> 'open'");
    try {
      mutate().breaks("fails on unchanged code now that the mutants have run");
    } finally {
      System.clearProperty("shop.closed");
    }
  }

  @Test
  void onlyTheCasesThatReachAMutantRunAndOnlyUntilOneKillsIt() throws IOException {
    compile(
        """
        public class Rules {
          interface Fee { int of(int n); }
          static class Unused implements Fee { public int of(int n) { return n * 11; } }
          static class Flat implements Fee { public int of(int n) { return n + 3; } }
          static final int[] OTHERS = {12};
          static int decide(int n) { Fee fee = new Flat(); return n > 100 ? fee.of(n) : n > 0 ? rare(n) : 0; }
          static int rare(int n) { return n * 7; }
          static int unrelated(int n) { return n * OTHERS[0]; }
        }
        """);
    cases("'n': 0 -> 0", "'n': 101 -> 104", "'n': 102 -> 105");
    targets = List.of("Rules.Flat", "shop.Rules#rare", "Unused", "Rules#static");
    mutate().breaks("cannot gate Unused, Rules#static in solvi.targets");
    minScore = 0;
    var asked = new ArrayList<Integer>();
    crashGuards =
        mutant ->
            item -> {
              if (mutant > 0 && item >= 0) {
                asked.add(item);
              }
              return null;
            };

    mutate()
        .passes(
            "uncovered: n * 7 -> n / 7", "Unused matches no code", "Rules#static matches no code");

    assertThat(mutants("change", "killed"))
        .containsExactly("3 -> 4", "n + 3 -> n - 3", "return n + 3 -> return 0");
    // Each killer runs again without its mutant, and all three do at the end.
    assertThat(asked).containsExactly(1, 1, 1, 1, 1, 1, 0, 1, 2);
  }

  @Test
  void endlessLoopsRecursionAndExitsEndTheirMutantAlone() throws IOException {
    compile(
        """
        public class Rules {
          static final int BASE = count(3);
          static int count(int n) { int c = 0; while (n > 0) { try { n = n - 1; c++; } catch (Throwable t) {} } return c; }
          static int sum(int n) { return n == 0 ? 0 : n + sum(n - 1); }
          static int decide(int n) { if (n == 9) { System.exit(3); } return BASE + sum(n); }
        }
        """);
    cases("'n': 2 -> 6");
    mutate();
    assertThat(mutants("change", "timeout")).contains("n > 0 -> true", "n - 1 -> n + 1");
    assertThat(mutants("change", "killed")).contains("n == 9 -> true", "n == 0 -> false", "3 -> 4");
  }

  @Test
  void aNewJvmKeepsTheVerdictsSoFarAndTakesTheDeathForOne() throws IOException {
    compile(THRESHOLD);
    cases("'score': 700 -> true", "'score': 600 -> false");
    crashGuards =
        mutant -> {
          if (mutant == 2) {
            throw new IllegalStateException("the JVM ends");
          }
          return CrashGuard.NONE;
        };
    assertThatThrownBy(() -> mutate(module)).hasMessage("the JVM ends");

    var overrun =
        new CrashGuard() {
          @Override
          public String enter(int item) {
            return "took too long";
          }

          @Override
          public boolean overran(int item) {
            return true;
          }
        };
    crashGuards = mutant -> mutant == 1 || mutant == 2 ? overrun : CrashGuard.NONE;
    mutate(module);

    assertThat(mutants("status"))
        .containsExactly("survived", "timeout", "killed", "killed", "killed");
  }

  @Test
  void codeOnOtherThreadsAndConstantsInFieldsAreReached() throws IOException {
    compile(
        """
        public class Rules {
          enum Tier { GOLD(8); final int off; Tier(int off) { this.off = off; } }
          private static final BigDecimal FEE = new BigDecimal("0.25");
          private int bonus = 40;
          BigDecimal decide(Tier tier) {
            return java.util.concurrent.CompletableFuture.supplyAsync(() -> FEE.add(BigDecimal.valueOf(tier.off + bonus))).join();
          }
        }
        """);
    cases("'tier': 'gold' -> 48.25");
    mutate().passes();
    assertThat(mutants("change", "killed"))
        .contains("'0.25' -> '0.26'", "40 -> 41", "8 -> 9", "tier.off + bonus -> tier.off - bonus");
  }

  @Test
  void aCatalogsHardChecksAndForcedAnswersAreMutatedAndItsExternalFactsAreNot() throws IOException {
    compile(
        """
        @Catalog public class Rules {
          enum Outcome { APPROVE, DECLINE }
          @Fact(external = true) int score(String id) { return id.length() * 7; }
          @Check(hard = true, then = {@Then(question = "outcome", answer = "decline"), @Then(question = "limit", answer = "0")})
          boolean adult(int age) { return age >= 18; }
          @Rule Outcome outcome(int age) { return Outcome.APPROVE; }
          @Rule int limit(int score) { return score * 5; }
        }
        """);
    write(
        "cases.json",
        "[{'state': {'age': 17}, 'ask': ['outcome'], 'expected': {'outcome': 'decline'}}]");
    mutate().fails();
    assertThat(mutants("change", "killed"))
        .contains(
            "hard check adult -> soft check",
            "adult forces outcome = decline -> not forced",
            "adult forces outcome = decline -> APPROVE");
    assertThat(mutants("change", "survived"))
        .contains("adult forces limit = 0 -> not forced", "adult forces limit = 0 -> 1");
    assertThat(mutants("change", "uncovered")).contains("score * 5 -> score / 5");
    assertThat(mutants("method")).doesNotContain("shop.Rules#score");
  }

  @Test
  void aSampleIsTheSameEachTimeAndNoMutantAtAllIsNoPass() throws IOException {
    compile(THRESHOLD);
    cases("'score': 680 -> true", "'score': 679 -> false");
    maxMutants = 2;
    mutate().passes("2 mutants", "3 more left out");
    List<String> drawn = mutants("id");
    mutate();
    assertThat(mutants("id")).isEqualTo(drawn);

    excludes = List.of("shop");
    assertThat(mutate().says("leave none of 5 mutants").verdict())
        .isEqualTo(GoalResult.Verdict.UNMATCHED);
    assertThat(results().get("ok").booleanValue()).isFalse();
  }

  @Test
  void functionsThatTheSetUpRegistersAreMutatedThoughNoCaseRunsThem() throws IOException {
    compile(
        """
        public class Rules {
          final Map<String, java.util.function.IntUnaryOperator> fees = new HashMap<>();
          public static Rules standard() {
            Rules rules = new Rules();
            rules.fees.put("a", n -> n + 3);
            rules.fees.put("b", n -> n * 5);
            rules.fees.put("c", Rules::rare);
            return rules;
          }
          static int rare(int n) { return n * 7; }
          int decide(String kind) { return fees.get(kind).applyAsInt(1); }
        }
        """);
    write(
        "cases.json",
        "{'method': 'shop.Rules#decide', 'instance': 'shop.Rules#standard', 'cases': [{'state': {'kind': 'a'}, 'expected': {'decide': 4}}]}");
    mutate().fails("uncovered: n * 5 -> n / 5", "uncovered: n * 7 -> n / 7");
  }

  @Test
  void eachLabelOfASwitchNeedsACase() throws IOException {
    compile(
        """
        public class Rules {
          enum Tier { GOLD, SILVER, TIN }
          static int decide(int n, String s, Tier t) {
            switch (n) { case 1: case 2: case 900: break; default: return 0; }
            switch (s) { case "Aa": case "BB": break; default: return 0; }
            switch (t) { case SILVER: case GOLD: return 5; default: return 0; }
          }
        }
        """);
    cases("'n': 1, 's': 'BB', 't': 'gold' -> 5");
    mutate().fails();
    assertThat(mutants("change", "killed"))
        .contains("case 1 -> default", "case 'BB' -> default", "case GOLD -> default");
    assertThat(mutants("change", "survived"))
        .containsExactly(
            "case 2 -> default",
            "case 900 -> default",
            "case 'Aa' -> default",
            "case SILVER -> default");
  }

  @Test
  void aNoteDoesNotPassToAnEqualComparisonAboveIt() throws IOException {
    compile(THRESHOLD);
    cases("'score': 700 -> true", "'score': 679 -> false");
    mutate();
    String id = mutants("id", "survived").get(0);
    note(id, "scores come in steps of 25");
    compile(THRESHOLD.replace("return", "if (score >= 680) { return true; } return"));
    mutate().fails("1 stale note");
    assertThat(mutants("id")).contains(id + "-1of2", id + "-2of2");
  }

  @Test
  void datesStayValidAndAConstantThatBreaksTheSetUpIsNoKill() throws IOException {
    compile(
        """
        public class Rules {
          static final LocalDate END = LocalDate.of(2026, 12, 31);
          static final MonthDay DUE = MonthDay.of(Month.JANUARY, 31);
          static final Map<Integer, String> LANES = Map.of(7, "a", 8, "b");
          static boolean decide(int n) { return LANES.containsKey(n) && DUE.atYear(n).isBefore(END); }
        }
        """);
    cases("'n': 8 -> true");
    mutate().fails("1 more could not be loaded");
    assertThat(mutants("change", "survived"))
        .contains("12 -> 10", "31 -> 30", "Month.JANUARY -> Month.MARCH");
    assertThat(mutants("change")).doesNotContain("7 -> 8", "12 -> 13", "31 -> 32");
  }
}
