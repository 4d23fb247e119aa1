package dev.solvi.engine.internal.subject.receiver;

import dev.solvi.engine.internal.calls.Collaborators;
import org.jspecify.annotations.Nullable;

/**
 * The object on which a method is called.
 *
 * @param object null for a static method
 * @param guessed whether something is a stand-in only because it looks like a collaborator
 */
public record Receiver(@Nullable Object object, Collaborators collaborators, boolean guessed) {
  public static final Receiver NONE = new Receiver(null, Collaborators.NONE, false);
}
