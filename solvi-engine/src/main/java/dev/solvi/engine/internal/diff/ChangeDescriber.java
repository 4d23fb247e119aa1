package dev.solvi.engine.internal.diff;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.Answer;
import dev.solvi.diff.Change;
import dev.solvi.engine.internal.report.ValueDisclosure;
import dev.solvi.internal.diff.Answers;
import dev.solvi.internal.diff.Transition;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.internal.json.PlainJson;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeMap;

/** Says how a decision changed, with no more of its data than may be shown. */
final class ChangeDescriber {
  private static final CheckedDecision SAME =
      new CheckedDecision.Compared(List.of(), List.of(), "", "");

  private final ValueDisclosure disclosure;
  private final ChangeNames naming;

  ChangeDescriber(ValueDisclosure disclosure) {
    this.disclosure = disclosure;
    this.naming = new ChangeNames(disclosure);
  }

  CheckedDecision describe(Baseline.Item item, RerunDecision rerun) {
    Decider.Attempt attempt = rerun.attempt();
    if (attempt.changes().isEmpty()) {
      return attempt.newQuestions().isEmpty()
          ? SAME
          : new CheckedDecision.Compared(List.of(), attempt.newQuestions(), "", "");
    }
    return changed(item, rerun.decider(), rerun.recorded(), attempt);
  }

  private CheckedDecision changed(
      Baseline.Item item, Decider decider, Recorded recorded, Decider.Attempt attempt) {
    ObjectNode json =
        Json.object().put("version", 1).put(item.link() == null ? "line" : "record", item.number());
    if (recorded.stored()) {
      json.put("id", attempt.before().id());
    }
    ArrayNode changes = json.put("system", decider.name()).putArray("changes");
    var moves = new ArrayList<CheckedDecision.Move>();
    for (Change change : attempt.changes()) {
      List<DiffResult.Blame> causes = attempt.causes().apply(change);
      Transition moved = naming.transition(decider, recorded, change);
      DiffResult.Kind shown = kind(naming, decider, change, moved, causes);
      DiffResult.Kind plain =
          disclosure.allowsNothing()
              ? shown
              : kind(
                  ChangeNames.PLAIN,
                  decider,
                  change,
                  ChangeNames.PLAIN.transition(decider, recorded, change),
                  causes);
      moves.add(
          new CheckedDecision.Move(
              shown,
              plain,
              moved.from(),
              shiftOf(change, moved),
              RerunDecision.movesAnAnswer(change)));
      ObjectNode entry = DiffFiles.change(shown);
      if (moved.shift().signum() != 0 && disclosure.allows(change.question())) {
        entry
            .<ObjectNode>set("old", PlainJson.tree(moved.from()))
            .set("new", PlainJson.tree(moved.to()));
      }
      changes.add(entry);
    }
    var values = new StringJoiner(" ", ": ", "").setEmptyValue("");
    Map<String, JsonNode> allowed =
        new TreeMap<>(
            Map.of(
                "state",
                disclosure.state(recorded.state()),
                "steps",
                disclosure.steps(attempt.before(), attempt.after())));
    allowed.values().removeIf(JsonNode::isEmpty);
    allowed.values().forEach(value -> values.add(JsonWriter.brief(value)));
    return new CheckedDecision.Compared(
        moves, attempt.newQuestions(), values.toString(), JsonWriter.compact(json.setAll(allowed)));
  }

  /** A number that comes or goes moves by all of itself, so that an acceptance bounds it too. */
  private static BigDecimal shiftOf(Change change, Transition moved) {
    Optional<Answer> only =
        moved.shift().signum() != 0
            ? Optional.empty()
            : moved.before().equals(Transition.NUMBER) ? change.before() : change.after();
    return only.map(Answers::json)
        .filter(Json::isFinite)
        .map(JsonNode::decimalValue)
        .orElse(moved.shift());
  }

  private static DiffResult.Kind kind(
      ChangeNames naming,
      Decider decider,
      Change change,
      Transition moved,
      List<DiffResult.Blame> causes) {
    return new DiffResult.Kind(
        decider.name(),
        naming.question(decider, change.question()),
        moved.before(),
        moved.after(),
        causes);
  }
}
