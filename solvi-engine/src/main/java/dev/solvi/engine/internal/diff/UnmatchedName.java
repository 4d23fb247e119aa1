package dev.solvi.engine.internal.diff;

import java.util.List;
import java.util.stream.Stream;

/**
 * A name or a path in a setting that matches nothing in the code or the decisions.
 *
 * @param why goes on after the name and a comma
 */
record UnmatchedName(String setting, String name, String why) {
  /**
   * Returns those of all a diff's settings. Where that takes more than a pass has seen, it reads
   * the baseline again.
   */
  static List<UnmatchedName> after(DiffSetup setup, DiffTally pass) {
    boolean sawAll = pass.read() == pass.same + pass.changed && setup.passIsOverAllOfItsOwn();
    List<UnmatchedName> paths = setup.namedPaths().unmatched(setup, sawAll);
    List<UnmatchedName> calls = BoundaryNames.unmatched(setup);
    return Stream.of(setup.rescan().unmatchedRefactorings(), paths, calls)
        .flatMap(List::stream)
        .toList();
  }

  /** Whether it is among those that another slice has left unmatched. */
  boolean isAmong(List<UnmatchedName> others) {
    return others.stream().anyMatch(it -> it.setting.equals(setting) && it.name.equals(name));
  }

  String message() {
    return "solvi.%s has \"%s\", %s".formatted(setting, name, why);
  }
}
