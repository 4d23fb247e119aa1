package dev.solvi.engine.internal.diff;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.Answer;
import dev.solvi.Status;
import dev.solvi.diff.Change;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.run.CrashGuard;
import dev.solvi.engine.internal.source.RowException;
import dev.solvi.engine.internal.source.casefile.ReviewItem;
import dev.solvi.engine.internal.subject.SubjectLoader;
import dev.solvi.engine.internal.subject.SubjectSpec;
import dev.solvi.internal.bind.MethodAnswers;
import dev.solvi.internal.diff.Answers;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonReader;
import dev.solvi.internal.json.Names;
import dev.solvi.internal.json.PlainJson;
import dev.solvi.internal.json.TypedText;
import dev.solvi.internal.json.ValueMatcher;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Sets a decision's recorded answers beside its new ones, spelt alike. */
final class ReviewItems {
  private final DiffSetup rerunner;
  private final SubjectLoader subjects;
  private final List<String> ignored;

  ReviewItems(DiffSetup rerunner, SubjectLoader subjects, List<String> ignored) {
    this.rerunner = rerunner;
    this.subjects = subjects;
    this.ignored = ignored;
  }

  /** Re-runs the decisions with these numbers. One that no longer differs is left out. */
  List<ReviewItem> at(Set<Long> numbers, CrashGuard crashGuard) throws IOException {
    var left = new HashSet<>(numbers);
    var found = new ArrayList<ReviewItem>();
    DecisionChecker examiner = rerunner.examiner();
    try (Baseline baseline = rerunner.open(rerunner.filters())) {
      Baseline.Item item;
      for (int index = 0; !left.isEmpty() && (item = baseline.next()) != null; index++) {
        if (left.remove(item.number())) {
          String place = item.place();
          try {
            examiner
                .rerun(index, item.reader().get())
                .filter(rerun -> !rerun.moved().isEmpty())
                .ifPresent(rerun -> found.add(of(place, rerun)));
          } catch (RowException e) {
            throw new DiffException(place + " cannot be re-run a second time: " + e.reason());
          }
          crashGuard.enter(CrashGuard.IDLE);
        }
      }
    }
    return found;
  }

  private ReviewItem of(String place, RerunDecision rerun) {
    Decider decider = rerun.decider();
    SubjectSpec spec = rerunner.specOf(decider);
    Query query = rerun.query();
    List<String> asked = List.copyOf(rerun.attempt().after().answers().keySet());
    boolean askedSome =
        !decider.parts().isEmpty() && asked.size() < decider.sketch().questions().size();
    return new ReviewItem(
        place,
        spec,
        decider.name().equals(subjects.nameOf(spec)) ? null : decider.name(),
        new Query(
            query.state(),
            askedSome ? asked : List.of(),
            decider.sketch().readsClock() ? query.clock() : null,
            query.given()),
        points(rerun),
        rerun.moved().stream()
            .flatMap(change -> rerun.attempt().causes().apply(change).stream())
            .map(DiffResult.Blame::describe)
            .distinct()
            .toList());
  }

  /**
   * Beside an exception all answers differ. Otherwise those that the baseline lacks are left out.
   */
  private List<ReviewItem.Point> points(RerunDecision rerun) {
    Map<String, Answer> before = rerun.attempt().before().answers();
    Map<String, Answer> after = rerun.attempt().after().answers();
    List<String> moved = rerun.moved().stream().map(Change::question).toList();
    var questions = new ArrayList<>(after.keySet());
    before.keySet().stream()
        .filter(question -> Names.match(question, after.keySet()) == null)
        .forEach(questions::add);
    var points = new ArrayList<ReviewItem.Point>();
    for (String question : questions) {
      JsonNode was = valueOf(before.get(Names.match(question, before.keySet())));
      JsonNode is = valueOf(after.get(question));
      boolean differs =
          moved.contains(MethodAnswers.THROWS) || Names.match(question, moved) != null;
      if (Names.withSameKey(question, ignored).isEmpty()
          && (differs || (was != null && is != null))) {
        JsonNode alike =
            was == null
                ? null
                : respelt(was, is == null ? NullNode.instance : is, rerun.decider(), question);
        points.add(new ReviewItem.Point(question, differs ? alike : is, is, differs));
      }
    }
    return points;
  }

  private static @Nullable JsonNode valueOf(@Nullable Answer answer) {
    if (answer == null) {
      return null;
    }
    return answer.status() == Status.ABSTAIN ? MissingNode.getInstance() : Answers.json(answer);
  }

  /**
   * A log's {@code "roll_back"} beside the code's {@code ROLL_BACK} would tell which is the old.
   */
  private static JsonNode respelt(JsonNode was, JsonNode is, Decider decider, String question) {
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
        object.set(key, respelt(member.getValue(), is.path(key), decider, ""));
      }
      return object;
    }
    if (was.isArray()) {
      ArrayNode array = Json.array();
      was.forEach(element -> array.add(respelt(element, is.path(0), decider, question)));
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
            ? Names.match(was.textValue(), ChangeNames.options(decider, question, is))
            : null;
    return option == null || option.equals(is.asText()) ? was : PlainJson.tree(option);
  }
}
