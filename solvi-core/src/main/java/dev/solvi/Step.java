package dev.solvi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.internal.json.PlainJson;
import dev.solvi.internal.json.ValueMatcher;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What one part did in one decision. Immutable. */
public final class Step {

  /** How a step ended. */
  public enum Outcome {
    /** It returned, perhaps null. */
    RETURNED,
    /** It threw. */
    THREW,
    /** It was not called, because something that it reads was missing. */
    BLOCKED,
    /** Its model handed the decision over. */
    ESCALATED,
    /** Its quote was not in the text. */
    UNGROUNDED,
    /** It is an external fact that could not be called and had no recorded or given value. */
    UNAVAILABLE
  }

  private static final JsonNode NULL = NullNode.instance;

  final StepLabel label;
  private final Outcome outcome;
  private final @Nullable String error;
  private final @Nullable Throwable exception;
  final JsonNode json;
  final ClaimEvidence evidence;
  final boolean rejectedInput;

  Step(
      StepLabel label,
      Outcome outcome,
      JsonNode json,
      @Nullable String error,
      @Nullable Throwable exception,
      ClaimEvidence evidence,
      boolean rejectedInput) {
    this.label = label;
    this.outcome = outcome;
    this.json = json;
    this.error = error;
    this.exception = exception;
    this.evidence = evidence;
    this.rejectedInput = rejectedInput;
  }

  static Step returned(PartNode node, JsonNode value, ClaimEvidence evidence) {
    return new Step(node.label(), Outcome.RETURNED, value, null, null, evidence, false);
  }

  /** The error starts with the exception's class, whatever its {@code toString} makes of it. */
  static Step threw(PartNode node, Throwable thrown) {
    String message = thrown.getMessage();
    String error = thrown.getClass().getName() + (message == null ? "" : ": " + message);
    return new Step(node.label(), Outcome.THREW, NULL, error, thrown, ClaimEvidence.NONE, false);
  }

  static Step blocked(PartNode node, String why, boolean rejected) {
    return new Step(node.label(), Outcome.BLOCKED, NULL, why, null, ClaimEvidence.NONE, rejected);
  }

  static Step unavailable(PartNode node, String why) {
    return withoutValue(node, Outcome.UNAVAILABLE, why, ClaimEvidence.NONE);
  }

  static Step withoutValue(PartNode node, Outcome outcome, String why, ClaimEvidence evidence) {
    return new Step(node.label(), outcome, NULL, why, null, evidence, false);
  }

  /** Returns the name of the part. */
  public String name() {
    return label.name;
  }

  /**
   * Returns the facts and inputs that it read. Their values are in earlier steps and in the input.
   */
  public List<String> reads() {
    return label.reads;
  }

  /** Returns how the step ended. */
  public Outcome outcome() {
    return outcome;
  }

  /** Returns what it returned, as a JSON value; null for any other outcome. */
  public @Nullable Object value() {
    return PlainJson.view(json);
  }

  /** Says what went wrong, unless the step returned. It may quote an input. */
  public Optional<String> error() {
    return Optional.ofNullable(error);
  }

  /**
   * Returns what the step threw, if that was in this JVM; a trace's JSON has only {@link #error}.
   */
  public Optional<Throwable> exception() {
    return Optional.ofNullable(exception);
  }

  /** Returns the step's own confidence, which is 1 unless a {@link Claim} says otherwise. */
  public double confidence() {
    return evidence.confidence();
  }

  /** Returns the probabilities of its {@link Claim}, by option. */
  public Map<String, Double> probabilities() {
    return Collections.unmodifiableMap(evidence.probabilities());
  }

  /** Returns the model of its {@link Claim}. */
  public Optional<Model> model() {
    return Optional.ofNullable(evidence.model());
  }

  /** Returns the quote of its {@link Claim}. */
  public Optional<Quote> quote() {
    return Optional.ofNullable(evidence.quote());
  }

  /** Returns the safeguards that fired in this very step: a rejected type or a false quote. */
  public Set<Safeguard> safeguards() {
    if (rejectedInput) {
      return Set.of(Safeguard.TYPE_REJECTED);
    }
    return outcome == Outcome.UNGROUNDED ? Set.of(Safeguard.GROUNDING) : Set.of();
  }

  /** Whether both ended alike. Messages may vary, as the JVM drops those of hot exceptions. */
  boolean endedAs(Step other) {
    return outcome == other.outcome
        && (outcome != Outcome.THREW || exceptionClass().equals(other.exceptionClass()))
        && Objects.equals(evidence.quote(), other.evidence.quote())
        && (json.equals(other.json) || ValueMatcher.EXACT.agree(other.json, json));
  }

  private String exceptionClass() {
    return String.valueOf(error).split(":", 2)[0];
  }

  /** Returns the value or the error, for a message. */
  String result() {
    return error == null
        ? JsonWriter.brief(json)
        : (outcome == Outcome.THREW ? error : "nothing (" + error + ")");
  }

  @Override
  public String toString() {
    return name() + " -> " + result();
  }
}
