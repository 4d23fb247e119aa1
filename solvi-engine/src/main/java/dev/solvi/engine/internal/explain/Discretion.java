package dev.solvi.engine.internal.explain;

import dev.solvi.engine.internal.report.Disclosure;
import dev.solvi.engine.internal.vary.Place;

/** Words an explanation with no more of its input than the {@link Disclosure} allows. */
public record Discretion(Disclosure disclosure) {
  /** For a case, whose input is the user's own. */
  public static final Discretion OPEN = new Discretion(Disclosure.ALL);

  boolean showsAll() {
    return disclosure.allowsAll();
  }

  boolean shows(Place place) {
    return disclosure.allowsInput(place.keys());
  }

  /** A map's keys may be data too. */
  String nameOf(Place place, Experiment experiment) {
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
