package dev.solvi.engine.internal.diff.impact;

import static java.util.Objects.requireNonNullElse;

import dev.solvi.engine.internal.model.GoalException;
import dev.solvi.internal.json.Names;
import dev.solvi.internal.json.ValuePath;
import java.math.BigDecimal;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One entry of {@code solvi.limits}, such as {@code rate(outcome:APPROVE) >= 40% in each country}.
 *
 * @param argument what stands in brackets; perhaps empty
 * @param currency the only one to judge; empty for each
 * @param field that of the segments to judge; empty for the whole diff
 * @param value the only segment to judge; empty for each
 */
record ImpactLimit(
    String written,
    Measure measure,
    String argument,
    String operator,
    BigDecimal bound,
    String currency,
    String field,
    String value) {
  /** What a limit is about. */
  enum Measure {
    CHANGED("%"),
    RATE("%"),
    RATE_CHANGE(" points"),
    RATIO(""),
    TOTAL(""),
    TOTAL_CHANGE("%"),
    MEAN(""),
    MOVED(""),
    WORSE("");

    final String unit;

    Measure(String unit) {
      this.unit = unit;
    }
  }

  private static final Pattern FORM =
      Pattern.compile(
          "(\\w+)\\s*(?:\\((.+)\\))?\\s*([<>]=?)\\s*([-+]?\\d+(?:\\.\\d+)?)\\s*(%?)\\s*([A-Z]{3})?"
              + "(?:\\s*\\bin\\s+(?:each\\s+(\\S+)|([^=\\s]+)\\s*=\\s*(.+)))?");

  static ImpactLimit parse(String written) {
    Matcher parts = FORM.matcher(written);
    Measure measure =
        !parts.matches()
            ? null
            : Stream.of(Measure.values())
                .filter(each -> Names.key(each.name()).equals(Names.key(parts.group(1))))
                .findFirst()
                .orElse(null);
    if (measure == null) {
      throw refused(
          written,
          "cannot be read; write one of changed, rate, rateChange, ratio, total, totalChange, mean, moved and worse, as in rate(outcome:APPROVE) >= 40% or changed <= 5% in each country");
    }
    boolean inPercent = !measure.unit.isEmpty();
    if (inPercent == parts.group(5).isEmpty()) {
      throw refused(
          written,
          inPercent
              ? "is in percent, so write % after the number"
              : "is not in percent, so leave the % out");
    }
    return new ImpactLimit(
        written,
        measure,
        requireNonNullElse(parts.group(2), "").strip(),
        parts.group(3),
        new BigDecimal(parts.group(4)),
        requireNonNullElse(parts.group(6), ""),
        requireNonNullElse(parts.group(7), requireNonNullElse(parts.group(8), "")),
        requireNonNullElse(parts.group(9), ""));
  }

  /** Refuses a limit on a figure that is not taken. */
  void requireSettings(
      List<SegmentField> by,
      Set<String> sums,
      @Nullable QuestionPair favourable,
      boolean hasTruth) {
    boolean bare = Set.of(Measure.CHANGED, Measure.RATIO, Measure.WORSE).contains(measure);
    require(
        bare == argument.isEmpty(),
        bare ? "takes nothing in brackets" : "needs what it is about in brackets");
    require(currency.isEmpty() || (!bare && !isOfARate()), "takes no currency");
    require(
        field.isEmpty() || by.stream().anyMatch(each -> each.name.equals(field)),
        "needs " + field + " in solvi.by");
    require(
        measure != Measure.MOVED || sums.contains(argument), "needs " + argument + " in solvi.sum");
    require(measure != Measure.WORSE || hasTruth, "needs solvi.truth");
    require(
        measure != Measure.RATIO || (favourable != null && !by.isEmpty()),
        "needs solvi.by and solvi.favourable");
    require(
        field.isEmpty()
            || !Set.of(Measure.TOTAL, Measure.TOTAL_CHANGE, Measure.MEAN, Measure.WORSE)
                .contains(measure),
        "is taken of the whole diff only; a segment has changed, rate, rateChange, ratio and moved");
    if (isOfARate()) {
      QuestionPair answer = answer();
      require(field.isEmpty() || isFavourable(favourable), "needs solvi.favourable=" + answer);
    }
  }

  boolean isFavourable(@Nullable QuestionPair favourable) {
    return favourable != null
        && QuestionPair.names(favourable.path(), answer().question())
        && QuestionPair.alike(favourable.value(), answer().value());
  }

  boolean isOfARate() {
    return measure == Measure.RATE || measure == Measure.RATE_CHANGE;
  }

  QuestionPair answer() {
    return QuestionPair.parse("limits", argument, "rate(outcome:APPROVE) >= 40%");
  }

  /** Returns the path of the question that it is about; one that nothing has if there is none. */
  ValuePath path() {
    return isOfARate()
        ? answer().path()
        : ValuePath.parse(measure == Measure.MOVED ? "" : argument);
  }

  /** Whether it is about a path. The total of a sum of money is that of its {@code amount}. */
  boolean isAbout(String question) {
    return QuestionPair.names(path(), question)
        || (Set.of(Measure.TOTAL, Measure.TOTAL_CHANGE, Measure.MEAN).contains(measure)
            && QuestionPair.names(ValuePath.parse(argument + ".amount"), question));
  }

  /** Whether it is for one currency, and an amount with none or with several may be in that. */
  boolean mayMiss(String amountsCurrency) {
    return !currency.isEmpty()
        && !currency.equals(amountsCurrency)
        && (amountsCurrency.isEmpty()
            || List.of(amountsCurrency.split("/", -1)).contains(currency));
  }

  boolean holdsFor(BigDecimal figure) {
    int order = figure.compareTo(bound);
    return order == 0 ? operator.endsWith("=") : (order < 0) == operator.startsWith("<");
  }

  private void require(boolean condition, String complaint) {
    if (!condition) {
      throw refused(written, complaint);
    }
  }

  private static GoalException refused(String written, String complaint) {
    return new GoalException("solvi.limits: " + written + " " + complaint);
  }
}
