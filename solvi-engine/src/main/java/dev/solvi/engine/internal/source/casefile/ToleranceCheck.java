package dev.solvi.engine.internal.source.casefile;

import dev.solvi.engine.internal.files.CaseFiles;
import dev.solvi.engine.internal.model.Flaw;
import dev.solvi.internal.json.Names;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.Set;

/** Refuses a file whose {@code tolerance} names a question that does not exist. */
final class ToleranceCheck {
  private ToleranceCheck() {}

  /**
   * The code declares most questions, but not the keys of a map, so those that a case expects count
   * too. A corpus is only held to names that are nearly a declared one.
   */
  static void run(CaseSuite suite) throws CaseFileException {
    var unknown = new ArrayList<>(suite.header().tolerance().byQuestion().keySet());
    if (unknown.isEmpty()) {
      return;
    }
    Set<String> known = new LinkedHashSet<>(suite.types().questions().keySet());
    unknown.removeIf(name -> !Names.withSameKey(name, known).isEmpty());
    if (CaseFiles.isCorpus(suite.file())) {
      unknown.removeIf(name -> Names.nearest(name, known) == null);
    } else if (!unknown.isEmpty()) {
      suite.forEach(theCase -> known.addAll(theCase.expectation().answers().keySet()));
      unknown.removeIf(name -> !Names.withSameKey(name, known).isEmpty());
    }
    if (!unknown.isEmpty()) {
      int line = suite.header().line("tolerance");
      throw new CaseFileException(
          unknown.stream()
              .map(
                  name ->
                      new Flaw(
                          line,
                          "\"%s\" in \"tolerance\" is no question%s"
                              .formatted(name, Names.advice(name, known))))
              .toList());
    }
  }
}
