package dev.solvi.regions.internal.trial;

import dev.solvi.engine.internal.classloading.EarlierClassPath;
import dev.solvi.engine.internal.coverage.CoverageClassLoader;
import dev.solvi.engine.internal.protocol.SearchSettings;
import dev.solvi.engine.internal.protocol.SolverRequest;
import dev.solvi.engine.internal.run.GoalContext;
import dev.solvi.engine.internal.run.GuardedSubject;
import dev.solvi.engine.internal.run.SubjectLoader;
import dev.solvi.engine.internal.variant.VariantRunner;
import dev.solvi.engine.internal.vary.SlotLimits;
import dev.solvi.regions.internal.decision.SymbolicDecision;
import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;

/**
 * A copy of each build with probes, which guide a search, halt a run that hangs or would end the
 * JVM, and keep it from live systems. They are not the solver's copies, whose state must stay as it
 * was set up.
 */
public final class ProbedBuilds {

  final VariantRunner runner;
  final SolverRequest request;

  private final Supplier<SubjectLoader> newCurrent;
  private final Supplier<SubjectLoader> newEarlier;
  private final SubjectLoader current;
  private final SubjectLoader earlier;
  private boolean withoutStubs;

  /**
   * Prepares the copies; classes are loaded when a subject needs them.
   *
   * @param libraries those of the earlier build
   */
  public ProbedBuilds(
      GoalContext context, SolverRequest request, ClassLoader libraries, EarlierClassPath build)
      throws IOException {
    SolverRequest.Effort effort = request.effort();
    List<String> ranges = request.space().ranges();
    SearchSettings settings =
        SearchSettings.NONE
            .with(
                new SearchSettings.Variation(
                    effort.seed(), "", List.of(), ranges, effort.maxSteps()))
            .with(new SearchSettings.Scope(request.modules(), List.of(), List.of(), List.of()));
    this.request = request;
    this.runner =
        new VariantRunner(context, settings, new SlotLimits(List.of(), ranges), name -> false);
    CoverageClassLoader probed = runner.copy().loader();
    this.newCurrent = () -> new SubjectLoader(probed.ofThisBuild(), context.layout());
    this.newEarlier =
        () -> new SubjectLoader(probed.ofEarlierBuild(libraries, build), context.layout());
    this.current = new SubjectLoader(probed, context.layout());
    this.earlier = newEarlier.get();
  }

  /** Gives each receiver stand-ins for its stubs, whose answers are then generated. */
  public ProbedBuilds withoutStubs() {
    withoutStubs = true;
    current.replaceStubs();
    earlier.replaceStubs();
    return this;
  }

  /**
   * Sets a decision up in both copies.
   *
   * @throws VariantException if that fails
   */
  ProbedPair load(SymbolicDecision own, SymbolicDecision other) {
    return new ProbedPair(
        own,
        runner.copy().load(current, own.spec()),
        other,
        runner.copy().load(earlier, other.spec()));
  }

  /** Sets it up in new copies, in which no decision has left any state. */
  ProbedPair loadAfresh(ProbedPair pair) {
    return new ProbedPair(
        pair.own(),
        afresh(newCurrent.get(), pair.own()),
        pair.other(),
        afresh(newEarlier.get(), pair.other()));
  }

  private GuardedSubject afresh(SubjectLoader build, SymbolicDecision decision) {
    if (withoutStubs) {
      build.replaceStubs();
    }
    return runner.copy().load(build, decision.spec());
  }
}
