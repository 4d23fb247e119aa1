package dev.solvi.regions.internal.induction;

import static java.util.Objects.requireNonNull;

import dev.solvi.regions.internal.term.Conditions;
import dev.solvi.regions.internal.term.PureFunction;
import dev.solvi.regions.internal.term.Sort;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.Terms;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What is claimed, before each round of one loop in one run, of the values that the loop carries.
 * Each gets the strongest claim that has not been refuted, and a term that is as free as that claim
 * allows.
 */
final class LoopInvariant {
  private static final Term ZERO = Terms.of(0);
  private static final String ROUNDS = "rounds";

  /** The claims, strongest first. */
  enum Kind {
    /** The value is what it was on entry. */
    UNCHANGED,
    /** It is an earlier one. */
    SAME,
    /** It has changed since the entry by as much as an earlier one. */
    PARALLEL,
    /** It is 0 or 1. */
    FLAG,
    /**
     * It has not fallen, and has risen by at most 1 in a round, so that a count cannot overflow.
     */
    COUNTER,
    FREE
  }

  /** A claim, which names the earlier value that it relates to, or else its own. */
  record Claim(Kind kind, Object value, Object leader) {}

  /** A carried value, with its term at the start of the round and that term's rise since entry. */
  private record Carried(Claim claim, StatePart entry, Term term, Supplier<Term> rise) {}

  /** A condition on the run, without which the claim is refuted. */
  record Obligation(Claim claim, Term condition) {}

  private final AbstractRun run;
  private final int ordinal;
  private final boolean isSecond;
  private final Term rounds;
  private final Map<Object, Carried> leaders = new LinkedHashMap<>();
  private final List<Carried> own = new ArrayList<>();
  private final Map<Object, StatePart> after = new HashMap<>();
  private boolean hasComeRound;

  /**
   * Starts the claims for a run's loop.
   *
   * @param ordinal how many loops the run has cut before
   * @param beside the same loop of the other version, if this version is the second
   */
  LoopInvariant(AbstractRun run, int ordinal, @Nullable LoopInvariant beside) {
    this.run = run;
    this.ordinal = ordinal;
    this.isSecond = beside != null;
    this.rounds = run.free().natural(List.of(ROUNDS, ordinal));
    var count = new Claim(Kind.FREE, ROUNDS, ROUNDS);
    leaders.put(count.value(), new Carried(count, StatePart.ofInt(ZERO), rounds, () -> rounds));
    after.put(count.value(), StatePart.ofInt(nextRound()));
    if (beside != null) {
      leaders.putAll(beside.leaders);
      after.putAll(beside.after);
    }
  }

  /** The count of rounds stops at the greatest int. */
  private Term nextRound() {
    Term last = Terms.of(Integer.MAX_VALUE);
    return Terms.choose(Conditions.less(rounds, last), Terms.add(rounds, Terms.of(1)), last);
  }

  /** Returns the term for a value before any round, given what it is before the first. */
  Term carry(Object id, StatePart entry) {
    var unchanged = new Claim(Kind.UNCHANGED, id, ROUNDS);
    Carried carried =
        entry.isAScalar() && !run.plan().isRefuted(unchanged)
            ? new Carried(unchanged, entry, entry.term(), () -> ZERO)
            : following(id, entry);
    if (carried == null) {
      carried = leading(id, entry);
      leaders.put(id, carried);
      if (isSecond) {
        run.plan().noteUnpaired(id);
      }
    }
    own.add(carried);
    return carried.term();
  }

  private @Nullable Carried following(Object id, StatePart entry) {
    for (Carried leader : leaders.values()) {
      var same = new Claim(Kind.SAME, id, leader.claim().value());
      if (!entry.isWhole()
          && entry.kind().equals(leader.entry().kind())
          && !equal(entry, leader.entry()).equals(Conditions.FALSE)
          && !run.plan().isRefuted(same)) {
        return new Carried(same, entry, leader.term(), leader.rise());
      }
    }
    for (Carried leader : leaders.values()) {
      var parallel = new Claim(Kind.PARALLEL, id, leader.claim().value());
      boolean adds =
          entry.isWhole()
              ? leader.entry().isWhole()
              : entry.kind() == Sort.DECIMAL && leader.entry().kind() == Sort.DECIMAL;
      if (adds && !run.plan().isRefuted(parallel)) {
        Term term = inParallel(entry, leader, leader.term(), leader.rise().get());
        return new Carried(
            parallel, entry, entry.isWhole() ? term : atAnyScale(term, id), leader.rise());
      }
    }
    return null;
  }

  /** Of a decimal that runs parallel to another, only the value is known. */
  private Term atAnyScale(Term decimal, Object id) {
    PureFunction rescaled = PureFunction.of(List.of(ordinal, id), "%s", values -> values.get(0));
    Term scale = run.free().of(List.of(ordinal, id, "scale"), long.class);
    return Terms.call(
        rescaled.near(BigDecimal.ZERO), Sort.DECIMAL, decimal, Terms.like(decimal, 1), scale);
  }

  private static Term inParallel(StatePart entry, Carried leader, Term value, Term rise) {
    return entry.isWhole() && entry.term().equals(leader.entry().term())
        ? value
        : Terms.add(entry.term(), Terms.convert(rise, entry.term().sort()));
  }

  private Carried leading(Object id, StatePart entry) {
    Term start = entry.term();
    var flag = new Claim(Kind.FLAG, id, id);
    var counter = new Claim(Kind.COUNTER, id, id);
    Claim claim = new Claim(Kind.FREE, id, id);
    Object key = List.of(ordinal, id);
    Term term = run.free().of(key, entry.type());
    if (entry.isWhole() && isAFlag(start) && !run.plan().isRefuted(flag)) {
      claim = flag;
      term = Terms.convert(run.free().of(key, boolean.class), Sort.INT);
    } else if (entry.isWhole() && !run.plan().isRefuted(counter)) {
      Term any = run.free().natural(key);
      Term rise = Terms.choose(Conditions.less(rounds, any), rounds, any);
      return new Carried(
          counter, entry, Terms.add(start, Terms.convert(rise, start.sort())), () -> rise);
    }
    Term value = term;
    return new Carried(claim, entry, value, () -> Terms.subtract(value, start));
  }

  private static boolean isAFlag(Term term) {
    return term.sort() == Sort.INT
        && term.bounds().low().signum() >= 0
        && term.bounds().high().compareTo(BigInteger.ONE) <= 0;
  }

  /** Notes the values after the round. */
  void cameRound(Map<Object, StatePart> values) {
    hasComeRound = true;
    after.putAll(values);
  }

  boolean hasComeRound() {
    return hasComeRound;
  }

  /** Returns what must hold on the run's path. The other version's run must have ended alike. */
  List<Obligation> obligations() {
    var all = new ArrayList<Obligation>();
    for (Carried carried : own) {
      Claim claim = carried.claim();
      Carried leader = requireNonNull(leaders.get(claim.leader()));
      if (claim.kind() == Kind.SAME) {
        all.add(new Obligation(claim, equal(carried.entry(), leader.entry())));
      }
      if (hasComeRound) {
        all.add(new Obligation(claim, holdsAfterTheRound(carried, leader)));
      }
    }
    return all;
  }

  private Term holdsAfterTheRound(Carried carried, Carried leader) {
    StatePart next = requireNonNull(after.get(carried.claim().value()));
    StatePart leading = requireNonNull(after.get(leader.claim().value()));
    Supplier<Term> rise = () -> Terms.subtract(leading.term(), leader.entry().term());
    return switch (carried.claim().kind()) {
      case UNCHANGED -> equal(next, carried.entry());
      case SAME -> equal(next, leading);
      case PARALLEL ->
          Conditions.equal(
              next.term(), inParallel(carried.entry(), leader, leading.term(), rise.get()));
      case FLAG -> Conditions.between(next.term(), 0, 1);
      case COUNTER -> {
        Term risen = rise.get();
        yield Conditions.and(
            Conditions.atMost(Terms.like(risen, 0), risen),
            Conditions.atMost(risen, Terms.convert(nextRound(), risen.sort())));
      }
      case FREE -> Conditions.TRUE;
    };
  }

  private Term equal(StatePart a, StatePart b) {
    return new ExactEquality(run.free()).of(a.terms(), b.terms());
  }
}
