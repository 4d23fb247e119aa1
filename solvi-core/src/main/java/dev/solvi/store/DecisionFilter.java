package dev.solvi.store;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.Answer;
import dev.solvi.Response;
import dev.solvi.Safeguard;
import dev.solvi.Status;
import dev.solvi.internal.bind.Binder;
import dev.solvi.internal.diff.AnswerValue;
import dev.solvi.internal.json.Names;
import dev.solvi.internal.json.TypedText;
import dev.solvi.internal.json.ValueMatcher;
import java.time.Instant;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Selects stored decisions. Each method returns a narrower copy. The conditions on the question,
 * answer, status and safeguard must all hold for one and the same answer.
 *
 * <pre>{@code
 * DecisionFilter.all().question("outcome").answer("decline").since(monday).limit(100)
 * }</pre>
 */
public final class DecisionFilter {
  private static final DecisionFilter ALL =
      new DecisionFilter(decision -> true, null, null, null, Long.MAX_VALUE);

  private final Predicate<Response> onDecision;
  private final @Nullable Predicate<Answer> onAnswer;
  final @Nullable Instant since;
  final @Nullable Instant until;
  final long limit;

  private DecisionFilter(
      Predicate<Response> onDecision,
      @Nullable Predicate<Answer> onAnswer,
      @Nullable Instant since,
      @Nullable Instant until,
      long limit) {
    this.onDecision = onDecision;
    this.onAnswer = onAnswer;
    this.since = since;
    this.until = until;
    this.limit = limit;
  }

  /** Returns the filter that every decision passes. */
  public static DecisionFilter all() {
    return ALL;
  }

  /** Keeps the decisions of the system with this name. */
  public DecisionFilter system(String name) {
    return where(decision -> decision.trace().system().equals(name));
  }

  /** Keeps the decisions in which this question was asked. */
  public DecisionFilter question(String name) {
    String key = Names.key(name);
    return whereAnswer(answer -> Names.key(answer.question()).equals(key));
  }

  /**
   * Keeps the decisions with this answer: a value, or its text. Text matches as names do, and
   * {@code "abstain"} matches an abstention too.
   */
  public DecisionFilter answer(Object value) {
    JsonNode wanted = Binder.standard().write(requireNonNull(value, "value"));
    String key = Names.key(TypedText.answer(wanted).asText());
    return whereAnswer(
        answer -> {
          JsonNode stored = AnswerValue.json(answer);
          String text = answer.status() == Status.ABSTAIN ? "abstain" : stored.textValue();
          return ValueMatcher.EXACT.agree(wanted, stored)
              || ValueMatcher.EXACT.agree(stored, wanted)
              || (text != null && wanted.isValueNode() && Names.key(text).equals(key));
        });
  }

  /** Keeps the decisions with an answer of this status. */
  public DecisionFilter status(Status status) {
    return whereAnswer(answer -> answer.status() == status);
  }

  /** Keeps the decisions with an answer for which this safeguard fired. */
  public DecisionFilter safeguard(Safeguard safeguard) {
    return whereAnswer(answer -> answer.safeguards().contains(safeguard));
  }

  /** Keeps the decisions in which a step used this model: {@code id}, or {@code id@version}. */
  public DecisionFilter model(String model) {
    return where(
        decision ->
            decision.trace().steps().stream()
                .flatMap(step -> step.model().stream())
                .anyMatch(
                    used ->
                        used.id().equals(model)
                            || (used.id() + "@" + used.version()).equals(model)));
  }

  /** Keeps the decisions whose catalog's fingerprint starts so. */
  public DecisionFilter fingerprint(String prefix) {
    return where(decision -> decision.trace().fingerprints().catalog().startsWith(prefix));
  }

  /** Keeps the decisions with this tag. */
  public DecisionFilter tag(String tag) {
    return where(decision -> decision.tags().contains(tag));
  }

  /** Keeps the decisions that do not have this tag. */
  public DecisionFilter withoutTag(String tag) {
    return where(decision -> !decision.tags().contains(tag));
  }

  /** Keeps the decisions made at or after this time. */
  public DecisionFilter since(Instant time) {
    return new DecisionFilter(onDecision, onAnswer, time, until, limit)
        .where(decision -> !decision.trace().clock().toInstant().isBefore(time));
  }

  /** Keeps the decisions made before this time. */
  public DecisionFilter until(Instant time) {
    return new DecisionFilter(onDecision, onAnswer, since, time, limit)
        .where(decision -> decision.trace().clock().toInstant().isBefore(time));
  }

  /** Keeps only the first so many of the decisions that pass. */
  public DecisionFilter limit(long count) {
    if (count < 0) {
      throw new IllegalArgumentException("count is " + count);
    }
    return new DecisionFilter(onDecision, onAnswer, since, until, Math.min(limit, count));
  }

  /** Whether a decision passes, the limit aside. */
  public boolean matches(Response decision) {
    return onDecision.test(decision)
        && (onAnswer == null || decision.answers().values().stream().anyMatch(onAnswer));
  }

  private DecisionFilter where(Predicate<Response> condition) {
    return new DecisionFilter(onDecision.and(condition), onAnswer, since, until, limit);
  }

  private DecisionFilter whereAnswer(Predicate<Answer> condition) {
    Predicate<Answer> all = onAnswer == null ? condition : onAnswer.and(condition);
    return new DecisionFilter(onDecision, all, since, until, limit);
  }
}
