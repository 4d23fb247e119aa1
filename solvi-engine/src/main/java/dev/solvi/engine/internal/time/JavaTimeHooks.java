package dev.solvi.engine.internal.time;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.chrono.HijrahDate;
import java.time.chrono.JapaneseDate;
import java.time.chrono.MinguoDate;
import java.time.chrono.ThaiBuddhistDate;

/** What the project's calls into {@code java.time} are rewritten to. */
public final class JavaTimeHooks {
  private JavaTimeHooks() {}

  @Replaces("now")
  public static Instant instant() {
    return ProjectClock.now();
  }

  @Replaces("systemDefault")
  public static ZoneId zone() {
    return ProjectZone.current();
  }

  @Replaces("system")
  public static InstantSource source() {
    return systemUtc();
  }

  @Replaces("systemUTC")
  public static Clock systemUtc() {
    return new ProjectClock(ZoneOffset.UTC);
  }

  @Replaces("systemDefaultZone")
  public static Clock system() {
    return new ProjectClock(null);
  }

  @Replaces("system")
  public static Clock system(ZoneId zone) {
    return new ProjectClock(null).withZone(zone);
  }

  @Replaces("tickMillis")
  public static Clock tickMillis(ZoneId zone) {
    return Clock.tick(system(zone), Duration.ofMillis(1));
  }

  @Replaces("tickSeconds")
  public static Clock tickSeconds(ZoneId zone) {
    return Clock.tick(system(zone), Duration.ofSeconds(1));
  }

  @Replaces("tickMinutes")
  public static Clock tickMinutes(ZoneId zone) {
    return Clock.tick(system(zone), Duration.ofMinutes(1));
  }

  @Replaces("now")
  public static LocalDate localDate() {
    return LocalDate.now(system());
  }

  @Replaces("now")
  public static LocalDate localDate(ZoneId zone) {
    return LocalDate.now(system(zone));
  }

  @Replaces("now")
  public static LocalTime localTime() {
    return LocalTime.now(system());
  }

  @Replaces("now")
  public static LocalTime localTime(ZoneId zone) {
    return LocalTime.now(system(zone));
  }

  @Replaces("now")
  public static LocalDateTime localDateTime() {
    return LocalDateTime.now(system());
  }

  @Replaces("now")
  public static LocalDateTime localDateTime(ZoneId zone) {
    return LocalDateTime.now(system(zone));
  }

  @Replaces("now")
  public static ZonedDateTime zonedDateTime() {
    return ZonedDateTime.now(system());
  }

  @Replaces("now")
  public static ZonedDateTime zonedDateTime(ZoneId zone) {
    return ZonedDateTime.now(system(zone));
  }

  @Replaces("now")
  public static OffsetDateTime offsetDateTime() {
    return OffsetDateTime.now(system());
  }

  @Replaces("now")
  public static OffsetDateTime offsetDateTime(ZoneId zone) {
    return OffsetDateTime.now(system(zone));
  }

  @Replaces("now")
  public static OffsetTime offsetTime() {
    return OffsetTime.now(system());
  }

  @Replaces("now")
  public static OffsetTime offsetTime(ZoneId zone) {
    return OffsetTime.now(system(zone));
  }

  @Replaces("now")
  public static Year year() {
    return Year.now(system());
  }

  @Replaces("now")
  public static Year year(ZoneId zone) {
    return Year.now(system(zone));
  }

  @Replaces("now")
  public static YearMonth yearMonth() {
    return YearMonth.now(system());
  }

  @Replaces("now")
  public static YearMonth yearMonth(ZoneId zone) {
    return YearMonth.now(system(zone));
  }

  @Replaces("now")
  public static MonthDay monthDay() {
    return MonthDay.now(system());
  }

  @Replaces("now")
  public static MonthDay monthDay(ZoneId zone) {
    return MonthDay.now(system(zone));
  }

  @Replaces("now")
  public static JapaneseDate japaneseDate() {
    return JapaneseDate.now(system());
  }

  @Replaces("now")
  public static JapaneseDate japaneseDate(ZoneId zone) {
    return JapaneseDate.now(system(zone));
  }

  @Replaces("now")
  public static HijrahDate hijrahDate() {
    return HijrahDate.now(system());
  }

  @Replaces("now")
  public static HijrahDate hijrahDate(ZoneId zone) {
    return HijrahDate.now(system(zone));
  }

  @Replaces("now")
  public static MinguoDate minguoDate() {
    return MinguoDate.now(system());
  }

  @Replaces("now")
  public static MinguoDate minguoDate(ZoneId zone) {
    return MinguoDate.now(system(zone));
  }

  @Replaces("now")
  public static ThaiBuddhistDate thaiBuddhistDate() {
    return ThaiBuddhistDate.now(system());
  }

  @Replaces("now")
  public static ThaiBuddhistDate thaiBuddhistDate(ZoneId zone) {
    return ThaiBuddhistDate.now(system(zone));
  }
}
