package dev.solvi.engine.internal.files;

import java.util.List;

/**
 * What the user has said of where a module's own logic ends.
 *
 * @param watched the types that are collaborators, by their full or simple names
 * @param reads the calls that only read, each as {@code bureau.score}, or {@code bureau} for all
 * @param writes those that write, likewise
 */
public record ModuleBoundary(List<String> watched, List<String> reads, List<String> writes) {
  /** Leaves all of it to solvi. */
  public static final ModuleBoundary INFERRED = new ModuleBoundary(List.of(), List.of(), List.of());
}
