package dev.solvi.engine.internal.worker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.engine.internal.explain.Explanation;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.SearchSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("current-jackson")
class ExplainingModelsTest extends SearchFixture {
  private static final String GRID = "'range': [0, 10], 'step': 1";
  private static final String CLOSE =
      "{'name': 'close', 'state': {'marks': [3, 2, 5]}, 'expected': {'label': 1}}";

  @BeforeEach
  void explain() {
    vary(0, List.of(), List.of());
    search = search.with(new SearchSettings.Explaining(3, 1000, 0, true));
  }

  private Searched model(String method, String model, String cases) {
    return run(
        "{'method': 'com.acme.models.Grader#%s',\n'model': {%s},\n'cases': [%s]}"
            .formatted(method, model, cases));
  }

  private static String red(Searched result) {
    assertThat(result.goal().verdict()).as(result::console).isEqualTo(GoalResult.Verdict.FAILED);
    return result.console().replace('"', '\'');
  }

  @Test
  void aWrongLabelFailsAndIsExplainedInEveryReport() throws IOException {
    Searched result =
        model("linear", GRID + ", 'hidden': 'layer', 'gradient': 'slope', 'shape': [1, 3]", CLOSE);

    assertThat(red(result))
        .contains(
            "label: expected 1, got 0",
            "passes with marks[0] 6 (is 3; not yet with 5)",
            "at distance 0.007505; label 1 (p 0.8176), loss 0.2014, by sparse search",
            "variants: marks[2]",
            "the input itself gets label 0 (p 0.989), loss 4.511",
            "cosine distance of the hidden layer",
            "the model's own gradient");
    assertThat(written("solvi/explain.json"))
        .contains(
            "\"vector\":{\"name\":\"marks\",\"values\":[3.0,2.0,5.0],\"shape\":[1,3],\"loss\":4.511",
            "\"measure\":\"hidden\"",
            "\"loss\":0.2014",
            "\"passing\":[{\"changes\":[{\"path\":\"marks[0]\",\"from\":3,\"to\":6,\"edge\":5}],\"distance\":0.0075");
    try (Stream<Path> files = Files.list(module.resolve("target/surefire-reports"))) {
      assertThat(files).anySatisfy(xml -> assertThat(xml).content(UTF_8).contains("loss 0.2014"));
    }
  }

  @Test
  void aRightLabelPassesAndIsExplainedOnRequest() {
    String right = CLOSE.replace("'label': 1", "'label': 0");
    Searched unasked = model("linear", GRID, right);
    filter = "close";

    assertThat(unasked.goal().verdict()).isEqualTo(GoalResult.Verdict.PASSED);
    assertThat(unasked.explanations()).isEmpty();
    Explanation asked = model("linear", GRID, right).explanations().get(0);
    assertThat(asked.passes()).isTrue();
    assertThat(asked.failing())
        .anyMatch(variant -> variant.changes().toString().contains("marks[0] 6 (is 3;"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"floats", "wholes", "lists"})
  void vectorsMayBeOfOtherNumberTypes(String method) {
    assertThat(red(model(method, GRID + ", 'protected': [0]", CLOSE)))
        .contains("passes with marks[1] 7 (is 2; not yet with 6)")
        .doesNotContain("marks[0]", "no answer");
  }

  @Test
  void floatsTakeStepsThatTheyCannotHoldExactly() {
    assertThat(red(model("floats", "'range': [0, 10], 'protected': [1]", CLOSE)))
        .contains("passes with marks[0] 5.3 (is 3; not yet with 5.2)")
        .doesNotContain("no answer");
  }

  @Test
  void wholeNumbersMoveByWholeSteps() {
    assertThat(red(model("wholes", "", CLOSE)))
        .contains("passes with marks[0] 6 (is 3; not yet with 5)")
        .doesNotContain("no answer");
  }

  @Test
  void labelsMayHaveNames() {
    String named = GRID + ", 'labels': ['poor', 'VERY_GOOD']";

    assertThat(red(model("linear", named, CLOSE.replace("1}", "'very good'}"))))
        .contains("label: expected very good, got poor", "label VERY_GOOD (p 0.8176)");
    assertThat(red(model("linear", named, CLOSE.replace("1}", "'god'}"))))
        .contains("not explained: 'god' is none of the labels poor, VERY_GOOD");
  }

  @Test
  void allMethodsShareTheInstance() {
    Searched result =
        run(
            """
            {'method': 'com.acme.models.Grader#linear', 'instance': 'com.acme.models.Grader#lenient',
             'model': {%s, 'hidden': 'com.acme.models.Grader#layer'}, 'cases': [%s]}"""
                .formatted(GRID, CLOSE));

    // The cosine distance of (3, 20, 8.5) and (4, 20, 8.5).
    assertThat(red(result)).contains("marks[0] 4 (is 3), at distance 0.001005");
  }

  @Test
  void anotherCaseLeadsToWhatNoSearchWouldFind() {
    String other = "{'state': {'marks': [377, 611, 900]}, 'expected': {'label': 1}}";

    assertThat(red(model("needle", "'range': [0, 1000], 'step': 1", CLOSE + "," + other)))
        .contains("passes with marks[0] 377 (is 3) and marks[1] 611 (is 2)\n", "from another case");
  }

  @Test
  void aVariantThatHangsSpoilsNoOther() {
    assertThat(red(model("hanging", GRID, CLOSE)))
        .contains("passes with marks[1] 7", "no answer; the first: did not finish within");
  }

  @Test
  void theGoalsOwnRangesHoldToo() {
    vary(0, List.of(), List.of("marks=0..5"));

    assertThat(red(model("linear", GRID, CLOSE)))
        .contains("passes with marks[0] 5 (is 3) and marks[1] 3 (is 2)")
        .doesNotContain("No input that was varied", "no answer");
  }

  @Test
  void aFrozenVectorIsNotVaried() {
    vary(0, List.of("marks"), List.of());

    assertThat(red(model("linear", GRID, CLOSE)))
        .contains("the input has nothing that may be varied")
        .doesNotContain("passes with");
  }

  @Test
  void fuzzingKeepsToTheRangeAndTheShape() {
    search = search.with(new SearchSettings.Fuzzing(300, false, false));
    String right = "{'state': {'marks': [3, 2]}, 'expected': {'label': 0}}";

    assertThat(model("linear", GRID + ", 'shape': [2]", right).problems()).isEmpty();
    assertThat(model("linear", GRID, right).problems())
        .anyMatch(problem -> problem.contains("ArrayIndexOutOfBoundsException"));
  }

  @Test
  void theProbabilitiesCanBeExpectedToo() {
    String pinned =
        "{'state': {'marks': [3, 2, 5]}, 'expected': {'label': 0, 'linear': [%s]}, 'tolerance': 0.01}";

    assertThat(model("linear", GRID, pinned.formatted("0.99, 0.01")).goal().verdict())
        .isEqualTo(GoalResult.Verdict.PASSED);
    assertThat(red(model("linear", GRID, pinned.formatted("0.92, 0.08"))))
        .contains("linear[0]: expected 0.92, got 0.989", "passes with marks");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          linear    | 'hiden': 'layer'           | in 'model', unknown key 'hiden'; did you mean 'hidden'?
          linear    | 'hidden': 'layr'           | has no method layr; did you mean 'layer'?
          linear    | 'gradient': 'layer'        | and then the class as an int; found: layer(double[])
          linear    | 'range': [9, 1]            | in 'model', 'range' must be [low, high]
          linear    | 'range': 16                | in 'model', 'range' must be [low, high]
          linear    | 'range': [0, 4]            | marks[2] is outside the range 0..4
          linear    | 'range': [[0, 4], [0, 4]]  | marks has 3 elements, and there are 2 ranges
          linear    | 'step': -1                 | in 'model', a step is above 0, unlike -1
          linear    | 'protected': [1.5]         | 'protected' must be a list of whole numbers
          linear    | 'protected': [3]           | the index 3 cannot be protected
          linear    | 'shape': [8, 8]            | marks has 3 elements, and the shape is 8 x 8
          linear    | 'labels': ['a', 'a']       | 'labels' must be two or more different names
          linear    | 'labels': ['a', 'b', 'c']  | the model has 2 classes, and 'labels' names 3
          logits    | 'step': 1                  | if these are logits or scores, apply softmax
          undefined | 'step': 1                  | the model gave NaN for a probability
          words     | 'step': 1                  | words must return a flat list of numbers
          text      | 'step': 1                  | must take a double[], float[], int[] or List of numbers
          """)
  void aMistakeInTheModelIsNamedEvenIfTheLabelIsRight(String method, String model, String error) {
    assertThat(red(model(method, model, CLOSE.replace("1}", "0}")))).contains(error);
  }

  @Test
  void aStateWithoutTheVectorIsNamed() {
    assertThat(red(model("linear", "", CLOSE.replace("marks", "pixels"))))
        .contains("the state does not fit: it needs 'marks', with a flat list of numbers");
  }

  @Test
  void aModelNeedsAMethod() {
    assertThat(red(run("{'model': {}, 'cases': [" + CLOSE + "]}")))
        .contains("'model' goes with a 'method'");
  }

  @Test
  void anotherToolsFileWithAModelIsLeftAlone() {
    assertThat(run("{'model': 'large'}").console()).contains("left alone");
  }
}
