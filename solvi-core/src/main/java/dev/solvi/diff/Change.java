package dev.solvi.diff;

import static java.util.Objects.requireNonNullElse;

import dev.solvi.Answer;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One question on which two responses differ. Immutable. */
public final class Change {
  private final String question;
  private final @Nullable Answer before;
  private final @Nullable Answer after;

  Change(String question, @Nullable Answer before, @Nullable Answer after) {
    this.question = question;
    this.before = before;
    this.after = after;
  }

  /** Returns the question's name. */
  public String question() {
    return question;
  }

  /** Returns the earlier answer; empty if the question was not asked then. */
  public Optional<Answer> before() {
    return Optional.ofNullable(before);
  }

  /** Returns the later answer; empty if the question was not asked then. */
  public Optional<Answer> after() {
    return Optional.ofNullable(after);
  }

  @Override
  public String toString() {
    return requireNonNullElse(before, "(not asked)")
        + " -> "
        + requireNonNullElse(after, "(not asked)");
  }
}
