package dev.solvi.engine.internal.explain;

import static java.util.Comparator.comparingInt;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.coverage.RunMonitor;
import dev.solvi.engine.internal.explain.model.ModelExplainer;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.protocol.SearchSettings;
import dev.solvi.engine.internal.run.GuardedSubject;
import dev.solvi.engine.internal.source.casefile.CaseFileException;
import dev.solvi.engine.internal.source.casefile.CaseSuite;
import dev.solvi.engine.internal.subject.ClassifierModel;
import dev.solvi.engine.internal.subject.SubjectSpec;
import dev.solvi.engine.internal.variant.VariantException;
import dev.solvi.engine.internal.variant.VariantRunner;
import dev.solvi.engine.internal.variant.VariedInput;
import dev.solvi.engine.internal.vary.ObservedValues;
import dev.solvi.engine.internal.vary.StateEdit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;

/** Explains cases, and a baseline's decisions put as cases. */
public final class CaseExplainer {
  /** How many of a file's other cases serve as further starting points. */
  private static final int MAX_SIBLINGS = 20;

  private record Other(Example theCase, int edits) {}

  private final VariantRunner lab;
  private final SearchSettings.Explaining settings;

  public CaseExplainer(VariantRunner lab, SearchSettings.Explaining settings) {
    this.lab = lab;
    this.settings = settings;
  }

  /**
   * Explains the case at an index of its file.
   *
   * @param passes how it went when it was run for real
   */
  public Explanation explain(CaseSuite suite, int index, String place, boolean passes)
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
      throw new CaseFileException(1, "the file has changed while it was being run");
    }
    if (!passes && found.get(0).expectation().hasPlaceholder()) {
      return Explanation.impossible(
          found.get(0).name(),
          place,
          "it fails",
          "replace each \""
              + Example.PLACEHOLDER
              + "\" with the right answer, or take those that the code gives with mvn solvi:accept -Dsolvi.accept=cases");
    }
    return explain(
        found.get(0),
        suite.spec(),
        place,
        passes,
        examples,
        similar(suite, found.get(0)),
        ExplanationRedactor.OPEN);
  }

  /** Explains why a decision no longer gives the answers that are expected of it. */
  public Explanation explain(
      Example decision,
      SubjectSpec spec,
      String place,
      boolean passes,
      ExplanationRedactor discretion) {
    var examples = new ObservedValues();
    examples.add(VariedInput.stateOf(decision.query()));
    return explain(decision, spec, place, passes, examples, List.of(), discretion);
  }

  private static List<Example> similar(CaseSuite suite, Example theCase) throws CaseFileException {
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
      String place,
      boolean passes,
      ObservedValues examples,
      List<Example> similar,
      ExplanationRedactor discretion) {
    String outcome = passes ? "" : "it fails";
    GuardedSubject subject;
    try {
      subject = lab.load(spec);
    } catch (VariantException e) {
      return Explanation.impossible(theCase.name(), place, outcome, e.getMessage());
    }
    // A classifier's explanation is all values, so a baseline's that must hide them takes the way
    // of code.
    ClassifierModel model = subject.capability(ClassifierModel.class).orElse(null);
    if (model != null && discretion.showsAll()) {
      Optional<Explanation> byLabel =
          new ModelExplainer(lab, settings, subject, model, theCase)
              .explain(place, passes, similar);
      if (byLabel.isPresent()) {
        return byLabel.get();
      }
    }
    var specimen = new VariedInput(lab, subject, theCase.query(), examples, false);
    var itself = new CaseExperiment(theCase, specimen);
    var inquiry = new ExperimentExplainer(lab, settings, itself, discretion);
    Experiment.Observation first = itself.judged(specimen.original());
    if (!first.outcome().equals(inquiry.original().outcome())) {
      return Explanation.impossible(
          theCase.name(),
          place,
          outcome,
          "asked twice it gives two outcomes, so the code keeps state; stub that through \"instance\"");
    }
    if (specimen.original().reply() instanceof Outcome.Threw threw
        && threw.thrown() instanceof LinkageError) {
      return Explanation.impossible(
          theCase.name(), place, outcome, "a class cannot be loaded or initialised");
    }
    if (first.passed() != passes) {
      return Explanation.impossible(
          theCase.name(),
          place,
          outcome,
          "run again on its own it "
              + (passes ? "fails" : "passes")
              + ", so it depends on more than its input");
    }
    List<ExperimentExplainer.Sibling> siblings =
        similar.stream()
            .map(
                other ->
                    new ExperimentExplainer.Sibling(
                        other.name(),
                        VariedInput.stateOf(other.query()),
                        () -> {
                          var experiment = new CaseExperiment(other, specimen);
                          return experiment
                              .run(VariedInput.stateOf(other.query()), RunMonitor.Detail.WAYS)
                              .passed();
                        }))
            .toList();
    return inquiry.explain(theCase.name(), place, specimen.random(theCase.name()), siblings);
  }
}
