package dev.solvi.regions.internal.pairs;

import java.util.Collections;
import java.util.List;
import java.util.Random;

/** Makes up the body of a decision, which adds up {@code points} and a {@code fee}. */
final class Statements {
  private final Random random;
  private final Expressions expressions;

  Statements(Random random) {
    this.random = random;
    this.expressions = new Expressions(random);
  }

  Snippet body() {
    Snippet steps = step();
    for (int more = random.nextInt(3); more > 0; more--) {
      steps = new Snippet("$0\n    $1", steps, step());
    }
    return new Snippet(
        """
        int points = 1;
            BigDecimal fee = BigDecimal.ONE;
            $0
            return new Offer(points, fee);""",
        steps);
  }

  private Snippet step() {
    return switch (random.nextInt(10)) {
      case 0, 1 ->
          new Snippet("if ($0) points += $1;", expressions.condition(), expressions.wholeNumber())
              .sameAs(
                  "points += $0 ? $1 : 0;", "{ boolean applies = $0; if (applies) points += $1; }")
              .unlike("if ($0) points = $1;");
      case 2 ->
          new Snippet("if ($0) return new Offer(0, fee);", expressions.condition())
              .sameAs("if (!$0) {} else { return new Offer(0, fee); }")
              .unlike("if ($0) points = 0;");
      case 3 ->
          new Snippet("if ($0) throw new IllegalStateException();", expressions.condition())
              .sameAs("{ boolean refused = $0; if (refused) throw new IllegalStateException(); }")
              .unlike("if ($0) throw new IllegalArgumentException();");
      case 4, 5 ->
          new Snippet("fee = fee.add($0);", expressions.decimal())
              .sameAs("fee = $0.add(fee);")
              .unlike("fee = fee.subtract($0);");
      case 6 ->
          new Snippet("if ($0) ledger.post(points);", expressions.condition())
              .sameAs("{ int posted = points; if ($0) ledger.post(posted); }")
              .unlike("if ($0) ledger.post(points * 100);")
              .unlike("if ($0) { ledger.post(points); ledger.post(points); }")
              .unlike("if ($0) {}");
      case 7 ->
          new Snippet("points += $0;", expressions.wholeNumber())
              .sameAs("points = $0 + points;")
              .unlike("points -= $0;");
      default -> loop();
    };
  }

  private Snippet loop() {
    return switch (random.nextInt(4)) {
      case 0 ->
          new Snippet("for (int debt : debts) if ($0) points += debt;", expressions.ofADebt())
              .sameAs(
                  "for (int debt : debts) { if (!$0) continue; points += debt; }",
                  "for (int i = 0; i < debts.size(); i++) { int debt = debts.get(i); if ($0) points += debt; }",
                  "points += debts.stream().filter(debt -> $0).mapToInt(debt -> debt).sum();")
              .unlike(
                  "points += debts.stream().limit(5).filter(debt -> $0).mapToInt(debt -> debt).sum();",
                  "debts",
                  Collections.nCopies(6, 1000))
              .unlike(
                  "for (int debt : new HashSet<>(debts)) if ($0) points += debt;",
                  "debts",
                  List.of(1000, 1000));
      case 1 ->
          new Snippet(
                  "{ int late = 0; for (int debt : debts) if ($0) late++; if (late >= 5) points *= 3; }",
                  expressions.ofADebt())
              .sameAs(
                  "{ int late = 0; for (int debt : debts) late += $0 ? 1 : 0; if (late > 4) points *= 3; }",
                  "if (debts.stream().filter(debt -> $0).count() >= 5) points *= 3;")
              .unlike(
                  "{ int late = 0; for (int debt : debts) if ($0) late++; if (late >= 50) points *= 3; }",
                  "debts",
                  Collections.nCopies(5, 1000));
      case 2 ->
          new Snippet("for (Line line : lines) fee = fee.add($0);", lineTotal())
              .sameAs(
                  "for (Line line : lines) { BigDecimal total = $0; fee = total.add(fee); }",
                  "fee = lines.stream().map(line -> $0).reduce(fee, BigDecimal::add);")
              .unlike(
                  "for (Line line : lines) fee = fee.add($0).setScale(2, RoundingMode.HALF_UP);")
              .unlike(
                  "fee = lines.stream().limit(4).map(line -> $0).reduce(fee, BigDecimal::add);");
      default ->
          new Snippet("for (int i = 0; i < Math.min(months, 360); i++) points += i % 12;")
              .sameAs(
                  "{ int i = 0; while (i < Math.min(months, 360)) { points += i % 12; i++; } }",
                  "for (int i = 0, last = Math.min(months, 360); i < last; i++) points = points + i % 12;")
              .unlike(
                  "for (int i = 0; i < Math.min(months, 240); i++) points += i % 12;",
                  "months", 300)
              .unlike(
                  "for (int i = 0; i < Math.min(months, 360); i++) points += i == 100 ? 0 : i % 12;",
                  "months", 101);
    };
  }

  private Snippet lineTotal() {
    return new Snippet("line.cost().multiply(BigDecimal.valueOf(line.units()))")
        .sameAs("BigDecimal.valueOf(line.units()).multiply(line.cost())")
        .unlike("line.cost().multiply(BigDecimal.valueOf(Math.max(line.units(), 0)))");
  }
}
