package dev.solvi.engine.internal.source.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.engine.internal.source.RowSource;
import dev.solvi.internal.bind.Types;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvColumnsTest extends CsvFixture {
  @Test
  void aMemberOfAnInputThatIsSpreadOverColumnsNeedsOneToo() throws IOException {
    try (RowSource rows = open("name,limits.eu,applicant.age\na,1,30".getBytes(UTF_8))) {
      assertThat(rows.absentInputs())
          .contains("amount", "applicant.zipCode")
          .doesNotContain("name", "limits", "applicant", "applicant.age");
    }
    try (RowSource rows = open("name,applicant\na,{}".getBytes(UTF_8))) {
      assertThat(rows.absentInputs()).noneMatch(path -> path.startsWith("applicant"));
    }
  }

  @Test
  void namesAreLooseAndDotsNest() throws IOException {
    assertThat(
            read(" NAME ,Applicant.Zip Code,applicant.age,limits.a,OFFER.rate\nx,00420,7,1,2.50"))
        .containsExactly(
            "{'name':'x','applicant':{'zipCode':'00420','age':7},'limits':{'a':1}}"
                + " -> {'offer':{'rate':2.50}}");
  }

  @Test
  void anObjectWhoseCellsAreAllEmptyIsAbsentOrNull() throws IOException {
    assertThat(read("name,applicant.age,offer.rate,offer.months\nx,,,\ny,NULL,1,"))
        .containsExactly(
            "{'name':'x'} -> {'offer':null}",
            "{'name':'y','applicant':null} -> {'offer':{'rate':1,'months':null}}");
  }

  @Test
  void otherColumnsAreIgnoredAndListed() throws IOException {
    try (RowSource rows = open(",id,name,applicant.hair,time\n".getBytes(UTF_8))) {
      assertThat(rows.ignoredColumns()).containsExactly("id", "applicant.hair");
      assertThat(rows.next()).isNull();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"state.amount,answers.amount", "amount,Expected.amount", "state.amount,amount"})
  void aPrefixSettlesANameThatIsBothInputAndQuestion(String header) throws IOException {
    questions = Map.of("amount", Types.of(int.class));
    assertThat(read(header + "\n1,2")).containsExactly("{'amount':1} -> {'amount':2}");
    assertRefused("name,amount\n", "state.amount or answers.amount");
  }

  @Test
  void twoColumnsForOneNameAreRefused() {
    assertRefused("name,count,NAME\n", "columns 1", "and 3", "both give name");
    assertRefused("applicant.age,applicant\n", "both give applicant");
  }

  @Test
  void aFileWithoutAHeaderIsRefusedWithTheNamesWanted() {
    assertRefused("secret,1\n", "no header", "name, amount, count");
    assertRefused("outcome\nREFER\n", "no header");
    assertRefused("", "empty", "name, amount, count");
  }

  @Test
  void aMapTakesEveryColumnAndOnlyPlainValuesLoseTheirQuotes() throws IOException {
    inputs = Map.of();
    assertThat(read("a,b,c.d,e,f,time,outcome\n00420,1.250,TRUE,yes,\"1,250\",-3,REFER"))
        .containsExactly(
            "{'a':'00420','b':1.250,'c':{'d':true},'e':'yes','f':'1,250','time':-3}"
                + " -> {'outcome':'REFER'}");
    assertThat(read("a;b\n1.250;1.5")).containsExactly("{'a':'1.250','b':1.5}");
  }

  @ParameterizedTest
  @CsvSource({
    "time, 2026-01-31T09:00:00Z, 2026-01-31T09:00Z",
    "Timestamp, 2026-01-31 09:00:00+01, 2026-01-31T09:00+01:00",
    "decided_at, 2026-01-31 09:00:00.5, 2026-01-31T09:00:00.500Z",
    "time, 2026-01-31T09:00+09:00[Asia/Tokyo], 2026-01-31T09:00+09:00[Asia/Tokyo]"
  })
  void theTimeIsFoundByItsUsualNames(String name, String cell, String time) throws IOException {
    assertThat(read("count," + name + "\n1," + cell)).containsExactly("{'count':1} @ " + time);
  }

  @Test
  void aSettingNamesTheTimeColumn() throws IOException {
    assertRefused("count,time,timestamp\n", "solvi.timeColumn");
    settings = settings(null, null, "created", null);
    assertThat(read("count,time,Created\n1,x,2026-01-31"))
        .containsExactly("{'count':1} @ 2026-01-31T00:00Z");
    assertRefused("count,craeted\n", "solvi.timeColumn", "did you mean \"craeted\"");
  }

  @Test
  void anInputCalledTimeIsNotTheTime() throws IOException {
    inputs = Map.of("time", Types.of(int.class));
    assertThat(read("time\n5")).containsExactly("{'time':5}");
  }

  @Test
  void aBadSettingIsRefusedByName() {
    settings = settings("comma", null, null, null);
    assertRefused("count\n", "solvi.decimal");
    settings = settings(null, "ymd", null, null);
    assertRefused("count\n", "solvi.dateOrder");
  }
}
