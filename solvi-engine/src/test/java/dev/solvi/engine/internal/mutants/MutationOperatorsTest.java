package dev.solvi.engine.internal.mutants;

import static dev.solvi.engine.internal.bytecode.CompiledClasses.call;
import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.engine.internal.bytecode.CompiledClasses;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.Month;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each mutant is loaded, which verifies it, and is listed with the result that it gives. */
class MutationOperatorsTest {
  private static URLClassLoader project;
  private static MutantClassLoaders loaders;

  @BeforeAll
  static void compile(@TempDir Path folder) throws IOException {
    project =
        CompiledClasses.of(
                folder,
                """
        static boolean adult(int age) { return age >= 18; }
        static boolean both(boolean a, boolean b) { return a && b; }
        static long net(long gross, long tax) { return gross - tax; }
        static int bits(int a, int b) { return a & b; }
        static int next(int n) { n++; return -n; }
        static double rate() { return 0.25; }
        static String label() { return "ok"; }
        static DayOfWeek day() { return DayOfWeek.SUNDAY; }
        static Object yearEnd() { return LocalDate.of(2026, 12, 31); }
        static long round(double x) { return Math.round(x); }
        static BigDecimal whole(BigDecimal x) { return x.setScale(0, RoundingMode.HALF_UP); }
        static BigDecimal times(BigDecimal a, BigDecimal b) { return a.multiply(b); }
        static boolean late(LocalDate paid, LocalDate due) { return paid.isAfter(due); }
        static List<String> emptied(String tag) { var all = new ArrayList<>(List.of(tag)); all.clear(); return all; }
        static Object byText(String s) { return switch (s) { case "a" -> s; case "b" -> s + s; default -> null; }; }
        static Object byEnum(Month m) { return switch (m) { case MAY -> m; case JUNE -> m; default -> null; }; }
        """)
            .loader();
    loaders = new MutantClassLoaders(project, List.of(folder), List.of());
  }

  @AfterAll
  static void close() throws IOException {
    project.close();
  }

  private static List<String> results(String method, Object... arguments) {
    return loaders.mutantsOf("shop/Rules").stream()
        .filter(mutant -> mutant.method().name().equals(method))
        .map(
            mutant ->
                "%s %s: %s"
                    .formatted(
                        mutant.kind(),
                        mutant.change(),
                        call(loaders.with(mutant).orElseThrow(), method, arguments)))
        .toList();
  }

  @Test
  void aThresholdHasAMutantToKillOnEitherSide() {
    assertThat(results("adult", 18))
        .containsExactly(
            "CONSTANT age >= 18 -> age >= 17: true",
            "BOUNDARY age >= 18 -> age > 18: false",
            "SENSE age >= 18 -> age < 18: false",
            "GUARD age >= 18 -> true: true",
            "GUARD age >= 18 -> false: false");
    assertThat(results("adult", 17)).contains("CONSTANT age >= 18 -> age >= 17: true");
  }

  @Test
  void andBecomesOr() {
    assertThat(results("both", false, true))
        .containsExactly(
            "SENSE a -> !a: true",
            "GUARD a -> true: true",
            "GUARD a -> false: false",
            "AND_OR a && ... -> a || ...: true",
            "SENSE b -> !b: false",
            "GUARD b -> true: false",
            "GUARD b -> false: false");
  }

  @Test
  void operatorsBecomeTheirOpposites() {
    assertThat(results("net", 10L, 3L))
        .containsExactly(
            "ARITHMETIC gross - tax -> gross + tax: 13",
            "RESULT return gross - tax -> return 0: 0");
    assertThat(results("bits", 6, 3))
        .containsExactly("ARITHMETIC a & b -> a | b: 7", "RESULT return a & b -> return 0: 0");
    assertThat(results("next", 5))
        .containsExactly(
            "ARITHMETIC n += 1 -> n += -1: -4",
            "ARITHMETIC -n -> n: 6",
            "RESULT return -n -> return 0: 0");
    assertThat(results("times", BigDecimal.ONE, BigDecimal.TEN))
        .containsExactly(
            "ARITHMETIC a.multiply(b) -> a.divide(b): 0.1",
            "RESULT return a.multiply(b) -> return 0: 0");
  }

  @Test
  void constantsBecomeTheirNeighbours() {
    assertThat(results("rate")).containsExactly("CONSTANT 0.25 -> 0.26: 0.26");
    assertThat(results("label")).containsExactly("CONSTANT \"ok\" -> \"ok~\": ok~");
    assertThat(results("day"))
        .containsExactly("CONSTANT DayOfWeek.SUNDAY -> DayOfWeek.MONDAY: MONDAY");
  }

  @Test
  void aChangedDateIsStillADate() {
    assertThat(results("yearEnd"))
        .containsExactly(
            "CONSTANT 2026 -> 2027: 2027-12-31",
            "CONSTANT 12 -> 10: 2026-10-31",
            "CONSTANT 31 -> 30: 2026-12-30",
            "RESULT return LocalDate.of(2026, 12, 31) -> return null: null");
  }

  @Test
  void roundingGoesAnotherWay() {
    assertThat(results("round", 2.5))
        .containsExactly(
            "ROUNDING Math.round(x) -> (long) x: 2", "RESULT return Math.round(x) -> return 0: 0");
    assertThat(results("whole", new BigDecimal("2.5")))
        .containsExactly(
            "CONSTANT 0 -> 1: 2.5",
            "ROUNDING RoundingMode.HALF_UP -> RoundingMode.HALF_DOWN: 2",
            "ROUNDING RoundingMode.HALF_UP -> RoundingMode.DOWN: 2",
            "RESULT return x.setScale(0, RoundingMode.HALF_UP) -> return 0: 0");
  }

  @Test
  void aComparisonOfDatesHasABoundaryToo() {
    assertThat(results("late", LocalDate.EPOCH, LocalDate.EPOCH))
        .containsExactly(
            "BOUNDARY paid.isAfter(due) -> (!paid.isBefore(due)): true",
                "SENSE paid.isAfter(due) -> paid.isBefore(due): false",
            "RESULT return paid.isAfter(due) -> return true: true",
                "RESULT return paid.isAfter(due) -> return false: false");
  }

  @Test
  void aVoidCallIsRemoved() {
    assertThat(results("emptied", "a"))
        .containsExactly(
            "CALL all.clear() -> not called: [a]", "RESULT return all -> return List.of(): []");
  }

  @Test
  void eachLabelGoesToTheDefaultUnderItsOwnName() {
    assertThat(results("byText", "b"))
        .containsExactly("LABEL case \"a\" -> default: bb", "LABEL case \"b\" -> default: null");
    assertThat(results("byEnum", Month.MAY))
        .containsExactly("LABEL case MAY -> default: null", "LABEL case JUNE -> default: MAY");
  }
}
