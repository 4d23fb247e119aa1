package dev.solvi.engine.internal.stability;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.solvi.engine.internal.casefile.CaseFileException;
import dev.solvi.engine.internal.protocol.Attendant;
import dev.solvi.engine.internal.protocol.Layout;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.SubjectName;
import dev.solvi.engine.internal.protocol.Target;
import dev.solvi.engine.internal.subject.Subjects;
import dev.solvi.hardening.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.provider.MethodSource;

class CorpusFuzzTest {
  private static final SubjectName EXCESS =
      new SubjectName(SubjectName.Kind.METHOD, "com.acme.claims.Excess#of");

  @TempDir static Path module;

  static Stream<Named<byte[]>> seeds() throws IOException {
    return Samples.seeds("excess.corpus.json");
  }

  @MethodSource("seeds")
  @FuzzTest
  void pinningLeavesACorpusThatCanBeRead(byte[] content) throws IOException, CaseFileException {
    Path file = Files.write(module.resolve("any.corpus.json"), content);
    Corpus before;
    try {
      before = Corpus.survey(file);
    } catch (CaseFileException e) {
      Samples.assertClear(e);
      return;
    }
    if (EXCESS.equals(before.header().common().subject())) {
      Layout layout = Samples.layout(module);
      var request =
          new Request.Pin(
              List.of(file),
              new Target(null, null, null, null, List.of()),
              null,
              List.of(),
              List.of(),
              true);
      new Pinner(layout, new Subjects(Samples.fence(), layout), request, file)
          .pin(null, Attendant.NONE, module);
      assertThat(Corpus.survey(file).rows()).isEqualTo(before.rows());
    }
  }
}
