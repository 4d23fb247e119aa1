package dev.solvi.regions.internal.output;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.engine.internal.model.AnswerMaps;
import dev.solvi.engine.internal.model.EnumWords;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.report.GeneratedFileChecksum;
import dev.solvi.engine.internal.subject.SubjectSpec;
import dev.solvi.internal.bind.MethodAnswers;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.diff.AnswerValue;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonLayout;
import dev.solvi.internal.json.Names;
import dev.solvi.internal.json.ReservedKeys;
import dev.solvi.internal.json.ValuePath;
import dev.solvi.regions.internal.decision.ConcreteResult;
import dev.solvi.regions.internal.decision.MethodLogic;
import dev.solvi.regions.internal.decision.SymbolicDecision;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes tests as a case file. */
public final class CaseFileGenerator {
  private static final int VERSION = 1;

  private CaseFileGenerator() {}

  /**
   * Returns {@code Payments.authorize.regions.cases.json}, or for all questions of a catalog {@code
   * Leave.regions.cases.json}.
   */
  public static GeneratedRegionsFile fileFor(SymbolicDecision decision, Path output, String kind) {
    return GeneratedRegionsFile.beside(
        decision.owner(), output, String.join(".", decision.words()) + "." + kind, ".cases.json");
  }

  /** Returns the file's text for tests of one subject. */
  public static String text(List<GeneratedTest> tests, String command) {
    SubjectSpec spec = tests.get(0).decision().spec();
    ObjectNode header = Json.object().put("version", VERSION);
    String note =
        "Written by %s from what the code does now. Once edited, it is never replaced (%s).";
    header.put("note", note.formatted(command, GeneratedFileChecksum.BLANK));
    header.put(spec.name().kind().key(), spec.name().reference());
    if (spec.instance() != null) {
      header.put("instance", spec.instance());
    }
    if (spec.mapper() != null) {
      header.put("mapper", spec.mapper());
    }
    List<String> names = GeneratedTest.names(tests);
    return JsonLayout.blocks(
        header,
        "cases",
        IntStream.range(0, tests.size()).mapToObj(i -> entry(names.get(i), tests.get(i))).toList());
  }

  private static ObjectNode entry(String name, GeneratedTest test) {
    Query query = test.example().query();
    ObjectNode entry = Json.object().put("name", name);
    GeneratedTest.addTo(entry, "state", query);
    ConcreteResult result = test.example().result();
    ObjectNode expected = Json.object();
    if (result instanceof ConcreteResult.Threw threw) {
      Class<?> thrown = threw.type();
      entry.put(
          "throws", thrown.getSimpleName().isEmpty() ? thrown.getName() : thrown.getSimpleName());
      if (!Types.isPlatform(thrown)) {
        // "throws" also accepts a subclass.
        expected.put(MethodAnswers.THROWS, thrown.getName()).putNull(MethodAnswers.EXCEPTION);
      }
    } else {
      var answered = (ConcreteResult.Answered) result;
      String question = test.decision().logic().question();
      if (!query.questions().isEmpty()) {
        entry.set("ask", Json.array(query.questions()));
        entry.set("expected", Json.object().set(question, answered.answer()));
        return entry.set("status", Json.object().put(question, EnumWords.of(answered.status())));
      }
      // A property with the method's own name hides the result as a whole.
      boolean hidden = Names.match(question, Json.keys(answered.answer())) != null;
      if (hidden || isPartlyOpaque(answered.answer())) {
        expected.setAll(AnswerMaps.toJson(AnswerMaps.of(answered.answer()), AnswerValue::value));
      } else {
        expected.set(question, answered.answer());
      }
    }
    if (test.decision().logic() instanceof MethodLogic method && method.mayChangeArguments()) {
      expected.putNull(MethodAnswers.ARGUMENTS);
    }
    expected.setAll(result.withoutWrites().details());
    if (test.decision().logic() instanceof MethodLogic method && method.hasCollaborators()) {
      JsonNode again = test.decision().askWithOtherIds(query).details();
      for (String key : List.of(MethodAnswers.WRITES, MethodAnswers.CHANGED)) {
        addWhatRepeats(ValuePath.of(key), result.details(), again, expected);
      }
    }
    // No case can expect what solvi cannot see into; the regions name it as a gap.
    Json.keys(expected).stream()
        .filter(key -> isPartlyOpaque(expected.get(key)))
        .forEach(expected::remove);
    return expected.isEmpty() ? entry : entry.set("expected", expected);
  }

  /** Expects a value, or if it holds a fresh id, each of its other parts by its path. */
  private static void addWhatRepeats(
      ValuePath path, JsonNode details, JsonNode again, ObjectNode expected) {
    JsonNode value = path.gather(details);
    if (value.equals(path.gather(again)) && !isPartlyOpaque(value)) {
      expected.set(path.toString(), Json.orNull(value));
    } else {
      membersIn(path, value)
          .distinct()
          .forEach(member -> addWhatRepeats(member, details, again, expected));
    }
  }

  private static Stream<ValuePath> membersIn(ValuePath path, JsonNode value) {
    return value.isArray()
        ? IntStream.range(0, value.size()).boxed().flatMap(i -> membersIn(path, value.get(i)))
        : Json.keys(value).stream()
            .filter(key -> !key.startsWith("@"))
            .map(key -> path.member(value, key));
  }

  private static boolean isPartlyOpaque(JsonNode value) {
    return value.findParent(ReservedKeys.OPAQUE) != null;
  }
}
