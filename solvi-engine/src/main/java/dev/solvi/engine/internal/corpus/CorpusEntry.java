package dev.solvi.engine.internal.corpus;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.engine.internal.source.casefile.CaseFileException;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.internal.json.Names;
import java.util.Collection;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A row or a perturbation, with its place in the file. Offsets count characters.
 *
 * @param tail the end of its last member
 * @param spans of the members' values
 */
record CorpusEntry(int line, ObjectNode value, long tail, Map<String, Span> spans) {
  /** From one character up to another. */
  record Span(long start, long end) {}

  CaseFileException flaw(String message) {
    return new CaseFileException(line, message);
  }

  /** Returns a member, or null if it is absent or null. */
  @Nullable JsonNode find(String key, Predicate<JsonNode> fits, String wanted)
      throws CaseFileException {
    JsonNode member = value.get(key);
    return member == null || member.isNull() ? null : get(key, fits, wanted);
  }

  JsonNode get(String key, Predicate<JsonNode> fits, String wanted) throws CaseFileException {
    JsonNode member = value.path(key);
    if (member.isMissingNode()) {
      throw flaw("\"" + key + "\" is missing; it is " + wanted);
    }
    if (!fits.test(member)) {
      throw flaw("\"" + key + "\" must be " + wanted + ", not " + JsonWriter.brief(member));
    }
    return member;
  }

  void refuseAllBut(Collection<String> known) throws CaseFileException {
    for (String key : Json.keys(value)) {
      if (!known.contains(key)) {
        throw flaw("unknown key \"" + key + "\"" + Names.advice(key, known));
      }
    }
  }
}
