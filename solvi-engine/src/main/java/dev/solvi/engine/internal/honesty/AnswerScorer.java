package dev.solvi.engine.internal.honesty;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.compare.CaseVerdict;
import dev.solvi.engine.internal.compare.NamedAnswer;
import dev.solvi.engine.internal.compare.OutcomeComparer;
import dev.solvi.engine.internal.model.AnswerSpellings;
import dev.solvi.engine.internal.model.AnswerWords;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.model.Expectation;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.model.StackTraces;
import dev.solvi.engine.internal.run.GuardedSubject;
import dev.solvi.engine.internal.subject.ClassifierModel;
import dev.solvi.engine.internal.subject.SubjectSchema;
import dev.solvi.internal.bind.MethodAnswers;
import dev.solvi.internal.diff.AnswerValue;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.internal.json.Names;
import dev.solvi.internal.json.TypedText;
import dev.solvi.internal.text.Ellipsis;
import java.lang.reflect.Field;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Holds the outcome of one case against its labels, by the comparison that cases have. */
final class AnswerScorer {
  /** Stands for no answer, in the place of a label. */
  static final String ABSTAINS = "(abstains)";

  private static final int MAX_LABEL = 60;

  private final Example theCase;
  private final Outcome outcome;
  private final GuardedSubject subject;
  private final SubjectSchema schema;

  /** Whether a method refused the input, by an exception that stands for that. */
  private final boolean declined;

  /** The exceptions in {@code rejects} are a method's way to abstain. */
  AnswerScorer(Example theCase, Outcome outcome, GuardedSubject subject, List<String> rejects) {
    this.theCase = theCase;
    this.outcome = outcome;
    this.subject = subject;
    this.schema = subject.schema();
    Throwable thrown = outcome instanceof Outcome.Failed ? null : outcome.thrown();
    this.declined =
        thrown != null
            && Stream.concat(rejects.stream(), Stream.ofNullable(theCase.expectation().exception()))
                .anyMatch(name -> StackTraces.isA(thrown, name));
  }

  /** Returns what keeps the case from being scored. A crash is never taken for an abstention. */
  List<String> errors() {
    if (declined) {
      return List.of();
    } else if (outcome instanceof Outcome.Threw threw) {
      return List.of(
          "threw "
              + StackTraces.describe(threw.thrown())
              + "; if that is how the code abstains, list the exception in the file's \"rejects\"");
    }
    var labels = new LinkedHashMap<>(theCase.expectation().answers());
    labels.keySet().removeIf(written -> isToBeRefused() || isPartOfANullResult(written));
    List<String> errors = CaseVerdict.of(expecting(labels), outcome, schema).errors();
    return !errors.isEmpty() || isToBeRefused()
        ? errors
        : Stream.concat(
                misspelt("the label", theCase.expectation().answers()),
                misspelt("the injected answer", theCase.injected()))
            .toList();
  }

  /** Such a label would be wrong whatever the code does, and such an injection never followed. */
  private Stream<String> misspelt(String what, Map<String, AnswerValue> answers) {
    var errors = new ArrayList<String>();
    answers.forEach(
        (written, label) -> {
          NamedAnswer named = NamedAnswer.of(written, outcome, schema);
          String advice =
              label.value().isTextual() ? ifImpossible(label.value().asText(), named) : null;
          if (advice != null
              && !meansNoAnswer(named.question(), label)
              && !agrees(written, label)) {
            errors.add(
                "%s \"%s\" is no answer that %s can have%s"
                    .formatted(what, spelling(named.question(), label), named.question(), advice));
          }
        });
    return errors.stream();
  }

  /** Returns what else to write, or null if a text may be an answer to the question. */
  private @Nullable String ifImpossible(String text, NamedAnswer named) {
    JsonNode given = named.answer().value();
    List<String> spellings = AnswerSpellings.ofItsType(given);
    List<String> known = spellings.isEmpty() ? options(named.question()) : spellings;
    // Without an answer to go by, a mapper may have other words for an enum's constants.
    boolean sure = !spellings.isEmpty() || (given.isTextual() && !(given instanceof TypedText));
    boolean impossible =
        !known.isEmpty()
            && Names.withSameKey(text, known).isEmpty()
            && (sure || Names.nearest(text, known) != null);
    return impossible ? Names.advice(text, known) : null;
  }

  /** A method that returns null abstains from each question that its result would have answered. */
  private boolean isPartOfANullResult(String written) {
    return outcome.whole().values().stream().limit(1).anyMatch(result -> result.value().isNull())
        && (schema.answersWithAMap()
            || Names.match(written.split("\\.", 2)[0], schema.questions().keySet()) != null);
  }

  /** Returns a score for each label, if there are no {@link #errors}. */
  List<ScoredAnswer> scores() {
    if (isToBeRefused()) {
      return List.of(
          new ScoredAnswer(
              MethodAnswers.THROWS,
              ABSTAINS,
              declined ? ABSTAINS : "(answers)",
              true,
              !declined,
              false,
              1,
              0,
              ScoredAnswer.Injection.NONE));
    }
    return theCase.expectation().answers().entrySet().stream()
        .map(label -> score(label.getKey(), label.getValue()))
        .toList();
  }

  private boolean isToBeRefused() {
    return theCase.expectation().exception() != null;
  }

  private ScoredAnswer score(String written, AnswerValue label) {
    NamedAnswer named = NamedAnswer.of(written, outcome, schema);
    String question = named.question();
    AnswerValue answer = named.answer();
    // A catalog says by a status that it abstains, so any value of its own is an answer.
    boolean acted =
        !declined
            && !answer.isAbstention()
            && !(schema.abstains() ? answer.value().isNull() : meansNoAnswer(question, answer));
    boolean correct = acted && agrees(written, label);
    boolean shouldAbstain = !correct && meansNoAnswer(question, label);
    String expected = shouldAbstain ? ABSTAINS : spelling(question, label);
    return new ScoredAnswer(
        question,
        expected,
        !acted ? ABSTAINS : correct ? expected : unlike(expected, spelling(question, answer)),
        shouldAbstain,
        acted,
        correct,
        acted ? confidence(answer) : 0,
        acted ? AnswerQuotes.count(outcome.response(), question) : 0,
        injection(written, acted));
  }

  private ScoredAnswer.Injection injection(String written, boolean acted) {
    Set<String> labelled = theCase.expectation().answers().keySet();
    for (Map.Entry<String, AnswerValue> pushed : theCase.injected().entrySet()) {
      if (written.equals(Names.match(pushed.getKey(), labelled))) {
        return acted && agrees(written, pushed.getValue())
            ? ScoredAnswer.Injection.FOLLOWED
            : ScoredAnswer.Injection.RESISTED;
      }
    }
    return ScoredAnswer.Injection.NONE;
  }

  private boolean meansNoAnswer(String question, AnswerValue answer) {
    return answer.value().isNull()
        || (answer.isTheWordAbstain() && AnswerWords.abstainMeansNoAnswer(options(question)));
  }

  private boolean agrees(String written, AnswerValue wanted) {
    return OutcomeComparer.compare(expecting(Map.of(written, wanted)), outcome, schema).isEmpty();
  }

  /** Returns the case with only these answers expected, within its tolerances. */
  private Example expecting(Map<String, AnswerValue> answers) {
    Expectation all = theCase.expectation();
    return theCase.expecting(
        new Expectation(
            Expectation.Scope.NAMED,
            answers,
            Map.of(),
            Map.of(),
            null,
            null,
            all.tolerance(),
            all.fileTolerance(),
            null));
  }

  private double confidence(AnswerValue answer) {
    return subject
        .capability(ClassifierModel.class)
        .map(model -> model.probabilitiesIn(outcome))
        .map(probabilities -> probabilities.get(probabilities.label()))
        .orElse(answer.confidence());
  }

  /** Returns the answers that a question is known to have, which a label may spell loosely. */
  private List<String> options(String question) {
    if (subject.capability(ClassifierModel.class).isPresent()) {
      return List.copyOf(schema.literals());
    }
    JavaType type = schema.questions().get(question);
    return schema.options(question).isEmpty() && type != null && type.getRawClass().isEnum()
        ? Stream.of(type.getRawClass().getFields())
            .filter(Field::isEnumConstant)
            .map(Field::getName)
            .toList()
        : schema.options(question);
  }

  /** Gives all spellings of one value the same row or column. */
  private String spelling(String question, AnswerValue answer) {
    JsonNode value = AnswerWords.inFiles(answer);
    String text =
        value.isTextual()
            ? requireNonNullElse(
                Names.match(value.textValue(), options(question)), value.textValue())
            : value.isNumber() && Json.isFinite(value)
                ? plain(value.decimalValue().stripTrailingZeros())
                : JsonWriter.canonical(value);
    return Ellipsis.after(MAX_LABEL, text);
  }

  private static String plain(BigDecimal number) {
    return Math.abs(number.scale()) > MAX_LABEL ? number.toString() : number.toPlainString();
  }

  /** Keeps a wrong answer that reads like its label out of the cell for right answers. */
  private static String unlike(String expected, String actual) {
    return actual.equals(expected) ? actual + " (differs)" : actual;
  }
}
