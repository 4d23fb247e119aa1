package dev.solvi.regions.internal.decision;

import static java.util.Objects.requireNonNullElse;

import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.vary.SampleValues;
import dev.solvi.regions.internal.input.SymbolicInputDomain;
import dev.solvi.regions.internal.term.Assignment;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.Terms;
import dev.solvi.regions.internal.term.Variable;
import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The time at which a decision is made. It becomes an input once the code asks for it. */
final class SymbolicTime {
  private final SymbolicInputDomain domain;
  private final String nameOfToday;
  private final List<ZonedDateTime> ofTheCases;
  private final ZonedDateTime usual;
  private @Nullable Variable today;

  SymbolicTime(DecisionLogic logic, SymbolicInputDomain domain, List<Query> cases) {
    this.domain = domain;
    this.nameOfToday = logic.parameters().containsKey("today") ? "LocalDate.now(clock)" : "today";
    this.ofTheCases = cases.stream().map(Query::clock).filter(Objects::nonNull).toList();
    this.usual = ofTheCases.isEmpty() ? ZonedDateTime.parse(SampleValues.TIME) : ofTheCases.get(0);
    if (logic.takesAClock()) {
      today();
    }
  }

  /** Returns the time for as long as it is no input. */
  ZonedDateTime usual() {
    return usual;
  }

  Variable today() {
    if (today == null) {
      today = domain.today(nameOfToday, ofTheCases.stream().map(ZonedDateTime::toLocalDate));
    }
    return today;
  }

  /** Returns the time's seconds, as an {@code Instant} or a local time has them. */
  Term now(Class<?> type) {
    return domain.clockTime(usual).seconds(Terms.of(today()), type);
  }

  ZonedDateTime at(Assignment input) {
    return requireNonNullElse(ifVaried(input), usual);
  }

  /** Returns null if the time is no input. */
  @Nullable ZonedDateTime ifVaried(Assignment input) {
    if (today == null && domain.clockTime().isEmpty()) {
      return null;
    }
    LocalDate date = (LocalDate) input.get(today());
    return domain.clockTime().map(time -> time.on(date, input)).orElse(usual.with(date));
  }

  /** Adds the values that a case's clock gives. */
  void read(Query query, Map<Variable, Object> values) {
    ZonedDateTime clock = query.clock();
    if (today != null && clock != null) {
      values.put(today, clock.toLocalDate());
      domain.clockTime().ifPresent(time -> time.read(clock, values));
    }
  }
}
