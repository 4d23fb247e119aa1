package dev.solvi.engine.internal.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.engine.internal.worker.FinishedGoal;
import dev.solvi.internal.json.JsonReader;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Another system's spelling of a value is no change, and another value always is. */
class SpellingsTest extends DiffFixture {
  private static final ShopClass ECHO =
      new ShopClass(
          "Echo",
          """
          import com.fasterxml.jackson.annotation.*;
          import com.fasterxml.jackson.databind.annotation.*;
          public class Echo {
            static final OffsetDateTime AT = OffsetDateTime.parse("2026-03-02T19:00:00+01:00");
            public enum Tier { GOLD }
            public record Due(LocalDate day, int fee) {}
            public record Stamped(@JsonFormat(shape = JsonFormat.Shape.NUMBER) Date at, int n) {}
            public record Local(@JsonFormat(pattern = "yyyy-MM-dd HH:mm:ss", timezone = "UTC") Date at) {}
            public BigDecimal money(int n) { return new BigDecimal("4.50"); }
            public long count(int n) { return 9007199254740993L; }
            public double ratio(int n) { return Double.POSITIVE_INFINITY; }
            public String text(int n) { return "45"; }
            public Tier tier(int n) { return Tier.GOLD; }
            public UUID id(int n) { return new UUID(1, 2); }
            public Instant instant(int n) { return AT.toInstant(); }
            public Instant fine(int n) { return AT.toInstant().plusNanos(1000); }
            public Date date(int n) { return Date.from(AT.toInstant()); }
            public OffsetDateTime offset(int n) { return AT; }
            public ZonedDateTime zoned(int n) { return AT.atZoneSameInstant(ZoneId.of("Europe/Berlin")); }
            public LocalDate day(int n) { return AT.toLocalDate(); }
            public LocalDateTime local(int n) { return AT.toLocalDateTime(); }
            public Duration span(int n) { return Duration.ofSeconds(90); }
            public List<Integer> numbers(int n) { return List.of(2026, 3, 2); }
            public List<Due> dues(int n) { return List.of(new Due(day(n), 4)); }
            public Object any(int n) { return Map.of("days", Set.of(day(n), day(n).plusDays(1))); }
            public Stamped stamped(int n) { return new Stamped(date(n), 1); }

            public int hour(Instant placed) { return placed.atZone(ZoneOffset.UTC).getHour(); }
            public Due due(LocalDate from) { return new Due(from.plusDays(14), 4); }
            public int fees(List<Due> dues) { return dues.get(0).fee() + dues.get(0).day().getDayOfMonth(); }
            public boolean known(Map<String, Object> all) { return all.get("id") instanceof String; }
            public long millis(Local local) { return local.at().getTime(); }
          }
          """);

  @BeforeEach
  void buildTheEcho() throws IOException {
    build(ECHO);
  }

  /** Each cell has spellings apart by semicolons. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          money   | {'$numberDecimal': '4.5'}; {'$numberDouble': '4.5'}; '4.500' | {'$numberDecimal': '4.501'}; {'$numberLong': '4'}; {'$numberDecimal': '4.5', 'unit': 'EUR'}
          count   | {'$numberLong': '9007199254740993'}; '9007199254740993'      | {'$numberLong': '9007199254740992'}; 9.007199254740992E15
          ratio   | {'$numberDouble': 'Infinity'}; {'$float': 'inf'}; Infinity   | {'$float': '-inf'}; -Infinity; NaN
          text    | {'$oid': '45'}                                               | 45; {'$numberInt': '45'}
          tier    | 'GOLD'                                                       | 'IRON'; 0
          id      | {'$binary': {'base64': 'AAAAAAAAAAEAAAAAAAAAAg==', 'subType': '04'}} | {'$binary': {'base64': 'AAAAAAAAAAEAAAAAAAAAAg==', 'subType': '03'}}
          instant | '2026-03-02 18:00:00 UTC'; '2026-03-02 19:00:00+01'; '2026-03-02T13:00:00-05:00'; 1772474400; 1772474400000; 1772474400.000000000; '1772474400000000'; {'$date': '2026-03-02T18:00:00Z'}; {'$date': {'$numberLong': '1772474400000'}} | '2026-03-02 18:00:00'; '2026-03-02 18:00:00 CET'; 1772474400001; 1772474400.0000000001; {'$date': 1772474400}
          fine    | 1772474400.000001000                                         | {'$date': '2026-03-02T18:00:00.000Z'}; 1772474400000
          date    | 1772474400000; '2026-03-02T18:00:00.000+00:00'; {'$date': '2026-03-02T18:00:00Z'} | 1772474400
          offset  | '2026-03-02 19:00:00+01'; 1772474400.000000000; '2026-03-02 18:00:00 UTC'; {'$date': '2026-03-02T18:00:00Z'} | '2026-03-02T18:00:00Z'; 1772474401
          zoned   | '2026-03-02T19:00:00+01:00'; 1772474400                      | '2026-03-02T19:00+01:00[Europe/Paris]'; '2026-03-02T20:00+02:00'
          day     | [2026, 3, 2]; {'$date': '2026-03-02T00:00:00Z'}              | [2026, 3, 3]; [2026, 3, 2, 18, 0]; [2026, 2, 30]; [2026, 3, 2.5]; {'$date': '2026-03-02T18:00:00Z'}
          local   | [2026, 3, 2, 19, 0]; '2026-03-02 19:00:00'                   | [2026, 3, 2, 19, 0, 0, 5]; '2026-03-02T19:00:00+01:00'
          span    | 90.000000000                                                 | 90.500000000; 90000
          numbers | [{'$numberInt': '2026'}, 3, 2]                               | '2026-03-02'
          dues    | [{'day': [2026, 3, 2], 'fee': {'$numberInt': '4'}}]          | [{'day': [2026, 3, 2], 'fee': 4, 'lost': 1}]
          any     | {'days': [[2026, 3, 3], {'$date': '2026-03-02T00:00:00Z'}]}                    | {'days': [[2026, 3, 2], [2026, 3, 2]]}
          stamped | {'at': '2026-03-02 18:00:00 UTC', 'n': 1}                    | {'at': 1772474400, 'n': 1}
          """)
  void anAnswerIsReadByTodaysType(String method, String same, String other) throws Exception {
    List<String> answers = List.of((same + ";" + other).split(";", -1));
    int equal = same.split(";", -1).length;
    write(
        "log.jsonl",
        lines(answers.size(), n -> "{'state': {'n': 1}, 'answers': " + answers.get(n - 1) + "}"));
    FinishedGoal diff = diff("log.jsonl", "method=shop.Echo#" + method).fails();
    assertThat(diff.file("diff.jsonl").lines().map(it -> JsonReader.parse(it).get("line").asInt()))
        .containsExactlyElementsOf(
            IntStream.rangeClosed(equal + 1, answers.size()).boxed().toList());
    assertThat(diff.count("same")).isEqualTo(equal);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          hour   | {'placed': '2026-03-02 18:00:00 UTC'}                        | {'hour': 18}
          hour   | {'placed': {'$date': {'$numberLong': '3600000'}}}            | 1
          hour   | {'placed': 1772474400000}                                    | 18
          due    | {'from': [2026, 3, 2]}                                       | {'day': [2026, 3, 16], 'fee': 4}
          fees   | {'dues': [{'day': [2026, 3, 2], 'fee': {'$numberLong': '4'}}]} | 6
          known  | {'id': {'$oid': '507f1f77bcf86cd799439011'}}                 | true
          millis | {'at': '2026-03-02 18:00:00'}                                | 1772474400000
          """)
  void soIsAnInput(String method, String state, String answers) throws Exception {
    write("log.jsonl", "{'state': " + state + ", 'answers': " + answers + "}");
    diff("log.jsonl", "method=shop.Echo#" + method).passes().counts("1 same");
    recordInputs("log.jsonl", "main.jsonl", "method=shop.Echo#" + method).passes();
  }

  @Test
  void aNumberThatMayCountSecondsOrMillisecondsIsNoInput() throws Exception {
    write("log.jsonl", "{'state': {'placed': 3600000}, 'answers': 1}");
    diff("log.jsonl", "method=shop.Echo#hour").fails().counts("1 errors");
  }

  @Test
  void aChangeInAnotherSpellingIsFilteredAndMeasuredAsAnyOther() throws Exception {
    String against = build(ECHO);
    write("log.jsonl", "{'state': {'n': 1}, 'answers': {'$numberDecimal': '4.50'}}\n".repeat(5));
    build(ECHO.with("4.50", "5.50"));
    diff("log.jsonl", "method=shop.Echo#money", "question=money", "answer=4.50", against)
        .fails()
        .says("up, total +5")
        .omits("drift");
  }

  @Test
  void aStoreStaysExact() throws Exception {
    write("in.jsonl", "{'n': 1}");
    recordInputs("in.jsonl", "main.jsonl", "method=shop.Echo#numbers").passes();
    build(
        ECHO.with(
            "List<Integer> numbers(int n) { return List.of(2026, 3, 2); }",
            "LocalDate numbers(int n) { return day(n); }"));
    diff("main.jsonl", "method=shop.Echo#numbers").fails().counts("1 changed");
  }
}
