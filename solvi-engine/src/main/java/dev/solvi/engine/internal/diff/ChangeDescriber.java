package dev.solvi.engine.internal.diff;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.engine.internal.diff.impact.ImpactInput;
import dev.solvi.engine.internal.model.Mismatch;
import dev.solvi.engine.internal.report.ValueDisclosure;
import dev.solvi.engine.internal.source.Baseline;
import dev.solvi.internal.diff.PathDifference;
import dev.solvi.internal.diff.Transition;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.internal.json.PlainJson;
import dev.solvi.internal.json.ValuePath;
import java.math.BigDecimal;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Says how a decision changed, path by path, with no more of its data than may be shown. */
final class ChangeDescriber {
  private final RerunDecision rerun;
  private final ValueDisclosure disclosure;
  private final ChangeNames plain;
  private final ChangeNames names;
  private final Set<ValuePath> unstable;
  private final ImpactInput figures;

  /** Like changes, as in the elements of a list, count once for the decision. */
  private final Map<List<Object>, DecisionFinding.Change> changes = new LinkedHashMap<>();

  private final Set<JsonNode> entries = new LinkedHashSet<>();

  ChangeDescriber(ChangeNames names, Set<ValuePath> unstable, ImpactInput figures) {
    this.figures = figures;
    this.rerun = names.rerun();
    this.disclosure = names.disclosure();
    this.plain = ChangeNames.plain(rerun, names.words());
    this.names = names;
    this.unstable = unstable;
  }

  /** Adds each path of one changed answer. */
  void add(Mismatch mismatch, CauseFinder.OfADecision causes, AcceptedChanges accepted) {
    for (PathDifference at :
        PathDifference.between(mismatch.question(), mismatch.expected(), mismatch.actual())) {
      add(at, causes.at(at.path()), accepted, mismatch.movesTheValue());
    }
  }

  private void add(
      PathDifference at,
      List<ChangeCause> causes,
      AcceptedChanges accepted,
      boolean movesTheValue) {
    Transition hidden = plain.transition(at);
    var own = Acceptance.Key.of(plain, at.path(), hidden);
    // The values of an unstable path would make a group of each decision.
    ChangeNames shown = unstable.contains(at.path()) ? plain : names;
    Transition moved = shown.showsNoMoreThanThePlain() ? hidden : shown.transition(at);
    ChangeKind kind = shown.kind(at, moved, causes);
    var change =
        new DecisionFinding.Change(
            kind,
            own,
            accepted.reasonFor(own, rerun.item().number()),
            !hidden.equals(moved) || !own.question().equals(kind.question()),
            moved.from(),
            shiftOf(at, moved),
            movesTheValue,
            moved.before().equals(Transition.NUMBER) ? figures.currencyAt(at.path()) : "");
    changes.merge(List.of(kind, change.key()), change, DecisionFinding.Change::plus);
    entries.add(entry(at, kind, moved));
  }

  /** A number that comes or goes moves by all of itself. */
  static BigDecimal shiftOf(PathDifference at, Transition moved) {
    JsonNode only = moved.before().equals(Transition.NUMBER) ? at.beforeValue() : at.afterValue();
    return moved.shift().signum() == 0 && Json.isFinite(only) ? only.decimalValue() : moved.shift();
  }

  private JsonNode entry(PathDifference at, ChangeKind kind, Transition moved) {
    ObjectNode entry = DiffFiles.change(kind);
    if (moved.shift().signum() != 0 && disclosure.allows(at.path())) {
      entry
          .<ObjectNode>set("old", PlainJson.tree(moved.from()))
          .set("new", PlainJson.tree(moved.to()));
    }
    return entry;
  }

  /** Returns all that was added. */
  DecisionFinding.Difference difference() {
    Baseline.Item item = rerun.item();
    ObjectNode json = Json.object().put("version", 1).put(item.part().unit(), item.numberInPart());
    if (item.part().name() != null) {
      json.put("file", item.part().name());
    }
    if (item.isStored()) {
      json.put("id", rerun.recorded().id());
    }
    json.put("system", rerun.subject().name()).putArray("changes").addAll(entries);
    String values = disclosure.allowsNothing() ? "" : addValues(json);
    var paths = new HashSet<DecisionFinding.Unstable>();
    for (ValuePath path : unstable) {
      paths.add(new DecisionFinding.Unstable(rerun.subject().name(), plain.path(path)));
    }
    return new DecisionFinding.Difference(
        List.copyOf(changes.values()),
        paths,
        values,
        JsonWriter.compact(json),
        ChangedVersionTally.versionOf(rerun.recorded()));
  }

  /** Adds the allowed inputs, steps and reads to a line, and returns what an example shows. */
  private String addValues(ObjectNode json) {
    Map<String, JsonNode> allowed =
        new TreeMap<>(
            Map.of(
                "state", disclosure.state(rerun.example().query().state()),
                "steps", disclosure.steps(rerun.recorded().trace(), rerun.outcome().steps())));
    allowed.values().removeIf(JsonNode::isEmpty);
    json.setAll(allowed);
    JsonNode given = disclosure.state(rerun.asACase().given());
    if (!given.isEmpty()) {
      json.set("given", given);
    }
    return allowed.values().stream().map(JsonWriter::brief).collect(joining(" "));
  }
}
