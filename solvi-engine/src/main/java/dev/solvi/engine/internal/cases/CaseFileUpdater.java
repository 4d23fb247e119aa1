package dev.solvi.engine.internal.cases;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.compare.CaseVerdict;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.source.casefile.CaseFileScanner;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** Makes failing cases expect what the code gives, for {@code solvi.accept=cases}. */
public final class CaseFileUpdater implements CaseListener {
  private final Map<Integer, Map<String, JsonNode>> corrections = new HashMap<>();

  @Override
  public void judged(Example theCase, CaseVerdict verdict) {
    Map<String, JsonNode> answers = verdict.corrections(theCase);
    if (verdict.errors().isEmpty() && !answers.isEmpty()) {
      corrections.put(theCase.index(), answers);
    }
  }

  /** Rewrites the file whose cases have just been run, and returns how many of them changed. */
  public int rewrite(Path file) throws IOException {
    int count = corrections.size();
    if (count > 0) {
      var answers = Map.copyOf(corrections);
      corrections.clear();
      CaseFileScanner.formatOf(file).rewrite(file, answers);
    }
    return count;
  }
}
