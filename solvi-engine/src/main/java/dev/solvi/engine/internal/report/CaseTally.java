package dev.solvi.engine.internal.report;

/** Counts cases by how they went. */
final class CaseTally {
  int passed;
  int failed;
  int errors;

  void add(CaseResult.Kind kind) {
    switch (kind) {
      case PASSED -> passed++;
      case FAILED -> failed++;
      case ERROR -> errors++;
    }
  }

  int total() {
    return passed + failed + errors;
  }

  boolean ok() {
    return failed + errors == 0;
  }

  /** Returns "7 passed, 1 failed, 2 errors", without the zeros after the first. */
  @Override
  public String toString() {
    return Text.number(passed)
        + " passed"
        + (failed > 0 ? ", " + Text.number(failed) + " failed" : "")
        + (errors > 0 ? ", " + Text.count(errors, "error") : "");
  }
}
