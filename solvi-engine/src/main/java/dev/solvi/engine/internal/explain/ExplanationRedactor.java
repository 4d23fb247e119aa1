package dev.solvi.engine.internal.explain;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.report.ValueDisclosure;
import dev.solvi.engine.internal.variant.VariedInput;
import dev.solvi.engine.internal.vary.StatePath;
import dev.solvi.internal.json.ValuePath;
import java.util.List;

/** Words an explanation with no more of its input than the {@link ValueDisclosure} allows. */
public record ExplanationRedactor(ValueDisclosure disclosure) {
  /** For a case, whose input is the user's own. */
  public static final ExplanationRedactor OPEN = new ExplanationRedactor(ValueDisclosure.ALL);

  boolean showsAll() {
    return disclosure.allowsAll();
  }

  boolean shows(StatePath place) {
    return disclosure.allows(ValuePath.of(place.keys()));
  }

  /** The keys of reads have their arguments, so reads show only if everything may. */
  JsonNode inputOf(Query query) {
    JsonNode state = VariedInput.stateOf(query);
    return showsAll() ? state : disclosure.state(ValuePath.of(StatePath.READS).remove(state));
  }

  /** A map's keys may be data too. */
  String nameOf(StatePath place, Experiment experiment) {
    List<Object> declared = experiment.space().declaredPartOf(place, experiment.state()).steps();
    StatePath given = StatePath.ROOT;
    StatePath shown = StatePath.ROOT;
    for (Object step : place.steps()) {
      given = given.then(step);
      boolean open = step instanceof String && disclosure.allowsKey(ValuePath.of(given.keys()));
      // The arguments in a read's key are other data than its answer.
      open &= place.read() == null || given.steps().size() > 2 || showsAll();
      shown = shown.then(open ? step : declared.get(shown.steps().size()));
    }
    return shown.toString();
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
