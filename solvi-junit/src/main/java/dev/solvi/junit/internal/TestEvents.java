package dev.solvi.junit.internal;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.platform.engine.EngineExecutionListener;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.reporting.ReportEntry;

/** Tells the launcher of each node's start and end once, and knows which have not ended. */
final class TestEvents {
  private final EngineExecutionListener listener;
  private final Set<TestDescriptor> started = new HashSet<>();
  private final Set<TestDescriptor> ended = new HashSet<>();

  TestEvents(EngineExecutionListener listener) {
    this.listener = listener;
  }

  void start(TestDescriptor node) {
    if (started.add(node)) {
      listener.executionStarted(node);
    }
  }

  void skip(TestDescriptor node, String reason) {
    ended.add(node);
    listener.executionSkipped(node, reason);
  }

  /** Publishes what deserves a word although it fails nothing, unless it is blank. */
  void note(TestDescriptor node, String text) {
    if (!text.isBlank()) {
      listener.reportingEntryPublished(node, ReportEntry.from("solvi", text));
    }
  }

  void pass(TestDescriptor node) {
    end(node, TestExecutionResult.successful());
  }

  void fail(TestDescriptor node, Throwable failure) {
    end(node, TestExecutionResult.failed(failure));
  }

  /** Fails each test at or below a node that has no result yet; if there is none, the node. */
  void failWhatIsLeft(TestDescriptor node, Throwable failure) {
    List<? extends TestDescriptor> left = open(node);
    left.forEach(test -> fail(test, failure));
    if (left.isEmpty()) {
      fail(node, failure);
    }
  }

  /** Returns the children that have no result yet. */
  List<? extends TestDescriptor> open(TestDescriptor node) {
    return node.getChildren().stream().filter(child -> !ended.contains(child)).toList();
  }

  private void end(TestDescriptor node, TestExecutionResult result) {
    if (ended.add(node)) {
      start(node);
      listener.executionFinished(node, result);
    }
  }
}
