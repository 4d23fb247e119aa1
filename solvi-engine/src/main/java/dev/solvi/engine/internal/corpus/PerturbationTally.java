package dev.solvi.engine.internal.corpus;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.model.Mismatch;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.source.RowException;
import dev.solvi.engine.internal.source.casefile.CorpusHeader;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.internal.json.Names;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** Counts what one perturbation does to the rows of a corpus. */
final class PerturbationTally {
  private final Perturbation perturbation;
  private final CorpusRowDecider decider;
  private final CriticalAnswers critical;
  private final CorpusHeader header;
  private final MovedRows moved;
  private final MovedRows criticallyMoved;
  private final CorpusRowSample faults = new CorpusRowSample();
  private final Set<String> inputs = new LinkedHashSet<>();
  private boolean found;
  private int altered;

  PerturbationTally(
      Perturbation perturbation,
      CorpusRowDecider decider,
      CriticalAnswers critical,
      CorpusHeader header) {
    this.header = header;
    this.moved = new MovedRows(perturbation.ceiling());
    this.criticallyMoved = new MovedRows(perturbation.criticalCeiling());
    this.perturbation = perturbation;
    this.decider = decider;
    this.critical = critical;
  }

  /** Compares with what the row gets today, so that a row that has moved is not counted again. */
  void add(CorpusRowOrigin origin, Example row, int item) {
    Query query = row.query();
    // A perturbation may be the user's code too.
    String crash = decider.crashGuard().enter(item);
    if (crash != null) {
      failed(origin, crash, "");
      return;
    }
    JsonNode state;
    try {
      state = perturbation.field().replace(query.state(), perturbation.change());
    } catch (RowException e) {
      failed(origin, e.reason(), "");
      return;
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      failed(origin, "it cannot be applied", String.valueOf(e.getMessage()));
      return;
    }
    if (state.equals(query.state())) {
      lookForTheField(state);
      return;
    }
    altered++;
    try {
      if (!state.isObject()) {
        throw new RowException("the result is no state");
      }
      Outcome now = decider.decide(query.withState(state), item);
      critical.notice(decider.written(now));
      List<Mismatch> moves = decider.compare(row, now);
      if (moves.isEmpty()) {
        return;
      }
      String id = CorpusRows.id(query, header);
      Supplier<String> text =
          () -> origin.line("", () -> shown(state) + ": " + decider.describe(moves));
      moved.add(id, text);
      if (moves.stream()
          .anyMatch(
              move ->
                  critical.concerns(
                      move.question(),
                      decider.spelt(move.question(), move.expected()),
                      decider.spelt(move.question(), move.actual())))) {
        criticallyMoved.add(id, text);
      }
    } catch (RowException e) {
      failed(origin, e.reason(), (e.detail() + " (" + shown(state) + ")").strip());
    }
  }

  private void failed(CorpusRowOrigin origin, String why, String detail) {
    faults.add(() -> origin.line(why, () -> detail));
  }

  private void lookForTheField(JsonNode state) {
    if (altered == 0 && !found) {
      found = !perturbation.field().select(state).isEmpty();
      Json.keys(state).stream().limit(Math.max(0, 100 - inputs.size())).forEach(inputs::add);
    }
  }

  private String shown(JsonNode state) {
    return "with "
        + perturbation.field().select(state).stream()
            .map(JsonWriter::brief)
            .limit(3)
            .collect(joining(", "));
  }

  CorpusResult.Perturbed result() {
    String field = perturbation.field().toString();
    return new CorpusResult.Perturbed(
        perturbation.name(),
        perturbation.line(),
        altered,
        altered > 0 || found
            ? ""
            : "no row has the input \"" + field + "\"" + Names.advice(field, inputs),
        moved.result(),
        critical.isEmpty() ? null : criticallyMoved.result(),
        faults.rows());
  }
}
