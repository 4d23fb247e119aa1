package dev.solvi.engine.internal.corpus;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.SubjectName;
import dev.solvi.engine.internal.protocol.SubjectSelection;
import dev.solvi.engine.internal.run.CrashGuard;
import dev.solvi.engine.internal.run.SubjectLoader;
import dev.solvi.engine.internal.source.casefile.CaseFileException;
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
    CorpusFile before;
    try {
      before = CorpusFile.scan(file);
    } catch (CaseFileException e) {
      Samples.assertClear(e);
      return;
    }
    if (EXCESS.equals(before.header().common().subject())) {
      ModuleLayout layout = Samples.layout(module);
      var request =
          new Request.Pin(
              List.of(file),
              new SubjectSelection(null, null, null, null, List.of()),
              null,
              List.of(),
              List.of(),
              true);
      new CorpusPinner(layout, new SubjectLoader(Samples.fence(), layout), request, file)
          .pin(CrashGuard.NONE, module);
      assertThat(CorpusFile.scan(file).rows()).isEqualTo(before.rows());
    }
  }
}
