package dev.solvi.engine.internal.diff;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.solvi.Step;
import dev.solvi.engine.internal.diff.impact.ImpactInput;
import dev.solvi.engine.internal.model.AnswerWords;
import dev.solvi.engine.internal.model.IgnoredPaths;
import dev.solvi.engine.internal.model.Mismatch;
import dev.solvi.internal.diff.AnswerValue;
import dev.solvi.internal.diff.CodeVocabulary;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonReader;
import dev.solvi.internal.json.Names;
import dev.solvi.internal.json.PlainJson;
import dev.solvi.internal.json.TypedText;
import dev.solvi.internal.json.ValueMatcher;
import dev.solvi.internal.json.ValuePath;
import java.math.BigDecimal;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Lays out a decision that was re-run as the figures take it. */
final class ImpactInputs {
  private static final ValuePath TIME = ValuePath.of("time");
  private static final JsonNode ABSTAIN = TextNode.valueOf(AnswerWords.ABSTAIN);

  private ImpactInputs() {}

  static ImpactInput of(RerunDecision rerun, CodeVocabulary words) {
    IgnoredPaths ignored = rerun.example().expectation().ignored();
    ObjectNode after = Json.object();
    rerun
        .outcome()
        .answers()
        .forEach(
            (question, answer) -> {
              if (!rerun.newQuestions().contains(question)) {
                put(after, question, answer, ignored);
              }
            });
    boolean changed = !rerun.mismatches().isEmpty();
    return new ImpactInput(
        rerun.subject().name(),
        changed ? before(rerun, after, ignored) : after,
        after,
        changed,
        rerun.example().query().state(),
        path -> beside(rerun, path),
        rerun.item().unread().apply("currency"),
        rerun.subject().schema().questions().keySet(),
        words::hasKey,
        value -> spell(value, words));
  }

  private static @Nullable String spell(JsonNode value, CodeVocabulary words) {
    if (value.equals(ABSTAIN) || AnswerWords.BOOLEANS.contains(value.asText())) {
      return value.asText();
    }
    return words.spell(value);
  }

  private static void put(
      ObjectNode answers, String question, AnswerValue answer, IgnoredPaths ignored) {
    if (!ignored.covers(question)) {
      AnswerValue kept =
          ignored.isEmpty() ? answer : ignored.removeFrom(ValuePath.of(question), answer);
      answers.set(question, answer.isAbstention() ? ABSTAIN : kept.value());
    }
  }

  /** Only what has changed is taken from the record, so that another spelling is no move. */
  private static JsonNode before(RerunDecision rerun, ObjectNode after, IgnoredPaths ignored) {
    ObjectNode before = Json.object();
    if (rerun.mismatches().stream().anyMatch(Mismatch::isAboutAnException)) {
      Set<String> questions = rerun.subject().schema().questions().keySet();
      rerun
          .example()
          .expectation()
          .answers()
          .forEach(
              (written, answer) ->
                  put(
                      before,
                      requireNonNullElse(Names.match(written, questions), written),
                      answer,
                      ignored));
    } else {
      before.setAll(after);
      for (Mismatch mismatch : rerun.mismatches()) {
        if (mismatch.expected() == null) {
          before.remove(mismatch.question());
        } else {
          put(before, mismatch.question(), mismatch.expected(), ignored);
        }
      }
    }
    return speltLike(after, before);
  }

  /** Returns a recorded value with its keys, booleans and numbers written as today's are. */
  private static JsonNode speltLike(JsonNode model, JsonNode value) {
    if (value.isObject() && model.isObject()) {
      ObjectNode copy = Json.object();
      for (Map.Entry<String, JsonNode> member : Json.members(ValueMatcher.respelt(value, model))) {
        copy.set(member.getKey(), speltLike(model.path(member.getKey()), member.getValue()));
      }
      return copy;
    } else if (value.isArray() && model.isArray()) {
      return Json.withElements(value, element -> speltLike(model.path(0), element));
    }
    Object source = model instanceof TypedText text ? text.source() : null;
    if (value.isTextual() && (model.isNumber() || source instanceof Number)) {
      BigDecimal number = JsonReader.decimal(value.textValue());
      return number == null ? value : PlainJson.tree(number);
    }
    if (ValueMatcher.EXACT.agree(value, model)) {
      return model;
    }
    return value.isBoolean() && source instanceof Boolean
        ? TypedText.answer(value)
        : AnswerWords.spelledLike(model, value);
  }

  /** Looks among the columns that nothing reads, the steps, the reads, and at the time. */
  private static JsonNode beside(RerunDecision rerun, ValuePath path) {
    JsonNode found = rerun.item().unread().apply(path.toString());
    if (found.isMissingNode()) {
      ObjectNode steps = Json.object();
      List<Step> recorded = rerun.recorded().trace().steps();
      for (Step step : recorded.isEmpty() ? rerun.outcome().steps() : recorded) {
        if (path.after(ValuePath.of(step.name())) != null) {
          steps.set(step.name(), PlainJson.tree(step.value()));
        }
      }
      found = path.gather(steps);
    }
    ZonedDateTime time = rerun.example().query().clock();
    if (found.isMissingNode() && time != null && path.equals(TIME)) {
      return TextNode.valueOf(time.toLocalDate().toString());
    }
    return found.isMissingNode() ? path.gather(rerun.asACase().given()) : found;
  }
}
