package dev.solvi.engine.internal.edits;

/** One of the two builds. */
enum Side {
  OLD,
  NEW;

  /** Returns the side whose code stands in a hybrid, given whether that has the edit. */
  static Side of(boolean edited) {
    return edited ? NEW : OLD;
  }

  Side other() {
    return pick(NEW, OLD);
  }

  <T> T pick(T old, T now) {
    return this == OLD ? old : now;
  }
}
