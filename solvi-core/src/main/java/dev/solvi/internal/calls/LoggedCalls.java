package dev.solvi.internal.calls;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.Response;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.PlainJson;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link CallLog} gives to its decision's record.
 *
 * @param state with the associations that the decision had loaded
 * @param shared the {@link SharedInputs#NOTE}, if the state holds something twice
 * @param watched the types of the collaborators that were called, by their names
 * @param unseen the digests of the code that a build will not run, by scope
 * @param incomplete why some calls are lacking, if any are
 */
public record LoggedCalls(
    JsonNode state,
    @Nullable ArrayNode shared,
    ArrayNode calls,
    Map<String, String> watched,
    Map<String, Map<String, String>> unseen,
    @Nullable String incomplete) {
  /** Returns a decision with the calls, and with all collaborators that it could have called. */
  public Response notedIn(Response plain, Map<String, String> others) {
    Response decision = unseen.isEmpty() ? plain : plain.noted(UnseenCode.NOTE, unseen);
    if (shared != null) {
      decision = decision.noted(SharedInputs.NOTE, requireNonNull(PlainJson.view(shared)));
    }
    if (calls.isEmpty() && others.isEmpty() && incomplete == null) {
      return decision;
    }
    ObjectNode types = Json.object();
    others.forEach(types::put);
    watched.forEach(types::put);
    Response noted =
        decision
            .noted(RecordedCall.WATCHED, PlainJson.map(types))
            .noted(RecordedCall.CALLS, requireNonNull(PlainJson.view(calls)));
    return incomplete == null ? noted : noted.noted(RecordedCall.INCOMPLETE, incomplete);
  }
}
