package dev.solvi.regions.internal.library;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.solvi.engine.internal.protocol.EarlierBuildFiles;
import dev.solvi.engine.internal.protocol.SolverRequest;
import dev.solvi.regions.internal.RegionOracle;
import dev.solvi.regions.internal.TestProject;
import dev.solvi.regions.internal.explore.RegionSet;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Maps in the input, characters, patterns and times are followed as the real code behaves. */
class FollowedLibrariesTest {
  private static final String PATTERN = "java.util.regex.Pattern";
  private static final String ZIP =
      "static final " + PATTERN + " ZIP = " + PATTERN + ".compile(\"([A-Z]{2})-(\\\\d{4})\"); ";

  @TempDir Path temp;

  static Stream<Arguments> decisions() {
    return Stream.of(
        arguments(
            "Character.isDigit(code.charAt(0))",
            "int decide(String code) { return code.isEmpty() ? 0 : Character.isDigit(code.charAt(0)) ? 1 : Character.isUpperCase(code.charAt(0)) ? 2 : 3; }"),
        arguments(
            "Character.digit(c, 16) > 9",
            "char decide(char c) { return Character.digit(c, 16) > 9 ? Character.toUpperCase(c) : c; }"),
        arguments(
            "zip.matches(\"([A-Z]{2})-(\\\\d{4})\") -> zip.matches(\"([A-Z]{2})-(\\\\d{4})\").group(1)",
            ZIP
                + "String decide(String zip) { var m = ZIP.matcher(zip); return m.matches() ? m.group(1) : \"?\"; }"),
        arguments(
            "note.find(\"^urgent\")",
            "int decide(String note) { return %1$s.compile(\"^urgent\", %1$s.CASE_INSENSITIVE).matcher(note).find() ? 1 : %1$s.compile(\"x\\\\d$\").matcher(note).find() ? 2 : 3; }"
                .formatted(PATTERN)),
        arguments(
            "placed < 2026-03-01T00:00:00Z",
            "boolean decide(Instant placed) { return placed.isBefore(Instant.parse(\"2026-03-01T00:00:00Z\")) ? true : false; }"),
        arguments(
            "Duration.between(placed, Instant.now(clock)).toHours() > 24",
            "int decide(Instant placed, Clock clock) { return Duration.between(placed, Instant.now(clock)).toHours() > 24 ? 5 : 0; }"),
        arguments(
            "at.getHour() >= 22",
            "LocalDate decide(LocalDateTime at) { return at.getHour() >= 22 ? at.toLocalDate() : at.getDayOfWeek() == DayOfWeek.SUNDAY ? null : LocalDate.EPOCH; }"),
        arguments(
            "at.toLocalTime() < 09:30",
            "int decide(LocalDateTime at) { return at.toLocalTime().isBefore(LocalTime.of(9, 30)) ? 1 : 2; }"),
        arguments(
            "-> parked.plusMinutes(5)",
            "Duration decide(Duration parked) { return parked.compareTo(Duration.ofHours(2)) > 0 ? parked.plusMinutes(5) : Duration.ZERO; }"),
        arguments(
            "limits.get(\"DE\") > 100",
            "int decide(Map<String, Integer> limits) { return limits.containsKey(\"DE\") && limits.get(\"DE\") > 100 ? 1 : limits.getOrDefault(\"FR\", 0); }"),
        arguments(
            "limits.containsKey(country)",
            "boolean decide(Map<String, Integer> limits, String country, int amount) { return amount > limits.getOrDefault(country, limits.getOrDefault(\"EU\", 50)); }"));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("decisions")
  void decomposesCompletely(String shown, String members) {
    RegionSet found = TestProject.desk(temp, members).decompose();

    RegionOracle.confirm(found);
    assertThat(String.join("\n", TestProject.lines(found))).contains(shown);
  }

  static Stream<Arguments> edits() {
    String lookUp = "int decide(Map<String, Integer> m, String k) { return m.getOrDefault(k, 0); }";
    String sum =
        "int decide(Map<String, Integer> m) { int s = 0; for (var e : m.entrySet()) s += e.getValue(); return s; }";
    String late = "boolean decide(Instant due, Instant paid) { return paid.isAfter(due); }";
    String night =
        "boolean decide(Clock clock) { return LocalDateTime.now(clock).getHour() >= 22; }";
    String digit = "boolean decide(char c) { return Character.isDigit(c); }";
    String code = "boolean decide(String s) { return s.matches(\"\\\\d{3}\"); }";
    return Stream.of(
        arguments("equivalent", lookUp, "m.getOrDefault(k, 0)", "m.containsKey(k) ? m.get(k) : 0"),
        arguments("different", lookUp, "(k, 0)", "(\"DE\", 0)"),
        arguments("different", sum, "s += e", "if (!e.getKey().equals(\"vat\")) s += e"),
        arguments("unknown", sum, "s += e.getValue()", "s = e.getValue() + s"),
        arguments("equivalent", late, "paid.isAfter(due)", "due.compareTo(paid) < 0"),
        arguments(
            "different", late, "paid.isAfter(due)", "Duration.between(due, paid).getSeconds() > 0"),
        arguments(
            "equivalent", night, "getHour() >= 22", "toLocalTime().toSecondOfDay() / 3600 > 21"),
        arguments(
            "different",
            night,
            "LocalDateTime.now(clock)",
            "LocalDateTime.ofInstant(clock.instant(), ZoneOffset.UTC)"),
        arguments("equivalent", digit, "Character.isDigit(c)", "Character.digit(c, 10) >= 0"),
        arguments("different", digit, "Character.isDigit(c)", "c >= '0' && c <= '9'"),
        arguments(
            "equivalent",
            code,
            "s.matches(\"\\\\d{3}\")",
            PATTERN + ".compile(\"[0-9]\\\\d\\\\d\").matcher(s).matches()"),
        arguments(
            "different",
            code,
            "s.matches(\"\\\\d{3}\")",
            PATTERN + ".compile(\"^\\\\d{3}$\").matcher(s).find()"));
  }

  @ParameterizedTest(name = "{0}: {2} to {3}")
  @MethodSource("edits")
  void compares(String verdict, String members, String from, String to) throws IOException {
    JsonNode report = compare(members, members.replace(from, to));

    assertThat(report.get("verdict").asText()).as("%s", report).isEqualTo(verdict);
  }

  @Test
  void aDotIsNotTakenForOneChar() throws IOException {
    String before = "boolean decide(String s) { return s.matches(\"[^!]\"); }";
    String after = "boolean decide(String s) { return s.length() == 1 && !s.equals(\"!\"); }";

    assertThat(compare(before, after).get("verdict").asText()).isIn("different", "unknown");
  }

  @Test
  void theCasesForAMapAndATimePassAndCoverTheirRegions() throws Exception {
    TestProject project =
        TestProject.desk(
            temp,
            "int decide(Map<String, Integer> limits, String country, Instant until, Clock clock) { return clock.instant().isAfter(until) ? 0 : limits.getOrDefault(country, 7); }");
    Path cases = project.folder.resolve("src/test/resources");
    project.run(new SolverRequest.Regions(cases, false, false, false));

    assertThat(project.failingCases()).isEmpty();
    assertThat(
            project
                .run(new SolverRequest.Regions(temp.resolve("more"), false, false, false))
                .summary())
        .contains("3 covered by cases");
  }

  private JsonNode compare(String before, String after) throws IOException {
    TestProject earlier = TestProject.desk(temp, before);
    TestProject current = TestProject.desk(temp, after);
    current.run(new SolverRequest.Compare(EarlierBuildFiles.of(List.of(earlier.classes))));
    return new ObjectMapper().readTree(current.layout.results().resolve("compare.json").toFile());
  }
}
