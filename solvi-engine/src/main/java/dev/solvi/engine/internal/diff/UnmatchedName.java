package dev.solvi.engine.internal.diff;

import static java.util.Comparator.comparing;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A name or a path in a setting that matches nothing in the code or the decisions.
 *
 * @param why goes on after the name and a comma
 */
record UnmatchedName(String setting, String name, String why) {
  private static final Comparator<UnmatchedName> MOST_TELLING =
      comparing((UnmatchedName it) -> it.why.contains("did you mean"))
          .thenComparingInt(it -> it.why.length());

  /**
   * Returns those of all a diff's settings. Where that takes more than a pass has seen, it reads
   * the baseline again.
   */
  static List<UnmatchedName> after(DiffSetup setup, DiffTally pass) {
    boolean sawAll = pass.read() == pass.same + pass.changed && setup.passLeavesNothingOut();
    List<UnmatchedName> paths = setup.namedPaths().unmatched(setup, sawAll);
    List<UnmatchedName> calls = BoundaryNames.unmatched(setup);
    return Stream.of(setup.rescan().unmatchedRefactorings(), paths, calls)
        .flatMap(List::stream)
        .toList();
  }

  /** Returns it if another slice has not matched it either, with the better advice of the two. */
  Optional<UnmatchedName> ifAlsoIn(List<UnmatchedName> others) {
    return others.stream()
        .filter(other -> other.setting.equals(setting) && other.name.equals(name))
        .findFirst()
        .map(other -> MOST_TELLING.compare(other, this) > 0 ? other : this);
  }

  String message() {
    return "solvi.%s has \"%s\", %s".formatted(setting, name, why);
  }
}
