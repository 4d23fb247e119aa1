package dev.solvi.regions.internal.smt;

import static dev.solvi.regions.internal.smt.Script.integer;
import static dev.solvi.regions.internal.smt.Script.s;

import dev.solvi.regions.internal.term.Bounds;
import dev.solvi.regions.internal.term.Op;
import dev.solvi.regions.internal.term.Sort;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.Terms;
import java.time.LocalDate;
import java.time.temporal.ChronoField;
import java.util.HashMap;
import java.util.Map;

/**
 * {@code LocalDate} as an epoch day, and as year, month and day too where a condition needs the
 * calendar.
 */
final class Dates {
  private record Civil(String year, String month, String day) {
    /** Sorts as the date does, without the calendar's arithmetic. */
    String key() {
      return s("+", s("*", "512", year), s("*", "32", month), day);
    }
  }

  private final Encoding encoding;
  private final boolean needsCalendar;
  private final Map<Term, Civil> civils = new HashMap<>();

  Dates(Encoding encoding, boolean needsCalendar) {
    this.encoding = encoding;
    this.needsCalendar = needsCalendar;
  }

  String variable(Term term) {
    String day = encoding.script.declare("Int");
    if (needsCalendar) {
      civils.put(term, calendarOf(term, day));
    }
    return day;
  }

  String say(Term term) {
    return switch (term.op()) {
      case CONSTANT -> integer(((LocalDate) term.detail()).toEpochDay());
      case CONVERT -> encoding.of(term.argument(0));
      case CIVIL -> epochDay(civil(term));
      case FIELD -> {
        Civil civil = civil(term.argument(0));
        yield term.detail() == ChronoField.YEAR
            ? civil.year()
            : term.detail() == ChronoField.MONTH_OF_YEAR ? civil.month() : civil.day();
      }
      default -> encoding.script.declare("Int");
    };
  }

  String relation(String operator, Term a, Term b) {
    String byDay = s(operator, encoding.of(a), encoding.of(b));
    if (!needsCalendar) {
      return byDay;
    }
    // The two are the same, which the solver would take long to find out.
    String byKey = s(operator, civil(a).key(), civil(b).key());
    encoding.script.assume(s("=", byDay, byKey));
    return byKey;
  }

  private Civil civil(Term named) {
    Term term = named.meaning();
    if (term.op() == Op.VARIABLE) {
      encoding.of(term);
    }
    Civil civil = civils.get(term);
    if (civil == null) {
      if (term.detail() instanceof LocalDate date) {
        civil =
            new Civil(
                integer(date.getYear()),
                integer(date.getMonthValue()),
                integer(date.getDayOfMonth()));
      } else if (term.op() == Op.CIVIL) {
        String[] fields = encoding.all(term);
        String last = lengthOf(fields[0], fields[1]);
        civil =
            new Civil(
                fields[0],
                fields[1],
                encoding.script.define("Int", s("ite", s("<", fields[2], last), fields[2], last)));
      } else {
        civil = calendarOf(term, encoding.of(term));
      }
      civils.put(term, civil);
    }
    return civil;
  }

  private Civil calendarOf(Term term, String epochDay) {
    var civil =
        new Civil(
            encoding.script.declare("Int"),
            encoding.script.declare("Int"),
            encoding.script.declare("Int"));
    encoding.script.assume(
        s(
            "and",
            s("<=", "1", civil.month(), "12"),
            s("<=", "1", civil.day(), lengthOf(civil.year(), civil.month())),
            s("=", epochDay, epochDay(civil))));
    if (term.op() == Op.VARIABLE) {
      Bounds years = Terms.detailed(Op.FIELD, Sort.INT, ChronoField.YEAR, term).bounds();
      encoding.script.assume(s("<=", integer(years.low()), civil.year(), integer(years.high())));
    }
    return civil;
  }

  private String lengthOf(String year, String month) {
    String leap =
        s(
            "and",
            s("=", s("mod", year, "4"), "0"),
            s("or", s("distinct", s("mod", year, "100"), "0"), s("=", s("mod", year, "400"), "0")));
    String thirty =
        s("or", s("=", month, "4"), s("=", month, "6"), s("=", month, "9"), s("=", month, "11"));
    return encoding.script.define(
        "Int",
        s("ite", s("=", month, "2"), s("ite", leap, "29", "28"), s("ite", thirty, "30", "31")));
  }

  /** Counts years from March, so that a leap day comes last. */
  private String epochDay(Civil civil) {
    String early = s("<=", civil.month(), "2");
    String year =
        encoding.script.define("Int", s("ite", early, s("-", civil.year(), "1"), civil.year()));
    String month = s("ite", early, s("+", civil.month(), "9"), s("-", civil.month(), "3"));
    String leapDays =
        s("+", s("-", s("div", year, "4"), s("div", year, "100")), s("div", year, "400"));
    String daysBeforeMonth = s("div", s("+", s("*", "153", month), "2"), "5");
    return s(
        "+",
        s("*", "365", year),
        leapDays,
        daysBeforeMonth,
        civil.day(),
        integer(LocalDate.of(0, 3, 1).toEpochDay() - 1));
  }
}
