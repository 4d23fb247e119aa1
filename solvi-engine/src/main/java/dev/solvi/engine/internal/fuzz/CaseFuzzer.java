package dev.solvi.engine.internal.fuzz;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.coverage.ComparedValues;
import dev.solvi.engine.internal.coverage.RunCoverage;
import dev.solvi.engine.internal.coverage.RunMonitor;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.variant.VariantRun;
import dev.solvi.engine.internal.variant.VariantRunner;
import dev.solvi.engine.internal.variant.VariedInput;
import dev.solvi.engine.internal.vary.GuidedSearch;
import dev.solvi.engine.internal.vary.InputSlot;
import dev.solvi.engine.internal.vary.RandomValues;
import dev.solvi.engine.internal.vary.SharedKeys;
import dev.solvi.engine.internal.vary.Shrinker;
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
final class CaseFuzzer implements GuidedSearch.Bench {
  /** One input in so many gets a basic mutation, which mostly stops at the binder. */
  private static final int GARBLED = 8;

  /** One input in so many is asked twice, and so is each that takes a new way. */
  private static final int REPEATED = 16;

  /** The first input that showed a symptom, and how many did. */
  static final class Sighting {
    final Symptom symptom;
    final JsonNode state;
    long count;

    Sighting(Symptom symptom, JsonNode state) {
      this.symptom = symptom;
      this.state = state;
    }
  }

  private final VariantRunner lab;
  private final VariedInput specimen;
  private final SymptomDetector triage;
  private final int budget;
  private final Map<String, Sighting> sightings = new LinkedHashMap<>();
  final BitSet reached = new BitSet();
  int runs;
  int bound;
  int refused;

  /**
   * How many inputs with a change to something that is read got as far as an answer or a finding.
   */
  int telling;

  CaseFuzzer(VariantRunner lab, VariedInput specimen, SymptomDetector triage, int budget) {
    this.lab = lab;
    this.specimen = specimen;
    this.triage = triage;
    this.budget = budget;
  }

  /** Spends the budget, and returns what went wrong. */
  Collection<Sighting> run(RandomGenerator random) {
    JsonNode original = SharedKeys.copyOf(specimen.state());
    examine(original, specimen.original());
    var values = new RandomValues(random, lab.variation().palette());
    var explorer =
        new GuidedSearch(
            specimen.space(), original, specimen.original().footprint(), this, random, values::any);
    List<InputSlot> slots = specimen.space().slots(original);
    // Frozen fields may leave nothing to vary, so the attempts are counted as well as the runs.
    for (long attempts = 0, garbled = 0; goesOn() && attempts < 20L * budget + 100; attempts++) {
      if (garbled * GARBLED < runs || slots.isEmpty()) {
        JsonNode state = values.garbled(original, slots);
        if (specimen.space().limits().admit(original, state)) {
          garbled++;
          int before = telling;
          attempt(state, RunMonitor.Detail.WAYS);
          telling = before;
        }
      } else {
        explorer.step();
      }
    }
    return sightings.values();
  }

  @Override
  public boolean goesOn() {
    return runs < budget && !lab.isWornOut();
  }

  @Override
  public @Nullable RunCoverage attempt(JsonNode state, RunMonitor.Detail detail) {
    VariantRun trial = specimen.run(state, detail);
    runs++;
    bound += trial.isBound() ? 1 : 0;
    boolean fine = examine(state, trial);
    refused += fine && trial.reply() instanceof Outcome.Threw ? 1 : 0;
    boolean answered = trial.isBound() && trial.reply() instanceof Outcome.Answered;
    telling += (answered || !fine) ? 1 : 0;
    return fine && answered ? trial.footprint() : null;
  }

  @Override
  public List<ComparedValues> observe(JsonNode state) {
    return specimen.run(state, RunMonitor.Detail.OPERANDS).footprint().operands();
  }

  private boolean examine(JsonNode state, VariantRun trial) {
    boolean novel = false;
    for (int way : trial.footprint().ways()) {
      novel |= !reached.get(way);
      reached.set(way);
    }
    List<Symptom> symptoms = symptoms(state, trial, novel || runs % REPEATED == 0);
    for (Symptom symptom : symptoms) {
      sightings.computeIfAbsent(symptom.key(), key -> new Sighting(symptom, state)).count++;
    }
    return symptoms.isEmpty();
  }

  private List<Symptom> symptoms(JsonNode state, VariantRun trial, boolean twice) {
    List<Symptom> symptoms = triage.of(trial);
    return twice && symptoms.isEmpty() && trial.reply() instanceof Outcome.Answered
        ? SymptomDetector.disagreement(trial, specimen.run(state, RunMonitor.Detail.WAYS)).stream()
            .toList()
        : symptoms;
  }

  /** Returns a sighting with the smallest change from the case that still shows its symptom. */
  Sighting shrunk(Sighting sighting) {
    var shrinker =
        new Shrinker(
            specimen.space(), specimen.state(), state -> recurrence(sighting, state).isPresent());
    // The least that exhausts a budget or a stack says more about these than about the code.
    boolean unbounded =
        sighting.symptom.kind() == Symptom.Kind.HALT
            || sighting.symptom.thrown() instanceof VirtualMachineError;
    JsonNode smallest =
        unbounded ? shrinker.fewestChanges(sighting.state) : shrinker.shrink(sighting.state);
    return recurrence(sighting, smallest)
        .map(symptom -> new Sighting(symptom, smallest))
        .orElse(sighting);
  }

  private Optional<Symptom> recurrence(Sighting sighting, JsonNode state) {
    if (lab.isWornOut() || !specimen.space().limits().admit(specimen.state(), state)) {
      return Optional.empty();
    }
    boolean twice = sighting.symptom.kind() == Symptom.Kind.TWO_ANSWERS;
    return symptoms(state, specimen.run(state, RunMonitor.Detail.WAYS), twice).stream()
        .filter(symptom -> symptom.key().equals(sighting.symptom.key()))
        .findFirst();
  }
}
