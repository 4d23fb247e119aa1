package dev.solvi.engine.internal.diff;

import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ModelDiffTest extends DiffFixture {
  @ParameterizedTest
  @ValueSource(strings = {"threads=1", "method=com.acme.models.Grader#linear"})
  void aModelsDecisionsAreComparedByTheirLabels(String setting) throws IOException {
    build(ShopClass.POST);
    write(
        "cases.json",
        """
        {'method': 'com.acme.models.Grader#linear', 'model': {},
         'cases': [{'state': {'marks': [3, 2]}, 'expected': {'label': 0}}]}""");
    write(
        "log.jsonl",
        lines(2, n -> "{'state': {'marks': [%d, 2]}, 'answers': {'label': 0}}".formatted(4 * n)));

    diff("log.jsonl", "cases=cases.json", setting).fails().counts("1 same, 1 changed");
  }
}
