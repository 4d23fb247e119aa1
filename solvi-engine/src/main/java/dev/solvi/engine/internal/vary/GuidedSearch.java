package dev.solvi.engine.internal.vary;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.coverage.ComparedValues;
import dev.solvi.engine.internal.coverage.RunCoverage;
import dev.solvi.engine.internal.coverage.RunMonitor;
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
 * A search for the inputs that take the code down new ways. It keeps each input that does, steers
 * the comparisons that it meets to their edges, and spends as many runs again on random changes.
 */
public final class GuidedSearch {
  /** Where variants are run and judged. */
  public interface Bench {
    /** Runs a variant. Returns null if it leads nowhere, as when it is refused or crashes. */
    @Nullable RunCoverage attempt(JsonNode state, RunMonitor.Detail detail);

    /** Runs a state that has been tried before, for what it compares. */
    List<ComparedValues> observe(JsonNode state);

    /** Whether there is budget left. */
    boolean goesOn();
  }

  /** A comparison is steered from this many inputs that reach it, and then left to chance. */
  private static final int MAX_VISITS = 3;

  private static final int MAX_KEPT = 1_000;
  private static final int MAX_HINTS = 2_000;

  private record Kept(
      JsonNode state, List<InputSlot> slots, Map<Move, List<ComparedValues>> tried) {}

  private record Move(StatePath place, JsonNode value) {}

  private final InputSpace space;
  private final Bench bench;
  private final RandomGenerator random;
  private final BiFunction<InputSlot, List<InputSlot>, JsonNode> randomValue;
  private final JsonNode original;
  private final List<Kept> kept = new ArrayList<>();
  private final BitSet reached = new BitSet();
  private final Map<Long, Integer> visits = new HashMap<>();
  private final List<Move> hints = new ArrayList<>();

  /** Directed work, the most promising first: on a comparison that is new, then on a known one. */
  private final List<Deque<Runnable>> agenda =
      List.of(new ArrayDeque<>(), new ArrayDeque<>(), new ArrayDeque<>());

  private long directedRuns;
  private long randomRuns;

  public GuidedSearch(
      InputSpace space,
      JsonNode original,
      RunCoverage footprint,
      Bench bench,
      RandomGenerator random,
      BiFunction<InputSlot, List<InputSlot>, JsonNode> randomValue) {
    this.space = space;
    this.original = original;
    this.bench = bench;
    this.random = random;
    this.randomValue = randomValue;
    Arrays.stream(footprint.ways()).forEach(reached::set);
    keep(original);
  }

  /** Makes a state a further starting point. */
  public void keep(JsonNode state) {
    var entry = new Kept(SharedKeys.copyOf(state), space.slots(state), new HashMap<>());
    kept.add(entry);
    agenda.get(0).add(() -> plan(entry));
  }

  /** Tries a variant or a few. */
  public void step() {
    for (Deque<Runnable> tasks : directedRuns <= randomRuns ? agenda : List.<Deque<Runnable>>of()) {
      if (!tasks.isEmpty()) {
        tasks.remove().run();
        return;
      }
    }
    randomRuns++;
    Kept parent = kept.get(random.nextInt(3) == 0 ? 0 : random.nextInt(kept.size()));
    JsonNode state = parent.state();
    for (int changes = 1 + random.nextInt(2) * random.nextInt(3);
        changes > 0 && !parent.slots().isEmpty();
        changes--) {
      Move move = randomMove(parent.slots());
      state = move.place().with(state, move.value());
    }
    attempt(state, RunMonitor.Detail.WAYS);
  }

  private Move randomMove(List<InputSlot> slots) {
    if (!hints.isEmpty() && random.nextInt(4) == 0) {
      return hints.get(random.nextInt(hints.size()));
    }
    InputSlot slot = slots.get(random.nextInt(slots.size()));
    return new Move(slot.place(), randomValue.apply(slot, slots));
  }

  /** Runs a variant, and keeps it if it takes a new way. */
  public @Nullable RunCoverage attempt(JsonNode state, RunMonitor.Detail detail) {
    RunCoverage footprint =
        bench.goesOn() && space.limits().admit(original, state)
            ? bench.attempt(state, detail)
            : null;
    if (footprint != null) {
      boolean novel = false;
      for (int way : footprint.ways()) {
        novel |= !reached.get(way);
        reached.set(way);
      }
      if (novel && kept.size() < MAX_KEPT) {
        keep(state);
      }
    }
    return footprint;
  }

  private void plan(Kept entry) {
    var fresh = new ArrayList<ComparedValues>();
    var known = new ArrayList<ComparedValues>();
    for (ComparedValues operands : bench.observe(entry.state())) {
      int visit = visits.merge(operands.key(), 1, Integer::sum);
      if (visit <= MAX_VISITS) {
        (visit == 1 ? fresh : known).add(operands);
      }
    }
    schedule(0, substitutions(entry, fresh));
    schedule(1, solutions(entry, fresh));
    schedule(1, choices(entry));
    schedule(2, substitutions(entry, known));
    schedule(2, solutions(entry, known));
  }

  /** Shuffled, so that the cases of a file spend a small budget on different things. */
  private void schedule(int rank, Stream<Runnable> tasks) {
    var shuffled = new ArrayList<>(tasks.toList());
    for (int i = shuffled.size() - 1; i > 0; i--) {
      Collections.swap(shuffled, i, random.nextInt(i + 1));
    }
    agenda.get(rank).addAll(shuffled);
  }

  private Stream<Runnable> substitutions(Kept entry, List<ComparedValues> open) {
    return Stream.concat(entry.slots().stream(), Stream.of(space.whole(entry.state())))
        .flatMap(
            slot ->
                open.stream()
                    .flatMap(operands -> Steering.substitutes(slot, operands).stream())
                    .distinct()
                    .map(value -> task(entry, slot, value)));
  }

  private Stream<Runnable> solutions(Kept entry, List<ComparedValues> open) {
    return entry.slots().stream()
        .filter(slot -> !open.isEmpty() && slot.form() instanceof NumberAxis)
        .map(
            slot ->
                () ->
                    Secant.solve(
                        slot, (NumberAxis) slot.form(), open, value -> direct(entry, slot, value)));
  }

  private Stream<Runnable> choices(Kept entry) {
    return entry.slots().stream()
        .flatMap(
            slot ->
                slot.form() instanceof ValueForm.Choice choice
                    ? CandidateValues.otherOptions(slot, choice).stream()
                        .map(value -> task(entry, slot, value))
                    : Stream.empty());
  }

  private Runnable task(Kept entry, InputSlot slot, JsonNode value) {
    return () -> direct(entry, slot, value);
  }

  private List<ComparedValues> direct(Kept entry, InputSlot slot, JsonNode value) {
    var move = new Move(slot.place(), value);
    List<ComparedValues> compared = entry.tried().get(move);
    if (compared == null && !StateEdit.isSame(value, slot.value())) {
      directedRuns++;
      int before = kept.size();
      RunCoverage footprint =
          attempt(slot.place().with(entry.state(), value), RunMonitor.Detail.OPERANDS);
      compared = footprint == null ? List.of() : footprint.operands();
      entry.tried().put(move, compared);
      if (kept.size() > before && hints.size() < MAX_HINTS) {
        hints.add(move);
      }
    }
    return requireNonNullElse(compared, List.of());
  }
}
