package dev.solvi.regions.internal.trial;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.coverage.CoverageMonitor;
import dev.solvi.engine.internal.coverage.ProbedOperands;
import dev.solvi.engine.internal.coverage.RunCoverage;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.variant.VariantRunner;
import dev.solvi.engine.internal.variant.VariedInput;
import dev.solvi.engine.internal.vary.GuidedSearch;
import dev.solvi.engine.internal.vary.ObservedValues;
import dev.solvi.engine.internal.vary.WideValues;
import dev.solvi.regions.internal.decision.SymbolicDecision;
import dev.solvi.regions.internal.explore.DifferenceFinder.Difference;
import dev.solvi.regions.internal.trial.TrialRun.Ending;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Searches one decision for a difference, a few inputs at a time: first the cases and an input made
 * from the types, then variants of those that took new branches in either build.
 */
public final class TrialSearch {

  /** So many inputs are varied at most. */
  private static final int MAX_STARTS = 8;

  /** So many steps of the code take about as long as one more input. */
  private static final int STEPS_FOR_AN_INPUT = 100_000;

  /** Setting both builds up anew counts as so many inputs. */
  private static final int INPUTS_FOR_NEW_COPIES = 25;

  /** One turn in so many changes many values at once, which the guided search seldom does. */
  private static final int SCRAMBLED = 4;

  /** After so many candidates that did not hold, the code's answers are taken to be unstable. */
  private static final int MAX_UNCONFIRMED = 3;

  private final ProbedBuilds builds;
  private final ProbedPair pair;
  private final TrialVerifier verifier;
  private final RandomGenerator random;
  private final WideValues values;
  private final ObservedValues examples = new ObservedValues();
  private final Deque<Query> untried = new ArrayDeque<>();
  private final List<Start> starts = new ArrayList<>();
  private final BitSet reached = new BitSet();
  private @Nullable Difference found;
  private int unconfirmed;
  private int onlySlow;
  private int turns;
  private boolean afresh;
  private long inputs;
  private long maxInputs;
  private long deadline;

  /**
   * Sets the decision up in both probed copies.
   *
   * @param hasTime whether an example may be shrunk further
   * @throws VariantException if that fails
   */
  public TrialSearch(
      ProbedBuilds builds, SymbolicDecision own, SymbolicDecision other, BooleanSupplier hasTime) {
    this.builds = builds;
    this.pair = builds.load(own, other);
    var limits = new WrittenLimits(builds.request.space(), builds.runner.limits(), own);
    this.verifier = new TrialVerifier(pair, limits, hasTime);
    this.random = VariantRunner.random(builds.runner.variation(), own.name());
    this.values = new WideValues(random);
    own.cases().forEach(query -> examples.add(VariedInput.stateOf(query)));
    restart();
  }

  private void restart() {
    starts.clear();
    reached.clear();
    untried.clear();
    untried.addAll(pair.cases());
    untried.add(pair.sample(builds.runner.copy().subclasses()));
  }

  /** Returns how many inputs have been run, of which a long run counts as several. */
  public long inputs() {
    return inputs;
  }

  /** Returns how many of the cases are still to be run. */
  public int untried() {
    return untried.size();
  }

  /** Goes on to huge numbers, once the solver has had its turn with them. */
  public void allowExtremes() {
    values.allowExtremes();
  }

  /**
   * Runs up to so many more inputs. Returns the difference, with no conditions, once there is one.
   */
  public Optional<Difference> advance(long count, Duration time) {
    maxInputs = inputs + count;
    deadline = System.nanoTime() + time.toNanos();
    // A range may leave nothing to vary, so the turns are counted as well as the inputs.
    for (long left = 20 * count; left > 0 && goesOn(); left--) {
      turns++;
      if (unconfirmed > 0 && !afresh) { // earlier runs may have left state behind
        afresh = true;
        restart();
      }
      if (!untried.isEmpty()) {
        begin(untried.remove());
      } else if (!starts.isEmpty()) {
        starts.get(random.nextInt(starts.size())).step();
      }
    }
    return Optional.ofNullable(found);
  }

  private boolean goesOn() {
    return found == null
        && unconfirmed < MAX_UNCONFIRMED
        && inputs < maxInputs
        && System.nanoTime() - deadline < 0
        && !builds.runner.hasGivenUp();
  }

  private void begin(Query query) {
    var input = new TrialInput(builds, pair, query, examples, afresh);
    TrialRun run = input.original();
    examine(input, run);
    int before = reached.cardinality();
    IntStream.of(run.coverage().covered()).forEach(reached::set);
    boolean novel = reached.cardinality() > before && !run.has(Ending.VOID);
    if ((novel && starts.size() < MAX_STARTS) || (starts.isEmpty() && untried.isEmpty())) {
      starts.add(new Start(input, run));
    }
  }

  private void examine(TrialInput input, TrialRun run) {
    inputs += (afresh ? INPUTS_FOR_NEW_COPIES : 1) + run.steps() / STEPS_FOR_AN_INPUT;
    boolean unbounded = run.has(Ending.UNBOUNDED);
    if (isFor(input) && (!unbounded || onlySlow < MAX_UNCONFIRMED) && verifier.isCandidate(run)) {
      found = verifier.confirmed(input, run).orElse(null);
      onlySlow += found == null && unbounded ? 1 : 0;
      unconfirmed += found == null && !unbounded ? 1 : 0;
    }
  }

  /** Whether a difference is still wanted of this input's runs. */
  private boolean isFor(TrialInput input) {
    return found == null && (input.runsAfresh() || unconfirmed == 0);
  }

  /** The guided search from one input. */
  private final class Start implements GuidedSearch.Runner {
    private final TrialInput input;
    private final JsonNode state;
    private final GuidedSearch search;

    Start(TrialInput input, TrialRun run) {
      this.input = input;
      this.state = run.state();
      this.search =
          new GuidedSearch(input.space(), state, run.coverage(), this, random, values::any);
    }

    void step() {
      if (turns % SCRAMBLED == 0) {
        search.attempt(values.scrambled(input.space(), state), CoverageMonitor.Detail.BRANCHES);
      } else {
        search.step();
      }
    }

    @Override
    public @Nullable RunCoverage attempt(JsonNode variant, CoverageMonitor.Detail detail) {
      TrialRun run = input.run(variant, detail);
      examine(input, run);
      if (run.has(Ending.UNBOUNDED)) {
        return null;
      }
      return detail == CoverageMonitor.Detail.BRANCHES ? run.coverage() : run.coverageWithKeys();
    }

    @Override
    public List<ProbedOperands> observe(JsonNode variant) {
      return input.run(variant, CoverageMonitor.Detail.OPERANDS).coverage().operands();
    }

    /** The count of inputs is not asked, so that no queued change is lost between two turns. */
    @Override
    public boolean hasBudget() {
      return found == null && System.nanoTime() - deadline < 0 && !builds.runner.hasGivenUp();
    }
  }
}
