package dev.solvi.engine.internal.compare;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.model.Expectation;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.internal.diff.AnswerValue;
import dev.solvi.internal.json.Json;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Prepares a service's reply for the {@link CaseVerdict}. */
public final class ServiceReplies {
  private ServiceReplies() {}

  /** Says why the reply cannot be compared with the case at all; null if it can. */
  public static @Nullable String error(Expectation expected, Outcome.Served reply) {
    Outcome.Answered body = reply.body();
    Integer wanted = expected.httpStatus();
    if (expected.exception() != null) {
      return "a service throws nothing; expect its refusal by the HTTP status, as in \"status\": 422";
    } else if (wanted != null && wanted != reply.status()) {
      return null; // an unmet expectation, whatever the body
    } else if (wanted == null && !reply.isSuccess()) {
      return "the service replied " + reply + advice(reply.status());
    } else if (body == null && expected.wantsAnswers()) {
      return "the reply has no answers: it is " + reply;
    } else if (body != null && body.response() == null && expected.wantsStatusOrSafeguards()) {
      return "the reply is plain JSON, without statuses and safeguards; for those, have the service return Response.toJson()";
    }
    return null;
  }

  /**
   * Adds questions such as {@code data.fee}, as deep as the case asks for. A reply's objects often
   * hold an id or a time, so that no case could expect them whole.
   */
  public static Outcome.Answered withInnerMembers(Outcome.Answered body, Expectation expected) {
    long depth =
        expected.answers().keySet().stream()
            .mapToLong(question -> question.chars().filter(c -> c == '.').count())
            .max()
            .orElse(0);
    var answers = new LinkedHashMap<>(body.answers());
    body.answers()
        .forEach((question, answer) -> addMembers(answers, question, answer.value(), depth));
    return new Outcome.Answered(answers, body.whole(), body.response());
  }

  private static void addMembers(
      Map<String, AnswerValue> answers, String path, JsonNode value, long depth) {
    if (depth > 0) {
      for (Map.Entry<String, JsonNode> member : Json.members(value)) {
        String inner = path + "." + member.getKey();
        answers.putIfAbsent(inner, AnswerValue.of(member.getValue()));
        addMembers(answers, inner, member.getValue(), depth - 1);
      }
    }
  }

  private static String advice(int status) {
    return switch (status) {
      case 301, 302, 303, 307, 308 ->
          "; redirects are not followed, so give the final address as \"url\"";
      case 401, 403 -> "; give credentials through \"headers\" or \"server\"";
      case 404, 405 -> "; check that \"url\" takes a POST";
      default ->
          status / 100 == 4
              ? "; if it is right to refuse, expect \"status\": " + status
              : "; see the service's log";
    };
  }
}
