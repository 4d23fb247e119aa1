package dev.solvi.engine.internal.explain;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.coverage.CoverageMonitor;
import dev.solvi.engine.internal.coverage.RunCoverage;
import dev.solvi.engine.internal.protocol.SearchSettings;
import dev.solvi.engine.internal.variant.VariantDifference;
import dev.solvi.engine.internal.variant.VariantRunner;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/**
 * Explains a test together with its similar tests. Each of those has an oracle of its own, so its
 * variants are judged by that, and compared with the explained test only by their paths.
 */
public final class SimilarTestsExplainer {
  private static final int MAX_MEASURED = 10;

  /**
   * One test.
   *
   * @param varied whether it is similar enough for its variants to tell anything
   */
  public record Member(String name, Experiment experiment, boolean varied) {}

  private final VariantRunner runner;
  private final SearchSettings.Explaining settings;
  private final Member subject;
  private final List<Member> others;
  private final List<Member> varied;
  private final RandomGenerator random;
  private final List<Explanation.Variant> theirs = new ArrayList<>();
  private int tries;

  public SimilarTestsExplainer(
      VariantRunner runner,
      SearchSettings.Explaining settings,
      Member subject,
      List<Member> others) {
    this.runner = runner;
    this.settings = settings;
    this.subject = subject;
    this.others = others;
    this.varied =
        others.stream().filter(it -> it.varied() && !it.experiment().state().isEmpty()).toList();
    this.random = VariantRunner.random(runner.variation(), subject.name());
  }

  /** The borrowed states are the others' inputs, put as the explained test's. */
  public Explanation explain(Explanation.Place place, List<JsonNode> borrowed, List<String> notes) {
    int parts = varied.isEmpty() ? 1 : 2;
    var explainer =
        new ExperimentExplainer(
            runner, share(parts), subject.experiment(), ExplanationRedactor.OPEN, parts);
    Explanation own =
        explainer.explain(
            subject.name(),
            place,
            random,
            borrowed.stream()
                .map(state -> new ExperimentExplainer.Sibling("", state, () -> false))
                .toList());
    RunCoverage path = explainer.original().coverage();
    if (Math.min(own.passing().size(), own.failing().size()) < VariantRanking.SHOWN) {
      for (int i = 0; i < varied.size() && !runner.time().isOver(); i++) {
        vary(varied.get(i), path, varied.size() - i);
      }
    }
    var fallbacks = new ArrayList<Explanation.Fallback>();
    if (!own.passes() && own.turning() == null) {
      fallbacks.add(nearestPassing(path).orElseGet(() -> ending(path)));
      fallbacks.removeIf(it -> it.variant().test() == null);
    }
    fallbacks.addAll(own.fallbacks());
    return new Explanation(
        own.name(),
        place,
        own.outcome(),
        own.tries() + tries,
        filled(own.passing(), true),
        filled(own.failing(), false),
        own.turning(),
        own.irrelevant(),
        fallbacks,
        Stream.concat(own.notes().stream(), notes.stream()).toList(),
        null,
        null,
        false);
  }

  private SearchSettings.Explaining share(int among) {
    return new SearchSettings.Explaining(
        settings.count(),
        Math.floorDiv(settings.variants() + among - 1, among),
        settings.seconds(),
        settings.showPaths());
  }

  private void vary(Member member, RunCoverage path, int membersLeft) {
    SearchSettings.Explaining share = share(2 * varied.size());
    Experiment experiment = member.experiment();
    Experiment.Observation original =
        experiment.run(experiment.state(), CoverageMonitor.Detail.ALL);
    var log = new ExplanationVariantLog(experiment, original, membersLeft, runner);
    new NearestVariantSearch(
            experiment, log, random, runner.variation().palette(), share.variants())
        .run(original.coverage(), List.of());
    tries += log.entries().size();
    var seen = new HashSet<List<?>>();
    for (boolean passed : List.of(true, false)) {
      log.entries().stream()
          .filter(entry -> entry.verdict() != Experiment.Verdict.VOID && entry.passed() == passed)
          .sorted(ExplanationVariantLog.Entry.SMALLEST_FIRST)
          .filter(entry -> seen.add(List.of(passed, entry.coverageHash())))
          .limit(MAX_MEASURED)
          .takeWhile(entry -> !runner.time().isOver())
          .forEach(entry -> theirs.add(beside(path, member, entry.state())));
    }
  }

  private Explanation.Variant beside(RunCoverage path, Member member, JsonNode state) {
    Experiment experiment = member.experiment();
    Experiment.Observation run = experiment.run(state, CoverageMonitor.Detail.ALL);
    var diff = new ExecutionPathDiff(runner, path, run.coverage());
    return new Explanation.Variant(
        VariantDifference.between(experiment.state(), state),
        diff.distance(),
        run.outcome(),
        ExecutionPathDiff.parting(runner, path, run.coverage(), site -> 0),
        settings.showPaths() ? diff.folded() : List.of(),
        member.name(),
        experiment.source(state),
        null);
  }

  private List<Explanation.Variant> filled(List<Explanation.Variant> own, boolean passing) {
    return Stream.concat(
            own.stream(),
            theirs.stream()
                .filter(variant -> variant.outcome().isEmpty() == passing)
                .sorted(Comparator.comparingDouble(Explanation.Variant::distance)))
        .limit(VariantRanking.SHOWN)
        .toList();
  }

  private Optional<Explanation.Fallback> nearestPassing(RunCoverage path) {
    return others.stream()
        .limit(runner.time().isOver() ? VariantRanking.SHOWN : others.size())
        .map(member -> beside(path, member, member.experiment().state()))
        .filter(variant -> variant.outcome().isEmpty())
        .min(Comparator.comparingDouble(Explanation.Variant::distance))
        .map(variant -> new Explanation.Fallback("the nearest test that passes", variant));
  }

  private Explanation.Fallback ending(RunCoverage path) {
    List<Explanation.Step> steps =
        settings.showPaths() ? ExecutionPathDiff.ending(runner, path) : List.of();
    return new Explanation.Fallback(
        "no similar test passes as it is written; the end of its own path",
        new Explanation.Variant(
            List.of(),
            0,
            "",
            null,
            steps,
            steps.isEmpty() ? null : subject.name(),
            List.of(),
            null));
  }
}
