package dev.solvi.engine.internal.diff;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import dev.solvi.engine.internal.model.AnswerWords;
import dev.solvi.engine.internal.model.Mismatch;
import dev.solvi.engine.internal.report.ValueDisclosure;
import dev.solvi.engine.internal.subject.SubjectSchema;
import dev.solvi.internal.bind.Binder;
import dev.solvi.internal.bind.MethodAnswers;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.diff.AnswerValue;
import dev.solvi.internal.diff.Transition;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.internal.json.TypedText;
import dev.solvi.internal.json.ValueMatcher;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Names a change by what stands in the code, and by those values that may be shown. */
record ChangeNames(ValueDisclosure disclosure) {
  static final ChangeNames PLAIN = new ChangeNames(ValueDisclosure.NONE);

  private static final int MAX_BARE = 120;

  /**
   * Names a change as the accept file does, with all that must not be shown replaced by its sort.
   */
  Transition transition(RerunDecision rerun, Mismatch change) {
    return Transition.of(
        inFiles(change.expected()), inFiles(change.actual()), value -> name(value, rerun, change));
  }

  private static @Nullable AnswerValue inFiles(@Nullable AnswerValue answer) {
    return answer != null && answer.value().isBoolean()
        ? AnswerValue.of(AnswerWords.inFiles(answer))
        : answer;
  }

  private @Nullable String name(JsonNode value, RerunDecision rerun, Mismatch change) {
    JsonNode after = change.actualValue();
    String option = Transition.asOption(value, options(rerun.subject(), change.question(), after));
    // A constant that has since been deleted is known for one only if solvi itself stored it.
    boolean constant =
        after instanceof TypedText text
            && text.source() instanceof Enum
            && value.asText().matches("[A-Z][A-Z_]*");
    boolean code =
        rerun.item().isStored() && value.isTextual() && (change.isAboutAnException() || constant);
    if (option != null || code || (change.isAboutAnException() && value.equals(after))) {
      return requireNonNullElse(option, value.asText());
    }
    boolean bare = value.isTextual() && value.textValue().length() <= MAX_BARE;
    return !disclosure.allows(change.question())
        ? null
        : bare ? value.textValue() : JsonWriter.brief(value);
  }

  /** Returns the kind of a change for reports, where a Java boolean is true or false. */
  ChangeKind kind(
      RerunDecision rerun, Mismatch change, Transition moved, List<ChangeCause> causes) {
    JavaType declared = rerun.subject().schema().questions().get(change.question());
    boolean javaBoolean =
        change.actualValue().isBoolean()
            || (declared != null
                && declared.hasRawClass(Boolean.class)
                && rerun.outcome().steps().isEmpty());
    return new ChangeKind(
        rerun.subject().name(),
        question(rerun.subject(), change.question()),
        javaBoolean ? asABoolean(change.expectedValue(), moved.before()) : moved.before(),
        javaBoolean ? asABoolean(change.actualValue(), moved.after()) : moved.after(),
        causes);
  }

  private static String asABoolean(JsonNode value, String otherwise) {
    JsonNode spelt = AnswerWords.spelledLike(BooleanNode.TRUE, value);
    return spelt.isBoolean() ? spelt.asText() : otherwise;
  }

  /** Returns the answers to a question as files spell them. */
  static Collection<String> options(DiffSubject subject, String question, JsonNode after) {
    JavaType declared = subject.schema().questions().get(question);
    JavaType type =
        declared != null && declared.isCollectionLikeType() ? declared.getContentType() : declared;
    Object source = TypedText.answer(after) instanceof TypedText text ? text.source() : null;
    Class<?> raw =
        source instanceof Enum<?> constant
            ? constant.getDeclaringClass()
            : type == null ? Object.class : Types.boxed(type.getRawClass());
    if (raw.isEnum()) {
      return Arrays.stream(raw.getEnumConstants())
          .map(constant -> Binder.standard().write(constant).asText())
          .toList();
    }
    return raw == Boolean.class || source instanceof Boolean
        ? AnswerWords.BOOLEANS
        : subject.schema().knownAnswers(question);
  }

  /** Returns a question's name, unless it is the key of a map and may be data. */
  String question(DiffSubject subject, String question) {
    SubjectSchema schema = subject.schema();
    boolean declared =
        schema.questions().containsKey(question)
            || List.of(MethodAnswers.THROWS, ValueMatcher.VARIANT).contains(question);
    return declared
            || !schema.answersWithAMap()
            || disclosure.allows(question)
            || schema.literals().contains(question)
        ? question
        : "(key)";
  }
}
