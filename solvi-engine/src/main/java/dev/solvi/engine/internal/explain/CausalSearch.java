package dev.solvi.engine.internal.explain;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.coverage.ComparedValues;
import dev.solvi.engine.internal.coverage.RunCoverage;
import dev.solvi.engine.internal.coverage.RunMonitor;
import dev.solvi.engine.internal.vary.CandidateValues;
import dev.solvi.engine.internal.vary.GuidedSearch;
import dev.solvi.engine.internal.vary.InputSlot;
import dev.solvi.engine.internal.vary.RandomValues;
import dev.solvi.engine.internal.vary.Shrinker;
import dev.solvi.engine.internal.vary.StateEdit;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Looks for the variants that turn an experiment's verdict, and takes each back to its edge. */
final class CausalSearch implements GuidedSearch.Bench {
  private static final int MAX_SHRUNK = 24;
  private static final int MAX_PAIRED = 30;

  /** The rest of the time is for finding the edges. */
  private static final double SHARE_OF_THE_TIME = 0.7;

  private final Experiment experiment;
  private final VariantLog notebook;
  private final RandomGenerator random;
  private final RandomValues values;
  private final int budget;
  private int attempts;
  private int allowed;

  CausalSearch(
      Experiment experiment,
      VariantLog notebook,
      RandomGenerator random,
      String palette,
      int budget) {
    this.experiment = experiment;
    this.notebook = notebook;
    this.random = random;
    this.values = new RandomValues(random, palette);
    this.budget = budget;
  }

  /**
   * Returns the smallest variants that turn the verdict.
   *
   * @param similar other inputs to start from, the most similar first
   */
  List<VariantLog.Entry> run(RunCoverage original, List<JsonNode> similar) {
    JsonNode state = experiment.state();
    var explorer =
        new GuidedSearch(
            notebook.space(), state, original, this, random, (slot, all) -> values.nearby(slot));
    allowed = (int) Math.ceil(budget * 0.35);
    oneAtATime(explorer);
    allowed = (int) Math.ceil(budget * 0.4);
    similar.forEach(other -> explorer.attempt(borrowedFrom(other), RunMonitor.Detail.WAYS));
    explore(explorer, (int) Math.ceil(budget * 0.8));
    allowed = budget;
    if (notebook.entries().stream().noneMatch(notebook::turns)) {
      inPairs(explorer);
    }
    explore(explorer, budget);
    return edges();
  }

  /** Goes round the slots, so that a small budget tries the nearest values of all. */
  private void oneAtATime(GuidedSearch explorer) {
    List<InputSlot> slots = notebook.slots();
    List<List<JsonNode>> candidates =
        slots.stream().map(slot -> CandidateValues.directed(slot, slots)).toList();
    int rounds = candidates.stream().mapToInt(List::size).max().orElse(0);
    for (int round = 0; round < rounds; round++) {
      for (int i = 0; i < slots.size(); i++) {
        if (round < candidates.get(i).size()) {
          explorer.attempt(
              slots.get(i).place().with(experiment.state(), candidates.get(i).get(round)),
              RunMonitor.Detail.WAYS);
        }
      }
    }
  }

  /** Returns another input, as far as frozen fields and ranges allow it. */
  private JsonNode borrowedFrom(JsonNode other) {
    JsonNode state = experiment.state();
    for (StateEdit edit : StateEdit.between(state, other)) {
      JsonNode changed = edit.place().with(state, edit.to());
      state = notebook.space().limits().admit(experiment.state(), changed) ? changed : state;
    }
    return state;
  }

  private void explore(GuidedSearch explorer, int upTo) {
    allowed = upTo;
    // A space with few states, or with none, is exhausted long before the budget is.
    for (int steps = 0; goesOn() && steps < 4 * budget && !notebook.slots().isEmpty(); steps++) {
      explorer.step();
    }
  }

  /** Combines the single changes that each made the code take another way. */
  private void inPairs(GuidedSearch explorer) {
    var seen = new HashSet<>(Set.of(notebook.original().ways()));
    List<StateEdit> telling =
        notebook.entries().stream()
            .filter(
                entry -> entry.edits().size() == 1 && entry.verdict() == Experiment.Verdict.FAILED)
            .sorted(VariantLog.Entry.SMALLEST_FIRST)
            .filter(entry -> seen.add(entry.ways()))
            .limit(MAX_PAIRED)
            .map(entry -> entry.edits().get(0))
            .toList();
    for (int i = 0; i < telling.size(); i++) {
      JsonNode first = telling.get(i).place().with(experiment.state(), telling.get(i).to());
      telling
          .subList(0, i)
          .forEach(
              second ->
                  explorer.attempt(
                      second.place().with(first, second.to()), RunMonitor.Detail.WAYS));
    }
  }

  /** Shrinks the smallest few of each kind, since the nearest edge may lie in either direction. */
  private List<VariantLog.Entry> edges() {
    var shrinker =
        new Shrinker(
            notebook.space(),
            experiment.state(),
            state -> notebook.find(state).filter(notebook::turns).isPresent());
    var edges = new LinkedHashSet<VariantLog.Entry>();
    var kinds = new HashSet<List<?>>();
    for (VariantLog.Entry entry :
        notebook.entries().stream()
            .filter(notebook::turns)
            .sorted(VariantLog.Entry.SMALLEST_FIRST)
            .toList()) {
      boolean known =
          edges.stream()
              .anyMatch(
                  edge ->
                      edge.edits().size() < entry.edits().size()
                          && entry.places().containsAll(edge.places()));
      if (!known && kinds.size() < MAX_SHRUNK && kinds.add(List.of(entry.places(), entry.ways()))) {
        notebook.find(shrinker.shrink(entry.state())).ifPresent(edges::add);
      }
    }
    return List.copyOf(edges);
  }

  @Override
  public boolean goesOn() {
    return attempts < allowed && notebook.isWithin(SHARE_OF_THE_TIME);
  }

  @Override
  public @Nullable RunCoverage attempt(JsonNode state, RunMonitor.Detail detail) {
    attempts++;
    Experiment.Observation observation = notebook.run(state, detail);
    boolean promising =
        observation.verdict() == notebook.original().verdict()
            || (observation.verdict() == Experiment.Verdict.FAILED
                && !notebook.original().passed());
    return promising || detail != RunMonitor.Detail.WAYS ? observation.footprint() : null;
  }

  @Override
  public List<ComparedValues> observe(JsonNode state) {
    return experiment.run(state, RunMonitor.Detail.OPERANDS).footprint().operands();
  }
}
