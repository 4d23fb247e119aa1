package dev.solvi.engine.internal.explain;

import dev.solvi.engine.internal.vary.Place;
import dev.solvi.internal.json.Names;
import java.util.List;

/** What an explanation may show of an input. A case's is the user's own; a baseline's is not. */
public record Discretion(boolean showsAll, List<String> shown) {
  public static final Discretion OPEN = new Discretion(true, List.of());

  /** Takes {@code solvi.showValues}. */
  public static Discretion of(List<String> showValues) {
    return new Discretion(showValues.contains("true"), showValues);
  }

  boolean shows(Place place) {
    String key = Names.key(String.join(".", place.keys())) + ".";
    return showsAll || shown.stream().anyMatch(name -> key.startsWith(Names.key(name) + "."));
  }

  /** A map's keys may be data too. */
  String nameOf(Place place, Experiment experiment) {
    return (shows(place) ? place : experiment.space().declaredPartOf(place, experiment.state()))
        .toString();
  }

  /** An outcome quotes answers and exception messages. */
  String outcomeOf(Experiment.Verdict verdict, String outcome) {
    if (showsAll || verdict == Experiment.Verdict.PASSED) {
      return outcome;
    }
    return verdict == Experiment.Verdict.FAILED
        ? "another answer than the baseline's"
        : "an exception or a hang in the place of an answer";
  }
}
