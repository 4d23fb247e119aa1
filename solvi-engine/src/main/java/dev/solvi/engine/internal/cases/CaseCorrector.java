package dev.solvi.engine.internal.cases;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.source.casefile.Example;
import dev.solvi.engine.internal.source.casefile.JsonCaseRewriter;
import dev.solvi.engine.internal.source.casefile.OutcomeComparer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** Makes failing cases expect what the code now gives, for {@code -Dsolvi.accept=cases}. */
public final class CaseCorrector implements CaseListener {
  private final Map<Integer, Map<String, JsonNode>> corrections = new HashMap<>();

  @Override
  public void judged(Example theCase, OutcomeComparer.Findings findings) {
    if (findings.errors().isEmpty() && !findings.corrections().isEmpty()) {
      corrections.put(theCase.index(), findings.corrections());
    }
  }

  /** Rewrites the file whose cases have just been run, and returns how many of them changed. */
  public int rewrite(Path file) throws IOException {
    int count = corrections.size();
    if (count > 0) {
      JsonCaseRewriter.rewrite(file, corrections);
      corrections.clear();
    }
    return count;
  }
}
