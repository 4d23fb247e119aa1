package dev.solvi.bench.causes;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.solvi.bench.causes.MutantTrials.Trial;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MutantTrialsTest {
  @Test
  void aMutantsLineIsItsOnlyCause(@TempDir Path folder) throws IOException {
    List<Trial> trials = MutantTrials.run(MutatedClass.OF_THE_DESK, 6, folder);

    assertTrue(trials.size() >= 6, trials::toString);
    assertEquals(List.of(), trials.stream().filter(trial -> !trial.named()).toList());
  }
}
