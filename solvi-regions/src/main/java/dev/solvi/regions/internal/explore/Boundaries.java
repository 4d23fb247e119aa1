package dev.solvi.regions.internal.explore;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.solvi.regions.internal.decision.Result;
import dev.solvi.regions.internal.decision.Run;
import dev.solvi.regions.internal.machine.Site;
import dev.solvi.regions.internal.machine.Trail;
import dev.solvi.regions.internal.solve.Answer;
import dev.solvi.regions.internal.solve.Edge;
import dev.solvi.regions.internal.term.Assignment;
import dev.solvi.regions.internal.term.Conditions;
import dev.solvi.regions.internal.term.Op;
import dev.solvi.regions.internal.term.Term;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds inputs on both sides of each comparison. One is at the tie, and if there is such an input,
 * one where {@code <} in the place of {@code <=} gives another result. The other is the nearest
 * across the edge.
 */
public final class Boundaries {
  /**
   * How many paths through one comparison are searched for an input that tells its two forms apart.
   */
  private static final int MAX_TRIES = 200;

  /** An input beside a boundary, and the condition that holds for it. */
  public record Side(String where, String condition, Example example) {}

  private record Comparison(Site site, Set<Term> sides) {}

  private record Passage(Run run, Term held) {}

  private final Decomposer decomposer;
  private final Decomposition decomposition;

  public Boundaries(Decomposer decomposer, Decomposition decomposition) {
    this.decomposer = decomposer;
    this.decomposition = decomposition;
  }

  public List<Side> find() {
    var passages = new LinkedHashMap<Comparison, List<Passage>>();
    for (Run run : decomposition.runs()) {
      Stream<Trail.Step> turns =
          run.turns().stream()
              .map(turn -> new Trail.Step(Conditions.not(turn.missed()), turn.site(), true));
      for (Trail.Step step :
          run.result() instanceof Result.None
              ? List.<Trail.Step>of()
              : Stream.concat(turns, run.steps().stream()).toList()) {
        Term ordering = Conditions.ordering(step.held());
        if (ordering != null) {
          Set<Term> sides = ordering.arguments().stream().map(Boundaries::inBrief).collect(toSet());
          List<Passage> known =
              passages.computeIfAbsent(
                  new Comparison(step.site(), sides), unused -> new ArrayList<>());
          if (known.isEmpty()
              || !known.get(known.size() - 1).equals(new Passage(run, step.held()))) {
            known.add(new Passage(run, step.held()));
          }
        }
      }
    }
    var sides = new ArrayList<Side>();
    passages.forEach((comparison, all) -> sides.addAll(around(comparison.site(), all)));
    sides.addAll(entries());
    return sides;
  }

  /**
   * One region may span the entries of a table or the members of a set, and each deserves its test.
   */
  private List<Side> entries() {
    var sides = new LinkedHashMap<Term, Side>();
    for (Region region : decomposition.regions()) {
      Set<Term> parts = Term.parts(region.terms());
      for (Term entry :
          parts.stream()
              .flatMap(Boundaries::alternatives)
              .filter(each -> !sides.containsKey(each))
              .toList()) {
        List<Term> conditions = Decomposer.with(region.conditions(), entry);
        if (decomposer.solver.guess(conditions, region.example().input())
            instanceof Answer.Found found) {
          sides.put(entry, side("region " + region.label(), entry, found.input()));
        }
      }
    }
    return List.copyOf(sides.values());
  }

  private static Stream<Term> alternatives(Term term) {
    if (term.op() == Op.ONE_OF) {
      return ((List<?>) term.detail())
          .stream().map(option -> Conditions.oneOf(term.variables().get(0), option::equals));
    }
    Stream<Term> listed =
        term.op() == Op.OR
            ? term.arguments().stream()
            : term.op() == Op.IF ? Stream.of(term.argument(0)) : Stream.empty();
    return listed.filter(
        each ->
            each.op() == Op.EQUAL
                && each.argument(1).isConstant()
                && !each.argument(0).sort().isFloating());
  }

  /** A computed value differs from path to path, and is the same boundary nonetheless. */
  private static Term inBrief(Term side) {
    return side.isConstant() || side.op() == Op.VARIABLE ? side : Conditions.TRUE;
  }

  private List<Side> around(Site site, List<Passage> passages) {
    Optional<Assignment> best = Optional.empty();
    Passage chosen = passages.get(0);
    for (Passage passage :
        passages.stream().filter(each -> holdsAtTheTie(each.held())).limit(MAX_TRIES).toList()) {
      Term ordering = requireNonNull(Conditions.ordering(passage.held()));
      List<Term> tie =
          Decomposer.with(
              passage.run().conditions(),
              Conditions.equal(ordering.argument(0), ordering.argument(1)));
      if (solve(site, tie, passage.run().input()) instanceof Answer.Found found) {
        Optional<Assignment> telling =
            new Differences(decomposer)
                    .within(
                        passage.run(),
                        tie,
                        found.input(),
                        input -> decomposition.decision().follow(input, site))
                    .stream()
                    .map(Differences.Candidate::input)
                    .findFirst();
        if (telling.isPresent() || best.isEmpty()) {
          best = telling.or(() -> Optional.of(decomposer.polisher.polish(tie, found.input())));
          chosen = passage;
        }
        if (telling.isPresent() || !site.isOwnBranch()) {
          break;
        }
      }
    }
    Assignment input =
        best.isPresent()
            ? best.get()
            : decomposer.polisher.polish(chosen.run().conditions(), chosen.run().input());
    return sides(site, chosen.held(), input, best.isPresent());
  }

  private Answer solve(Site site, List<Term> conditions, Assignment start) {
    Answer answer =
        decomposer.failures.containsKey(site)
            ? decomposer.solver.guess(conditions, start)
            : decomposer.solver.solve(conditions, start);
    if (answer instanceof Answer.Unknown) {
      decomposer.failures.merge(site, 1, Integer::sum);
    }
    return answer;
  }

  private static boolean holdsAtTheTie(Term held) {
    return (requireNonNull(Conditions.ordering(held)).op() == Op.AT_MOST) != (held.op() == Op.NOT);
  }

  private List<Side> sides(Site site, Term held, Assignment input, boolean atTheTie) {
    Optional<Edge> edge =
        held.variables().stream()
            .flatMap(variable -> Edge.along(variable, input, held).stream())
            .filter(each -> isInside(each.before()) && isInside(each.beyond()))
            .findFirst();
    var sides = new ArrayList<Side>();
    (atTheTie ? Optional.of(input) : edge.map(Edge::before))
        .ifPresent(inner -> sides.add(side(site.where(), held, inner)));
    edge.ifPresent(found -> sides.add(side(site.where(), Conditions.not(held), found.beyond())));
    return sides;
  }

  private boolean isInside(Assignment input) {
    Result result = decomposition.decision().follow(input, null).result();
    return result != Result.None.EXCLUDED && result != Result.None.REFUSED;
  }

  private Side side(String where, Term condition, Assignment input) {
    return new Side(
        where,
        String.join(" && ", decomposer.constraints(List.of(condition), input)),
        Example.of(decomposition.decision(), input));
  }
}
