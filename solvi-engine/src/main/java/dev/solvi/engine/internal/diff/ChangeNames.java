package dev.solvi.engine.internal.diff;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.solvi.diff.Change;
import dev.solvi.engine.internal.report.ValueDisclosure;
import dev.solvi.internal.bind.Binder;
import dev.solvi.internal.bind.MethodAnswers;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.diff.Answers;
import dev.solvi.internal.diff.Transition;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.internal.json.TypedText;
import dev.solvi.internal.json.ValueMatcher;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;

/** Names a change by what stands in the code, and by those values that the gate lets out. */
final class ChangeNames {
  static final ChangeNames PLAIN = new ChangeNames(ValueDisclosure.NONE);

  private static final int MAX_BARE = 120;

  private final ValueDisclosure disclosure;

  ChangeNames(ValueDisclosure disclosure) {
    this.disclosure = disclosure;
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
                  && (question.equals(MethodAnswers.THROWS)
                      || (constants && value.textValue().matches("[A-Z][A-Z_]*")));
          if (option != null
              || code
              || (question.equals(MethodAnswers.THROWS) && value.equals(after))) {
            return requireNonNullElse(option, value.asText());
          }
          boolean bare = value.isTextual() && value.textValue().length() <= MAX_BARE;
          return !disclosure.allows(question)
              ? null
              : bare ? value.textValue() : JsonWriter.brief(value);
        });
  }

  /** Returns the answers to a question as the code spells them. */
  static Collection<String> options(Decider decider, String question, JsonNode after) {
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
            || List.of(MethodAnswers.THROWS, ValueMatcher.VARIANT).contains(question);
    return declared
            || !decider.sketch().answersWithAMap()
            || disclosure.allows(question)
            || decider.publicAnswers(question).contains(question)
        ? question
        : "(key)";
  }
}
