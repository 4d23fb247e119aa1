package dev.solvi.engine.internal.cases;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.casefile.Case;
import dev.solvi.engine.internal.casefile.Judge;
import dev.solvi.engine.internal.casefile.Rewriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** Makes failing cases expect what the code now gives, for {@code -Dsolvi.accept=cases}. */
public final class Corrector implements Witness {
  private final Map<Integer, Map<String, JsonNode>> corrections = new HashMap<>();

  @Override
  public void judged(Case theCase, Judge.Findings findings) {
    if (findings.errors().isEmpty() && !findings.corrections().isEmpty()) {
      corrections.put(theCase.index(), findings.corrections());
    }
  }

  /** Rewrites the file whose cases have just been run, and returns how many of them changed. */
  public int rewrite(Path file) throws IOException {
    int count = corrections.size();
    if (count > 0) {
      Rewriter.rewrite(file, corrections);
      corrections.clear();
    }
    return count;
  }
}
