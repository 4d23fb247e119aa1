package dev.solvi.engine.internal.vary;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.coverage.CoverageMonitor;
import dev.solvi.engine.internal.coverage.ProbedOperands;
import dev.solvi.engine.internal.coverage.RunCoverage;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A coverage-guided search for inputs that take new branches.
 *
 * <p>Each input that covers a new branch becomes a seed. For each comparison that a seed's run
 * made, the search queues directed changes that should flip it: {@link OperandSubstitution} if an
 * operand is the input itself, {@link SecantStep} if it is computed from the input. It also queues
 * every other option of a boolean or an enum. Steps alternate so that about half of the runs come
 * from the queues, and the rest are random changes to a random seed.
 */
public final class GuidedSearch {
  /** Where variants are run and judged. */
  public interface Runner {
    /**
     * Runs a variant. Returns null if it should not become a seed, as when it is refused or
     * crashes.
     */
    @Nullable RunCoverage attempt(JsonNode state, CoverageMonitor.Detail detail);

    /** Runs a state that has been tried before, for what it compares. */
    List<ProbedOperands> observe(JsonNode state);

    boolean hasBudget();
  }

  /** Directed changes aim at a comparison from this many seeds at most. */
  private static final int MAX_VISITS = 3;

  private static final int MAX_SEEDS = 1_000;
  private static final int MAX_USEFUL_MOVES = 2_000;

  private record Seed(
      JsonNode state, List<InputSlot> slots, Map<Move, List<ProbedOperands>> tried) {}

  private record Move(StatePath place, JsonNode value) {}

  private final InputSpace space;
  private final Runner runner;
  private final RandomGenerator random;
  private final BiFunction<InputSlot, List<InputSlot>, JsonNode> randomValue;
  private final JsonNode original;
  private final List<Seed> seeds = new ArrayList<>();
  private final BitSet reached = new BitSet();
  private final Map<Long, Integer> visits = new HashMap<>();
  private final List<Move> usefulMoves = new ArrayList<>();

  /** Directed changes by priority; those for a comparison that is new come first. */
  private final List<Deque<Runnable>> queues =
      List.of(new ArrayDeque<>(), new ArrayDeque<>(), new ArrayDeque<>());

  private long directedRuns;
  private long randomRuns;

  public GuidedSearch(
      InputSpace space,
      JsonNode original,
      RunCoverage coverage,
      Runner runner,
      RandomGenerator random,
      BiFunction<InputSlot, List<InputSlot>, JsonNode> randomValue) {
    this.space = space;
    this.original = original;
    this.runner = runner;
    this.random = random;
    this.randomValue = randomValue;
    Arrays.stream(coverage.covered()).forEach(reached::set);
    keep(original);
  }

  /** Adds a state as a seed. */
  private void keep(JsonNode state) {
    var seed = new Seed(StateKeyMap.copyOf(state), space.slots(state), new HashMap<>());
    seeds.add(seed);
    queues.get(0).add(() -> plan(seed));
  }

  /** Tries a variant or a few. */
  public void step() {
    for (Deque<Runnable> tasks : queues) {
      if (directedRuns <= randomRuns && !tasks.isEmpty()) {
        tasks.remove().run();
        return;
      }
    }
    randomRuns++;
    Seed parent = seeds.get(random.nextInt(3) == 0 ? 0 : random.nextInt(seeds.size()));
    JsonNode state = parent.state();
    int changes = 1 + random.nextInt(2) * random.nextInt(3);
    for (int i = 0; i < changes && !parent.slots().isEmpty(); i++) {
      Move move = randomMove(parent.slots());
      state = move.place().with(state, move.value());
    }
    attempt(state, CoverageMonitor.Detail.BRANCHES);
  }

  private Move randomMove(List<InputSlot> slots) {
    if (!usefulMoves.isEmpty() && random.nextInt(4) == 0) {
      return usefulMoves.get(random.nextInt(usefulMoves.size()));
    }
    InputSlot slot = slots.get(random.nextInt(slots.size()));
    return new Move(slot.place(), randomValue.apply(slot, slots));
  }

  /** Runs a variant, and keeps it as a seed if it covers a new branch. */
  public @Nullable RunCoverage attempt(JsonNode state, CoverageMonitor.Detail detail) {
    RunCoverage coverage =
        runner.hasBudget() && space.limits().admit(original, state)
            ? runner.attempt(state, detail)
            : null;
    if (coverage != null) {
      boolean coversMore = false;
      for (int site : coverage.covered()) {
        coversMore |= !reached.get(site);
        reached.set(site);
      }
      if (coversMore && seeds.size() < MAX_SEEDS) {
        keep(state);
      }
    }
    return coverage;
  }

  private void plan(Seed seed) {
    var firstSeen = new ArrayList<ProbedOperands>();
    var seenBefore = new ArrayList<ProbedOperands>();
    for (ProbedOperands operands : runner.observe(seed.state())) {
      int visit = visits.merge(operands.key(), 1, Integer::sum);
      if (visit <= MAX_VISITS) {
        (visit == 1 ? firstSeen : seenBefore).add(operands);
      }
    }
    schedule(0, substitutions(seed, firstSeen));
    schedule(1, solutions(seed, firstSeen));
    schedule(1, choices(seed));
    schedule(2, substitutions(seed, seenBefore));
    schedule(2, solutions(seed, seenBefore));
  }

  /** Shuffled, so that the cases of a file spend a small budget on different things. */
  private void schedule(int rank, Stream<Runnable> tasks) {
    var shuffled = new ArrayList<>(tasks.toList());
    for (int i = shuffled.size() - 1; i > 0; i--) {
      Collections.swap(shuffled, i, random.nextInt(i + 1));
    }
    queues.get(rank).addAll(shuffled);
  }

  private Stream<Runnable> substitutions(Seed seed, List<ProbedOperands> comparisons) {
    return Stream.concat(seed.slots().stream(), Stream.of(space.whole(seed.state())))
        .flatMap(
            slot ->
                comparisons.stream()
                    .flatMap(operands -> OperandSubstitution.substitutes(slot, operands).stream())
                    .distinct()
                    .map(value -> task(seed, slot, value)));
  }

  private Stream<Runnable> solutions(Seed seed, List<ProbedOperands> comparisons) {
    return seed.slots().stream()
        .filter(slot -> !comparisons.isEmpty() && slot.form() instanceof NumberAxis)
        .map(
            slot ->
                new SecantStep(slot, comparisons, value -> runDirected(seed, slot, value))::solve);
  }

  private Stream<Runnable> choices(Seed seed) {
    return seed.slots().stream()
        .flatMap(
            slot ->
                Stream.concat(
                        CandidateValues.otherOptions(slot).stream(),
                        CandidateValues.failures(slot).stream())
                    .map(value -> task(seed, slot, value)));
  }

  private Runnable task(Seed seed, InputSlot slot, JsonNode value) {
    return () -> runDirected(seed, slot, value);
  }

  private List<ProbedOperands> runDirected(Seed seed, InputSlot slot, JsonNode value) {
    var move = new Move(slot.place(), value);
    List<ProbedOperands> compared = seed.tried().get(move);
    if (compared == null && !StateEdit.isSame(value, slot.value())) {
      directedRuns++;
      int before = seeds.size();
      RunCoverage coverage =
          attempt(slot.place().with(seed.state(), value), CoverageMonitor.Detail.OPERANDS);
      compared = coverage == null ? List.of() : coverage.operands();
      seed.tried().put(move, compared);
      if (seeds.size() > before && usefulMoves.size() < MAX_USEFUL_MOVES) {
        usefulMoves.add(move);
      }
    }
    return requireNonNullElse(compared, List.of());
  }
}
