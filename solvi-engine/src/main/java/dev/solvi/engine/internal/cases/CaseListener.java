package dev.solvi.engine.internal.cases;

import dev.solvi.engine.internal.compare.CaseVerdict;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.run.CrashGuard;
import dev.solvi.engine.internal.run.GuardedSubject;

/** Sees each case being decided, to do more with it than report it. */
public interface CaseListener {
  CaseListener NONE = new CaseListener() {};

  /** Makes a case's decision. The system is the subject's name in stores. */
  default Outcome decide(
      Example theCase, GuardedSubject subject, String system, CrashGuard crashGuard) {
    return subject.decideAsWritten(theCase.query(), crashGuard, theCase.index());
  }

  default void judged(Example theCase, CaseVerdict verdict) {}
}
