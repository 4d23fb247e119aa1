package dev.solvi.engine.internal.subject;

import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.model.Outcome;

/** A subject whose calls to collaborators are among its answers. */
public interface WritesToCollaborators {
  /** Returns a baseline's decision with its recorded writes among the answers that it expects. */
  Example expectingItsWrites(Example recorded, Outcome today);
}
