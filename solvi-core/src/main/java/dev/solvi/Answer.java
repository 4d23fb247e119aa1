package dev.solvi;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.internal.bind.Binder;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.json.PlainJson;
import dev.solvi.internal.json.TypedText;
import java.util.Collections;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The answer to one question, or the abstention from it. Immutable. */
public final class Answer {
  private final String question;
  private final PartValue value;
  private final Status status;
  private final double confidence;
  private final Set<Safeguard> safeguards;
  private final @Nullable String check;
  private final String reason;

  Answer(
      String question,
      PartValue value,
      Status status,
      double confidence,
      Set<Safeguard> safeguards,
      @Nullable String check,
      String reason) {
    this.question = question;
    this.value = value;
    this.status = status;
    this.confidence = confidence;
    this.safeguards =
        safeguards.isEmpty() ? Collections.emptySet() : Collections.unmodifiableSet(safeguards);
    this.check = check;
    this.reason = reason;
  }

  /** Returns the name of the question. */
  public String question() {
    return question;
  }

  /**
   * Returns the answer as a JSON value: {@code "yes"} or {@code "no"} for a boolean, an option's
   * name, a set in the order of the options, {@value Claim#NOT_STATED}, or null for an abstention.
   */
  public @Nullable Object value() {
    return PlainJson.view(TypedText.answer(value.json()));
  }

  /**
   * Returns the answer as the rule's own type; empty for an abstention and for "not stated". A
   * stored answer is bound to the type from its JSON.
   *
   * @throws IllegalArgumentException if the answer is not of that type
   */
  @SuppressWarnings("unchecked") // a primitive's class stands for its box
  public <T> Optional<T> as(Class<T> type) {
    Object object = value.object();
    boolean fits = object == null || type == Object.class || Types.boxed(type).isInstance(object);
    return Optional.ofNullable(
        (T) (fits ? object : Binder.standard().reader(Types.of(type)).read(value.json())));
  }

  JsonNode json() {
    return value.json();
  }

  /** Returns how the question came by this answer. */
  public Status status() {
    return status;
  }

  /**
   * Returns the least confidence of the rule and the steps above it. It is 1 for a forced answer,
   * and 0 for an abstention other than for low confidence.
   */
  public double confidence() {
    return confidence;
  }

  /** Returns the safeguards that fired for this question. */
  public Set<Safeguard> safeguards() {
    return safeguards;
  }

  /** Returns the hard check that decided in the rule's place. */
  public Optional<String> decidingCheck() {
    return Optional.ofNullable(check);
  }

  /**
   * Says why the answer was forced or withheld; empty when the rule gave it. The wording is for
   * people, may change, and may quote an input.
   */
  public String reason() {
    return reason;
  }

  @Override
  public String toString() {
    return question
        + "="
        + (status == Status.ABSTAIN ? "abstain" : value())
        + (status == Status.FORCED ? " (forced)" : "");
  }
}
