package dev.solvi.engine.internal.diff;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.Step;
import dev.solvi.engine.internal.compare.DeclaredPaths;
import dev.solvi.engine.internal.compare.PathAdvice;
import dev.solvi.engine.internal.compare.UnmatchedPaths;
import dev.solvi.engine.internal.model.AnswerMaps;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.protocol.DiffSelection;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.source.Baseline;
import dev.solvi.engine.internal.subject.Steps;
import dev.solvi.engine.internal.subject.SubjectSchema;
import dev.solvi.internal.bind.MethodAnswers;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.diff.AnswerValue;
import dev.solvi.internal.diff.CodeVocabulary;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.PlainJson;
import dev.solvi.internal.json.ValuePath;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * Checks that each name or path in a diff's settings matches something, in the code or in any
 * decision of the baseline. Once all have, it costs nothing. Thread-safe.
 */
final class DiffSettingPaths {
  /** The decisions whose paths are offered in the place of a wrong one. */
  private static final int DECISIONS_FOR_ADVICE = 50;

  /** One setting. */
  private record Setting(
      String name, boolean takesInputs, UnmatchedPaths unmatched, PathAdvice advice) {
    Setting(String name, boolean takesInputs, List<String> written) {
      this(name, takesInputs, new UnmatchedPaths(written), new PathAdvice());
    }
  }

  private final Setting[] settings;
  private final Set<String> declaredSystems = ConcurrentHashMap.newKeySet();

  DiffSettingPaths(Request.Diff request) {
    List<String> questions =
        request.selection().conditions().stream()
            .filter(condition -> condition.name().equals("question"))
            .map(DiffSelection.Condition::value)
            .toList();
    List<String> shown =
        request.showValues().stream().filter(name -> !name.equals("true")).toList();
    this.settings =
        new Setting[] {
          new Setting("ignore", false, request.limits().ignored()),
          new Setting("question", false, questions),
          new Setting("showValues", true, shown)
        };
  }

  private boolean allHaveMatched() {
    for (Setting setting : settings) {
      if (!setting.unmatched.isEmpty()) {
        return false;
      }
    }
    return true;
  }

  /** Looks at both sides of a decision. */
  void notice(RerunDecision rerun) {
    if (!allHaveMatched()) {
      declare(rerun.subject());
      notice(rerun.item(), rerun.example(), rerun.outcome().answers(), rerun.outcome().steps());
    }
  }

  private void notice(
      Baseline.Item item, Example recorded, Map<String, AnswerValue> answers, List<Step> steps) {
    JsonNode before = AnswerMaps.toJson(recorded.expectation().answers(), AnswerValue::value);
    JsonNode after = AnswerMaps.toJson(answers, AnswerValue::value);
    for (Setting setting : settings) {
      if (setting.unmatched.isEmpty()) {
        continue;
      }
      var trees = new ArrayList<>(List.of(after));
      if (setting.takesInputs) {
        trees.add(recorded.query().state());
        trees.add(valuesOf(requireNonNull(recorded.query().recorded()).trace().steps()));
        trees.add(valuesOf(steps));
      }
      trees.forEach(setting.unmatched::match);
      setting.unmatched.matchBeside(before, after);
      if (item.index() < DECISIONS_FOR_ADVICE) {
        setting.advice.addPathsIn(before);
        trees.forEach(setting.advice::addPathsIn);
      }
    }
  }

  private static JsonNode valuesOf(List<Step> steps) {
    ObjectNode values = Json.object();
    steps.forEach(step -> values.set(step.name(), PlainJson.tree(step.value())));
    return values;
  }

  private void declare(DiffSubject subject) {
    if (!declaredSystems.add(subject.name())) {
      return;
    }
    SubjectSchema schema = subject.schema();
    Map<String, JavaType> answers = schema.questions();
    // A method has these answers only in the decisions in which it throws, or changes an argument.
    var occasional = new HashMap<String, JavaType>();
    Stream.of(MethodAnswers.THROWS, MethodAnswers.EXCEPTION, MethodAnswers.ARGUMENTS)
        .forEach(question -> occasional.put(question, Types.of(Object.class)));
    schema
        .parameters()
        .forEach((input, type) -> occasional.put(MethodAnswers.ARGUMENTS + "." + input, type));
    occasional.putAll(schema.collaborators().answerTypes());
    var inputs = new LinkedHashMap<>(schema.inputs());
    inputs.putAll(schema.collaborators().results());
    inputs.putAll(schema.externalFacts());
    stepsOf(subject).forEach(step -> inputs.putIfAbsent(step, Types.of(Object.class)));
    for (Setting setting : settings) {
      setting.unmatched.match(new DeclaredPaths(occasional));
      for (var types : setting.takesInputs ? List.of(answers, inputs) : List.of(answers)) {
        var declared = new DeclaredPaths(types);
        setting.unmatched.match(declared);
        setting.advice.add(declared.list());
      }
    }
  }

  private static List<String> stepsOf(DiffSubject subject) {
    return subject.code().capability(Steps.class).stream()
        .flatMap(steps -> steps.steps().stream())
        .map(Steps.Declared::name)
        .toList();
  }

  /**
   * Returns those that match nothing.
   *
   * @param sawAll whether every decision was noticed; if not, the others are read now
   */
  List<UnmatchedName> unmatched(DiffSetup setup, boolean sawAll) {
    if (allHaveMatched()) {
      return List.of();
    }
    setup.loaded().forEach(this::declare);
    if (!sawAll && !allHaveMatched()) {
      readThrough(setup);
    }
    var code = new ArrayList<CodeVocabulary>();
    for (DiffSubject subject : setup.loaded()) {
      code.add(setup.vocabularies().of(subject.schema()));
      code.add(CodeVocabulary.of(Set.of(), stepsOf(subject), List.of()));
    }
    var errors = new ArrayList<UnmatchedName>();
    for (Setting setting : settings) {
      for (String name : setting.unmatched.names()) {
        errors.add(
            new UnmatchedName(
                setting.name,
                name,
                "which is no %s or path in one%s"
                    .formatted(
                        setting.takesInputs ? "input, step, question" : "question",
                        setting.advice.about(name, path -> withoutData(path, code)))));
      }
    }
    return errors;
  }

  /** Puts {@code *} for each key that does not stand in the code. */
  static ValuePath withoutData(ValuePath path, List<CodeVocabulary> code) {
    return new ValuePath(
        path.segments().stream()
            .map(
                key ->
                    code.stream().anyMatch(words -> words.hasKey(key.name()))
                        ? key
                        : ValuePath.Segment.ANY)
            .toList());
  }

  private void readThrough(DiffSetup setup) {
    setup
        .rescan()
        .visit(
            (item, subject, recorded) -> {
              declare(subject);
              notice(item, recorded, Map.of(), List.of());
              return !allHaveMatched();
            });
  }
}
