package dev.solvi.engine.internal.cases;

import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.source.casefile.Example;
import dev.solvi.engine.internal.source.casefile.OutcomeComparer;
import dev.solvi.engine.internal.subject.Subject;
import dev.solvi.internal.muting.StoreMuting;

/** Sees each case being decided, to do more with it than report it. */
public interface CaseListener {
  /** Does nothing, and keeps the application's own stores from being written. */
  CaseListener NONE = new CaseListener() {};

  /** Asks the subject, whose name in stores is given. */
  default Outcome ask(Example theCase, Subject subject, String system) {
    return StoreMuting.during(true, () -> subject.ask(theCase.query()));
  }

  /** Is told the verdict. */
  default void judged(Example theCase, OutcomeComparer.Findings findings) {}
}
