package dev.solvi.engine.internal.diff;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.engine.internal.model.Mismatch;
import dev.solvi.engine.internal.report.ValueDisclosure;
import dev.solvi.engine.internal.source.Baseline;
import dev.solvi.internal.diff.Transition;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.internal.json.PlainJson;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** Says how a decision changed, with no more of its data than may be shown. */
final class ChangeDescriber {
  private final ValueDisclosure disclosure;
  private final ChangeNames names;
  private final CauseFinder causes;

  ChangeDescriber(ValueDisclosure disclosure, CauseFinder causes) {
    this.disclosure = disclosure;
    this.names = new ChangeNames(disclosure);
    this.causes = causes;
  }

  DecisionFinding describe(RerunDecision rerun) {
    var answered =
        UnansweredQuestions.InOneDecision.of(
            rerun.subject().schema(), rerun.example().query(), rerun.outcome());
    if (rerun.mismatches().isEmpty()) {
      return new DecisionFinding.Compared(List.of(), rerun.newQuestions(), answered, "", "");
    }
    Baseline.Item item = rerun.item();
    ObjectNode json =
        Json.object().put("version", 1).put(item.isStored() ? "record" : "line", item.number());
    if (item.isStored()) {
      json.put("id", rerun.recorded().id());
    }
    ArrayNode entries = json.put("system", rerun.subject().name()).putArray("changes");
    Function<Mismatch, List<ChangeCause>> causesOf = causes.of(rerun);
    var changes = new ArrayList<DecisionFinding.Change>();
    for (Mismatch mismatch : rerun.mismatches()) {
      changes.add(describe(rerun, mismatch, causesOf.apply(mismatch), entries));
    }
    Map<String, JsonNode> allowed =
        new TreeMap<>(
            Map.of(
                "state", disclosure.state(rerun.example().query().state()),
                "steps", disclosure.steps(rerun.recorded().trace(), rerun.outcome().steps())));
    allowed.values().removeIf(JsonNode::isEmpty);
    String values = allowed.values().stream().map(JsonWriter::brief).collect(joining(" "));
    return new DecisionFinding.Compared(
        changes, rerun.newQuestions(), answered, values, JsonWriter.compact(json.setAll(allowed)));
  }

  private DecisionFinding.Change describe(
      RerunDecision rerun, Mismatch mismatch, List<ChangeCause> found, ArrayNode entries) {
    Transition moved = names.transition(rerun, mismatch);
    ChangeKind kind = names.kind(rerun, mismatch, moved, found);
    ObjectNode entry = DiffFiles.change(kind);
    if (moved.shift().signum() != 0 && disclosure.allows(mismatch.question())) {
      entry
          .<ObjectNode>set("old", PlainJson.tree(moved.from()))
          .set("new", PlainJson.tree(moved.to()));
    }
    entries.add(entry);
    Transition plain =
        disclosure.allowsNothing() ? moved : ChangeNames.PLAIN.transition(rerun, mismatch);
    var key =
        Acceptance.Key.of(
            rerun.subject().name(),
            ChangeNames.PLAIN.question(rerun.subject(), mismatch.question()),
            plain,
            found);
    return new DecisionFinding.Change(
        kind,
        key,
        !plain.equals(moved) || !key.question().equals(kind.question()),
        moved.from(),
        shiftOf(mismatch, moved),
        mismatch.movesTheValue());
  }

  /** A number that comes or goes moves by all of itself, so that an acceptance bounds it too. */
  private static BigDecimal shiftOf(Mismatch mismatch, Transition moved) {
    JsonNode only =
        moved.before().equals(Transition.NUMBER)
            ? mismatch.expectedValue()
            : mismatch.actualValue();
    return moved.shift().signum() == 0 && Json.isFinite(only) ? only.decimalValue() : moved.shift();
  }
}
