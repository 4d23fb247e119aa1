package dev.solvi.engine.internal.diff;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.Answer;
import dev.solvi.Response;
import dev.solvi.Step;
import dev.solvi.Trace;
import dev.solvi.diff.Change;
import dev.solvi.diff.Comparison;
import dev.solvi.engine.internal.casefile.Case;
import dev.solvi.engine.internal.protocol.Attendant;
import dev.solvi.engine.internal.protocol.Death;
import dev.solvi.engine.internal.protocol.Feed;
import dev.solvi.engine.internal.protocol.Layout;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.rows.RowException;
import dev.solvi.engine.internal.subject.Query;
import dev.solvi.engine.internal.subject.SubjectSpec;
import dev.solvi.engine.internal.subject.Subjects;
import dev.solvi.internal.bind.Results;
import dev.solvi.internal.diff.Answers;
import dev.solvi.internal.diff.Transition;
import dev.solvi.internal.json.Agreement;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.Names;
import dev.solvi.internal.json.Plain;
import dev.solvi.internal.store.Ledger;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Picks decisions out of a baseline, as cases that expect the answers which they had. */
public final class ChangedDecisions {
  /**
   * One decision.
   *
   * @param theCase named for its record or line
   * @param changed whether it now has other answers than the case expects
   */
  public record Picked(Case theCase, SubjectSpec spec, String baseline, boolean changed) {}

  private final Map<String, SubjectSpec> specs = new HashMap<>();
  private final Request.Diff request;
  private final Attendant attendant;
  private final Claims claims;

  private ChangedDecisions(
      Layout layout, ClassLoader loader, Request.Diff request, Attendant attendant) {
    this.request = request;
    this.attendant = attendant;
    var subjects = new Subjects(loader, layout);
    var deciders = Decider.maker(subjects, Comparison.standard(), null);
    this.claims =
        new Claims(
            request.target(),
            subjects,
            (name, spec) -> {
              specs.put(name, spec);
              return deciders.apply(name, spec);
            },
            attendant);
  }

  /**
   * Returns the decision with a number or an id, or else the first that changed in each way.
   *
   * @throws DiffException if the baseline cannot be read, or that decision cannot be re-run
   */
  public static List<Picked> in(
      Layout layout, ClassLoader loader, Request.ExplainDecisions request, Attendant attendant)
      throws IOException {
    return new ChangedDecisions(layout, loader, request.diff(), attendant)
        .pick(layout, request.decision(), request.search().explaining().count());
  }

  private List<Picked> pick(Layout layout, @Nullable String wanted, int count) throws IOException {
    Filters filters = Filters.of(request.selection());
    Ledger ledger = Baseline.ledgerAt(request.baseline().location());
    if (claims.isEmpty() && !request.onlyModule()) {
      return List.of();
    }
    Optional<Decider> sole =
        ledger == null ? Optional.of(claims.sole(request.baseline().location())) : Optional.empty();
    var byKind = new LinkedHashMap<List<?>, Picked>();
    attendant.enter(Death.IDLE);
    try (Baseline baseline =
        ledger != null
            ? Baseline.of(ledger, filters)
            : Baseline.of(request.baseline(), sole.orElseThrow(), true)) {
      String name =
          Feed.isUrl(baseline.name())
              ? baseline.name()
              : layout.onConsole(Path.of(baseline.name()));
      Baseline.Item item;
      for (int index = 0;
          byKind.size() < (wanted == null ? count : 1) && (item = baseline.next()) != null;
          index++) {
        boolean numbered = Long.toString(item.number()).equals(wanted);
        try {
          Recorded recorded = item.reader().get();
          Optional<Decider> decider =
              sole.or(() -> claims.of(recorded.response().trace().system()));
          boolean chosen =
              wanted == null
                  ? filters.filter().matches(recorded.response())
                  : numbered || (recorded.stored() && recorded.response().id().equals(wanted));
          if (chosen && decider.isPresent() && attendant.enter(index) == null) {
            Decider.Attempt attempt = decider.get().rerun(recorded);
            List<Change> changes =
                attempt.changes().stream().filter(ChangedDecisions::movesAnAnswer).toList();
            if (wanted != null || !changes.isEmpty()) {
              Case theCase =
                  asCase(item.place(), decider.get(), recorded, attempt.before(), changes);
              byKind.putIfAbsent(
                  kindOf(decider.get(), recorded, changes),
                  new Picked(
                      theCase,
                      requireNonNull(specs.get(decider.get().name())),
                      name,
                      !changes.isEmpty()));
            }
          }
        } catch (RowException e) {
          // Among all decisions, those that cannot be re-run are the diff's to report.
          if (numbered) {
            throw new DiffException(item.place() + " cannot be re-run: " + e.reason());
          }
        }
        attendant.enter(Death.IDLE);
      }
    }
    return List.copyOf(byKind.values());
  }

  private static boolean movesAnAnswer(Change change) {
    return !Agreement.EXACT.agree(valueOf(change.before()), valueOf(change.after()));
  }

  private static JsonNode valueOf(Optional<Answer> answer) {
    return answer.map(Answers::json).orElse(NullNode.instance);
  }

  /** Returns what the changes have in common with the others of their group in a diff. */
  private static List<?> kindOf(Decider decider, Recorded recorded, List<Change> changes) {
    return changes.stream()
        .map(
            change -> {
              Transition moved = Disclosure.NONE.transition(decider, recorded, change);
              return Arrays.asList(
                  decider.name(), change.question(), moved.before(), moved.after());
            })
        .toList();
  }

  private static Case asCase(
      String place, Decider decider, Recorded recorded, Response before, List<Change> changes) {
    List<String> changed = changes.stream().map(Change::question).toList();
    var expected = new LinkedHashMap<String, JsonNode>();
    before.answers().forEach((question, answer) -> expected.put(question, Answers.json(answer)));
    JsonNode thrown = expected.remove(Results.THROWS);
    if (!changed.isEmpty() && !changed.contains(Results.THROWS)) {
      expected.keySet().removeIf(question -> Names.match(question, changed) == null);
    }
    return Case.expecting(
        place, query(decider, recorded), expected, thrown == null ? null : thrown.asText());
  }

  /** A store has the external facts among its steps, and a log among its inputs. */
  private static Query query(Decider decider, Recorded recorded) {
    ObjectNode state = Json.object().setAll((ObjectNode) recorded.state());
    ObjectNode given = Json.object();
    Trace trace = recorded.response().trace();
    for (String fact : decider.sketch().externalFacts().keySet()) {
      String key = Names.match(fact, Json.keys(state));
      if (trace.steps().isEmpty() && key != null) {
        given.set(fact, state.remove(key));
      }
      trace
          .step(fact)
          .filter(step -> step.outcome() == Step.Outcome.RETURNED)
          .ifPresent(step -> given.set(fact, Plain.tree(step.value())));
    }
    return new Query(state, List.of(), recorded.time(), given);
  }
}
