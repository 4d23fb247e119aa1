package dev.solvi.regions.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.regions.internal.explore.Region;
import dev.solvi.regions.internal.explore.RegionSet;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a person reads of a decomposition. */
class ReadableTest {
  @TempDir Path temp;

  @Test
  void constraintsUseTheCodesNamesAndMergeRanges() {
    RegionSet found =
        TestProject.desk(
                temp,
                "enum Method { CARD, BANK, CASH } String decide(Method method, double amount) { if (method == Method.CARD && amount > 500) { return amount > 10000 ? \"no\" : \"ask\"; } return \"yes\"; }")
            .decompose();
    assertThat(TestProject.lines(found))
        .containsExactly(
            "method == CARD, amount > 10000.0 -> \"no\"",
            "method == CARD, 500.0 < amount <= 10000.0 -> \"ask\"",
            "method == CARD, amount <= 500.0 -> \"yes\"",
            "method != CARD -> \"yes\"");
    assertThat(found.regions())
        .extracting(Region::label)
        .containsExactly("1.1.1", "1.1.2", "1.2", "2");
    assertThat(found.regions())
        .extracting(region -> region.example().query().state().get("amount").asText())
        .containsExactly("10000.01", "10000.0", "500.0", "1.0");
  }

  @Test
  void aSetsMembersThatAreRuledOutAreDropped() {
    RegionSet found =
        TestProject.desk(
                temp,
                "int decide(String c) { return !Set.of(\"DE\", \"IT\").contains(c) ? 0 : Map.of(\"DE\", 19).get(c); }")
            .decompose();
    assertThat(TestProject.lines(found))
        .contains("c.equals(\"DE\") -> 19", "c.equals(\"IT\") -> throws NullPointerException");
  }

  @Test
  void aBranchThatNoInputTakesIsNamed() {
    RegionSet found =
        TestProject.desk(
                temp,
                "int decide(int age) { if (age < 12) return 0;\n if (age < 5) return 1; return 2; }")
            .decompose();
    assertThat(found.unreachable())
        .containsExactly(new RegionSet.Unreachable("Desk.java:2", "age < 5"));
  }

  @Test
  void theDomainNamesNullOnlyWhereTheCodeOrACaseAllowsIt() {
    TestProject project =
        TestProject.desk(
            temp,
            "@interface Nullable {} record In(String a, @Nullable String b, String c, Optional<LocalDate> d, List<BigDecimal> e) {} int decide(In in) { return 0; }");
    project.withCases("com.acme.Desk#decide", "{\"a\": \"x\", \"b\": \"x\", \"e\": [1.125]}");
    assertThat(project.decompose().decision().domain().lines())
        .containsExactly(
            "a: any text",
            "b: any text, or null",
            "c: any text, or null",
            "d: any date, or empty",
            "e: 0 to 3 items",
            "e[i]: any number",
            "any reference may be null");
  }
}
