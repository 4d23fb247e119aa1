package dev.solvi.engine.internal.model;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.Response;
import dev.solvi.Safeguard;
import dev.solvi.Status;
import dev.solvi.internal.bind.BindException;
import dev.solvi.internal.json.TypedText;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** All that comes out of one decision. */
public sealed interface Outcome {

  /**
   * The subject answered.
   *
   * @param answers by question
   * @param whole a method's structured result in one piece, under the method's name
   * @param safeguards all that fired
   * @param notes what went wrong on the way without failing the decision
   * @param response a catalog's own
   * @param replay runs the decision's trace again and returns what does not hold
   */
  record Answered(
      Map<String, Ruling> answers,
      Map<String, Ruling> whole,
      Set<Safeguard> safeguards,
      List<String> notes,
      @Nullable Response response,
      Supplier<List<String>> replay)
      implements Outcome {
    /** Returns this reply for a judge that is to look at the answers alone. */
    public Answered withoutReplay() {
      return new Answered(answers, whole, safeguards, notes, response, List::of);
    }
  }

  /**
   * A service replied.
   *
   * @param status of HTTP
   * @param body null if it is not JSON
   * @param excerpt the start of the body, or else what it is
   */
  record Served(int status, @Nullable Answered body, String excerpt) implements Outcome {
    public boolean isSuccess() {
      return status / 100 == 2;
    }

    @Override
    public String toString() {
      return "HTTP " + status + " with " + excerpt;
    }
  }

  /** The subject threw. */
  record Threw(Throwable exception) implements Outcome {}

  /** The state does not fit the subject's parameters. */
  record Refused(BindException problem) implements Outcome {}

  /**
   * One question's answer.
   *
   * @param reason why it was forced or withheld; empty otherwise
   */
  record Ruling(JsonNode value, Status status, Set<Safeguard> safeguards, String reason) {
    public static Ruling of(JsonNode value) {
      return new Ruling(TypedText.answer(value), Status.OK, Set.of(), "");
    }
  }
}
