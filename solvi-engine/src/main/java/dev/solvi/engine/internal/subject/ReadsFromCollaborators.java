package dev.solvi.engine.internal.subject;

import dev.solvi.engine.internal.model.Query;
import dev.solvi.internal.calls.WatchedMethod;
import java.util.List;

/** A subject that asks collaborators, whose answers are inputs of its decisions. */
public interface ReadsFromCollaborators {

  /**
   * Returns the calls to stand-ins that its code has, and that need an answer in a query's {@code
   * given}.
   */
  List<WatchedMethod> reads(Query query);
}
