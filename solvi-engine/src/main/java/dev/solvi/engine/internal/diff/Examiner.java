package dev.solvi.engine.internal.diff;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.Answer;
import dev.solvi.diff.Change;
import dev.solvi.engine.internal.protocol.Attendant;
import dev.solvi.engine.internal.protocol.Death;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.report.DiffFiles;
import dev.solvi.engine.internal.report.DiffResult;
import dev.solvi.engine.internal.report.Disclosure;
import dev.solvi.engine.internal.rows.RowException;
import dev.solvi.engine.internal.subject.Thrown;
import dev.solvi.internal.diff.Answers;
import dev.solvi.internal.diff.Transition;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.internal.json.Plain;
import dev.solvi.internal.store.Row;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Function;

/** Examines one decision, as a pure function of it, so that any thread or shard finds the same. */
final class Examiner {

  /** A finding, with what the chain check and the summary need of the row. */
  record Examined(Baseline.Item item, boolean intact, long time, Finding finding) {}

  static final long NO_TIME = Long.MIN_VALUE;

  private static final Finding FILTERED = new Finding.Filtered();
  private static final Finding SAME = new Finding.Compared(List.of(), List.of(), "", "");

  private final Request.Diff request;
  private final Filters filters;
  private final Function<String, Optional<Decider>> claims;
  private final Disclosure disclosure;
  private final Naming naming;
  private final Attendant attendant;
  private final LoggedQuestions logged;
  private final Abstentions abstentions = new Abstentions();

  Examiner(
      Request.Diff request,
      Filters filters,
      Function<String, Optional<Decider>> claims,
      LoggedQuestions logged,
      Attendant attendant) {
    this.logged = logged;
    this.request = request;
    this.filters = filters;
    this.claims = claims;
    this.disclosure = new Disclosure(request.showValues());
    this.naming = new Naming(disclosure);
    this.attendant = attendant;
  }

  Examined examine(int index, Baseline.Item item) {
    Row link = item.link();
    boolean intact = link == null || !request.gate().checkChain() || link.isIntact();
    long time = link == null ? NO_TIME : link.time();
    // By a store's own numbers, so that shards agree even if it grows or is purged between them.
    if (Math.floorMod(link == null ? index : link.sequence() - 1, request.selection().shards())
        != request.selection().shard() - 1) {
      return new Examined(item, intact, time, FILTERED);
    }
    Finding finding;
    try {
      Recorded recorded = item.reader().get();
      time =
          link == null && recorded.timed()
              ? recorded.response().trace().clock().toInstant().toEpochMilli()
              : time;
      finding = examine(index, item, recorded);
    } catch (RowException e) {
      finding = new Finding.Failed(e.reason(), disclosure.detail(e.detail()));
    } catch (DiffException e) {
      throw e;
    } catch (StackOverflowError | LinkageError | AssertionError | RuntimeException e) {
      var failure =
          new RowException("re-running it threw " + e.getClass().getName(), Thrown.describe(e));
      finding = new Finding.Failed(failure.getMessage(), disclosure.detail(failure.detail()));
    }
    return new Examined(item, intact, time, finding);
  }

  private Finding examine(int index, Baseline.Item item, Recorded recorded) {
    if (filters.byTime() && !recorded.timed()) {
      throw new RowException(
          "the decision has no time to filter by; set solvi.timePointer or solvi.timeColumn");
    }
    if (!filters.filter().matches(recorded.response())) {
      return FILTERED;
    }
    return rerun(index, recorded)
        .map(rerun -> judge(item, rerun.decider(), recorded, rerun.attempt()))
        .orElseGet(() -> new Finding.Unclaimed(recorded.response().trace().system()));
  }

  /**
   * Re-runs a decision whatever the filters say; nothing if no subject claims it.
   *
   * @throws RowException if it cannot be re-run
   */
  Optional<Replayed> rerun(int index, Recorded recorded) {
    if (recorded.response().answers().isEmpty()) {
      throw new RowException(
          "the decision has no answers to compare; make a baseline of the inputs with solvi:record");
    }
    Decider decider = claims.apply(recorded.response().trace().system()).orElse(null);
    if (decider == null) {
      return Optional.empty();
    }
    String obituary = attendant.enter(index);
    if (obituary != null) {
      throw new RowException("re-running it " + obituary);
    }
    Decider.Attempt attempt = decider.rerun(recorded);
    abstentions.add(decider, attempt.after());
    // A catalog may have been asked only some of its questions, but a method answers all.
    if (!recorded.stored()
        && !attempt.newQuestions().isEmpty()
        && attempt.after().trace().steps().isEmpty()) {
      attendant.enter(Death.IDLE);
      List<String> omitted = attempt.newQuestions().stream().filter(logged::has).toList();
      attendant.enter(index);
      attempt = omitted.isEmpty() ? attempt : decider.rerun(recorded.withNulls(omitted));
    }
    List<String> ignored = request.gate().ignored();
    return Optional.of(
        new Replayed(decider, recorded, ignored.isEmpty() ? attempt : attempt.without(ignored)));
  }

  List<String> warnings() {
    return abstentions.warnings();
  }

  private Finding judge(
      Baseline.Item item, Decider decider, Recorded recorded, Decider.Attempt attempt) {
    if (attempt.changes().isEmpty()) {
      return attempt.newQuestions().isEmpty()
          ? SAME
          : new Finding.Compared(List.of(), attempt.newQuestions(), "", "");
    }
    return changed(item, decider, recorded, attempt);
  }

  private Finding changed(
      Baseline.Item item, Decider decider, Recorded recorded, Decider.Attempt attempt) {
    ObjectNode json =
        Json.object().put("version", 1).put(item.link() == null ? "line" : "record", item.number());
    if (recorded.stored()) {
      json.put("id", attempt.before().id());
    }
    ArrayNode changes = json.put("system", decider.name()).putArray("changes");
    var moves = new ArrayList<Finding.Move>();
    for (Change change : attempt.changes()) {
      List<DiffResult.Blame> causes = attempt.causes().apply(change);
      Transition moved = naming.transition(decider, recorded, change);
      DiffResult.Kind shown = kind(naming, decider, change, moved, causes);
      DiffResult.Kind plain =
          disclosure.allowsNothing()
              ? shown
              : kind(
                  Naming.PLAIN,
                  decider,
                  change,
                  Naming.PLAIN.transition(decider, recorded, change),
                  causes);
      moves.add(
          new Finding.Move(
              shown, plain, moved.from(), shiftOf(change, moved), Replayed.movesAnAnswer(change)));
      ObjectNode entry = DiffFiles.change(shown);
      if (moved.shift().signum() != 0 && disclosure.allows(change.question())) {
        entry.<ObjectNode>set("old", Plain.tree(moved.from())).set("new", Plain.tree(moved.to()));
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
    return new Finding.Compared(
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
      Naming naming,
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
