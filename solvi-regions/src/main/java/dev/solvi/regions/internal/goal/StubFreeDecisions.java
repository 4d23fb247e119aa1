package dev.solvi.regions.internal.goal;

import dev.solvi.engine.internal.solver.SolverClassLoader;
import dev.solvi.engine.internal.subject.SubjectSpec;
import dev.solvi.regions.internal.decision.SymbolicDecision;
import dev.solvi.regions.internal.decision.SymbolicDecisionLoader;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The current build once more, with stand-ins for the stubs of each {@code instance}. That two
 * versions agree on a stub's answers proves nothing of other answers.
 */
final class StubFreeDecisions {
  private final SolverSession session;
  private @Nullable SymbolicDecisionLoader build;

  StubFreeDecisions(SolverSession session) {
    this.session = session;
  }

  /**
   * Returns a decision without its stubs; nothing if it has none in either version.
   *
   * @param other the other version, set to replace its stubs too
   * @throws SubjectException if a stub cannot be replaced
   */
  Optional<SymbolicDecision> of(SymbolicDecision decision, SymbolicDecisionLoader other)
      throws IOException {
    if (build == null) {
      build =
          session
              .load(SolverClassLoader.of(session.context.loader(), session.places))
              .withoutStubs();
    }
    SubjectSpec spec = decision.spec();
    SymbolicDecision free =
        build.of(spec, decision.cases(), session.context.scratch()).stream()
            .filter(each -> each.logic().question().equals(decision.logic().question()))
            .findFirst()
            .orElseThrow();
    session.counterpart(other, free);
    return build.hadStubs(spec) || other.hadStubs(spec) ? Optional.of(free) : Optional.empty();
  }
}
