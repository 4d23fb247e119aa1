package dev.solvi.engine.internal.cases;

import dev.solvi.engine.internal.casefile.Case;
import dev.solvi.engine.internal.casefile.Judge;
import dev.solvi.engine.internal.subject.Reply;
import dev.solvi.engine.internal.subject.Subject;
import dev.solvi.internal.muting.Muting;

/** Sees each case being decided, to do more with it than report it. */
public interface Witness {
  /** Does nothing, and keeps the application's own stores from being written. */
  Witness NONE = new Witness() {};

  /** Asks the subject, whose name in stores is given. */
  default Reply ask(Case theCase, Subject subject, String system) {
    return Muting.during(true, () -> subject.ask(theCase.query()));
  }

  /** Is told the verdict. */
  default void judged(Case theCase, Judge.Findings findings) {}
}
