package dev.solvi.regions.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.solvi.regions.internal.explore.RegionSet;
import dev.solvi.regions.internal.explore.RegionSplitter;
import dev.solvi.regions.internal.machine.AnalysisGap;
import dev.solvi.regions.internal.smt.Z3;
import dev.solvi.regions.internal.solve.ConstraintSolver;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Whatever is not followed makes the result partial, and is named with its place. */
class GapsTest {
  @TempDir Path temp;

  static Stream<Arguments> code() {
    return Stream.of(
        arguments(
            "int decide(int a, int b) { Set<Integer> all = new HashSet<>();\n Collections.addAll(all, a, b); return all.size(); }",
            "Desk.java:2: Collections.addAll has no model"),
        arguments(
            "static final Set<String> ALL = Collections.unmodifiableSet(new TreeSet<>(String.CASE_INSENSITIVE_ORDER)); boolean decide(String s) {\n return ALL.contains(s); }",
            "Desk.java:2: Set.contains has no model"),
        arguments(
            "enum F { A, B } String decide(Set<F> all) {\n for (F f : all) return f.name(); return \"\"; }",
            "Desk.java:2: the code goes through a set"),
        arguments(
            "static class X extends RuntimeException { X(int n) { if (n > 50) throw new IllegalArgumentException(); } } int decide(int n) {\n throw new X(n); }",
            "Desk.java:2: the checks in the constructor of X"),
        arguments(
            "boolean decide(int n) {\n return Boolean.getBoolean(\"promo\"); }",
            "Desk.java:2: Boolean.getBoolean reaches outside"),
        arguments(
            "static final ThreadLocal<String> USER = new ThreadLocal<>(); boolean decide(int n) {\n return USER.get() == null; }",
            "Desk.java:2: ThreadLocal.get reaches outside"),
        arguments(
            "boolean decide(int n) {\n return new GregorianCalendar().get(Calendar.MONTH) == 5; }",
            "Desk.java:2: new GregorianCalendar does not follow"),
        arguments(
            "final StringBuilder seen = new StringBuilder(); int decide(int n) {\n return seen.append('x').length(); }",
            "Desk.java:2: StringBuilder.append keeps state"),
        arguments(
            "boolean decide(double x) {\n return Math.log(x) > 2; }",
            "Desk.java:2: Math.log has no model"),
        arguments(
            "boolean decide(LocalDate d) {\n return ZonedDateTime.now().getHour() < d.getYear(); }",
            "Desk.java:2: ZonedDateTime.getHour looks at the time of day"),
        arguments(
            "boolean decide(LocalDate d) {\n return d.getYear() < day.get().getValue(); }"
                + " static java.util.function.Supplier<Year> day = Year::now;",
            "Desk.java:2: the time or a random value does not follow from the input"),
        arguments(
            "boolean decide(Clock clock) {\n return LocalTime.now(clock).getHour() > 9; }",
            "Desk.java:2: LocalTime.now reads the time"),
        arguments(
            "int calls; boolean decide(int n) {\n return calls++ > n; }",
            "Desk.java:2: the field calls keeps state"),
        arguments(
            "final Set<String> seen = new HashSet<>(); boolean decide(int n) {\n return seen.add(\"x\"); }",
            "Desk.java:2: Set.add keeps state"),
        arguments(
            "boolean decide(Integer a, Integer b) {\n return a == b; }",
            "Desk.java:2: == compares the identity of two Integers"),
        arguments(
            "int decide(int n) { int sum = 0;\n for (int i = 0; i < n; i++) sum += i; return sum; }",
            "Desk.java:2: a loop depends on the input"),
        arguments(
            "String decide(String s) {\n return new Scanner(s).next(); }",
            "Desk.java:2: new Scanner has no model"),
        arguments(
            "int decide(Set<String> limits) { return limits.size(); }",
            "limits: a Set<String> is not varied"),
        arguments(
            "boolean decide(int n) {\n return String.format(\"%d\", n).length() > 2; }",
            "Desk.java:2: String.format has no model"),
        arguments(
            "int decide(String a, String b) {\n return new HashSet<>(List.of(a, b)).size(); }",
            "Desk.java:2: new HashSet has no model"),
        arguments(
            "int decide(int a, int b) { int[] all = {a, b};\n Arrays.sort(all); return all[0]; }",
            "Desk.java:2: Arrays.sort has no model"),
        arguments(
            "record I(int n) {} static final Comparator<I> BY = Comparator.comparing(I::n); I decide(I a, I b) {\n return Stream.of(a, b).max(BY).get(); }",
            "Desk.java:2: Stream.max has no model"),
        arguments(
            "int decide(int n) {\n return java.util.concurrent.CompletableFuture.supplyAsync(() -> n).join(); }",
            "Desk.java:2: CompletableFuture.supplyAsync may run on another thread"),
        arguments(
            "@Prepare Map<String, Object> tidy(Map<String, Object> s) {\n return s.get(\"n\") instanceof Integer ? s : Map.of(); } @Rule boolean decide(int n) { return n > 1; }",
            "Desk.java:2: @Prepare reads the value of n"));
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource("code")
  void isNamed(String members, String gap) {
    RegionSet found = TestProject.desk(temp, members).decompose();
    assertThat(found.gaps()).anySatisfy(each -> assertThat(each.toString()).startsWith(gap));
    assertThat(found.unreachable()).isEmpty();
  }

  @Test
  void aCopyOfAFinallyBlockIsNotUnreachable() {
    assertThat(
            TestProject.desk(
                    temp,
                    "int decide(int n) { int r = 0; try { r = 10 / n; } finally { if (n > 3) r++; } return r; }")
                .decompose()
                .unreachable())
        .isEmpty();
  }

  @Test
  void bothSidesOfAnUnmodelledCallAreStillFound() {
    RegionSet found =
        TestProject.desk(temp, "boolean decide(double x) { return Math.log(x) > 2; }").decompose();
    assertThat(found.regions())
        .extracting(region -> region.example().result().toString())
        .containsExactlyInAnyOrder("true", "false");
  }

  @Test
  void aCrashOfTheSolverLeavesAPartialResult() {
    TestProject project =
        TestProject.desk(temp, "int decide(double n) { return n < 12 ? 0 : n < 5 ? 1 : 2; }");
    var solver =
        new ConstraintSolver(
            Z3.load(Duration.ofSeconds(1)), ConstraintSolver.USUAL_EFFORT, () -> "crashed");
    RegionSet found =
        new RegionSplitter(solver, 10).decompose(project.decisions("com.acme.Desk#decide").get(0));
    assertThat(found.regions()).hasSize(2);
    assertThat(found.gaps())
        .extracting(AnalysisGap::toString)
        .containsExactly(
            "Desk.java:1: the solver crashed, so it cannot tell whether n < 5.0 can hold");
  }

  @Test
  void aSolverOutOfBudgetLeavesAPartialResult() {
    TestProject project =
        TestProject.desk(
            temp,
            "boolean decide(long a, long b) { return a > 1 && b > 1 && a < 1e9 && b < 1e9 && a * b == 1000000007L * 998244353L; }");
    RegionSet found =
        new RegionSplitter(
                new ConstraintSolver(Z3.load(Duration.ofSeconds(5)), 1_000, () -> null), 10)
            .decompose(project.decisions("com.acme.Desk#decide").get(0));
    assertThat(found.gaps())
        .anySatisfy(
            gap -> assertThat(gap.why()).startsWith("the solver cannot tell whether a * b =="));
  }

  @Test
  void whereZ3CannotLoadTheMessageSaysWhatToDo() throws Exception {
    TestProject project = TestProject.desk(temp, "boolean decide(int n) { return n > 1; }");
    assertThat(
            ForkedJvm.regions(
                System.getProperty("java.home"),
                "-Djava.io.tmpdir=" + temp.resolve("absent"),
                project,
                List.of("com.acme.Desk#decide")))
        .anySatisfy(
            line ->
                assertThat(line)
                    .contains(
                        "the solver Z3 cannot be loaded", "java.io.tmpdir", "work without it"));
  }
}
