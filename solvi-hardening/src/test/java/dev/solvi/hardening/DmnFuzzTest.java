package dev.solvi.hardening;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.solvi.dmn.internal.model.DmnGraph;
import dev.solvi.dmn.internal.model.DmnModel;
import dev.solvi.dmn.internal.model.DmnNode;
import dev.solvi.dmn.internal.model.DmnType;
import dev.solvi.dmn.internal.model.FeelWords;
import dev.solvi.dmn.internal.xml.BadXmlException;
import dev.solvi.engine.internal.rules.RuleFile;
import dev.solvi.engine.internal.rules.RuleFiles;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.provider.MethodSource;

class DmnFuzzTest {
  private static final String NAME = "excess.dmn";

  static Stream<Named<byte[]>> seeds() throws IOException {
    return Samples.seeds(NAME);
  }

  @MethodSource("seeds")
  @FuzzTest
  void givesAModelWithItsEditsAndMutantsOrAClearError(byte[] content) throws IOException {
    try {
      var graph = new DmnGraph(List.of(new DmnModel(NAME, content)));
      for (DmnNode node : graph.closure(graph.nodes(), List.of())) {
        assertThat(DmnType.named(node.typeRef(), graph.main(), graph).inJava()).isNotNull();
        node.expressions()
            .forEach(text -> assertThat(FeelWords.variables(text)).doesNotContain(List.of()));
      }
    } catch (BadXmlException e) {
      Samples.assertClear(e);
      return;
    }
    RuleFile model = read(content);
    RuleFile sample = read(Samples.bytes(NAME));
    assertThat(model.constants()).doesNotHaveDuplicates();
    model.mutations().stream()
        .limit(20)
        .forEach(
            mutation -> assertThat(mutation.content().get()).isNotEmpty().isNotEqualTo(content));
    assertThat(model.since(model).list()).isEmpty();
    assertThat(model.since(sample).hybrid(edit -> edit % 2 == 0)).isNotEmpty();
    assertThat(sample.since(model).hybrid(edit -> edit % 2 == 1)).isNotEmpty();
  }

  private static RuleFile read(byte[] content) {
    return RuleFiles.read(NAME, content).orElseThrow();
  }
}
