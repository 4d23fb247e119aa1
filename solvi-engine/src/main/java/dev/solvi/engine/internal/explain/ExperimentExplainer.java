package dev.solvi.engine.internal.explain;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingInt;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.coverage.RunCoverage;
import dev.solvi.engine.internal.coverage.RunMonitor;
import dev.solvi.engine.internal.explain.VariantRanking.Measured;
import dev.solvi.engine.internal.protocol.SearchSettings;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.engine.internal.variant.InputDifference;
import dev.solvi.engine.internal.variant.VariantRunner;
import dev.solvi.engine.internal.vary.Shrinker;
import dev.solvi.engine.internal.vary.StateEdit;
import dev.solvi.engine.internal.vary.StatePath;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;

/** The explaining of one experiment: searches, and puts what was found for reports. */
final class ExperimentExplainer {
  /**
   * Another input of the same subject.
   *
   * @param passes whether it meets its own oracle
   */
  record Sibling(String name, JsonNode state, BooleanSupplier passes) {}

  private final VariantRunner lab;
  private final SearchSettings.Explaining settings;
  private final Experiment experiment;
  private final ExplanationRedactor discretion;
  private final Experiment.Observation original;
  private final VariantLog notebook;
  private final VariantRanking ranking;

  ExperimentExplainer(
      VariantRunner lab,
      SearchSettings.Explaining settings,
      Experiment experiment,
      ExplanationRedactor discretion) {
    this.lab = lab;
    this.settings = settings;
    this.experiment = experiment;
    this.discretion = discretion;
    this.original = experiment.run(experiment.state(), RunMonitor.Detail.ALL);
    this.notebook =
        new VariantLog(
            experiment, original, Duration.ofSeconds(settings.seconds()), lab::isWornOut);
    this.ranking = new VariantRanking(lab, experiment, notebook, original.footprint());
  }

  Experiment.Observation original() {
    return original;
  }

  /** The siblings come with the most similar first. */
  Explanation explain(String name, String place, RandomGenerator random, List<Sibling> siblings) {
    List<VariantLog.Entry> edges =
        new CausalSearch(
                experiment, notebook, random, lab.variation().palette(), settings.variants())
            .run(original.footprint(), siblings.stream().map(Sibling::state).toList());
    List<StatePath> irrelevant = new InputRelevance(notebook).irrelevant(edges);
    List<Measured> turned = ranking.nearest(edges.stream());
    Measured smallest =
        turned.stream()
            .min(comparing(Measured::entry, VariantLog.Entry.SMALLEST_FIRST))
            .orElse(null);
    var shown = new ArrayList<>(turned.subList(0, Math.min(turned.size(), VariantRanking.SHOWN)));
    if (smallest != null && !shown.contains(smallest)) {
      shown.set(VariantRanking.SHOWN - 1, smallest);
    }
    ranking.fillUp(
        shown,
        entry ->
            notebook.turns(entry)
                && edges.stream().anyMatch(edge -> edge.places().equals(entry.places())));
    var same = new ArrayList<>(ranking.alike(irrelevant));
    ranking.fillUp(
        same, entry -> entry.verdict() != Experiment.Verdict.VOID && !notebook.turns(entry));
    List<Explanation.Variant> others =
        shown.stream().map(measured -> variant(measured, true)).toList();
    List<Explanation.Variant> alike =
        same.stream().map(measured -> variant(measured, false)).toList();
    List<Explanation.Fallback> fallbacks =
        edges.isEmpty() && !original.passed() ? fallbacks(siblings) : List.of();
    return new Explanation(
        name,
        place,
        discretion.outcomeOf(original.verdict(), original.outcome()),
        notebook.entries().size(),
        original.passed() ? alike : others,
        original.passed() ? others : alike,
        smallest == null ? null : others.get(shown.indexOf(smallest)),
        irrelevant.stream().map(input -> discretion.nameOf(input, experiment)).distinct().toList(),
        fallbacks,
        notes());
  }

  private List<Explanation.Fallback> fallbacks(List<Sibling> siblings) {
    var fallbacks = new ArrayList<Explanation.Fallback>();
    siblings.stream()
        .filter(sibling -> notebook.isWithin(1) && sibling.passes().getAsBoolean())
        .map(
            sibling ->
                Map.entry(
                    sibling.name(),
                    ranking.measured(
                        new VariantLog.Entry(
                            sibling.state(),
                            StateEdit.between(experiment.state(), sibling.state()),
                            0,
                            Experiment.Verdict.PASSED,
                            "",
                            0))))
        .min(comparingInt(sibling -> sibling.getValue().distance()))
        .ifPresent(
            sibling ->
                fallbacks.add(
                    new Explanation.Fallback(
                        "the nearest that passes is \""
                            + sibling.getKey()
                            + "\", which expects something else",
                        variant(sibling.getValue(), false))));
    Predicate<JsonNode> failsAlike =
        state ->
            notebook
                .find(state)
                .filter(entry -> entry.outcome().equals(original.outcome()))
                .isPresent();
    notebook
        .find(Shrinker.plainest(notebook.space(), experiment.state(), failsAlike))
        .filter(entry -> !entry.edits().isEmpty())
        .ifPresent(
            entry ->
                fallbacks.add(
                    new Explanation.Fallback(
                        "the smallest input that fails the same way",
                        variant(ranking.measured(entry), false))));
    return fallbacks;
  }

  /**
   * Across an edge, the paths are compared from one step before it. From further away they may part
   * at some other threshold, which decides nothing.
   */
  private Explanation.Variant variant(Measured measured, boolean atAnEdge) {
    VariantLog.Entry entry = measured.entry();
    RunCoverage before = original.footprint();
    var changes = new ArrayList<InputDifference>();
    for (StateEdit edit : entry.edits()) {
      JsonNode edge = atAnEdge ? edit.lastBefore(notebook.slots()) : null;
      Optional<VariantLog.Entry> shortOfIt =
          Optional.ofNullable(edge)
              .flatMap(value -> notebook.find(edit.place().with(entry.state(), value)))
              .filter(other -> !notebook.turns(other));
      if (shortOfIt.isPresent() && entry.edits().size() == 1) {
        before = experiment.run(shortOfIt.get().state(), RunMonitor.Detail.ALL).footprint();
      }
      boolean worthSaying =
          shortOfIt.filter(other -> other.edits().size() == entry.edits().size()).isPresent();
      String name = discretion.nameOf(edit.place(), experiment);
      changes.add(
          discretion.shows(edit.place())
              ? new InputDifference(name, edit.from(), edit.to(), worthSaying ? edge : null)
              : InputDifference.hidden(name, edit.direction(notebook.slots())));
    }
    return new Explanation.Variant(
        changes,
        measured.distance(),
        discretion.outcomeOf(entry.verdict(), entry.outcome()),
        PathDiff.parting(lab, before, measured.footprint()),
        settings.showPaths() ? measured.diff().folded() : List.of(),
        null,
        experiment.source(entry.state()),
        null);
  }

  private List<String> notes() {
    var notes = new ArrayList<String>();
    if (notebook.slots().isEmpty()) {
      notes.add("the input has nothing that may be varied");
    }
    if (notebook.ranOutOfTime()) {
      notes.add("the search ran out of time, and may find more with a higher solvi.timeLimit");
    }
    if (lab.isWornOut()) {
      notes.add("the search was cut short, as too many variants timed out or ended the JVM");
    }
    if (original.footprint().path().length >= RunMonitor.MAX_PATH) {
      notes.add(
          "only the first "
              + Text.count(RunMonitor.MAX_PATH, "step")
              + " of each path were compared; solvi.pathExcludes can leave out busy classes");
    }
    return notes;
  }
}
