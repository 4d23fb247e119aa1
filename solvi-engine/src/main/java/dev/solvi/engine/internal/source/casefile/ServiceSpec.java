package dev.solvi.engine.internal.source.casefile;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.source.json.JsonMembers;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A running service, as a case file describes it. Its texts still have their placeholders.
 *
 * @param server the id of the credentials in Maven's settings
 * @param store where the service records its decisions
 */
public record ServiceSpec(
    String url, Map<String, String> headers, @Nullable String server, @Nullable String store) {
  static final String URL = "url";
  static final List<String> KEYS = List.of(URL, "headers", "server", "store");

  /** Returns the service of a header, or null if its subject is code. */
  static @Nullable ServiceSpec read(JsonMembers members) {
    String url = members.find(URL, JsonMembers::text);
    if (url == null && members.has(URL) && members.flaws().isEmpty()) {
      members.flaw(URL, "\"url\" must be a text, not null");
    }
    for (String key : members.has(URL) ? keysOfCode() : KEYS) {
      if (members.has(key)) {
        members.flaw(
            key, "\"" + key + (members.has(URL) ? "\" does not go" : "\" goes") + " with \"url\"");
      }
    }
    return url == null
        ? null
        : new ServiceSpec(
            url,
            members.get("headers", ServiceSpec::headers, Map.of()),
            members.find("server", JsonMembers::text),
            members.find("store", JsonMembers::text));
  }

  private static List<String> keysOfCode() {
    return Stream.concat(
            CaseFileHeader.SUBJECT_KEYS.stream(),
            Stream.of(ClassifierSpecReader.MODEL, "instance", "mapper", "clock"))
        .toList();
  }

  /** Does not quote what it refuses, which may be a secret. */
  private static Map<String, String> headers(JsonNode value) {
    boolean texts = value.isObject();
    for (JsonNode header : value) {
      texts &= header.isTextual();
    }
    if (!texts) {
      throw new IllegalArgumentException("must be an object of texts by the headers' names");
    }
    return JsonMembers.each(value, JsonNode::textValue);
  }
}
