package dev.solvi.engine.internal.time;

import java.sql.Timestamp;
import java.text.SimpleDateFormat;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Calendar;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.TimeZone;

/** What the project's calls to the classes from before {@code java.time} are rewritten to. */
@SuppressWarnings("JavaUtilDate")
public final class OldTimeHooks {
  private OldTimeHooks() {}

  @Replaces(in = System.class, value = "currentTimeMillis")
  public static long millis() {
    return ProjectClock.now().toEpochMilli();
  }

  @Replaces("<init>")
  public static Date date() {
    return new Date(millis());
  }

  @Replaces("getDefault")
  public static TimeZone timeZone() {
    ZoneId zone = ProjectZone.ofTheDecision();
    return zone == null ? TimeZone.getDefault() : TimeZone.getTimeZone(zone);
  }

  @Replaces("getInstance")
  public static Calendar calendar() {
    return setToNow(Calendar.getInstance(timeZone()));
  }

  @Replaces("getInstance")
  public static Calendar calendar(Locale locale) {
    return setToNow(Calendar.getInstance(timeZone(), locale));
  }

  @Replaces("getInstance")
  public static Calendar calendar(TimeZone zone) {
    return setToNow(Calendar.getInstance(zone));
  }

  @Replaces("getInstance")
  public static Calendar calendar(TimeZone zone, Locale locale) {
    return setToNow(Calendar.getInstance(zone, locale));
  }

  @Replaces("<init>")
  public static GregorianCalendar gregorianCalendar() {
    var calendar = new GregorianCalendar(timeZone());
    setToNow(calendar);
    return calendar;
  }

  @Replaces("valueOf")
  public static Timestamp timestamp(LocalDateTime time) {
    ZoneId zone = ProjectZone.ofTheDecision();
    return zone == null ? Timestamp.valueOf(time) : Timestamp.from(time.atZone(zone).toInstant());
  }

  @Replaces("valueOf")
  public static Timestamp timestamp(String time) {
    return timestamp(Timestamp.valueOf(time).toLocalDateTime());
  }

  @Replaces(in = Timestamp.class, value = "toLocalDateTime", onInstance = true)
  public static LocalDateTime localDateTime(Timestamp time) {
    ZoneId zone = ProjectZone.ofTheDecision();
    return zone == null ? time.toLocalDateTime() : LocalDateTime.ofInstant(time.toInstant(), zone);
  }

  @Replaces("valueOf")
  public static java.sql.Date sqlDate(LocalDate day) {
    ZoneId zone = ProjectZone.ofTheDecision();
    return zone == null
        ? java.sql.Date.valueOf(day)
        : new java.sql.Date(day.atStartOfDay(zone).toInstant().toEpochMilli());
  }

  @Replaces("valueOf")
  public static java.sql.Date sqlDate(String day) {
    return sqlDate(java.sql.Date.valueOf(day).toLocalDate());
  }

  @Replaces(in = java.sql.Date.class, value = "toLocalDate", onInstance = true)
  public static LocalDate localDate(java.sql.Date day) {
    ZoneId zone = ProjectZone.ofTheDecision();
    return zone == null
        ? day.toLocalDate()
        : LocalDate.ofInstant(new Date(day.getTime()).toInstant(), zone);
  }

  /** Follows a constructor that has taken the JVM's time. */
  public static Calendar setToNow(Calendar calendar) {
    calendar.setTimeInMillis(millis());
    return calendar;
  }

  /** Follows a constructor that has taken the JVM's zone. */
  public static void setZone(Calendar calendar) {
    calendar.setTimeZone(timeZone());
  }

  /** Follows a constructor that has taken the JVM's zone. */
  public static void setZone(SimpleDateFormat format) {
    format.setTimeZone(timeZone());
  }

  /** Takes the place of the default zone that Joda-Time has found. */
  public static Object jodaZone(Object found) throws ReflectiveOperationException {
    ZoneId zone = ProjectZone.ofTheDecision();
    return zone == null
        ? found
        : found
            .getClass()
            .getMethod("forTimeZone", TimeZone.class)
            .invoke(null, TimeZone.getTimeZone(zone));
  }
}
