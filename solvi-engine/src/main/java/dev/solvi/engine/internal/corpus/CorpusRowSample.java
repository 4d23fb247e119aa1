package dev.solvi.engine.internal.corpus;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Counts rows, and describes the first so many. */
final class CorpusRowSample {
  private static final int MAX_DESCRIBED = 1_000;

  private final List<String> first = new ArrayList<>();
  private int count;

  void add(Supplier<String> description) {
    if (++count <= MAX_DESCRIBED) {
      first.add(description.get());
    }
  }

  CorpusResult.Listed rows() {
    return new CorpusResult.Listed(count, first);
  }
}
