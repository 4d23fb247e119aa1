package dev.solvi.engine.internal.source.json;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.model.Flaw;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonException;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.internal.json.Names;
import dev.solvi.internal.text.TimeParser;
import java.time.ZonedDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The members of an object that a person wrote, with their places and all that is wrong with them.
 */
public final class JsonMembers {
  /** From one character of a file up to another. */
  public record Span(long start, long end) {}

  private record Member(int line, @Nullable JsonNode value, @Nullable Span span) {}

  private final int line;
  private final Map<String, Member> members = new LinkedHashMap<>();
  private final List<Flaw> flaws = new ArrayList<>(0);
  private long end;

  public JsonMembers(int line) {
    this.line = line;
  }

  /** Adds a key whose value was not read, or could not be. */
  public void note(String key, int line) {
    add(key, line, null);
  }

  public void add(String key, int line, @Nullable JsonNode value) {
    add(key, line, value, null);
  }

  void add(String key, int line, @Nullable JsonNode value, @Nullable Span span) {
    if (members.putIfAbsent(key, new Member(line, value, span)) != null) {
      flaws.add(new Flaw(line, "the key \"" + key + "\" appears twice"));
    }
  }

  void endsAt(long offset) {
    end = offset;
  }

  /** Returns where a member's value stands, or else the empty place after the last member. */
  Span spanOf(String key) {
    Member member = members.get(key);
    return member == null || member.span() == null ? new Span(end, end) : member.span();
  }

  /** Returns the line at which the object starts. */
  public int line() {
    return line;
  }

  public boolean has(String key) {
    return members.containsKey(key);
  }

  public Set<String> keys() {
    return members.keySet();
  }

  public int line(String key) {
    Member member = members.get(key);
    return member == null ? line : member.line();
  }

  public Map<String, Integer> lines() {
    var lines = new HashMap<String, Integer>();
    members.forEach((key, member) -> lines.put(key, member.line()));
    return lines;
  }

  /** Returns the member as the reader reads it; null if it is absent or the reader refuses it. */
  public <T> @Nullable T find(String key, Function<JsonNode, T> reader) {
    Member member = members.get(key);
    JsonNode value = member == null ? null : member.value();
    try {
      return value == null || value.isNull() ? null : reader.apply(value);
    } catch (IllegalArgumentException e) {
      flaw(key, "\"" + key + "\" " + e.getMessage());
      return null;
    }
  }

  public <T> T get(String key, Function<JsonNode, T> reader, T otherwise) {
    T value = find(key, reader);
    return value == null ? otherwise : value;
  }

  /** Returns a member that fits; null if it is absent, or does not fit and is a flaw. */
  public @Nullable JsonNode find(String key, Predicate<JsonNode> fits, String wanted) {
    return find(key, value -> expect(value, fits.test(value), wanted));
  }

  /** Returns a member that must be there and fit, or else throws the first flaw. */
  public JsonNode require(String key, Predicate<JsonNode> fits, String wanted) {
    JsonNode value = find(key, fits, wanted);
    requireNoFlaws();
    if (value == null) {
      throw refusal("\"" + key + "\" is missing; it is " + wanted);
    }
    return value;
  }

  /** Throws the first flaw, for a file in which one is enough. */
  public void requireNoFlaws() {
    if (!flaws.isEmpty()) {
      throw new JsonException(flaws.get(0).message(), flaws.get(0).line());
    }
  }

  /** Returns the error for the object as a whole. */
  public JsonException refusal(String message) {
    return new JsonException(message, line);
  }

  public void refuseAllBut(List<String> known) {
    for (String key : members.keySet()) {
      if (!known.contains(key)) {
        flaw(key, "unknown key \"" + key + "\"" + Names.advice(key, known));
      }
    }
  }

  public void flaw(String key, String message) {
    flaws.add(new Flaw(line(key), message));
  }

  public List<Flaw> flaws() {
    return flaws;
  }

  public static JsonNode expect(JsonNode value, boolean holds, String wanted) {
    if (!holds) {
      throw new IllegalArgumentException("must be " + wanted + ", not " + JsonWriter.brief(value));
    }
    return value;
  }

  public static JsonNode object(JsonNode value) {
    return expect(value, value.isObject(), "an object");
  }

  public static String text(JsonNode value) {
    return expect(value, value.isTextual() && !value.textValue().isBlank(), "a text").textValue();
  }

  public static List<String> texts(JsonNode value) {
    expect(value, value.isArray(), "a list")
        .forEach(element -> expect(value, element.isTextual(), "a list of texts"));
    return Json.texts(value);
  }

  /** Reads each member of an object. */
  public static <T> Map<String, T> each(JsonNode object, Function<JsonNode, T> reader) {
    var values = new LinkedHashMap<String, T>();
    Json.members(object(object))
        .forEach(member -> values.put(member.getKey(), reader.apply(member.getValue())));
    return values;
  }

  public static ZonedDateTime clock(JsonNode value) {
    try {
      return TimeParser.parse(value.asText());
    } catch (DateTimeParseException e) {
      throw new IllegalArgumentException(
          "must be a time with its offset, like \"2026-01-31T09:00:00+01:00\", not "
              + JsonWriter.brief(value),
          e);
    }
  }
}
