package dev.solvi.engine.internal.diff;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import dev.solvi.engine.internal.model.AnswerWords;
import dev.solvi.engine.internal.report.ValueDisclosure;
import dev.solvi.internal.bind.Binder;
import dev.solvi.internal.bind.MethodAnswers;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.diff.AnswerValue;
import dev.solvi.internal.diff.CodeVocabulary;
import dev.solvi.internal.diff.PathDifference;
import dev.solvi.internal.diff.Transition;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.internal.json.TypedText;
import dev.solvi.internal.json.ValueMatcher;
import dev.solvi.internal.json.ValuePath;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Names the changes of one decision by what stands in the code, and by those keys and values that
 * may be shown.
 *
 * @param earlier the words of the build that made the baseline, if that is at hand
 */
record ChangeNames(
    RerunDecision rerun,
    CodeVocabulary words,
    @Nullable CodeVocabulary earlier,
    ValueDisclosure disclosure) {
  private static final int MAX_BARE = 120;

  /** Returns the names for the accept file, which depend on no setting. */
  static ChangeNames plain(RerunDecision rerun, CodeVocabulary words) {
    return new ChangeNames(rerun, words, null, ValueDisclosure.NONE);
  }

  static ChangeNames plain(DiffSetup setup, RerunDecision rerun) {
    return plain(rerun, setup.vocabularies().of(rerun.subject().schema(), rerun.outcome()));
  }

  /** Whether it names each change as the {@link #plain} names do. */
  boolean showsNoMoreThanThePlain() {
    return earlier == null && disclosure.allowsNothing();
  }

  /** Returns a path with {@code *} for each key that may be data. */
  String path(ValuePath path) {
    return words
        .withoutData(
            path,
            count ->
                disclosure.allowsKey(path.first(count))
                    || (earlier != null && earlier.hasKey(path.segments().get(count - 1).name()))
                    || (count == 1 && answeredByRules()))
        .toString();
  }

  /**
   * A stored decision with steps has the names of rules for its questions, whatever became of them.
   */
  private boolean answeredByRules() {
    return !rerun.recorded().trace().steps().isEmpty();
  }

  /**
   * Names a change as the accept file does, with all that must not be shown replaced by its sort.
   */
  Transition transition(PathDifference at) {
    return new PathDifference(at.path(), inFiles(at.before()), inFiles(at.after()))
        .transition(value -> name(value, at));
  }

  /** The same without a word on the length of a list. */
  Transition wholeTransition(PathDifference at) {
    return Transition.of(inFiles(at.before()), inFiles(at.after()), value -> name(value, at));
  }

  private static @Nullable AnswerValue inFiles(@Nullable AnswerValue answer) {
    return answer != null && answer.value().isBoolean()
        ? AnswerValue.of(AnswerWords.inFiles(answer))
        : answer;
  }

  private @Nullable String name(JsonNode value, PathDifference at) {
    String name = inTheCode(value, at);
    if (name == null && earlier != null) {
      name = earlier.spell(value);
    }
    if (name != null || !disclosure.allows(at.path())) {
      return name;
    }
    boolean bare = value.isTextual() && value.textValue().length() <= MAX_BARE;
    return bare ? value.textValue() : JsonWriter.brief(value);
  }

  private @Nullable String inTheCode(JsonNode value, PathDifference at) {
    ValuePath.Segment last = at.path().segments().get(at.path().segments().size() - 1);
    boolean ofAClass =
        last.equals(new ValuePath.Segment(ValueMatcher.VARIANT, ValuePath.Kind.NAME))
            || at.path().equals(ValuePath.of(MethodAnswers.THROWS));
    // Only solvi writes the name of a class into a store, while a log may hold anything.
    if (ofAClass
        && value.isTextual()
        && (rerun.item().isStored() || value.equals(at.afterValue()))) {
      return value.textValue();
    }
    return at.isOfAQuestion() && !ofAClass
        ? Transition.asOption(value, options(rerun.subject(), last.name(), at.afterValue()))
        : words.spell(value);
  }

  /** Returns the kind of a change for reports, where a Java boolean is true or false. */
  ChangeKind kind(PathDifference at, Transition moved, List<ChangeCause> causes) {
    JavaType declared =
        rerun.subject().schema().questions().get(at.path().segments().get(0).name());
    boolean javaBoolean =
        at.afterValue().isBoolean()
            || (at.isOfAQuestion()
                ? declared != null
                    && declared.hasRawClass(Boolean.class)
                    && rerun.outcome().steps().isEmpty()
                : at.beforeValue().isBoolean());
    return new ChangeKind(
        rerun.subject().name(),
        path(at.path()),
        javaBoolean ? asABoolean(at.beforeValue(), moved.before()) : moved.before(),
        javaBoolean ? asABoolean(at.afterValue(), moved.after()) : moved.after(),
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
}
