package dev.solvi;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.internal.bind.Binder;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.Names;
import dev.solvi.internal.json.PlainJson;
import java.time.ZonedDateTime;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The answers of one decision, and the trace of how they came about. Immutable. */
public final class Response {
  private final Map<String, Answer> answers;
  private final Trace trace;
  private final Supplier<String> id;
  private final List<String> tags;
  final JsonNode notes;

  Response(Map<String, Answer> answers, Trace trace) {
    this(
        answers,
        trace,
        new Lazy<>(() -> UUID.randomUUID().toString()),
        List.of(),
        MissingNode.getInstance());
  }

  Response(
      Map<String, Answer> answers,
      Trace trace,
      Supplier<String> id,
      List<String> tags,
      JsonNode notes) {
    this.answers = Collections.unmodifiableMap(answers);
    this.trace = trace;
    this.id = id;
    this.tags = tags;
    this.notes = notes;
  }

  /**
   * Describes a decision that was made without a catalog, so that it can be stored and compared.
   * Its trace has no steps.
   *
   * @param state a map, a record or a bean
   * @throws IllegalArgumentException if the state is none of these, or a value has no JSON form
   */
  public static Response of(
      String system, ZonedDateTime time, Object state, Map<String, ?> answers) {
    JsonNode input = Binder.standard().write(requireNonNull(state, "state"));
    if (!input.isObject()) {
      throw new IllegalArgumentException(
          "a state is a map, a record or a bean; give a lone value its parameter's name: Map.of(\"name\", value)");
    }
    JsonNode values = Binder.standard().write(requireNonNull(answers, "answers"));
    var given = new LinkedHashMap<String, Answer>();
    for (String question : Json.keys(values)) {
      PartValue value = PartValue.of(values.get(question));
      given.put(question, new Answer(question, value, Status.OK, 1, Set.of(), null, ""));
    }
    requireNonNull(system, "system");
    requireNonNull(time, "time");
    var header = new Trace.Header(system, time, List.copyOf(given.keySet()), input);
    return new Response(given, new Trace(header, () -> Trace.Body.NONE, null));
  }

  /**
   * Reads what {@link #toJson} wrote. The steps are read when they are first used.
   *
   * @throws IllegalArgumentException if the text is no response, or one of a later format
   */
  public static Response fromJson(String json) {
    return ResponseFormat.read(json);
  }

  /** Returns the response as one line of versioned JSON, which is what stores keep. */
  public String toJson() {
    return ResponseFormat.write(this);
  }

  /** Returns the decision's unique id. */
  public String id() {
    return id.get();
  }

  /** Returns the answers by question, in the order of the source. */
  public Map<String, Answer> answers() {
    return answers;
  }

  /**
   * Returns the answer to a question.
   *
   * @throws IllegalArgumentException if it was not asked
   */
  public Answer answer(String question) {
    return requireNonNull(answers.get(Names.require(question, answers.keySet(), "was not asked")));
  }

  /** Returns every safeguard that fired, for a question or in any step. */
  public Set<Safeguard> safeguards() {
    Set<Safeguard> fired = EnumSet.noneOf(Safeguard.class);
    answers.values().forEach(answer -> fired.addAll(answer.safeguards()));
    trace.steps().forEach(step -> fired.addAll(step.safeguards()));
    return fired;
  }

  /** Returns the record of the input and of each step. */
  public Trace trace() {
    return trace;
  }

  /** Returns the labels by which a store can filter this decision. */
  public List<String> tags() {
    return tags;
  }

  /** Returns the same decision with further tags. */
  public Response tagged(String... more) {
    List<String> all = Stream.concat(tags.stream(), List.of(more).stream()).distinct().toList();
    return new Response(answers, trace, id, all, notes);
  }

  /** Returns what has been noted about this decision, as JSON values. */
  public Map<String, @Nullable Object> notes() {
    return PlainJson.map(notes);
  }

  /** Returns the same decision with a note, which is stored with it. */
  public Response noted(String key, Object value) {
    ObjectNode all =
        notes instanceof ObjectNode earlier ? Json.object().setAll(earlier) : Json.object();
    all.set(requireNonNull(key, "key"), Binder.standard().write(value));
    return new Response(answers, trace, id, tags, all);
  }

  @Override
  public String toString() {
    return answers.values().toString();
  }
}
