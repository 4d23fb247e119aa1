package dev.solvi.engine.internal.explain;

import static java.util.Comparator.comparing;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.coverage.CoverageMonitor;
import dev.solvi.engine.internal.coverage.RunCoverage;
import dev.solvi.engine.internal.explain.VariantRanking.Measured;
import dev.solvi.engine.internal.protocol.SearchSettings;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.engine.internal.variant.VariantDifference;
import dev.solvi.engine.internal.variant.VariantRunner;
import dev.solvi.engine.internal.vary.Shrinker;
import dev.solvi.engine.internal.vary.StateEdit;
import dev.solvi.engine.internal.vary.StatePath;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;

/** Searches around one experiment, and turns the findings into an {@link Explanation}. */
final class ExperimentExplainer {
  /**
   * Another input of the same subject.
   *
   * @param passes whether it meets its own oracle
   */
  record Sibling(String name, JsonNode state, BooleanSupplier passes) {}

  private final VariantRunner runner;
  private final SearchSettings.Explaining settings;
  private final Experiment experiment;
  private final ExplanationRedactor redactor;
  private final Experiment.Observation original;
  private final ExplanationVariantLog log;
  private final VariantRanking ranking;

  /** The search gets one of some equal parts of the time that is left. */
  ExperimentExplainer(
      VariantRunner runner,
      SearchSettings.Explaining settings,
      Experiment experiment,
      ExplanationRedactor redactor,
      int parts) {
    this.runner = runner;
    this.settings = settings;
    this.experiment = experiment;
    this.redactor = redactor;
    this.original = experiment.run(experiment.state(), CoverageMonitor.Detail.ALL);
    this.log = new ExplanationVariantLog(experiment, original, parts, runner);
    this.ranking = new VariantRanking(runner, experiment, log, original.coverage());
  }

  Experiment.Observation original() {
    return original;
  }

  /** The siblings come with the most similar first. */
  Explanation explain(
      String name, Explanation.Place place, RandomGenerator random, List<Sibling> siblings) {
    List<ExplanationVariantLog.Entry> edges =
        new NearestVariantSearch(
                experiment, log, random, runner.variation().palette(), settings.variants())
            .run(original.coverage(), siblings.stream().map(Sibling::state).toList());
    List<StatePath> irrelevant = new IrrelevantInputs(log).irrelevant(edges);
    List<Measured> turned = ranking.nearest(edges.stream());
    Measured smallest =
        turned.stream()
            .min(comparing(Measured::entry, ExplanationVariantLog.Entry.SMALLEST_FIRST))
            .orElse(null);
    var shown = new ArrayList<>(turned.subList(0, Math.min(turned.size(), VariantRanking.SHOWN)));
    if (smallest != null && !shown.contains(smallest)) {
      shown.set(VariantRanking.SHOWN - 1, smallest);
    }
    ranking.fillUp(
        shown,
        entry ->
            log.turns(entry)
                && edges.stream().anyMatch(edge -> edge.places().equals(entry.places())));
    var same = new ArrayList<>(ranking.alike(irrelevant));
    ranking.fillUp(same, entry -> entry.verdict() != Experiment.Verdict.VOID && !log.turns(entry));
    List<Explanation.Variant> others =
        shown.stream().map(measured -> variant(measured, true)).toList();
    List<Explanation.Variant> alike =
        same.stream().map(measured -> variant(measured, false)).toList();
    List<Explanation.Fallback> fallbacks =
        edges.isEmpty() && !original.passed() ? fallbacks(siblings) : List.of();
    return new Explanation(
        name,
        place,
        redactor.outcomeOf(original.verdict(), original.outcome()),
        log.entries().size(),
        original.passed() ? alike : others,
        original.passed() ? others : alike,
        smallest == null ? null : others.get(shown.indexOf(smallest)),
        irrelevant.stream().map(input -> redactor.nameOf(input, experiment)).distinct().toList(),
        fallbacks,
        notes(),
        null,
        null,
        false);
  }

  private List<Explanation.Fallback> fallbacks(List<Sibling> siblings) {
    var fallbacks = new ArrayList<Explanation.Fallback>();
    Measured nearest = null;
    String name = "";
    for (Sibling sibling : siblings) {
      if (log.isWithin(1) && sibling.passes().getAsBoolean()) {
        List<StateEdit> edits = StateEdit.between(experiment.state(), sibling.state());
        Measured measured =
            ranking.measured(
                new ExplanationVariantLog.Entry(
                    sibling.state(), edits, 0, Experiment.Verdict.PASSED, "", "", 0, false));
        if (nearest == null || measured.distance() < nearest.distance()) {
          nearest = measured;
          name = sibling.name();
        }
      }
    }
    if (nearest != null) {
      String label = "the nearest that passes is \"" + name + "\", which expects something else";
      fallbacks.add(new Explanation.Fallback(label, variant(nearest, false)));
    }
    Predicate<JsonNode> failsAlike =
        state ->
            log.find(state).filter(entry -> entry.failure().equals(original.failure())).isPresent();
    log.find(Shrinker.plainest(log.space(), experiment.state(), failsAlike))
        .filter(entry -> !entry.edits().isEmpty() && ranking.mayRunAgain(entry))
        .map(entry -> variant(ranking.measured(entry), false))
        .map(it -> new Explanation.Fallback("the smallest input that fails the same way", it))
        .ifPresent(fallbacks::add);
    return fallbacks;
  }

  /**
   * Across an edge, the paths are compared from one step before it. From further away they may part
   * at some other threshold, which decides nothing.
   */
  private Explanation.Variant variant(Measured measured, boolean atAnEdge) {
    ExplanationVariantLog.Entry entry = measured.entry();
    RunCoverage before = original.coverage();
    var changes = new ArrayList<VariantDifference>();
    for (StateEdit edit : experiment.told(entry.state(), entry.edits())) {
      JsonNode edge = atAnEdge ? edit.lastBefore(log.slots()) : null;
      Optional<ExplanationVariantLog.Entry> shortOfIt =
          Optional.ofNullable(edge)
              .flatMap(value -> log.find(edit.place().with(entry.state(), value)))
              .filter(other -> !log.turns(other));
      if (shortOfIt.filter(ranking::mayRunAgain).isPresent() && entry.edits().size() == 1) {
        before = experiment.run(shortOfIt.get().state(), CoverageMonitor.Detail.ALL).coverage();
      }
      boolean worthSaying =
          shortOfIt.filter(other -> other.edits().size() == entry.edits().size()).isPresent();
      String name = redactor.nameOf(edit.place(), experiment);
      changes.add(
          redactor.shows(edit.place())
              ? new VariantDifference(name, edit.from(), edit.to(), worthSaying ? edge : null)
              : VariantDifference.hidden(name, edit.direction(log.slots())));
    }
    return new Explanation.Variant(
        changes,
        measured.distance(),
        redactor.outcomeOf(entry.verdict(), entry.outcome()),
        ExecutionPathDiff.parting(
            runner,
            before,
            measured.coverage(),
            log.turns(entry) ? log.separation()::of : site -> 0),
        settings.showPaths() ? measured.diff().folded() : List.of(),
        null,
        experiment.source(entry.state()),
        null);
  }

  private List<String> notes() {
    var notes = new ArrayList<String>();
    if (log.slots().isEmpty()) {
      notes.add("the input has nothing that may be varied");
    }
    notes.addAll(log.notes());
    runner.stopped().note().ifPresent(notes::add);
    if (original.coverage().path().length >= CoverageMonitor.MAX_PATH) {
      notes.add(
          "only the first "
              + Text.count(CoverageMonitor.MAX_PATH, "step")
              + " of each path were compared; solvi.pathExcludes can leave out busy classes");
    }
    return notes;
  }
}
