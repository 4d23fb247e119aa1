package dev.solvi.engine.internal.compare;

import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.model.Expectation;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.subject.SubjectSchema;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds out whether an answer depends on the time, for an example that has none and whose code has
 * read the real one. That alone says nothing, as the code may only log it.
 *
 * @param decide makes a decision; null if that could not be done
 */
public record TimeExperiment(Function<Query, @Nullable Outcome> decide, SubjectSchema schema) {
  /** Long ago and far ahead, by night and by day, at a weekend and at the end of a year. */
  private static final List<ZonedDateTime> FAR_OFF =
      Stream.of("1971-01-03T03:07:11.123Z", "2099-07-15T14:38:47.456Z", "2052-12-31T22:59:29.789Z")
          .map(ZonedDateTime::parse)
          .toList();

  private static final Pattern DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");
  private static final int MOST_DATES = 3;

  /** Whether what the example compares is another at some other time. */
  public boolean matters(Example example, Outcome atTheRealTime) {
    Query query = example.query();
    if (query.clock() != null || !atTheRealTime.fresh().readTheTime()) {
      return false;
    }
    BiPredicate<Outcome, @Nullable Outcome> differ =
        (one, other) -> other != null && differ(example, one, other);
    for (ZonedDateTime time : Stream.concat(FAR_OFF.stream(), aroundItsDates(query)).toList()) {
      Outcome then = decide.apply(query.at(time));
      if (then != null && differ.test(atTheRealTime, then)) {
        // Neither chance nor what earlier runs have left behind is to be blamed on the time.
        ZonedDateTime now = ZonedDateTime.now(ZoneOffset.UTC).truncatedTo(ChronoUnit.MILLIS);
        return !differ.test(then, decide.apply(query.at(time)))
            && differ.test(then, decide.apply(query.at(now)));
      }
    }
    return false;
  }

  /** A rule such as "due within a week" holds only near a date of the input. */
  private static Stream<ZonedDateTime> aroundItsDates(Query query) {
    return DATE.matcher(query.state().toString() + query.given())
        .results()
        .map(MatchResult::group)
        .distinct()
        .limit(MOST_DATES)
        .flatMap(
            text -> {
              try {
                ZonedDateTime noon = LocalDate.parse(text).atTime(12, 0).atZone(ZoneOffset.UTC);
                return Stream.of(noon.minusDays(1), noon, noon.plusDays(1));
              } catch (DateTimeException noDate) {
                return Stream.empty();
              }
            });
  }

  private boolean differ(Example example, Outcome one, Outcome other) {
    Expectation expected = example.expectation();
    if (expected.scope() == Expectation.Scope.NAMED) {
      return !unmet(example, one).equals(unmet(example, other));
    }
    Expectation asOne = Expectation.pinned(one.answers(), expected.fileTolerance());
    Example unrecorded = Example.of("", Query.of(example.query().state(), null), asOne);
    return !OutcomeComparer.compare(unrecorded, other, schema).isEmpty();
  }

  private List<String> unmet(Example theCase, Outcome outcome) {
    return OutcomeComparer.compare(theCase, outcome, schema).stream()
        .map(mismatch -> mismatch.question() + mismatch.actualValue())
        .toList();
  }
}
