package dev.solvi.engine.internal.explain;

import dev.solvi.engine.internal.report.ValueDisclosure;
import dev.solvi.engine.internal.vary.StatePath;

/** Words an explanation with no more of its input than the {@link ValueDisclosure} allows. */
public record ExplanationRedactor(ValueDisclosure disclosure) {
  /** For a case, whose input is the user's own. */
  public static final ExplanationRedactor OPEN = new ExplanationRedactor(ValueDisclosure.ALL);

  boolean showsAll() {
    return disclosure.allowsAll();
  }

  boolean shows(StatePath place) {
    return disclosure.allowsInput(place.keys());
  }

  /** A map's keys may be data too. */
  String nameOf(StatePath place, Experiment experiment) {
    return (shows(place) ? place : experiment.space().declaredPartOf(place, experiment.state()))
        .toString();
  }

  /** An outcome quotes answers and exception messages. */
  String outcomeOf(Experiment.Verdict verdict, String outcome) {
    if (showsAll() || verdict == Experiment.Verdict.PASSED) {
      return outcome;
    }
    return verdict == Experiment.Verdict.FAILED
        ? "another answer than the baseline's"
        : "an exception or a hang in the place of an answer";
  }
}
