package dev.solvi.engine.internal.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.engine.internal.worker.FinishedGoal;
import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Tables as databases and spreadsheets export them. */
class ExportDiffTest extends DiffFixture {
  private static final ShopClass FREIGHT =
      new ShopClass(
          "Freight",
          """
          public class Freight {
            public record Parcel(int kg, String zone) {}
            public record Price(int fee, int tax) {}
            public record Quote(Price price, String lane) {}
            public static Quote quote(Parcel parcel) { return new Quote(new Price(parcel.kg() * 2, 1), parcel.zone().toUpperCase(Locale.ROOT)); }
            public static OffsetDateTime due(int kg) { return OffsetDateTime.parse("2026-03-02T19:00+01:00"); }
            public static int count(List<String> tags) { return tags.size(); }
            public static Map<String, Integer> parts(int kg) { return Map.of("fee", kg * 2); }
          }
          """);

  private static final String METHOD = "method=shop.Freight#quote";
  private static final String HEADER = "kg,zone,price.fee,price.tax,lane";
  private static final String NO_PRICE = "ignore=price";

  @BeforeEach
  void buildFreight() throws IOException {
    build(FREIGHT);
  }

  private FinishedGoal diffOf(String table, String... settings) throws IOException {
    write("export.csv", table);
    return diff(
        "export.csv", Stream.concat(Stream.of(METHOD), Stream.of(settings)).toArray(String[]::new));
  }

  @Test
  void anAnswerThatTheCodeHasDroppedFails() throws IOException {
    diffOf(HEADER + ",insured\n2,a,4,1,A,true\n")
        .fails()
        .counts("1 changed")
        .says("no longer gives: insured", "solvi.ignore");
    diffOf(HEADER + ",price.rebate\n2,a,4,1,A,3\n").fails().counts("1 changed");
  }

  @Test
  void aKeyThatAMapHasDroppedFails() throws IOException {
    write("export.csv", "kg,fee,tax\n2,4,1\n");

    diff("export.csv", "method=shop.Freight#parts").fails().says("no longer gives: tax");
    diff("export.csv", "method=shop.Freight#parts", "ignore=tax").passes();
  }

  @Test
  void aColumnIsNoAnswerIfASettingOrItsNameSaysSo() throws IOException {
    diffOf(HEADER + ",Clerk Name,meta.host\n2,a,4,1,A,Zoe,\n", "ignore=clerk_name,meta.host")
        .passes()
        .omits("no longer gives");
    diffOf(HEADER + ",branch\n2,a,4,1,A,north\n", "by=branch").passes();
    diffOf(HEADER + ",id,created_at,state.colour\n2,a,4,1,A,7,x,red\n")
        .passes()
        .says("were not compared: id, created_at, state.colour");
    diffOf("kg,zone,answers.lane,clerk\n2,a,A,Zoe\n", NO_PRICE).passes();
    diffOf("kg,zone,answers.lane,answers.insured\n2,a,A,true\n", NO_PRICE).fails();
  }

  @Test
  void aColumnMayHoldTheParameterOrTheResultAsJson() throws IOException {
    String row =
        "1,'{''kg'': 2, ''zone'': ''a''}','{''price'': {''fee'': 4, ''tax'': 1}, ''lane'': ''%s''}'\n";

    diffOf("id,parcel,quote\n" + row.formatted("A") + row.formatted("B"))
        .counts("1 same, 1 changed");
    diffOf("id,input,output\n" + row.formatted("A")).passes();
    diffOf("parcel.kg,parcel.zone,quote.lane\n2,a,A\n", NO_PRICE).passes();
    diffOf("parcel,lane\n7,A\n").fails().says("column 'parcel' is not a JSON object");
  }

  @Test
  void anEmptyCellIsNamedBesideTheExceptionThatItCauses() throws IOException {
    diffOf(HEADER + "\n2,,4,1,\n")
        .fails()
        .says("it got null for zone, as the row has an empty cell");

    write("a.cases.csv", "solvi.method: shop.Freight#quote\nkg,zone,expected.lane\n2,,A\n");
    test("a.cases.csv").fails().says("the code got null for zone, as the case has an empty cell");
  }

  @Test
  void aListMayBeAPostgresArray() throws IOException {
    write("export.csv", "id,tags,count\n1,'{cold,fragile}',2\n2,{},0\n");

    diff("export.csv", "method=shop.Freight#count").passes().counts("2 same");
  }

  @Test
  void paddingIsPointedOut() throws IOException {
    diffOf(HEADER + "\n2,a,4,1,A\n2,a,4,1,A  \n")
        .fails()
        .says("The column lane has texts that start or end with a space, first at line 3");
  }

  @Test
  void joinedPartsAndTheirTotalsAreNoDecisions() throws IOException {
    diffOf("zone,kg,lane\na,2,A\nzone,kg,lane\nb,3,B\nTotal,5,\n", NO_PRICE)
        .passes()
        .counts("2 same")
        .says("The totals at line 5 were left out");
    diffOf("zone,kg,lane\na,2,A\nlane,kg,zone\nB,3,b\n")
        .breaks("line 3: this row is a header with other columns");
    diffOf("time,kg,zone,lane\n2026-03-02,2,a,A\nTotal,9,,\n")
        .fails()
        .says("the row looks like totals")
        .omits("timeColumn");
  }

  @Test
  void aKeyOfAMapIsComparedEvenIfTheFiguresReadIt() throws IOException {
    write("export.csv", "kg,fee,branch\n2,4,north\n2,5,north\n");

    diff("export.csv", "method=shop.Freight#parts", "sum=fee", "by=branch")
        .counts("1 same, 1 changed");
  }

  @Test
  void rowsOfDataAboveTheHeaderAreNoTitles() throws IOException {
    diffOf("kg,lane\n2,X\nkg,zone,lane\n2,a,A\n").breaks("line 1: this row looks like a header");
    diffOf("2,MARKER,X\nkg,zone,lane\n2,a,A\n")
        .breaks("line 1: this row looks like data")
        .omits("MARKER");
    diffOf("Rows:,1,x\nzone,kg,lane\na,2,A\n", NO_PRICE).passes();
    diffOf("Freight,2026-03-02,final\nzone,kg,lane\na,2,A\n", NO_PRICE).passes();

    write("a.cases.csv", "solvi.method: shop.Freight#quote\n2,a,X\nkg,zone,expected.lane\n2,a,A\n");
    assertThat(test("a.cases.csv").everything()).contains("stands above the header");
  }

  @Test
  void aDecisionCalledTotalStaysThoughOneOfItsNumbersIsASum() throws IOException {
    diffOf("zone,kg,lane,_rebate\na,2,A,0\nb,3,B,0\nTotal,7,,0\n").counts("2 same, 1 changed");
    diffOf("zone,kg,price.fee,price.tax\na,2,4,1\nb,3,6,1\nTotal,5,9,1\n")
        .counts("2 same, 1 changed");
    diffOf("zone,kg,price.fee,price.tax\na,2,4,1\nb,3,6,1\nTotal,5,10,2\n", "ignore=lane").passes();
  }

  @Test
  void anAnswerWithoutAnOffsetIsComparedByItsMoment() throws IOException {
    write("same.csv", "kg,due\n1,2026-03-02 18:00:00 UTC\n1,2026-03-02 18:00\n1,1772474400000\n");
    diff("same.csv", "method=shop.Freight#due").passes().counts("3 same");
    write("other.csv", "kg,due\n1,2026-03-02T18:00:00Z\n1,2026-03-02 19:00\n1,1772474401\n");
    diff("other.csv", "method=shop.Freight#due").fails().counts("3 changed");
  }

  @Test
  void aTimeMayBeANumberSince1970() throws IOException {
    diffOf("timestamp,kg,zone,lane\n1772474400000,2,a,A\n", NO_PRICE)
        .passes()
        .says("2026-03-02 18:00 UTC");
    diffOf("timestamp,kg,zone,lane\n2026030218,2,a,A\n").fails().says("is not a time");
  }
}
