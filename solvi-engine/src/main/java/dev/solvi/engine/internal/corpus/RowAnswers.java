package dev.solvi.engine.internal.corpus;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.model.StackTraces;
import dev.solvi.engine.internal.source.casefile.CorpusHeader;
import dev.solvi.engine.internal.subject.Subject;
import dev.solvi.engine.internal.subject.SubjectException;
import dev.solvi.internal.bind.MethodAnswers;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.internal.json.Names;
import dev.solvi.internal.muting.StoreMuting;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Gets a subject's answers in the form in which they are pinned, and compares such answers. */
record RowAnswers(Subject subject, CorpusHeader header) {
  private static final String ABSTAIN = "abstain";

  /** A question whose answer is another than it was. A missing node is no answer at all. */
  record Move(String question, JsonNode from, JsonNode to) {
    /** An exception stands in for the answers that it took away, or gave way to. */
    static String describe(List<Move> moves) {
      Move thrown =
          moves.stream()
              .filter(move -> move.question.equals(MethodAnswers.THROWS))
              .findAny()
              .orElse(null);
      if (thrown != null && moves.size() == 1) {
        return thrown(thrown.from) + " -> " + thrown(thrown.to);
      }
      return moves.stream()
          .filter(move -> !move.equals(thrown))
          .map(
              move ->
                  move.question
                      + " "
                      + (thrown != null && move.from.isMissingNode()
                          ? thrown(thrown.from)
                          : show(move.from))
                      + " -> "
                      + (thrown != null && move.to.isMissingNode()
                          ? thrown(thrown.to)
                          : show(move.to)))
          .collect(joining(", "));
    }

    private static String thrown(JsonNode type) {
      return type.isTextual()
          ? "throws " + type.textValue().substring(type.textValue().lastIndexOf('.') + 1)
          : show(type);
    }

    private static String show(JsonNode answer) {
      return answer.isMissingNode() ? "(none)" : JsonWriter.brief(answer);
    }
  }

  /** There is nothing to pin: the input does not fit, or the JVM barely survived it. */
  static final class Unanswerable extends Exception {
    /** What may quote the row. */
    final String detail;

    Unanswerable(String why, String detail) {
      super(why, null, false, false);
      this.detail = detail;
    }

    String why() {
      return requireNonNull(getMessage());
    }
  }

  /** An exception of the user's code is an answer like any other. */
  ObjectNode ask(Query query) throws Unanswerable {
    try {
      return answersIn(StoreMuting.during(true, () -> subject.ask(query)));
    } catch (SubjectException e) {
      throw e.isAboutTheClock()
          ? new Unanswerable(e.getMessage(), "")
          : new Unanswerable("the subject cannot be asked", e.getMessage());
    } catch (StackOverflowError | LinkageError | AssertionError | RuntimeException e) {
      throw new Unanswerable("it ended in an error", StackTraces.describe(e));
    } finally {
      Thread.interrupted(); // a flag that one row left set must not break the next
    }
  }

  private ObjectNode answersIn(Outcome reply) throws Unanswerable {
    if (reply instanceof Outcome.Threw threw) {
      if (threw.exception() instanceof LinkageError broken) {
        throw new Unanswerable("it ended in an error", StackTraces.describe(broken));
      }
      return MethodAnswers.thrown(threw.exception());
    }
    if (reply instanceof Outcome.Refused refused) {
      return MethodAnswers.thrown(
          refused
              .problem()
              .refusal()
              .orElseThrow(
                  () ->
                      new Unanswerable("the state does not fit", refused.problem().getMessage())));
    }
    ObjectNode answers = Json.object();
    ((Outcome.Answered) reply)
        .answers()
        .forEach((question, ruling) -> answers.set(question, spelt(question, ruling.value())));
    return answers;
  }

  private JsonNode spelt(String question, JsonNode answer) {
    return answer.isNull() && subject.abstainsByName(question) ? TextNode.valueOf(ABSTAIN) : answer;
  }

  /** Whether a reply has the pinned answers. */
  boolean keeps(JsonNode pinned, Outcome reply) {
    try {
      return moves(pinned, answersIn(reply)).isEmpty();
    } catch (Unanswerable e) {
      return false;
    }
  }

  /** Whether these are no more than an exception or abstentions. */
  boolean saysNothing(ObjectNode answers) {
    return Json.keys(answers).stream()
        .allMatch(
            question ->
                question.equals(MethodAnswers.THROWS)
                    || (subject.abstainsByName(question)
                        && ABSTAIN.equals(answers.get(question).textValue())));
  }

  List<Move> moves(JsonNode before, ObjectNode now) {
    var moves = new ArrayList<Move>(0);
    List<String> unmet = Json.keys(before);
    for (Map.Entry<String, JsonNode> answer : Json.members(now)) {
      String question = answer.getKey();
      String key = Names.match(question, unmet);
      unmet.remove(key);
      JsonNode from = key == null ? MissingNode.getInstance() : spelt(question, before.get(key));
      if (!header.agreement(question).agree(from, answer.getValue())) {
        moves.add(new Move(question, from, answer.getValue()));
      }
    }
    for (String question : unmet) {
      if (!before.get(question).isNull()) {
        moves.add(new Move(question, before.get(question), MissingNode.getInstance()));
      }
    }
    return moves;
  }
}
