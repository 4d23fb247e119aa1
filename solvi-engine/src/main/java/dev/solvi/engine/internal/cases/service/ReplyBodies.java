package dev.solvi.engine.internal.cases.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.solvi.Answer;
import dev.solvi.Response;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.internal.bind.MethodAnswers;
import dev.solvi.internal.diff.Answers;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonException;
import dev.solvi.internal.json.JsonReader;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.internal.json.PlainJson;
import dev.solvi.internal.json.TypedText;
import java.nio.charset.Charset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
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
    var members = new LinkedHashMap<String, Outcome.Ruling>();
    Json.members(json)
        .forEach(member -> members.put(member.getKey(), Outcome.Ruling.of(member.getValue())));
    Map<String, Outcome.Ruling> whole = Map.of(MethodAnswers.RESULT, Outcome.Ruling.of(json));
    return new Outcome.Answered(
        members.isEmpty() ? whole : members, whole, Set.of(), List.of(), null, List::of);
  }

  private static Outcome.Answered answers(Response response) {
    var rulings = new LinkedHashMap<String, Outcome.Ruling>();
    response
        .answers()
        .forEach(
            (question, answer) ->
                rulings.put(
                    question,
                    new Outcome.Ruling(
                        value(answer), answer.status(), answer.safeguards(), answer.reason())));
    return new Outcome.Answered(
        rulings, Map.of(), response.safeguards(), List.of(), response, List::of);
  }

  /** A response spells a boolean as a word, and a case may write either. */
  static JsonNode value(Answer answer) {
    JsonNode value = Answers.json(answer);
    String word = value.asText();
    return word.equals("yes") || word.equals("no")
        ? TypedText.answer(PlainJson.tree(word.equals("yes")))
        : value;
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
