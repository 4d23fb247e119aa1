package dev.solvi.engine.internal.subject;

import dev.solvi.Response;
import java.util.Optional;
import java.util.function.Consumer;

/** A subject that records nothing when solvi asks it, but can say where its live decisions go. */
public interface OwnStore {
  Optional<Consumer<Response>> recorder();
}
