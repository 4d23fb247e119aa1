package dev.solvi.engine.internal.subject;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.Response;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.internal.bind.MethodAnswers;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.PlainJson;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Set;

/** Turns replies into the responses that stores keep. */
public final class Replies {
  private Replies() {}

  /**
   * Returns a reply other than a refusal as a decision of the named system.
   *
   * @param asked questions of which any that means a method's whole result is answered too
   */
  public static Response toResponse(
      String system, ZonedDateTime time, Query query, Outcome reply, Set<String> asked) {
    if (!(reply instanceof Outcome.Answered answered)) {
      return Response.of(
          system,
          time,
          PlainJson.map(query.state()),
          PlainJson.map(MethodAnswers.thrown(((Outcome.Threw) reply).exception())));
    }
    if (answered.response() != null) {
      return answered.response();
    }
    ObjectNode answers = Json.object();
    answered.answers().forEach((question, ruling) -> answers.set(question, ruling.value()));
    answered
        .whole()
        .forEach(
            (method, ruling) -> {
              for (String name : List.of(method, MethodAnswers.RESULT)) {
                if (asked.contains(name) && !answers.has(name)) {
                  answers.set(name, ruling.value());
                }
              }
            });
    return Response.of(system, time, PlainJson.map(query.state()), PlainJson.map(answers));
  }
}
