package dev.solvi.engine.internal.diff;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.engine.internal.compare.ReviewItem;
import dev.solvi.engine.internal.model.AnswerWords;
import dev.solvi.engine.internal.model.IgnoredPaths;
import dev.solvi.engine.internal.model.Mismatch;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.internal.bind.MethodAnswers;
import dev.solvi.internal.diff.AnswerValue;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonReader;
import dev.solvi.internal.json.Names;
import dev.solvi.internal.json.PlainJson;
import dev.solvi.internal.json.TypedText;
import dev.solvi.internal.json.ValueMatcher;
import dev.solvi.internal.json.ValuePath;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sets a decision's recorded answers beside its new ones, spelt alike. */
final class ChangeReviewItems {
  private final DiffSetup setup;

  ChangeReviewItems(DiffSetup setup) {
    this.setup = setup;
  }

  /** Re-runs the decisions with these numbers. One that no longer differs is left out. */
  List<ReviewItem> at(Set<Long> numbers) throws IOException {
    var left = new HashSet<>(numbers);
    var found = new ArrayList<ReviewItem>();
    setup.visit(
        item -> {
          if (left.remove(item.number())) {
            setup
                .rerun(item)
                .filter(rerun -> !rerun.moved().isEmpty())
                .ifPresent(rerun -> found.add(of(rerun)));
          }
          return !left.isEmpty();
        });
    return found;
  }

  /** Also says that a decision wrote nothing, so that its case notices a first write. */
  ReviewItem whole(RerunDecision rerun) {
    ReviewItem item = of(rerun);
    var points = new ArrayList<>(item.points());
    AnswerValue written = rerun.example().expectation().answers().get(MethodAnswers.WRITES);
    if (rerun.example().query().isLive()
        && rerun.subject().schema().collaborators().hasStandIns()
        && points.stream().noneMatch(point -> point.question().startsWith(MethodAnswers.WRITES))
        && !rerun.example().expectation().ignored().covers(MethodAnswers.WRITES)
        && (written == null
            || RerunDecision.asInACase(MethodAnswers.WRITES, written.value()).isNull())) {
      points.add(
          new ReviewItem.Point(MethodAnswers.WRITES, NullNode.instance, NullNode.instance, false));
    }
    return new ReviewItem(
        item.place(), item.spec(), item.system(), item.query(), points, item.causes());
  }

  private ReviewItem of(RerunDecision rerun) {
    DiffSubject subject = rerun.subject();
    Query query = rerun.asACase();
    List<String> asked = rerun.example().query().questions();
    return new ReviewItem(
        rerun.item().place(),
        subject.spec(),
        subject.name().equals(setup.subjects().nameOf(subject.spec())) ? null : subject.name(),
        new Query(
            query.state(),
            asked.size() < subject.schema().questions().size() ? asked : List.of(),
            subject.schema().readsClock() || rerun.outcome().fresh().readTheTime()
                ? query.clock()
                : null,
            query.given()),
        points(rerun),
        rerun.moved().stream()
            .map(setup.causes().of(rerun)::of)
            .flatMap(List::stream)
            .map(ChangeCause::describe)
            .distinct()
            .toList());
  }

  /**
   * Beside an exception all answers differ. Otherwise those that the baseline lacks are left out.
   */
  private List<ReviewItem.Point> points(RerunDecision rerun) {
    Map<String, AnswerValue> before = rerun.example().expectation().answers();
    // A baseline may have the result in one piece.
    var after = new LinkedHashMap<>(rerun.outcome().answers());
    rerun.mismatches().stream()
        .filter(change -> change.actual() != null && !after.containsKey(change.question()))
        .forEach(change -> after.put(change.question(), change.actual()));
    List<String> moved = rerun.moved().stream().map(Mismatch::question).toList();
    var questions = new ArrayList<>(after.keySet());
    before.keySet().stream()
        .filter(question -> Names.match(question, after.keySet()) == null)
        .forEach(questions::add);
    IgnoredPaths ignored = rerun.notForACase();
    var points = new ArrayList<ReviewItem.Point>();
    for (String question : questions) {
      JsonNode was = valueOf(question, before.get(Names.match(question, before.keySet())));
      JsonNode is = valueOf(question, after.get(question));
      boolean differs =
          moved.contains(MethodAnswers.THROWS) || Names.match(question, moved) != null;
      if (!ignored.covers(question) && (differs || (was != null && is != null))) {
        JsonNode alike =
            was == null
                ? null
                : respelt(was, is == null ? NullNode.instance : is, rerun.subject(), question);
        points.addAll(
            without(ignored, new ReviewItem.Point(question, differs ? alike : is, is, differs)));
      }
    }
    return points;
  }

  /** Splits an answer that has ignored paths inside into the others, which a case can expect. */
  private static List<ReviewItem.Point> without(IgnoredPaths ignored, ReviewItem.Point whole) {
    ValuePath question = ValuePath.of(whole.question());
    JsonNode was = whole.before();
    JsonNode is = whole.after();
    List<ValuePath> parts =
        ignored.comparedParts(question, Stream.of(was, is).filter(Objects::nonNull).toList());
    if (parts.equals(List.of(question))) {
      return List.of(whole);
    }
    var points = new ArrayList<ReviewItem.Point>();
    for (ValuePath part : parts) {
      ValuePath inside = requireNonNull(part.after(question));
      JsonNode before = was == null ? null : Json.orNull(inside.gather(was));
      JsonNode after = is == null ? null : Json.orNull(inside.gather(is));
      boolean differs = before == null || after == null || !ValueMatcher.EXACT.agree(before, after);
      points.add(new ReviewItem.Point(part.toString(), before, after, differs));
    }
    return points;
  }

  private static @Nullable JsonNode valueOf(String question, @Nullable AnswerValue answer) {
    if (answer == null) {
      return null;
    }
    return answer.isAbstention()
        ? MissingNode.getInstance()
        : RerunDecision.asInACase(question, AnswerWords.inFiles(answer));
  }

  /**
   * A log's {@code "roll_back"} beside the code's {@code ROLL_BACK} would tell which is the old.
   */
  private static JsonNode respelt(JsonNode was, JsonNode is, DiffSubject subject, String question) {
    if (was.isMissingNode()) {
      return was;
    }
    if (!is.isMissingNode() && ValueMatcher.EXACT.agree(was, is)) {
      return is;
    }
    if (was.isObject()) {
      ObjectNode object = Json.object();
      for (Map.Entry<String, JsonNode> member : Json.members(was)) {
        String key =
            requireNonNullElse(Names.match(member.getKey(), Json.keys(is)), member.getKey());
        object.set(key, respelt(member.getValue(), is.path(key), subject, ""));
      }
      return object;
    }
    if (was.isArray()) {
      ArrayNode array = Json.array();
      was.forEach(element -> array.add(respelt(element, is.path(0), subject, question)));
      return array;
    }
    Object source = is instanceof TypedText text ? text.source() : null;
    if (was.isBoolean() && source instanceof Boolean) {
      return TypedText.answer(was);
    }
    BigDecimal number =
        was.isTextual() && is.isNumber() ? JsonReader.decimal(was.textValue()) : null;
    if (number != null) {
      return PlainJson.tree(number);
    }
    if (was.isNumber() && source instanceof Number) {
      return PlainJson.tree(was.decimalValue().toPlainString());
    }
    boolean constant = !question.isEmpty() || source instanceof Enum;
    String option =
        constant && was.isTextual()
            ? Names.match(was.textValue(), ChangeNames.options(subject, question, is))
            : null;
    return option == null || option.equals(is.asText()) ? was : PlainJson.tree(option);
  }
}
