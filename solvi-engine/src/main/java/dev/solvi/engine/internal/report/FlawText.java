package dev.solvi.engine.internal.report;

import static java.util.stream.Collectors.joining;

import dev.solvi.engine.internal.model.Flaw;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Words what is wrong in a file. */
public final class FlawText {
  private FlawText() {}

  /** Returns printable lines, each flaw after its {@code file:line}. */
  public static List<String> lines(String path, List<Flaw> flaws) {
    return flaws.stream()
        .map(flaw -> path + ":" + flaw.line() + "  " + flaw.message())
        .flatMap(text -> text.replace("\n", "\n  ").lines())
        .map(Text::printable)
        .toList();
  }

  /** Returns the flaws as one text for a result file, or null if there are none. */
  public static @Nullable String joined(String path, List<Flaw> flaws) {
    return flaws.isEmpty()
        ? null
        : flaws.stream()
            .map(flaw -> path + ":" + flaw.line() + ": " + flaw.message())
            .collect(joining("\n"));
  }
}
