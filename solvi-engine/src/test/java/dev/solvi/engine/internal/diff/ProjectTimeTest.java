package dev.solvi.engine.internal.diff;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Code that asks for the time without a {@code Clock}, in cases, corpora and diffs. */
@Tag("current-jackson")
class ProjectTimeTest extends DiffFixture {
  private static final String LATE = "method=shop.Dues#late";
  private static final ShopClass DUES =
      new ShopClass(
          "Dues",
          """
          public class Dues {
            static int asked;
            public static boolean late(LocalDate due) { return LocalDate.now().isAfter(due); }
            public static boolean soon(LocalDate due) {
              return Math.abs(due.toEpochDay() - LocalDate.now().toEpochDay()) < 7;
            }
            public static int logged(int n) { Instant.now().toString(); return n; }
            public static int counted() { Instant.now().toString(); return ++asked; }
            public static long pooled(int n) {
              return java.util.concurrent.CompletableFuture.supplyAsync(LocalDate::now).join().toEpochDay();
            }
          }
          """);

  /** Each gives 2020-03-01T00:30 at 23:30 of the day before in UTC, as Oslo has it. */
  private static final List<String> WAYS =
      List.of(
          "LocalDateTime.now()",
          "LocalDate.now().atTime(LocalTime.now())",
          "ZonedDateTime.now().toLocalDateTime()",
          "OffsetDateTime.now().toLocalDateTime()",
          "YearMonth.now().atDay(MonthDay.now().getDayOfMonth()).atTime(OffsetTime.now().toLocalTime())",
          "Year.now().atDay(61).atTime(0, 30)",
          "LocalDateTime.now(ZoneId.of(\"Asia/Tokyo\")).minusHours(8)",
          "LocalDateTime.ofInstant(Instant.now(), ZoneId.systemDefault())",
          "LocalDateTime.ofInstant(new Date().toInstant(), TimeZone.getDefault().toZoneId())",
          "LocalDateTime.ofInstant(Instant.ofEpochMilli(System.currentTimeMillis()), ZONE)",
          "LocalDateTime.ofInstant(DATES.get().toInstant(), zone)",
          "((GregorianCalendar) Calendar.getInstance()).toZonedDateTime().toLocalDateTime()",
          "((GregorianCalendar) GregorianCalendar.getInstance(Locale.US)).toZonedDateTime().toLocalDateTime()",
          "new GregorianCalendar().toZonedDateTime().toLocalDateTime()",
          "LocalDateTime.ofInstant(new GregorianCalendar(2020, 2, 1, 0, 30).toInstant(), ZONE)",
          "new java.text.SimpleDateFormat(\"yyyy-MM-dd'T'HH:mm\").format(new Date())",
          "new java.sql.Timestamp(System.currentTimeMillis()).toLocalDateTime()",
          "LocalDateTime.now(CLOCK)",
          "LocalDateTime.now(Clock.systemUTC()).plusHours(1)",
          "LocalDateTime.now(Clock.tickMinutes(ZONE))",
          "NOW.get()",
          "LocalDateTime.now(NAMED).plusHours(1)");

  @Test
  void everyWayToAskShowsTheCasesTimeAndZone() throws IOException {
    build(
        new ShopClass(
            "Ways",
            """
            public class Ways {
              static final Clock CLOCK = Clock.systemDefaultZone();
              static final ZoneId ZONE = ZoneId.systemDefault();
              static final ZoneId NAMED = ZoneId.of("UTC");
              static final java.util.function.Supplier<LocalDateTime> NOW = LocalDateTime::now;
              static final java.util.function.Supplier<Date> DATES = Date::new;
              final ZoneId zone = ZoneId.systemDefault();
              public String at(int way) { return "" + switch (way) { %s default -> ""; }; }
            }
            """
                .formatted(
                    IntStream.range(0, WAYS.size())
                        .mapToObj(way -> "case " + way + " -> " + WAYS.get(way) + ";")
                        .collect(joining("\n")))));
    write(
        "cases.json",
        "{'method': 'shop.Ways#at', 'clock': '2020-03-01T00:30+01:00[Europe/Oslo]', 'cases': [%s]}"
            .formatted(
                IntStream.range(0, WAYS.size())
                    .mapToObj(
                        "{'state': {'way': %d}, 'expected': {'at': '2020-03-01T00:30'}}"::formatted)
                    .collect(joining(",\n"))));

    test("cases.json").passes();
  }

  @Test
  void anEditShowsAtEachDecisionsOwnTimeAndIsNamed() throws IOException {
    String against = build(DUES);
    write(
        "log.jsonl",
        lines(
            5,
            "{'time': '2020-03-2%1$dT10:00:00Z', 'state': {'due': '2020-03-1%1$d'}, 'answers': {'late': true}}"
                ::formatted));
    diff("log.jsonl", LATE).passes().counts("5 same");

    build(DUES.with("isAfter(due)", "isAfter(due.plusDays(30))"));

    diff("log.jsonl", LATE, against)
        .fails("isAfter(due)  is now  LocalDate.now().isAfter(due.plusDays(30))")
        .counts("5 changed")
        .omits("drift");
  }

  @Test
  void aPoolsThreadSeesTheTimeOfItsOwnDecision() throws IOException {
    build(DUES);
    write(
        "log.jsonl",
        lines(
            1500,
            n ->
                "{'time': '%sT12:00:00Z', 'state': {'n': %d}, 'answers': {'pooled': %d}}"
                    .formatted(LocalDate.ofEpochDay(n), n, n)));

    diff("log.jsonl", "method=shop.Dues#pooled", "threads=4").passes().counts("1500 same");
  }

  @Test
  void aRowWithoutATimeIsRefusedOnlyIfItsAnswerDependsOnOne() throws IOException {
    build(DUES);
    write("late.jsonl", "{'state': {'due': '2020-03-01'}, 'answers': {'late': true}}");
    write("soon.jsonl", "{'state': {'due': '2020-03-01'}, 'answers': {'soon': true}}");
    write("logged.jsonl", "{'state': {'n': 1}, 'answers': {'logged': 1}}");

    diff("late.jsonl", LATE).fails("depends on the time", "solvi.timePointer").counts("1 errors");
    diff("soon.jsonl", "method=shop.Dues#soon").fails("depends on the time").counts("1 errors");
    diff("logged.jsonl", "method=shop.Dues#logged").passes().counts("1 same");
  }

  @Test
  void aCaseWithoutAClockKeepsTheRealTimeAndIsToldWhatToAdd() throws IOException {
    build(DUES);
    String late =
        "{'method': 'shop.Dues#late', 'cases': [{'state': {'due': '2020-03-01'}, 'expected': {'late': %s}}]}";
    write("passes.cases.json", late.formatted(true));
    write("fails.cases.json", late.formatted(false));

    test("passes.cases.json").passes("passed today", "give the case or its file 'clock': '");
    test("fails.cases.json").fails("the answer depends on the time; give the case");
  }

  @Test
  void aCaseThatOnlyLogsTheTimeIsLeftAloneAndSoIsTheStateOfItsCode() throws IOException {
    build(DUES);
    write(
        "cases.json",
        "{'method': 'shop.Dues#counted', 'cases': [{'state': {}, 'expected': {'counted': 1}},"
            + " {'state': {}, 'expected': {'counted': 2}}]}");

    assertThat(test("cases.json").passes().console()).doesNotContain("clock");
  }

  @Test
  void aCorpusKeepsTheTimesThatItsAnswersNeedAndAsksForOneThatItLacks() throws IOException {
    build(DUES);
    write("timed.jsonl", "{'time': '2020-02-01T10:00:00Z', 'state': {'due': '2020-03-01'}}");
    write("untimed.jsonl", "{'state': {'due': '2020-03-01'}}");

    pin("a.corpus.json", "timed.jsonl", "shop.Dues#late").passes();
    pin("b.corpus.json", "untimed.jsonl", "shop.Dues#late").breaks("depends on the time");

    assertThat(read("a.corpus.json")).contains("2020-02-01T10:00Z", "\"late\": \"no\"");
    test("a.corpus.json").passes();
  }
}
