package dev.solvi.engine.internal.fuzz;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.coverage.CoverageMonitor;
import dev.solvi.engine.internal.coverage.ProbedOperands;
import dev.solvi.engine.internal.coverage.RunCoverage;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.variant.VariantRun;
import dev.solvi.engine.internal.variant.VariantRunner;
import dev.solvi.engine.internal.variant.VariedInput;
import dev.solvi.engine.internal.vary.GuidedSearch;
import dev.solvi.engine.internal.vary.InputSlot;
import dev.solvi.engine.internal.vary.RandomValues;
import dev.solvi.engine.internal.vary.Shrinker;
import dev.solvi.engine.internal.vary.StateKeyMap;
import java.util.BitSet;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * The fuzzing of one case. It learns nothing from other cases' runs, so a filter on its name
 * repeats it, unless the code keeps state.
 */
final class CaseFuzzer implements GuidedSearch.Runner {
  /** One input in so many gets a basic mutation, which mostly stops at the binder. */
  private static final int GARBLED = 8;

  /** One input in so many is asked twice, and so is each that takes a new site. */
  private static final int REPEATED = 16;

  /** The first input that showed a symptom, and how many did. */
  static final class Occurrence {
    final Symptom symptom;
    final JsonNode state;
    final VariantRun run;
    long count;

    Occurrence(Symptom symptom, JsonNode state, VariantRun run) {
      this.run = run;
      this.symptom = symptom;
      this.state = state;
    }
  }

  private final VariantRunner runner;
  private final VariedInput varied;
  private final SymptomDetector detector;
  private final int budget;
  private final Map<String, Occurrence> occurrences = new LinkedHashMap<>();
  private final FuzzCounts counts;
  private int runs;
  final BitSet reached = new BitSet();

  CaseFuzzer(
      VariantRunner runner,
      VariedInput varied,
      SymptomDetector detector,
      int budget,
      FuzzCounts counts) {
    this.counts = counts;
    this.runner = runner;
    this.varied = varied;
    this.detector = detector;
    this.budget = budget;
  }

  /** Spends the budget, and returns what went wrong. */
  Collection<Occurrence> run(RandomGenerator random) {
    JsonNode original = StateKeyMap.copyOf(varied.state());
    examine(original, varied.original());
    var values = new RandomValues(random, runner.variation().palette());
    var search =
        new GuidedSearch(
            varied.space(), original, varied.original().coverage(), this, random, values::any);
    List<InputSlot> slots = varied.space().slots(original);
    // Frozen fields may leave nothing to vary, so the attempts are counted as well as the runs.
    for (long attempts = 0, garbled = 0; hasBudget() && attempts < 20L * budget + 100; attempts++) {
      if (garbled * GARBLED < runs || slots.isEmpty()) {
        JsonNode state = values.garbled(original, slots);
        if (varied.space().limits().admit(original, state)) {
          garbled++;
          long before = counts.informative;
          attempt(state, CoverageMonitor.Detail.BRANCHES);
          counts.informative = before;
        }
      } else {
        search.step();
      }
    }
    return occurrences.values();
  }

  @Override
  public boolean hasBudget() {
    return runs < budget && !runner.hasGivenUp();
  }

  @Override
  public @Nullable RunCoverage attempt(JsonNode state, CoverageMonitor.Detail detail) {
    VariantRun run = varied.run(state, detail);
    runs++;
    counts.runs++;
    counts.bound += run.isBound() ? 1 : 0;
    counts.stopped += run.coverage().wasLive() ? 1 : 0;
    boolean fine = examine(state, run);
    counts.refused += fine && run.outcome() instanceof Outcome.Threw ? 1 : 0;
    boolean answered = run.isBound() && run.outcome() instanceof Outcome.Answered;
    counts.informative += (answered || !fine) ? 1 : 0;
    return fine && answered ? run.coverage() : null;
  }

  @Override
  public List<ProbedOperands> observe(JsonNode state) {
    return varied.run(state, CoverageMonitor.Detail.OPERANDS).coverage().operands();
  }

  private boolean examine(JsonNode state, VariantRun run) {
    boolean novel = false;
    for (int site : run.coverage().covered()) {
      novel |= !reached.get(site);
      reached.set(site);
    }
    List<Symptom> symptoms = symptoms(state, run, novel || runs % REPEATED == 0);
    for (Symptom symptom : symptoms) {
      occurrences.computeIfAbsent(symptom.key(), key -> new Occurrence(symptom, state, run))
          .count++;
    }
    return symptoms.isEmpty();
  }

  private List<Symptom> symptoms(JsonNode state, VariantRun run, boolean twice) {
    List<Symptom> symptoms = detector.of(run);
    return twice && symptoms.isEmpty() && run.outcome() instanceof Outcome.Answered
        ? SymptomDetector.disagreement(run, varied.run(state, CoverageMonitor.Detail.BRANCHES))
            .stream()
            .toList()
        : symptoms;
  }

  /** Returns an occurrence with the smallest change from the case that still shows its symptom. */
  Occurrence shrunk(Occurrence occurrence) {
    var shrinker =
        new Shrinker(
            varied.space(), varied.state(), state -> recurrence(occurrence, state).isPresent());
    // The smallest value that exhausts a budget or a stack depends on their size, not the code.
    boolean unbounded =
        occurrence.symptom.kind() == Symptom.Kind.HALT
            || occurrence.symptom.thrown() instanceof VirtualMachineError;
    JsonNode smallest =
        unbounded ? shrinker.fewestChanges(occurrence.state) : shrinker.shrink(occurrence.state);
    return recurrence(occurrence, smallest).orElse(occurrence);
  }

  private Optional<Occurrence> recurrence(Occurrence occurrence, JsonNode state) {
    if (runner.hasGivenUp() || !varied.space().limits().admit(varied.state(), state)) {
      return Optional.empty();
    }
    boolean twice = occurrence.symptom.kind() == Symptom.Kind.TWO_ANSWERS;
    VariantRun run = varied.run(state, CoverageMonitor.Detail.BRANCHES);
    return symptoms(state, run, twice).stream()
        .filter(symptom -> symptom.key().equals(occurrence.symptom.key()))
        .map(symptom -> new Occurrence(symptom, state, run))
        .findFirst();
  }
}
