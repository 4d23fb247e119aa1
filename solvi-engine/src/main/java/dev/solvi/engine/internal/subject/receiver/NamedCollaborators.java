package dev.solvi.engine.internal.subject.receiver;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.calls.GivenAnswers;
import dev.solvi.engine.internal.calls.GivenKey;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.internal.calls.Collaborator;
import dev.solvi.internal.calls.RecordedCall;
import dev.solvi.internal.json.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The collaborators that one decision speaks of.
 *
 * @param types the full name of each one's type by its name; empty where only the name is known
 * @param complete whether there are no others, as a recorder knows
 */
record NamedCollaborators(Map<String, String> types, boolean complete) {
  static final NamedCollaborators NONE = new NamedCollaborators(Map.of(), false);

  static NamedCollaborators in(Query query) {
    if (query.recorded() == null && query.given().isEmpty()) {
      return NONE;
    }
    var types =
        new LinkedHashMap<>(
            query.recorded() == null ? Map.of() : RecordedCall.watchedIn(query.recorded()));
    JsonNode watched = query.given().path(GivenAnswers.WATCHED);
    Json.members(watched).forEach(each -> types.put(each.getKey(), each.getValue().asText()));
    for (String key : Json.keys(query.given())) {
      String name = GivenKey.parse(key).collaborator();
      if (!name.isEmpty() && !Character.isUpperCase(name.charAt(0))) {
        types.putIfAbsent(name, "");
      }
    }
    return new NamedCollaborators(types, query.isLive() || watched.isObject());
  }

  /**
   * Returns the name of the one that a parameter or field is to get; null if it is none of them.
   *
   * @throws UnbuildableException if it could be several
   */
  @Nullable String nameFor(Class<?> type, String variable) {
    List<String> ofTheType =
        types.keySet().stream().filter(name -> type.getName().equals(types.get(name))).toList();
    if (ofTheType.size() == 1) {
      return ofTheType.get(0);
    } else if (types.containsKey(variable)) {
      return variable;
    } else if (types.containsKey(Collaborator.defaultName(type))) {
      return Collaborator.defaultName(type);
    } else if (ofTheType.isEmpty()) {
      return null;
    }
    throw new UnbuildableException(
        "its %s %s could be any of %s; call it one of these"
            .formatted(type.getSimpleName(), variable, String.join(", ", ofTheType)));
  }
}
