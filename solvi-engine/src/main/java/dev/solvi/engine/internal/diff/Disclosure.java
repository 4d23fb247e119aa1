package dev.solvi.engine.internal.diff;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.Response;
import dev.solvi.Step;
import dev.solvi.diff.Change;
import dev.solvi.engine.internal.rows.RowException;
import dev.solvi.internal.bind.Binder;
import dev.solvi.internal.bind.Results;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.diff.Answers;
import dev.solvi.internal.diff.Transition;
import dev.solvi.internal.json.Agreement;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.internal.json.Names;
import dev.solvi.internal.json.Plain;
import dev.solvi.internal.json.TypedText;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;

/**
 * The one gate between a baseline's data and any report. Without {@code solvi.showValues} it lets
 * out only what stands in the code, and the total shift of enough numbers.
 */
final class Disclosure {
  /** The total of fewer decisions would all but give away the numbers of each. */
  static final int SMALLEST_CROWD = 5;

  static final Disclosure NONE = new Disclosure(List.of());

  private static final int MAX_BARE = 120;

  private final boolean all;
  private final List<String> names;

  /** Takes {@code true}, or the inputs, steps and questions whose values may be shown. */
  Disclosure(List<String> showValues) {
    this.all = showValues.contains("true");
    this.names = all ? List.of() : showValues;
  }

  boolean allows(String name) {
    return all || (!names.isEmpty() && !Names.withSameKey(name, names).isEmpty());
  }

  boolean allowsTotal(String question, long count) {
    return count >= SMALLEST_CROWD || allows(question);
  }

  /** Returns an error's detail for an example, if that may be shown. */
  String detail(RowException error) {
    return all && !error.detail().isEmpty() ? ": " + error.detail() : "";
  }

  /** Returns the kind of a change, with all that must not be shown replaced by its sort. */
  Transition transition(Decider decider, Recorded recorded, Change change) {
    String question = change.question();
    JsonNode after = change.after().map(Answers::json).orElse(NullNode.instance);
    boolean constants = after instanceof TypedText text && text.source() instanceof Enum;
    return Transition.of(
        change.before().orElse(null),
        change.after().orElse(null),
        value -> {
          String option = Transition.asOption(value, options(decider, question, after));
          // A constant that has since been deleted is known for one only if solvi itself stored it.
          boolean code =
              recorded.stored()
                  && value.isTextual()
                  && (question.equals(Results.THROWS)
                      || (constants && value.textValue().matches("[A-Z][A-Z_]*")));
          if (option != null || code || (question.equals(Results.THROWS) && value.equals(after))) {
            return requireNonNullElse(option, value.asText());
          }
          boolean bare = value.isTextual() && value.textValue().length() <= MAX_BARE;
          return !allows(question) ? null : bare ? value.textValue() : JsonWriter.brief(value);
        });
  }

  private static Collection<String> options(Decider decider, String question, JsonNode after) {
    JavaType declared = decider.sketch().questions().get(question);
    JavaType type =
        declared != null && declared.isCollectionLikeType() ? declared.getContentType() : declared;
    Class<?> raw =
        after instanceof TypedText text && text.source() instanceof Enum<?> constant
            ? constant.getDeclaringClass()
            : type == null ? Object.class : Types.boxed(type.getRawClass());
    if (raw.isEnum()) {
      return Arrays.stream(raw.getEnumConstants())
          .map(constant -> Binder.standard().write(constant).asText())
          .toList();
    }
    return raw == Boolean.class
            || (after instanceof TypedText text && text.source() instanceof Boolean)
        ? List.of("yes", "no")
        : decider.publicAnswers(question);
  }

  /** Returns a question's name, unless it is the key of a map and may be data. */
  String question(Decider decider, String question) {
    boolean declared =
        decider.sketch().questions().containsKey(question)
            || List.of(Results.THROWS, Agreement.VARIANT).contains(question);
    return declared
            || !decider.sketch().answersWithAMap()
            || allows(question)
            || decider.publicAnswers(question).contains(question)
        ? question
        : "(key)";
  }

  /** Returns the allowed inputs of a state; a dotted name allows one inside another. */
  JsonNode state(JsonNode state) {
    if (all) {
      return state;
    }
    ObjectNode shown = Json.object();
    for (String name : names) {
      JsonNode value = state;
      for (String key : name.split("\\.", -1)) {
        value = value.path(requireNonNullElse(Names.match(key, Json.keys(value)), key));
      }
      if (!value.isMissingNode()) {
        shown.set(name, value);
      }
    }
    return shown;
  }

  /** Returns the allowed steps whose values differ, each as {@code [old, new]}. */
  JsonNode steps(Response before, Response after) {
    ObjectNode shown = Json.object();
    for (Step step : all || !names.isEmpty() ? after.trace().steps() : List.<Step>of()) {
      JsonNode was =
          before
              .trace()
              .step(step.name())
              .map(earlier -> Plain.tree(earlier.value()))
              .orElse(NullNode.instance);
      if (allows(step.name()) && !Agreement.EXACT.agree(was, Plain.tree(step.value()))) {
        shown.putArray(step.name()).add(was).add(Plain.tree(step.value()));
      }
    }
    return shown;
  }
}
