package dev.solvi.regions.internal.induction;

import dev.solvi.regions.internal.decision.SymbolicCall;
import dev.solvi.regions.internal.decision.SymbolicDecision;
import dev.solvi.regions.internal.decision.SymbolicResult;
import dev.solvi.regions.internal.decision.SymbolicResultMatcher;
import dev.solvi.regions.internal.decision.SymbolicRun;
import dev.solvi.regions.internal.explore.AllPaths;
import dev.solvi.regions.internal.explore.ChangedDefaults;
import dev.solvi.regions.internal.explore.RegionSplitter;
import dev.solvi.regions.internal.machine.Abstraction;
import dev.solvi.regions.internal.machine.AnalysisGap;
import dev.solvi.regions.internal.machine.SymbolicMachine;
import dev.solvi.regions.internal.term.Assignment;
import dev.solvi.regions.internal.term.Conditions;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.Terms;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tries to prove that two versions of a decision agree for lists and loops of any length. */
public final class LockStepProof {
  private static final int MAX_PASSES = 200;
  private static final int MAX_RETRIES = 2;

  /** A pass that cannot succeed goes on for so many paths, in case it learns why. */
  private static final int PATHS_AFTER_A_FAILURE = 300;

  /** The two versions, over the domain for which they are proved to agree. */
  public record Proved(SymbolicDecision own, SymbolicDecision other) {}

  /** A run, with what its abstraction knows. */
  private record Path(SymbolicRun run, AbstractRun abstraction) {}

  private final AllPaths paths;
  private final SymbolicDecision own;
  private final SymbolicDecision other;
  private final AbstractRun.Setup setup;
  private int known;
  private int pathsLeft;
  private boolean failed;

  private LockStepProof(
      AllPaths paths, SymbolicDecision own, SymbolicDecision other, ProofStrategy strategy) {
    this.paths = paths;
    this.own = own;
    this.other = other;
    this.setup = new AbstractRun.Setup(own, other, strategy);
  }

  /**
   * Looks for a proof after a search that has found no difference, if that has left gaps. There is
   * none if the search has caught the interpreter in a mistake.
   */
  public static Optional<Proved> despite(
      List<AnalysisGap> gaps,
      RegionSplitter decomposer,
      SymbolicDecision decision,
      UnaryOperator<SymbolicDecision> counterpart) {
    return gaps.isEmpty()
            || gaps.stream()
                .anyMatch(gap -> RegionSplitter.isAMisreading(gap) || ChangedDefaults.isOne(gap))
        ? Optional.empty()
        : of(decomposer, decision, counterpart);
  }

  /**
   * Returns the proof, if one is found.
   *
   * @param counterpart gives the other version over a decision's domain
   */
  static Optional<Proved> of(
      RegionSplitter decomposer,
      SymbolicDecision decision,
      UnaryOperator<SymbolicDecision> counterpart) {
    // A domain of its own, so that only the bounds count that the proof's runs depend on.
    SymbolicDecision own = decision.widened();
    ProofStrategy strategy = new ProofStrategy();
    while (strategy != null) {
      SymbolicDecision other = counterpart.apply(own);
      boolean holds = new LockStepProof(new AllPaths(decomposer), own, other, strategy).holds();
      boolean tooNarrow = own.domain().isTooNarrow();
      if (holds && !tooNarrow && own.domain().boundsMet().isEmpty()) {
        own.domain().liftListLimits();
        return Optional.of(new Proved(own, other));
      }
      own.forgetCoverage();
      other.forgetCoverage();
      strategy = tooNarrow ? strategy : strategy.next();
      own = own.widened();
    }
    return Optional.empty();
  }

  private boolean holds() {
    int retries = 0;
    for (int pass = 0; pass < MAX_PASSES && !own.domain().isTooNarrow(); pass++) {
      known = setup.plan().changes();
      pathsLeft = paths.limit() * 2;
      failed = false;
      boolean complete = visit(own, null, this::agreesAlong);
      if (setup.plan().changes() == known) {
        boolean holds = complete && !failed;
        if (holds || retries++ == MAX_RETRIES || !setup.plan().forgiveTheUnpaired()) {
          return holds;
        }
      }
    }
    return false;
  }

  /** Visits a version's paths, which for the second are those within a path of the first. */
  private boolean visit(SymbolicDecision version, @Nullable Path first, Consumer<Path> visitor) {
    var latest = new ArrayDeque<AbstractRun>();
    Function<SymbolicMachine, Abstraction> abstraction =
        machine -> {
          latest.clear();
          latest.add(new AbstractRun(setup, machine, first == null ? null : first.abstraction()));
          return latest.getFirst();
        };
    List<SymbolicCall> calls = first == null ? List.of() : first.run().calls();
    return paths.visit(
        input -> version.followAbstractly(input, calls, abstraction),
        first == null ? List.of() : first.run().conditions(),
        first == null ? Assignment.seeds() : first.run().input(),
        run -> {
          if (!run.gaps().isEmpty()) {
            fail();
          } else if (goesOn() && !latest.getFirst().isExcluded()) {
            visitor.accept(new Path(run, latest.getFirst()));
          }
          pathsLeft--;
          return goesOn();
        });
  }

  private boolean goesOn() {
    return pathsLeft > 0 && setup.plan().changes() == known && !own.domain().isTooNarrow();
  }

  private void fail() {
    failed = true;
    pathsLeft = Math.min(pathsLeft, PATHS_AFTER_A_FAILURE);
  }

  private void agreesAlong(Path first) {
    // Once the pass has failed, only whole rounds can still teach anything.
    if (first.run().result() == SymbolicResult.None.EXCLUDED
        || (failed && !first.abstraction().hasEnded())) {
      return;
    }
    checkClaims(first, first.run().conditions());
    if (goesOn() && !visit(other, first, second -> compare(first, second))) {
      fail();
    }
  }

  private void compare(Path first, Path second) {
    if (!endOf(first).equals(endOf(second))) {
      fail();
      return;
    }
    List<Term> both =
        Stream.concat(first.run().conditions().stream(), second.run().conditions().stream())
            .toList();
    checkClaims(second, both);
    if (goesOn()
        && !paths.proves(both, Conditions.not(differ(first, second)), second.run().input())) {
      fail();
    }
  }

  private static Term differ(Path first, Path second) {
    Term inWrites =
        first.abstraction().hiddenWrites().isEmpty()
            ? Conditions.FALSE
            : SymbolicResultMatcher.differ(writesOf(first.run()), writesOf(second.run()));
    return first.abstraction().hasEnded()
        ? inWrites
        : Conditions.or(
            inWrites,
            Terms.of(first.run().result() == SymbolicResult.None.UNKNOWN),
            SymbolicResultMatcher.differ(first.run().result(), second.run().result()),
            SymbolicResultMatcher.differ(first.run().effects(), second.run().effects()));
  }

  private static SymbolicResult writesOf(SymbolicRun run) {
    return new SymbolicResult.Items(
        run.calls().stream()
            .filter(SymbolicCall::written)
            .<SymbolicResult>flatMap(
                call -> Stream.of(new SymbolicResult.Unread(call.name(), ""), call.arguments()))
            .toList());
  }

  /** Returns which loops a run has cut, at which it has ended, and which unknown calls failed. */
  private static List<?> endOf(Path path) {
    AbstractRun run = path.abstraction();
    return List.of(
        run.invariants().stream().map(LoopInvariant::hasComeRound).toList(),
        run.hiddenWrites(),
        run.functions().failures());
  }

  /** Later loops start from what the claims of earlier ones say, so those are settled first. */
  private void checkClaims(Path path, List<Term> conditions) {
    for (LoopInvariant invariant : path.abstraction().invariants()) {
      if (goesOn()) {
        invariant.obligations().stream()
            .filter(each -> !paths.proves(conditions, each.condition(), path.run().input()))
            .forEach(each -> setup.plan().refute(each.claim()));
      }
    }
  }
}
