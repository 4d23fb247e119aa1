package dev.solvi.engine.internal.cases.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.solvi.Response;
import dev.solvi.engine.internal.model.AnswerMaps;
import dev.solvi.engine.internal.model.AnswerWords;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.internal.bind.MethodAnswers;
import dev.solvi.internal.diff.AnswerValue;
import dev.solvi.internal.json.JsonException;
import dev.solvi.internal.json.JsonReader;
import dev.solvi.internal.json.JsonWriter;
import java.nio.charset.Charset;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the answers out of a service's reply. */
final class ReplyBodies {
  private static final Pattern CHARSET = Pattern.compile("(?i)charset=\"?([\\w-]+)");

  private ReplyBodies() {}

  /**
   * Takes a {@link Response} for its answers, any other object for its members, and any other JSON
   * for the one answer {@code result}.
   */
  static Outcome.Served read(ServiceClient.Received received) {
    int status = received.status();
    String text = new String(received.body(), charset(received.contentType()));
    if (text.isBlank()) {
      return new Outcome.Served(status, null, "an empty body");
    }
    JsonNode json;
    try {
      json = JsonReader.parse(text);
    } catch (JsonException e) {
      return new Outcome.Served(status, null, describe(received, text, e));
    }
    try {
      return new Outcome.Served(
          status,
          isAResponse(json) ? answers(Response.fromJson(text)) : answers(json),
          JsonWriter.brief(json));
    } catch (IllegalArgumentException e) {
      return new Outcome.Served(
          status, null, "a solvi Response that cannot be read: " + e.getMessage());
    }
  }

  private static boolean isAResponse(JsonNode json) {
    return Stream.of("version", "id", "system", "state", "answers", "steps").allMatch(json::has);
  }

  static Outcome.Answered answers(JsonNode json) {
    return Outcome.Answered.of(MethodAnswers.RESULT, json);
  }

  private static Outcome.Answered answers(Response response) {
    Map<String, AnswerValue> answers = AnswerMaps.of(response);
    answers.replaceAll(
        (question, answer) ->
            new AnswerValue(
                AnswerWords.read(answer.value()),
                answer.status(),
                answer.safeguards(),
                answer.confidence(),
                answer.reason()));
    return new Outcome.Answered(answers, Map.of(), response);
  }

  /** Markup is not quoted: it says little, and its escapes could carry a secret past the mask. */
  private static String describe(ServiceClient.Received received, String text, JsonException why) {
    String type = received.contentType().replaceFirst(";.*", "").strip().toLowerCase(Locale.ROOT);
    String what =
        Text.count(received.body().length, "byte") + (type.isEmpty() ? "" : " of " + type);
    if (type.equals("text/plain")) {
      return what + ", not JSON: " + JsonWriter.brief(TextNode.valueOf(text.strip()));
    }
    // A parser's own complaint would quote a part of the text, which could be a part of a secret.
    return why.isAboutSyntax()
        ? what + ", not JSON" + (type.contains("json") ? " at line " + why.line() : "")
        : what + ", in which " + why.getMessage();
  }

  private static Charset charset(String contentType) {
    Matcher named = CHARSET.matcher(contentType);
    try {
      return named.find() ? Charset.forName(named.group(1)) : UTF_8;
    } catch (IllegalArgumentException unknown) {
      return UTF_8;
    }
  }
}
