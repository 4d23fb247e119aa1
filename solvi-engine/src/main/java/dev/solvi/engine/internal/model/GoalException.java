package dev.solvi.engine.internal.model;

import static java.util.Objects.requireNonNull;

/** What keeps a goal from being carried out at all. The message is fit to be shown. */
public class GoalException extends RuntimeException {
  public GoalException(String message) {
    super(message);
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }
}
