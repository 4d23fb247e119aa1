package dev.solvi.engine.internal.source;

/** What sort of thing a baseline is. */
public enum BaselineKind {
  SQLITE_STORE,
  OTHER_STORE,
  /** Files of which some are a store of the Python project, with its own chain. */
  CHAINED_FILES,
  FILES;

  /** Whether its decisions name their systems, as those of a log or an export do not. */
  public boolean isStore() {
    return this == SQLITE_STORE || this == OTHER_STORE;
  }

  public boolean hasAChain() {
    return this != FILES;
  }
}
