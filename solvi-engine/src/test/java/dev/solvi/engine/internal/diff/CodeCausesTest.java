package dev.solvi.engine.internal.diff;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.engine.internal.worker.FinishedGoal;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** An edit to the code is named only if it changes the answer, and is shown as its line. */
@Tag("current-jackson")
class CodeCausesTest extends CauseFixture {
  private static final String LOG = "System.getProperty(\"pricing\");";

  private static final ShopClass STEPS =
      fee(
          """
          public static int of(int n) {
            // before
            int fee = 10;
            if (n >= 120 && n < 900) {
              fee += 5;
            }
            // after
            return fee * 2;
          }
          """);

  @Test
  void theEditedLineIsShownWithBothTextsInEveryReport() throws Exception {
    FinishedGoal diff = edited(STEPS, ">= 120", ">= 100", "// before", LOG);

    hasCauses(diff, "Fee.java:5  n >= 120  is now  n >= 100")
        .groups("1 of: (number) -> up [Fee.of code]")
        .logs("[ERROR]       Fee.java:5  n >= 120  is now  n >= 100");
    assertThat(diff.json("diff.json").at("/groups/0/causes/0").toString())
        .contains("\"file\":\"shop/Fee.java\",\"line\":5");
    assertThat(diff.everything()).contains("n &gt;= 120  is now  n &gt;= 100");
  }

  @Test
  void withoutTheEarlierSourcesTheOldTextComesFromTheBytecode() throws Exception {
    ShopClass either = STEPS.with("n >= 120 && n < 900", "n >= 120 || n < 9");
    String[] earlier = version(either, Map.of());
    recordFees(100);
    version(either.with(">= 120", ">= 100"), Map.of());

    hasCauses(diffFees(new String[] {earlier[0]}), "Fee.java:5  n >= 120  is now  n >= 100");
  }

  @Test
  void anAddedBlockIsShownByItsCondition() throws Exception {
    hasCauses(
        edited(STEPS, "// after", LOG + "\nif (n == 100) {\nfee = 0;\n}"),
        "Fee.java:9  added  if (n == 100)");
  }

  @Test
  void aRemovedStatementIsShownWhereItStood() throws Exception {
    hasCauses(
        edited(STEPS.with("// after", "fee -= 3;"), "fee -= 3;\n", ""),
        "Fee.java:8  removed  fee -= 3");
  }

  @Test
  void editsThatMatterOnlyTogetherAreNamedTogether() throws Exception {
    ShopClass gates =
        fee(
            """
            public static boolean of(int n) { return a(n) && b(n) && c(n); }
            static boolean a(int n) { return n > 200; }
            static boolean b(int n) { return n > 10; }
            static boolean c(int n) { return n > 300; }
            """);

    hasCauses(
        edited(gates, "> 200", "> 20", "> 10", "> 11", "> 300", "> 30"),
        "Fee.java:3  n > 200  is now  n > 20",
        "Fee.java:5  n > 300  is now  n > 30");
  }

  @Test
  void editsOfWhichEitherSufficesAreBothNamed() throws Exception {
    ShopClass gates = fee("public static boolean of(int n) {\nreturn n > 200\n|| n % 7 == 0;\n}\n");

    hasCauses(
        edited(gates, "> 200", "> 20", "% 7", "% 5"),
        "Fee.java:3  n > 200  is now  n > 20",
        "Fee.java:4  n % 7 == 0  is now  n % 5 == 0");
  }

  @Test
  void aRefactoringAroundTheEditIsNoCause() throws Exception {
    hasCauses(
        edited(
            STEPS,
            "// before",
            "long start = 7; boolean large = n >= 120;",
            "n >= 120 &&",
            "large &&",
            "// after",
            "try { Objects.checkIndex(n, 1000); } catch (RuntimeException e) { return -1; }",
            "fee * 2",
            "fee * 3"),
        "Fee.java:9  fee * 2  is now  fee * 3");
  }

  @Test
  void anEditIsFoundInARenamedMethodWithAnotherParameter() throws Exception {
    ShopClass before =
        fee(
            """
            public static int of(int n) { return base(n); }
            private static int base(int n) {
              int tens = n / 10;
              return tens + 4;
            }
            """);

    hasCauses(
        edited(before, "base(n)", "net(\"x\", n)", "base(int", "net(String why, int", "+ 4", "+ 5"),
        "Fee.java:5  tens + 4  is now  tens + 5");
  }

  @Test
  void aVoidMethodThatChangesASharedObjectIsNamed() throws Exception {
    ShopClass shared =
        fee(
            """
            int total;
            public static int of(int n) { Fee f = new Fee(); f.total = n; /**/ f.cut(); return f.total; }
            void cut() { total -= 10; }
            """);

    hasCauses(
        edited(shared, "/**/", LOG, "-= 10", "-= 90"),
        "Fee.java:4  total -= 10  is now  total -= 90");
  }

  @Test
  void aRenumberedLambdaOnAnotherThreadIsNamed() throws Exception {
    ShopClass async =
        fee(
            """
            public static int of(int n) {
              // before
              return java.util.concurrent.CompletableFuture.supplyAsync(
                  () -> n - 10).join();
            }
            """);

    hasCauses(
        edited(async, "// before", "Optional.of(n).orElseGet(() -> n * n / 3);", "- 10", "- 90"),
        "Fee.java:5  n - 10  is now  n - 90");
  }

  @Test
  void anEditIsFoundInARenumberedAnonymousClass() throws Exception {
    ShopClass anonymous =
        fee(
            """
            public static int of(int n) {
              // before
              return new java.util.function.IntSupplier() {
                public int getAsInt() {
                  return n + 1;
                }
              }.getAsInt();
            }
            """);
    String another =
        "new java.util.function.IntSupplier() { public int getAsInt() { return 0; } };";

    hasCauses(
        edited(anonymous, "// before", another, "n + 1", "n + 2"),
        "Fee.java:6  n + 1  is now  n + 2");
  }

  @Test
  void aFurtherConditionIsShownByItself() throws Exception {
    hasCauses(
        edited(STEPS.with("120", "20"), "n < 900", "n < 900 && n % 2 == 1"),
        "Fee.java:5  added  n % 2 == 1");
  }

  @Test
  void aConstantIsShownWhereItIsDeclared() throws Exception {
    ShopClass constants =
        fee(
            """
            static final int FLAT = 40;
            static final BigDecimal SHARE = new BigDecimal("0.10");
            static final BigDecimal OTHER = new BigDecimal("7");
            public static int of(int n) { return FLAT + SHARE.multiply(new BigDecimal(n)).intValue(); }
            """);

    hasCauses(
            edited(constants, "= 40", "= 45", "0.10", "0.20", "\"7\"", "\"8\""),
            "Fee.java:2  FLAT = 40  is now  FLAT = 45",
            "Fee.java:3  new BigDecimal(\"0.10\")  is now  new BigDecimal(\"0.20\")")
        .groups("1 of: (number) -> up [Fee.of code, Fee.SHARE code]");
  }

  @Test
  void anArgumentOnALineOfItsOwnIsShownThere() throws Exception {
    ShopClass table =
        fee(
            """
            static final Map<Integer, Integer> FEES = Map.of(
                50, 1,
                100, 2,
                150, 3);
            public static int of(int n) { return FEES.get(n); }
            """);

    hasCauses(
        edited(table, "50, 1", "50, 7", "100, 2", "100, 9"), "Fee.java:4  100, 2  is now  100, 9");
  }

  @Test
  void withoutTheEarlierSourcesANumberIsNotTakenForItsLikeOnAnotherLine() throws Exception {
    ShopClass table =
        fee(
            """
            static final List<Integer> FEES = Arrays.asList(
                1, 2,
                5, 7,
                2, 3);
            public static int of(int n) { return FEES.get(n / 33); }
            """);
    String[] earlier = version(table, Map.of());
    recordFees(100);
    version(table.with("5, 7", "5, 2"), Map.of());

    hasCauses(diffFees(new String[] {earlier[0]}), "Fee.java:4  5, 7  is now  5, 2");
  }

  @Test
  void aSecretInTheCodeIsNotRepeated() throws Exception {
    ShopClass signed =
        fee(
            """
            private static String password = "hunter2";
            public static int of(int n) { return password.length(); }
            """);

    hasCauses(edited(signed, "hunter2", "hunter22"), "Fee.java:2  changed").omits("hunter2");
  }

  @Test
  void aNewCaseOfOneSwitchDoesNotBlameAnother() throws Exception {
    ShopClass switches =
        fee(
            """
            static int first(DayOfWeek day) { return switch (day) { case MONDAY -> 1; default -> 0; }; }
            public static int of(int n) {
              switch (DayOfWeek.of(n / 20)) {
                case FRIDAY: return 30 + first(DayOfWeek.MONDAY);
                default: return 0;
              }
            }
            """);

    hasCauses(
        edited(
            switches, "case MONDAY", "case SUNDAY -> 2; case FRIDAY -> 3; case MONDAY", "30", "35"),
        "Fee.java:5  30 + first(DayOfWeek.MONDAY)  is now  35 + first(DayOfWeek.MONDAY)");
  }

  @Test
  void aNewOverrideIsNamedThoughNoLineWasEdited() throws Exception {
    ShopClass rates =
        fee(
            """
            static class Rate { int percent() { return 1; } }
            static class Gold extends Rate {
              // none
            }
            public static int of(int n) { Rate rate = new Gold(); return n * rate.percent(); }
            """);

    hasCauses(
            edited(rates, "// none", "int percent() { return 2; }"), "Fee.java:4  added  percent()")
        .groups("1 of: (number) -> up [Fee.Gold.percent new]");
  }

  @Test
  void whatOnlyLetsAnEditLinkIsNotShown() throws Exception {
    hasCauses(
        edited(
            STEPS.plus("// more"),
            "// more",
            "static final Cap CAP = new Cap(15); record Cap(int most) {}",
            "fee * 2",
            "Math.min(fee * 2, CAP.most())"),
        "Fee.java:9  fee * 2  is now  Math.min(fee * 2, CAP.most())");
  }

  @Test
  void aNewComponentOfTheInputOrTheResultIsNoCause() throws Exception {
    ShopClass records =
        fee(
            """
            public record In(int grams) {}
            public record Out(int fee) {}
            public static Out of(In n) {
              int fee = n.grams() / 10;
              return new Out(fee);
            }
            """);
    String[] earlier = version(records, Map.of());
    write("main.jsonl", "{'state': {'n': {'grams': 100}}, 'answers': {'fee': 10}}");
    version(
        with(
            records,
            "int grams",
            "int grams, Optional<String> note",
            "Out(int fee",
            "Out(int fee, int tax",
            "Out(fee",
            "Out(fee, 3",
            "/ 10",
            "/ 5"),
        Map.of());

    hasCauses(diffFees(earlier), "Fee.java:5  n.grams() / 10  is now  n.grams() / 5");
  }

  @Test
  void aHybridThatLoopsIsStopped() throws Exception {
    ShopClass loop =
        fee(
            """
            static long step() { return 2; }
            static long stop() { return 10; }
            public static long of(int n) { long i = 0; while (i != stop()) { i += step(); } return i; }
            """);

    hasCauses(
        edited(loop, "return 2", "return 3", "return 10", "return 9"),
        "Fee.java:2  return 2  is now  return 3",
        "Fee.java:3  return 10  is now  return 9");
  }

  private static ShopClass ladder(int rungs, String body) {
    return fee(
        IntStream.range(0, rungs)
            .mapToObj(i -> "  fee += " + body.replace("#", "" + i) + ";\n")
            .collect(
                joining("", "public static int of(int n) { int fee = 0;\n", "return fee; }\n")));
  }

  @Test
  void causesAreTheSameForAnyThreadsAndShards() throws Exception {
    String[] earlier = version(ladder(6, "n % 6 == # ? 10 : 0"), Map.of());
    recordFees(IntStream.range(0, 600).toArray());
    version(ladder(6, "n % 6 == # ? 20 : 0"), Map.of());
    String[] causes =
        IntStream.range(0, 6)
            .mapToObj(
                i ->
                    "Fee.java:%d  fee += n %% 6 == %d ? 10 : 0  is now  fee += n %% 6 == %d ? 20 : 0"
                        .formatted(i + 3, i, i))
            .toArray(String[]::new);

    hasCauses(diffFees(earlier, "threads=1"), causes);
    hasCauses(diffFees(earlier, "threads=4"), causes);
    hasCauses(diffFees(earlier, "shard=2/6"), causes[1]);
  }

  @Test
  void theCauseIsUnknownIfTooManyEditsMatterTogether() throws Exception {
    String[] earlier = version(ladder(45, "n + # + 100"), Map.of());
    recordFees(100);
    version(ladder(45, "n + # + 101"), Map.of());

    hasCauses(diffFees(earlier), "cause unknown");
  }

  @Test
  void aSubjectThatIsRecordedUnderAnotherNameHasCausesToo() throws Exception {
    String[] earlier = version(STEPS, Map.of());
    write("in.jsonl", "{'n': 100}");
    recordInputs("in.jsonl", "main.jsonl", FEE, "name=fees").passes();
    version(STEPS.with("* 2", "* 3"), Map.of());

    hasCauses(diffFees(earlier, "name=fees"), "Fee.java:9  fee * 2  is now  fee * 3");
  }
}
