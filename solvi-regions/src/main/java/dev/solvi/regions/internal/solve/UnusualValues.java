package dev.solvi.regions.internal.solve;

import dev.solvi.regions.internal.term.Assignment;
import dev.solvi.regions.internal.term.JavaSemantics;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.Variable;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Local search among the values that a variable has beyond its usual ones. */
final class UnusualValues {
  private static final List<Double> ODD =
      List.of(Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, -0.0);
  private static final List<Integer> SCALES = List.of(0, 1, 2, 3, 4, 6, 10, 20, -1, -3);
  private static final List<Integer> LENGTHS = List.of(1_001, 10_000, 100_000);
  private static final int MORE_DIGITS = 20;

  private UnusualValues() {}

  /** Tries to meet the conditions by changing one variable. */
  static Optional<Assignment> near(List<Term> conditions, Assignment start) {
    return conditions.stream()
        .filter(each -> !start.satisfies(each))
        .limit(1)
        .flatMap(unmet -> unmet.variables().stream())
        .flatMap(
            variable ->
                of(variable, conditions, start)
                    .filter(variable::admits)
                    .map(value -> start.with(variable, value)))
        .filter(input -> input.satisfies(conditions))
        .findFirst();
  }

  private static Stream<?> of(Variable variable, List<Term> conditions, Assignment input) {
    Object current = input.get(variable);
    return switch (variable.sort()) {
      case BOOL -> Stream.of(true);
      case FLOAT, DOUBLE ->
          variable.reach().oddFloats()
              ? ODD.stream().map(odd -> JavaSemantics.convert(odd, variable.sort()))
              : Stream.empty();
      case DATE ->
          Stream.of(variable.high(), variable.low())
              .filter(Objects::nonNull)
              .flatMap(end -> Stream.ofNullable(variable.at(end)));
      case TEXT -> LENGTHS.stream().map(length -> current + "a".repeat(length));
      case DECIMAL -> decimals(variable, conditions, (BigDecimal) current);
      default -> Stream.empty();
    };
  }

  /** Returns the value and the conditions' constants at other scales, and numbers beside them. */
  private static Stream<?> decimals(Variable variable, List<Term> conditions, BigDecimal current) {
    Stream<BigDecimal> constants =
        Term.parts(conditions).stream()
            .filter(
                part -> part.isConstant() && part.sort().isNumber() && !part.sort().isIntegral())
            .map(Term::detail)
            .filter(JavaSemantics::isMeasurable)
            .map(JavaSemantics::written);
    List<BigDecimal> centres = Stream.concat(Stream.of(current), constants).distinct().toList();
    Stream<BigDecimal> rescaled =
        centres.stream()
            .flatMap(
                centre ->
                    SCALES.stream().map(scale -> centre.setScale(scale, RoundingMode.HALF_UP)));
    Stream<Object> beside =
        centres.stream()
            .flatMap(
                centre -> {
                  int finer = Math.max(variable.scale(), centre.stripTrailingZeros().scale()) + 1;
                  return Stream.of(0, 5, 1, -1, -5)
                      .map(units -> centre.add(BigDecimal.valueOf(units, finer)));
                })
            .flatMap(position -> Stream.ofNullable(variable.finelyAt(position, MORE_DIGITS)));
    return Stream.concat(rescaled, beside);
  }

  /** Returns the start of a sentence that names the unusual values, and how to rule them out. */
  static String advice(List<Term> conditions) {
    List<String> all =
        ConstraintSolver.variablesOf(conditions).stream()
            .map(each -> each.reach().advice())
            .filter(each -> !each.isEmpty())
            .distinct()
            .toList();
    return all.isEmpty() ? "" : "for " + String.join(" or ", all) + ", ";
  }
}
