package dev.solvi.engine.internal.casefile;

import dev.solvi.engine.internal.subject.Reply;
import org.jspecify.annotations.Nullable;

/** Says why a service's reply cannot be compared with a case at all. */
final class ServiceReplies {
  private ServiceReplies() {}

  /** Returns the error, or null if there is none. */
  static @Nullable String error(Expectation expected, Reply.Served reply) {
    Reply.Answered body = reply.body();
    Integer wanted = expected.httpStatus();
    if (expected.exception() != null) {
      return "a service throws nothing; expect its refusal by the HTTP status, as in \"status\": 422";
    } else if (wanted != null && wanted != reply.status()) {
      return null; // an unmet expectation, whatever the body
    } else if (wanted == null && !reply.isSuccess()) {
      return "the service replied " + reply + advice(reply.status());
    } else if (body == null && expected.wantsAnswers()) {
      return "the reply has no answers: it is " + reply;
    } else if (body != null && body.response() == null && expected.wantsRulings()) {
      return "the reply is plain JSON, without statuses and safeguards; for those, have the service return Response.toJson()";
    }
    return null;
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
