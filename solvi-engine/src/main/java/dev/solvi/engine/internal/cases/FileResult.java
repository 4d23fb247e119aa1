package dev.solvi.engine.internal.cases;

import dev.solvi.engine.internal.model.Flaw;
import java.util.List;

/**
 * How a file went, apart from its cases.
 *
 * @param errors why it could not be run, or not to its end
 * @param filteredOut how many of its cases the filter left out
 * @param skipped how many were left for {@code integration-test}, as they need the running service
 */
public record FileResult(
    List<Flaw> errors,
    List<String> stackTrace,
    List<String> warnings,
    int filteredOut,
    int skipped) {

  static final String WHY_SKIPPED = "as only integration-test asks the running service";
}
