package dev.solvi.dmn.internal.engine;

import dev.solvi.dmn.internal.model.DmnNode;

/**
 * An error in evaluating a decision, where an engine may have gone on with null. Its stack trace is
 * the decision's place in the model. The message may quote an input.
 */
public final class DmnEvaluationException extends RuntimeException {
  private final transient DmnNode node;

  public DmnEvaluationException(DmnNode node, String problem) {
    super(node.name() + " cannot be evaluated: " + problem);
    this.node = node;
    String file = node.model().file();
    setStackTrace(
        new StackTraceElement[] {
          new StackTraceElement(
              file, node.name(), file.substring(file.lastIndexOf('/') + 1), node.element().line())
        });
  }

  public DmnNode node() {
    return node;
  }
}
