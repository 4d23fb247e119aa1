package dev.solvi;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A value with the evidence for it, which any part may return in place of the bare value. The parts
 * that read it get the bare value. Instances are immutable.
 *
 * <pre>{@code
 * @Fact Claim<Intent> intent(String message) {
 *   Map<Intent, Double> scores = classifier.score(message);
 *   return Claim.of(best(scores), scores).by(new Model("intent", "2026-11"));
 * }
 * }</pre>
 */
public final class Claim<T> {
  /** The JSON value of {@link #notStated()}. */
  public static final String NOT_STATED = "<not stated>";

  final @Nullable T value;
  final @Nullable String escalation;
  final ClaimEvidence evidence;
  private final @Nullable String quotedText;

  private Claim(
      @Nullable T value,
      @Nullable String escalation,
      ClaimEvidence evidence,
      @Nullable String quotedText) {
    this.value = value;
    this.escalation = escalation;
    this.evidence = evidence;
    this.quotedText = quotedText;
  }

  /** Returns a certain value. */
  public static <T> Claim<T> of(T value) {
    return of(value, 1);
  }

  /** Returns a value with a confidence from 0 to 1. */
  public static <T> Claim<T> of(T value, double confidence) {
    var evidence = new ClaimEvidence(confidence, Map.of(), null, null);
    return new Claim<>(requireNonNull(value, "value"), null, evidence, null);
  }

  /** Returns a value whose confidence is its own probability, or 0 if it has none. */
  public static <T> Claim<T> of(T value, Map<T, Double> probabilities) {
    requireNonNull(value, "value");
    var named = new TreeMap<String, Double>();
    probabilities.forEach(
        (option, p) -> named.put(option instanceof Enum<?> e ? e.name() : option.toString(), p));
    var evidence = new ClaimEvidence(probabilities.getOrDefault(value, 0.0), named, null, null);
    return new Claim<>(value, null, evidence, null);
  }

  /**
   * Says that the input is silent on the matter. From a rule this is the answer {@value
   * #NOT_STATED}; to the readers of a fact it is an absent value.
   */
  public static <T> Claim<T> notStated() {
    return new Claim<>(null, null, ClaimEvidence.NONE, null);
  }

  /** Hands the decision over: every question that needs this part abstains as escalated. */
  public static <T> Claim<T> escalate(String reason) {
    return new Claim<>(null, requireNonNull(reason, "reason"), ClaimEvidence.NONE, null);
  }

  /** Names the model that made this claim. */
  public Claim<T> by(Model model) {
    return new Claim<>(value, escalation, evidence.by(requireNonNull(model, "model")), quotedText);
  }

  /** Says where the value was found. For a model, the text there must be the value's own. */
  public Claim<T> quoting(Quote quote) {
    return quoting(quote, String.valueOf(value));
  }

  /** Says where the value was found, and for a model, what text must stand there. */
  public Claim<T> quoting(Quote quote, String text) {
    ClaimEvidence quoted = evidence.quoting(requireNonNull(quote, "quote"));
    return new Claim<>(value, escalation, quoted, requireNonNull(text, "text"));
  }

  /**
   * Returns what is wrong with the quote, given the input texts; null if it holds or there is none.
   */
  @Nullable String quoteProblem(Function<String, @Nullable String> texts) {
    Quote quote = evidence.quote();
    if (quote == null) {
      return null;
    }
    String text = texts.apply(quote.source());
    String place = quote.source() + "[" + quote.start() + ".." + quote.end() + "]";
    if (text == null) {
      return "its quote is from " + quote.source() + ", which is no input text";
    }
    if (quote.start() < 0 || quote.start() > quote.end() || quote.end() > text.length()) {
      return "its quote " + place + " is outside the text of " + text.length() + " characters";
    }
    boolean holds =
        evidence.model() == null || text.substring(quote.start(), quote.end()).equals(quotedText);
    return holds ? null : "the model's quote is not the text at " + place;
  }
}
