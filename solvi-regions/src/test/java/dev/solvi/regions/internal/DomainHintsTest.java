package dev.solvi.regions.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.solvi.regions.internal.explore.RegionSet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The domain has what the code expects of its input, or the result says that it has not. */
class DomainHintsTest {
  @TempDir Path temp;

  static Stream<Arguments> code() {
    return Stream.of(
        arguments("int decide(String s) { return s == null ? 0 : 1; }", "s: any text, or null"),
        arguments(
            "record A(int n) {} record B(A a) {} int decide(B b) { return b.a() != null ? b.a().n() : 0; }",
            "a: or null"),
        arguments(
            "int decide(List<Integer> all) { int n = 0; for (Integer each : all) if (each != null) n++; return n; }",
            "all[i]: any int, or null"),
        arguments(
            "int decide(int[] all) { return all == null ? -1 : all.length; }",
            "all: 0 to 3 items, or null"),
        arguments(
            "int decide(Integer n) { return Optional.ofNullable(n).orElse(7); }",
            "n: any int, or null"),
        arguments(
            "int decide(Integer n) { return Objects.requireNonNullElse(n, 7); }",
            "n: any int, or null"),
        arguments("int decide(Integer n) { return Objects.requireNonNull(n); }", "n: any int"),
        arguments(
            "boolean decide(Boolean b) { return Boolean.TRUE.equals(b); }",
            "b: true or false, or null"),
        arguments("boolean decide(String s) { return \"A\".equals(s); }", "s: any text"),
        arguments(
            "int decide(int n) { Integer boxed = n; return boxed == null ? 0 : 1; }", "n: any int"),
        arguments(
            "boolean decide(BigDecimal rate) { return rate.compareTo(new BigDecimal(\"0.0350\")) > 0; }",
            "rate: any number"),
        arguments(
            "int decide(List<Integer> all) { int n = 0; for (int i = 0; i < all.size(); i++) n++; return all.size() >= 3 ? n : 0; }",
            "all: 0 to 3 items"));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("code")
  void theDomainFollowsTheCode(String members, String line) {
    RegionSet found = TestProject.desk(temp, members).decompose();

    assertThat(found.decision().domain().lines()).contains(line);
    RegionOracle.confirm(found);
  }

  @Test
  void aLibrarysTestForABlankTextIsOneCondition() {
    var project = new TestProject(temp);
    project.compile(
        project.write(
            "StringUtils.java",
            "package org.springframework.util; public class StringUtils { public static boolean hasText(String s) { return s != null && !s.chars().allMatch(Character::isWhitespace); } }"),
        project.write(
            "Desk.java",
            "package com.acme; public class Desk { int decide(String s) { return org.springframework.util.StringUtils.hasText(s) ? 1 : 0; } }"));
    RegionSet found = project.decompose();
    assertThat(TestProject.lines(found))
        .containsExactlyInAnyOrder("s == null -> 0", "s.isBlank() -> 0", "!s.isBlank() -> 1");
    RegionOracle.confirm(found);
  }

  @Test
  void aNullCheckInALibraryGivesARegion() throws IOException {
    var project = new TestProject(temp);
    project.compile(
        project.write(
            "Defaults.java",
            "package lib; public class Defaults { public static <T> T or(T a, T b) { return a != null ? a : b; } }"),
        project.write(
            "Desk.java",
            "package com.acme; public class Desk { int decide(Integer n) { return lib.Defaults.or(n, 7); } }"));
    Files.createDirectories(project.library);
    Files.move(project.classes.resolve("lib"), project.library.resolve("lib"));
    assertThat(TestProject.lines(project.decompose())).contains("n == null -> 7").hasSize(2);
  }

  @Test
  void listsGetAsLongAsABranchNeeds() {
    TestProject project =
        TestProject.desk(
            temp,
            "boolean decide(List<Boolean> all) { return all.stream().filter(x -> x).count() >= 5; }");
    RegionSet found =
        project
            .decomposer()
            .decomposeWithLongerLists(project.decisions("com.acme.Desk#decide").get(0));
    assertThat(TestProject.lines(found)).anyMatch(line -> line.endsWith("-> true"));
  }

  @Test
  void aListsLengthIsAGapUntilTheUserLimitsIt() {
    String code =
        "record Order(List<Integer> items) {} int decide(Order order, int n) { int h = 0; for (int x : order.items()) h = h * n + x; return h; }";
    assertThat(TestProject.desk(temp, code).decompose().gaps())
        .singleElement()
        .asString()
        .isEqualTo(
            "order.items: more than 3 items are not tried; to accept that, set solvi.maxItems=3 or solvi.ranges=order.items.size=..3");
    assertThat(TestProject.desk(temp, code).range("order.items.size=..2").decompose().gaps())
        .isEmpty();
    assertThat(TestProject.desk(temp, code).maxItems(3).decompose().gaps()).isEmpty();
  }

  @Test
  void aListWhoseEndTheCodeNeverSeeksNeedsNoLimit() {
    String code =
        "int decide(List<Integer> all, int[] unread) { return all.isEmpty() ? 0 : all.get(0); }";
    assertThat(TestProject.desk(temp, code).decompose().gaps()).isEmpty();
  }

  @Test
  void untestedNullsAndNaNAddNoRows() {
    RegionSet found =
        TestProject.desk(
                temp,
                "enum K { A, B } int decide(K k, String s, double x) { return k == K.A && Math.max(x, 0) > 5 ? s.length() : 0; }")
            .decompose();
    assertThat(TestProject.lines(found))
        .containsExactlyInAnyOrder(
            "k == A, x > 5.0 -> s.length()",
            "k == A, 0.0 <= x <= 5.0 -> 0",
            "k == A, x < 0.0 -> 0",
            "k == B -> 0");
    assertThat(found.unlisted()).isNotEmpty();
    RegionOracle.confirm(found);
  }

  @Test
  void aBranchForUnusualValuesIsNotUnreachable() {
    RegionSet found =
        TestProject.desk(
                temp,
                "enum K { A } int decide(K k, BigDecimal m) { return k != K.A ? 0 : m.signum() > 0 && m.doubleValue() < 0.001 ? 1 : 2; }")
            .decompose();
    assertThat(found.unreachable()).isEmpty();
    assertThat(TestProject.lines(found))
        .contains("k == null -> 0")
        .anyMatch(line -> line.endsWith("-> 1"));
    RegionOracle.confirm(found);
  }
}
