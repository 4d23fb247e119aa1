package dev.solvi.regions.internal.smt;

import static dev.solvi.regions.internal.smt.SmtProblem.integer;
import static dev.solvi.regions.internal.smt.SmtProblem.s;

import dev.solvi.regions.internal.term.Bounds;
import dev.solvi.regions.internal.term.Op;
import dev.solvi.regions.internal.term.Reach;
import dev.solvi.regions.internal.term.Sort;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.Terms;
import dev.solvi.regions.internal.term.Variable;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.temporal.ChronoField;
import java.util.HashMap;
import java.util.Map;

/**
 * Encodes a {@code LocalDate} as an epoch day, and also as year, month and day if a condition needs
 * the calendar.
 */
final class DateEncoder {
  private record Fields(String year, String month, String day) {
    /** Sorts as the date does, without the calendar's arithmetic. */
    String key() {
      return s("+", s("*", "512", year), s("*", "32", month), day);
    }
  }

  private final SmtEncoding encoding;
  private final SmtProblem script;
  private final boolean needsCalendar;
  private final Map<Term, Fields> calendars = new HashMap<>();

  DateEncoder(SmtEncoding encoding, boolean needsCalendar) {
    this.encoding = encoding;
    this.script = encoding.script;
    this.needsCalendar = needsCalendar;
  }

  String variable(Term term) {
    String day = script.declare("Int");
    if (needsCalendar) {
      calendars.put(term, calendarOf(term, day));
    }
    return day;
  }

  String encode(Term term) {
    return switch (term.op()) {
      case CONSTANT -> integer(((LocalDate) term.detail()).toEpochDay());
      case CONVERT -> encoding.of(term.argument(0));
      case DATE_OF -> epochDay(fields(term));
      case FIELD -> {
        Fields fields = fields(term.argument(0));
        yield term.detail() == ChronoField.YEAR
            ? fields.year()
            : term.detail() == ChronoField.MONTH_OF_YEAR ? fields.month() : fields.day();
      }
      default -> script.declare("Int");
    };
  }

  String relation(String operator, Term a, Term b) {
    String byDay = s(operator, encoding.of(a), encoding.of(b));
    if (!needsCalendar) {
      return byDay;
    }
    // The two relations are equivalent, which the solver would take long to derive.
    String byKey = s(operator, fields(a).key(), fields(b).key());
    script.assume(s("=", byDay, byKey));
    return byKey;
  }

  private Fields fields(Term named) {
    Term term = named.definition();
    if (term.op() == Op.VARIABLE) {
      encoding.of(term);
    }
    Fields fields = calendars.get(term);
    if (fields == null) {
      if (term.detail() instanceof LocalDate date) {
        fields =
            new Fields(
                integer(date.getYear()),
                integer(date.getMonthValue()),
                integer(date.getDayOfMonth()));
      } else if (term.op() == Op.DATE_OF) {
        String[] parts = encoding.all(term);
        String last = lengthOf(parts[0], parts[1]);
        String day = script.define("Int", s("ite", s("<", parts[2], last), parts[2], last));
        fields = new Fields(parts[0], parts[1], day);
      } else {
        fields = calendarOf(term, encoding.of(term));
      }
      calendars.put(term, fields);
    }
    return fields;
  }

  private Fields calendarOf(Term term, String epochDay) {
    var fields = new Fields(script.declare("Int"), script.declare("Int"), script.declare("Int"));
    String month = s("<=", "1", fields.month(), "12");
    String day = s("<=", "1", fields.day(), lengthOf(fields.year(), fields.month()));
    script.assume(s("and", month, day, s("=", epochDay, epochDay(fields))));
    if (term.op() == Op.VARIABLE) {
      Bounds years = Terms.detailed(Op.FIELD, Sort.INT, ChronoField.YEAR, term).bounds();
      script.assume(s("<=", integer(years.low()), fields.year(), integer(years.high())));
      Reach reach = ((Variable) term.detail()).reach();
      if (encoding.extent == Extent.USUAL
          && reach.usualLow() != null
          && reach.usualHigh() != null) {
        script.assume(s("<=", yearOf(reach.usualLow()), fields.year(), yearOf(reach.usualHigh())));
      }
    }
    return fields;
  }

  private String lengthOf(String year, String month) {
    String century =
        s("or", s("distinct", s("mod", year, "100"), "0"), s("=", s("mod", year, "400"), "0"));
    String leap = s("and", s("=", s("mod", year, "4"), "0"), century);
    String thirty =
        s("or", s("=", month, "4"), s("=", month, "6"), s("=", month, "9"), s("=", month, "11"));
    return script.define(
        "Int",
        s("ite", s("=", month, "2"), s("ite", leap, "29", "28"), s("ite", thirty, "30", "31")));
  }

  /** Counts years from March, so that a leap day comes last. */
  private String epochDay(Fields fields) {
    String early = s("<=", fields.month(), "2");
    String year = script.define("Int", s("ite", early, s("-", fields.year(), "1"), fields.year()));
    String month = s("ite", early, s("+", fields.month(), "9"), s("-", fields.month(), "3"));
    String leapDays =
        s("+", s("-", s("div", year, "4"), s("div", year, "100")), s("div", year, "400"));
    String daysBeforeMonth = s("div", s("+", s("*", "153", month), "2"), "5");
    String origin = integer(LocalDate.of(0, 3, 1).toEpochDay() - 1);
    return s("+", s("*", "365", year), leapDays, daysBeforeMonth, fields.day(), origin);
  }

  private static String yearOf(BigDecimal epochDay) {
    return integer(LocalDate.ofEpochDay(epochDay.longValue()).getYear());
  }
}
