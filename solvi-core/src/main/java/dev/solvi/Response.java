package dev.solvi;

import static java.util.Objects.requireNonNull;

import dev.solvi.internal.json.Names;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;

/** The answers of one decision, and the trace of how they came about. Immutable. */
public final class Response {
  private final Map<String, Answer> answers;
  private final Trace trace;

  Response(Map<String, Answer> answers, Trace trace) {
    this.answers = Collections.unmodifiableMap(answers);
    this.trace = trace;
  }

  /** Returns the answers by question, in the order of the source. */
  public Map<String, Answer> answers() {
    return answers;
  }

  /**
   * Returns the answer to a question.
   *
   * @throws IllegalArgumentException if it was not asked
   */
  public Answer answer(String question) {
    String name = Names.match(question, answers.keySet());
    if (name == null) {
      throw new IllegalArgumentException(
          "\"" + question + "\" was not asked" + Names.advice(question, answers.keySet()));
    }
    return requireNonNull(answers.get(name));
  }

  /** Returns every safeguard that fired, for a question or in any step. */
  public Set<Safeguard> safeguards() {
    Set<Safeguard> fired = EnumSet.noneOf(Safeguard.class);
    answers.values().forEach(answer -> fired.addAll(answer.safeguards()));
    trace.steps().forEach(step -> fired.addAll(step.safeguards()));
    return fired;
  }

  /** Returns the record of the input and of each step. */
  public Trace trace() {
    return trace;
  }

  @Override
  public String toString() {
    return answers.values().toString();
  }
}
