package dev.solvi.engine.internal.calls;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.Names;
import java.util.List;
import java.util.Optional;

/** Finds a key of {@code given} that no call could ever use. */
public final class GivenCheck {
  private GivenCheck() {}

  /** Describes the first such key. */
  public static Optional<String> problemIn(JsonNode given, Collaborators collaborators) {
    for (String written : Json.keys(given)) {
      GivenKey key = GivenKey.parse(written);
      boolean held = collaborators.standInForAll(List.of(key.collaborator()));
      if (collaborators.fieldType(written) != null
          || written.equals(GivenAnswers.WATCHED)
          || (!held && given.path(GivenAnswers.WATCHED).has(key.collaborator()))) {
        continue;
      }
      if (collaborators.isEmpty()) {
        return Optional.of(
            "\"given\" has \"%s\", but the receiver has no such collaborator; its constructor, or \"instance\", has to take one"
                .formatted(key.call()));
      } else if (!held || collaborators.methods(key.call()).isEmpty()) {
        List<String> calls =
            collaborators.calls().stream()
                .filter(call -> !held || call.startsWith(key.collaborator() + "."))
                .toList();
        return Optional.of(
            "\"given\" has \"%s\", which is no call of a collaborator%s"
                .formatted(key.call(), Names.advice(key.call(), calls)));
      }
    }
    return Optional.empty();
  }
}
