package dev.solvi.engine.internal.calls;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.Response;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.internal.bind.OpaqueValues;
import dev.solvi.internal.calls.CallEffect;
import dev.solvi.internal.calls.RecordedCall;
import dev.solvi.internal.calls.WatchedMethod;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.ReservedKeys;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletionStage;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Spells the calls of a recorded decision as the {@code given} of a case. */
public final class RecordedAnswers {

  private static final Pattern ID_OR_STAMP =
      Pattern.compile(
          "\\p{XDigit}{8}-\\p{XDigit}{4}-[-\\p{XDigit}]{22}|\\d{4}-\\d\\d-\\d\\dT[\\d:.]+|\\b\\d{13}\\b");

  private final Query query;
  private final Response record;
  private final Collaborators collaborators;
  private final List<RecordedCall> calls;

  private RecordedAnswers(Query query, Response record, Collaborators collaborators) {
    this.query = query;
    this.record = record;
    this.collaborators = collaborators;
    this.calls =
        record.notes().containsKey(RecordedCall.INCOMPLETE)
            ? List.of()
            : RecordedCall.allOf(record);
  }

  /** Returns a query as a case would have it, with all that it read in {@code given}. */
  public static Query asACase(Query query, Set<String> externalFacts, Collaborators collaborators) {
    Query theCase = query.asACase(externalFacts);
    Response record = query.recorded();
    if (record == null) {
      return theCase;
    }
    ObjectNode given = new RecordedAnswers(query, record, collaborators).given();
    given.setAll((ObjectNode) query.given());
    return theCase.giving(given.setAll((ObjectNode) theCase.given()));
  }

  /** Whether a state has objects that only the restoring of a record understands. */
  public static boolean hasMarksOfARecord(JsonNode state) {
    for (JsonNode child : state) {
      if (child.isContainerNode() && hasMarksOfARecord(child)) {
        return true;
      }
    }
    return state.path(ReservedKeys.ID).isInt() || state.has(ReservedKeys.LAZY);
  }

  private ObjectNode given() {
    var byName = new LinkedHashMap<String, List<RecordedCall>>();
    calls.stream()
        .filter(call -> call.effect() != CallEffect.NONE || !call.result().isMissingNode())
        .forEach(
            call -> byName.computeIfAbsent(call.name(), unused -> new ArrayList<>()).add(call));
    ObjectNode given = Json.object();
    byName.forEach(
        (name, made) -> {
          List<RecordedCall> usable = made.stream().filter(this::isUsable).toList();
          boolean byArguments = usable.size() < made.size() || hasADefault(name) || differ(made);
          var byKey = new LinkedHashMap<String, List<JsonNode>>();
          for (RecordedCall call : usable) {
            String key = new GivenKey(name, byArguments ? argumentsOf(call) : null).toString();
            byKey.computeIfAbsent(key, unused -> new ArrayList<>()).add(answerOf(call));
          }
          byKey.forEach((key, answers) -> given.set(key, inTurn(answers)));
        });
    Map<String, String> watched = RecordedCall.watchedIn(record);
    if (!watched.isEmpty() && !areTheStandIns(watched.keySet())) {
      new TreeMap<>(watched).forEach(given.putObject(GivenAnswers.WATCHED)::put);
    }
    return given;
  }

  /** Whether solvi would give just these a stand-in without being told. */
  private boolean areTheStandIns(Set<String> watched) {
    return collaborators.standInForAll(watched)
        && collaborators.calls().stream()
            .map(call -> new GivenKey(call, null).collaborator())
            .allMatch(
                name -> watched.contains(name) || !collaborators.standInForAll(List.of(name)));
  }

  /** An answer that a re-run would not take is left out, so that the case asks for it. */
  private boolean isUsable(RecordedCall call) {
    List<WatchedMethod> today = collaborators.methods(call.name());
    boolean stillThere =
        today.isEmpty()
            ? !collaborators.standInForAll(List.of(new GivenKey(call.name(), null).collaborator()))
            : today.stream().anyMatch(method -> method.declaration().equals(call.declaration()));
    return stillThere && call.unrecorded() == null && !OpaqueValues.isPlaceholder(call.result());
  }

  private boolean hasADefault(String name) {
    return Json.keys(query.given()).stream()
        .anyMatch(key -> GivenKey.parse(key).call().equals(name));
  }

  /**
   * Whether calls are told apart by their arguments. Writes are not, as theirs may change, nor are
   * calls with an id or a time that the next run makes afresh.
   */
  private boolean differ(List<RecordedCall> made) {
    return made.stream().map(RecordedAnswers::argumentsOf).distinct().count() > 1
        && made.stream()
            .noneMatch(call -> call.effect() == CallEffect.WRITE || passesSomethingFresh(call));
  }

  private boolean passesSomethingFresh(RecordedCall call) {
    return ID_OR_STAMP
        .matcher(call.arguments().toString())
        .results()
        .map(MatchResult::group)
        .anyMatch(
            text ->
                !query.state().toString().contains(text)
                    && calls.subList(0, calls.indexOf(call)).stream()
                        .noneMatch(earlier -> earlier.result().toString().contains(text)));
  }

  private static JsonNode argumentsOf(RecordedCall call) {
    return Writes.withoutNumbers(call.arguments());
  }

  private JsonNode answerOf(RecordedCall call) {
    JsonNode exception = call.exception();
    boolean thrownInPlaceOfAFuture =
        exception != null
            && !call.endedLater()
            && collaborators.methods(call.name()).stream()
                .anyMatch(
                    method ->
                        CompletionStage.class.isAssignableFrom(method.method().getReturnType()));
    boolean savesACopy =
        call.effect() == CallEffect.WRITE
            && call.arguments().size() == 1
            && call.result().isContainerNode();
    if (thrownInPlaceOfAFuture
        || savesACopy
        || !call.sets().isEmpty()
        || call.arguments().findValue(ReservedKeys.ID) != null) {
      ObjectNode json = Json.object().setAll((ObjectNode) call.json());
      return Json.object()
          .set(GivenAnswers.CALL, json.without(List.of("call", "types", "effect", "declaration")));
    }
    return exception != null
        ? Json.object().set(GivenAnswers.THROWS, exception)
        : Json.orNull(call.result());
  }

  private static JsonNode inTurn(List<JsonNode> answers) {
    return Set.copyOf(answers).size() == 1
        ? answers.get(0)
        : Json.object().set(GivenAnswers.IN_TURN, Json.array().addAll(answers));
  }
}
