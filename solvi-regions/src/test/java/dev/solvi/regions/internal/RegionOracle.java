package dev.solvi.regions.internal;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.engine.internal.model.Query;
import dev.solvi.regions.internal.decision.ConcreteResult;
import dev.solvi.regions.internal.decision.SymbolicDecision;
import dev.solvi.regions.internal.decision.SymbolicRun;
import dev.solvi.regions.internal.explore.Region;
import dev.solvi.regions.internal.explore.RegionSet;
import dev.solvi.regions.internal.term.Assignment;
import dev.solvi.regions.internal.term.JavaSemantics;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.Variable;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** Checks a decomposition against the real code, on seeded random inputs. */
public final class RegionOracle {
  private static final int INPUTS = 150;

  private final Random random = new Random(1);
  private final RegionSet decomposition;
  private final List<Object> constants;

  private RegionOracle(RegionSet decomposition) {
    this.decomposition = decomposition;
    this.constants =
        Term.parts(
                decomposition.regions().stream()
                    .flatMap(region -> region.conditions().stream())
                    .toList())
            .stream()
            .filter(Term::isConstant)
            .map(Term::detail)
            .toList();
  }

  /**
   * Asserts that the regions are complete for the lists that were tried, that each input lies in
   * exactly one, and that this one predicts the answer.
   */
  public static void confirm(RegionSet decomposition) {
    assertThat(decomposition.gaps()).isEqualTo(decomposition.decision().domain().lengths().gaps());
    var oracle = new RegionOracle(decomposition);
    SymbolicDecision decision = decomposition.decision();
    for (int i = 0; i < INPUTS; i++) {
      Assignment input = oracle.draw();
      Query query = decision.query(input);
      ConcreteResult actual = decision.ask(query);
      List<Region> holding =
          decomposition.regions().stream().filter(region -> region.contains(input)).toList();
      List<SymbolicRun> unlisted =
          decomposition.unlisted().stream()
              .filter(run -> input.satisfies(run.conditions()))
              .toList();
      assertThat(holding.size() + unlisted.size())
          .as("the regions of %s", query)
          .isEqualTo(actual instanceof ConcreteResult.Refused ? 0 : 1);
      unlisted.forEach(
          run ->
              assertThat(decision.predicts(run.result(), input, actual))
                  .as("%s gives %s, not %s", query, actual, run.result())
                  .isTrue());
      holding.forEach(
          region ->
              assertThat(decision.predicts(region.result(), input, actual))
                  .as("%s gives %s, not %s", query, actual, region.result())
                  .isTrue());
    }
  }

  private Assignment draw() {
    Assignment input = Assignment.seeds();
    for (Variable variable : decomposition.decision().domain().variables()) {
      Object value = draw(variable);
      input = value != null && variable.admits(value) ? input.with(variable, value) : input;
    }
    return input;
  }

  private @Nullable Object draw(Variable variable) {
    Object near = constants.isEmpty() ? 0 : pick(constants);
    return switch (variable.sort()) {
      case BOOL ->
          !variable.id().isEmpty() // no state says that a lone map is null
              && random.nextInt(variable.role().isUnusual() ? 12 : 2) == 0;
      case CHOICE -> pick(variable.options());
      case TEXT ->
          pick(List.of("", "", "", " ", "a", "7"))
              + (near instanceof String text
                  ? pick(List.of(text, text, text.toLowerCase(Locale.ROOT)))
                  : "")
              + pick(List.of("", "", "", " ", "Z", "42"));
      case DATE ->
          (near instanceof LocalDate date ? date : LocalDate.of(2024, 2, 28))
              .plusDays(
                  random.nextInt(5)
                      - 2
                      + pick(List.of(0, 0, 30, -365, random.nextInt(20_000) - 10_000)));
      default ->
          variable.sort().isFloating() && random.nextInt(12) == 0
              ? JavaSemantics.convert(
                  pick(
                      List.of(
                          Double.NaN, -0.0, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY)),
                  variable.sort())
              : variable.finelyAt(number(near, variable), 2);
    };
  }

  private BigDecimal number(Object near, Variable variable) {
    BigDecimal small =
        BigDecimal.valueOf(
            random.nextInt(5) - 2, variable.sort().isIntegral() ? 0 : random.nextInt(3));
    return switch (random.nextInt(6)) {
      case 0 -> small;
      case 1 -> BigDecimal.valueOf(random.nextInt(20_000) - 5_000, random.nextInt(5));
      case 2 ->
          requireNonNullElse(
              random.nextBoolean() ? variable.low() : variable.high(),
              BigDecimal.valueOf(random.nextLong()));
      default ->
          small.add(
              JavaSemantics.isMeasurable(near) ? JavaSemantics.written(near) : BigDecimal.TEN);
    };
  }

  private <T> T pick(List<T> options) {
    return options.get(random.nextInt(options.size()));
  }
}
