package dev.solvi.engine.internal.explain;

import static java.util.Comparator.comparingInt;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.coverage.CoverageMonitor;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.protocol.Commands;
import dev.solvi.engine.internal.protocol.SearchSettings;
import dev.solvi.engine.internal.run.GuardedSubject;
import dev.solvi.engine.internal.source.casefile.CaseFileException;
import dev.solvi.engine.internal.source.casefile.CaseFileWithSubject;
import dev.solvi.engine.internal.subject.ClassifierModel;
import dev.solvi.engine.internal.subject.SubjectSpec;
import dev.solvi.engine.internal.variant.VariantException;
import dev.solvi.engine.internal.variant.VariantRunner;
import dev.solvi.engine.internal.variant.VariedInput;
import dev.solvi.engine.internal.vary.ObservedValues;
import dev.solvi.engine.internal.vary.StateEdit;
import dev.solvi.internal.json.Names;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/** Explains cases, and a baseline's decisions put as cases. */
public record CaseExplainer(
    VariantRunner runner, SearchSettings.Explaining settings, Commands commands) {
  /** How many of a file's other cases serve as further starting points. */
  private static final int MAX_SIBLINGS = 20;

  private record Other(Example theCase, int edits) {}

  /**
   * Explains the case at an index of its file.
   *
   * @param passes how it went when it was run for real
   */
  public Explanation explain(
      CaseFileWithSubject suite, int index, Explanation.Place place, boolean passes)
      throws CaseFileException {
    var examples = new ObservedValues();
    var found = new ArrayList<Example>(1);
    suite.forEach(
        theCase -> {
          examples.add(VariedInput.stateOf(theCase.query()));
          if (theCase.index() == index) {
            found.add(theCase);
          }
        });
    if (found.isEmpty()) {
      throw fileHasChanged();
    }
    if (!passes && found.get(0).expectation().hasPlaceholder()) {
      return Explanation.impossible(
          found.get(0).name(),
          place,
          "it fails",
          "replace each \""
              + Example.PLACEHOLDER
              + "\" with the right answer, or take those that the code gives with "
              + commands.goal("accept")
              + " "
              + commands.set("accept=cases"));
    }
    return explain(
            found.get(0),
            suite.spec(),
            place,
            passes,
            examples,
            similar(suite, found.get(0)),
            ExplanationRedactor.OPEN)
        .withInput(ExplanationRedactor.OPEN.inputOf(found.get(0).query()));
  }

  /** Explains why a decision no longer gives the answers that are expected of it. */
  public Explanation explain(
      Example decision,
      SubjectSpec spec,
      Explanation.Place place,
      boolean passes,
      ExplanationRedactor redactor) {
    var examples = new ObservedValues();
    examples.add(VariedInput.stateOf(decision.query()));
    return explain(decision, spec, place, passes, examples, List.of(), redactor)
        .withInput(redactor.inputOf(decision.query()));
  }

  /** Returns the error for a case file that is read again and is no longer the same. */
  public static CaseFileException fileHasChanged() {
    return new CaseFileException(1, "the file has changed while it was being run");
  }

  private static List<Example> similar(CaseFileWithSubject suite, Example theCase)
      throws CaseFileException {
    JsonNode state = VariedInput.stateOf(theCase.query());
    Comparator<Other> nearestFirst =
        comparingInt(Other::edits).thenComparingInt(other -> other.theCase().index());
    var nearest = new TreeSet<>(nearestFirst);
    suite.forEach(
        other -> {
          if (other.index() != theCase.index()) {
            nearest.add(
                new Other(
                    other, StateEdit.between(state, VariedInput.stateOf(other.query())).size()));
          }
          if (nearest.size() > MAX_SIBLINGS) {
            nearest.pollLast();
          }
        });
    return nearest.stream().map(Other::theCase).toList();
  }

  private Explanation explain(
      Example theCase,
      SubjectSpec spec,
      Explanation.Place place,
      boolean passes,
      ObservedValues examples,
      List<Example> similar,
      ExplanationRedactor redactor) {
    return runner.apart(
        "Explaining \"" + theCase.name() + "\"",
        settings.seconds(),
        () -> search(theCase, spec, place, passes, examples, similar, redactor));
  }

  private Explanation search(
      Example theCase,
      SubjectSpec spec,
      Explanation.Place place,
      boolean passes,
      ObservedValues examples,
      List<Example> similar,
      ExplanationRedactor redactor) {
    Function<String, Explanation> impossible =
        why -> Explanation.impossible(theCase.name(), place, passes ? "" : "it fails", why);
    runner.stopped().reset();
    GuardedSubject subject;
    try {
      subject = runner.copy().load(spec);
    } catch (VariantException e) {
      return impossible.apply(e.getMessage());
    }
    // A classifier's explanation consists of values. If those are hidden, it is explained as code.
    ClassifierModel model = subject.capability(ClassifierModel.class).orElse(null);
    if (model != null && redactor.showsAll()) {
      Optional<Explanation> byLabel =
          new ModelExplainer(runner, settings, subject, model, theCase)
              .explain(place, passes, similar);
      if (byLabel.isPresent()) {
        return byLabel.get();
      }
    }
    var varied = new VariedInput(runner, subject, theCase.query(), examples, false);
    if (varied.original().timedOutOrCrashed()) {
      return impossible.apply("run again it " + varied.original().coverage().halt());
    }
    if (varied.original().coverage().wasLive()) {
      return impossible.apply(runner.stopped().ofAnOriginal(varied.original().coverage()));
    }
    if (!varied.original().generated().isEmpty()) {
      return impossible.apply(
          "\"given\" has no answer for " + Names.list(varied.original().generated().keySet()));
    }
    var itself = new CaseExperiment(theCase, varied);
    var explainer = new ExperimentExplainer(runner, settings, itself, redactor, 1);
    Experiment.Observation first = itself.observe(varied.original());
    if (!first.failure().equals(explainer.original().failure())) {
      return impossible.apply(
          "asked twice it gives two outcomes, so the code keeps state; stub that through \"instance\"");
    }
    if (varied.original().outcome() instanceof Outcome.Threw threw
        && threw.thrown() instanceof LinkageError) {
      return impossible.apply("a class cannot be loaded or initialised");
    }
    if (first.passed() != passes) {
      return impossible.apply(
          "run again on its own it "
              + (passes ? "fails" : "passes")
              + ", so it depends on more than its input");
    }
    var siblings = new ArrayList<ExperimentExplainer.Sibling>();
    for (Example other : similar) {
      JsonNode state = VariedInput.stateOf(other.query());
      BooleanSupplier otherPasses =
          () ->
              new CaseExperiment(other, varied)
                  .run(state, CoverageMonitor.Detail.BRANCHES)
                  .passed();
      siblings.add(new ExperimentExplainer.Sibling(other.name(), state, otherPasses));
    }
    return explainer.explain(theCase.name(), place, varied.random(theCase.name()), siblings);
  }
}
