package dev.solvi.junit.internal;

import dev.solvi.engine.internal.cases.CaseResult;
import dev.solvi.engine.internal.run.CrashGuard;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Follows one file through the engine, and reports the selected cases as they start and end. */
final class SelectedCaseReporter implements CrashGuard {
  private final Map<Integer, TestNode> selected = new HashMap<>();
  private final Path file;
  private final TestEvents events;
  private final boolean runsAll;

  /** With {@code runsAll}, cases that are not selected are run too, but not reported. */
  SelectedCaseReporter(Path file, List<TestNode> leaves, TestEvents events, boolean runsAll) {
    this.file = file;
    this.events = events;
    this.runsAll = runsAll;
    for (TestNode leaf : leaves) {
      if (leaf.work() instanceof TestNode.OneCase one) {
        selected.put(one.index(), leaf);
      }
    }
  }

  Path file() {
    return file;
  }

  /** Returns the test that a result belongs to; null if none does, or the file has changed. */
  @Nullable TestNode testOf(CaseResult result) {
    TestNode leaf = selected.get(result.index());
    return leaf != null && leaf.work().equals(new TestNode.OneCase(result.index(), result.name()))
        ? leaf
        : null;
  }

  boolean wants(int index) {
    return runsAll || selected.containsKey(index);
  }

  @Override
  public @Nullable String enter(int item) {
    TestNode leaf = selected.get(item);
    if (leaf != null) {
      events.start(leaf);
    }
    return null;
  }
}
