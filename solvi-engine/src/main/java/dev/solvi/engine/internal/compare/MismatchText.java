package dev.solvi.engine.internal.compare;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.model.AnswerMaps;
import dev.solvi.engine.internal.model.AnswerWords;
import dev.solvi.engine.internal.model.EnumWords;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.model.Mismatch;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.model.StackTraces;
import dev.solvi.engine.internal.subject.SubjectSchema;
import dev.solvi.internal.bind.OpaqueValues;
import dev.solvi.internal.diff.AnswerValue;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.internal.json.TypedText;
import dev.solvi.internal.json.ValueMatcher;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Words one mismatch of a case. A case is no production data, so its values are shown. */
final class MismatchText {
  private static final int MAX_BARE = 120;

  private MismatchText() {}

  static String of(Mismatch mismatch, Example theCase, Outcome outcome, SubjectSchema schema) {
    String question = mismatch.question();
    if (mismatch.aspect() == Mismatch.Aspect.EXCEPTION) {
      return exception(theCase.expectation().exception(), outcome);
    }
    if (mismatch.aspect() == Mismatch.Aspect.MISSING) {
      String what =
          question.contains(".")
              ? "is no question or path"
              : theCase.query().questions().isEmpty()
                  ? "is no question"
                  : "is not among the questions in \"ask\"";
      return "\"" + question + "\" " + what + new AnswerLookup(outcome, schema).advice(question);
    }
    AnswerValue expected = requireNonNull(mismatch.expected());
    AnswerValue actual = requireNonNull(mismatch.actual());
    String because = actual.reason().isEmpty() ? "" : " (" + actual.reason() + ")";
    return switch (mismatch.aspect()) {
      case STATUS ->
          question
              + ": expected the status "
              + EnumWords.of(expected.status())
              + ", got "
              + EnumWords.of(actual.status())
              + because;
      case SAFEGUARDS ->
          (question.isEmpty() ? "" : question + ": ")
              + "expected the safeguards "
              + EnumWords.of(expected.safeguards())
              + ", got "
              + EnumWords.of(actual.safeguards());
      default ->
          question + values(requireNonNull(mismatch.difference()), expected, actual) + because;
    };
  }

  private static String exception(@Nullable String expected, Outcome outcome) {
    Throwable thrown = outcome.thrown();
    if (thrown == null) {
      return "expected "
          + expected
          + ", but nothing was thrown; it answered "
          + JsonWriter.brief(AnswerMaps.toJson(outcome.answers(), AnswerValue::value));
    }
    return (expected == null ? "" : "expected " + expected + ", but it ")
        + "threw "
        + StackTraces.describe(thrown);
  }

  private static String values(
      ValueMatcher.Difference at, AnswerValue expected, AnswerValue actual) {
    if (OpaqueValues.isPlaceholder(at.actual())) {
      return at.path() + " is " + OpaqueValues.explain(at.actual());
    }
    JsonNode written = AnswerWords.spelledLike(at.actual(), at.written());
    JsonNode given =
        at.actual() instanceof TypedText
            ? AnswerWords.spelledLike(written, at.actual())
            : at.actual();
    // Omits quotes only between plain words, so that "5" and 5 still look different.
    boolean bare =
        Stream.of(written, at.actual()).allMatch(value -> value.isNull() || isWord(value));
    return at.path()
        + ": expected "
        + (expected.isAbstention() ? AnswerWords.ABSTAIN : show(written, bare))
        + ", got "
        + (actual.isAbstention() ? "no answer" : show(given, bare))
        + (at.written() instanceof TypedText declared
                && !at.actual().isNull()
                && declared.excludes(at.actual())
            ? ", which is of another type"
            : "");
  }

  private static boolean isWord(JsonNode value) {
    return value.isTextual() && value.textValue().matches("(?!null$)\\p{L}[\\w -]{0,40}(?<! )");
  }

  private static String show(JsonNode value, boolean bare) {
    if (value.isMissingNode()) {
      return "no such key";
    }
    if (value.isTextual() && value.textValue().length() <= MAX_BARE) {
      return bare ? value.textValue() : '"' + value.textValue() + '"';
    }
    return JsonWriter.brief(value);
  }
}
