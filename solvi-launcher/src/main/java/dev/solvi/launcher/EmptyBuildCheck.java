package dev.solvi.launcher;

import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.GoalResult.Verdict;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Fails a build in which no module had anything to do for the goal. A single module may. */
final class EmptyBuildCheck {
  /**
   * How to say that a goal did nothing.
   *
   * @param done as in "nothing was checked"
   * @param inAnyModule the reason to give where several modules each had their own
   */
  private record Wording(String done, String inAnyModule) {}

  private static final Set<Goal> WRITERS =
      EnumSet.of(Goal.INIT, Goal.PIN, Goal.RECORD, Goal.REGIONS, Goal.REVIEW);

  private static final String NO_SUBJECT =
      "no module has the subject that was named, or else cases or a catalog";

  private final Launch launch;
  private final CommandSyntax syntax;

  EmptyBuildCheck(Launch launch) {
    this.launch = launch;
    this.syntax = launch.syntax();
  }

  /** Checks the results of the modules that took part, out of so many that ran the goal. */
  void check(List<GoalResult> results, int modules) {
    if (results.isEmpty() || results.stream().anyMatch(GoalResult::didWork)) {
      return;
    }
    Wording wording = wording();
    // No selection of modules excuses a goal that was asked for a file.
    boolean checks = !WRITERS.contains(launch.goal());
    String undone = "nothing was " + wording.done() + ": ";
    for (GoalResult result : results) {
      if (result.verdict() == Verdict.UNMATCHED) {
        throw new LaunchException(undone + result.summary());
      }
    }
    String problem = undone + (modules == 1 ? results.get(0).summary() : wording.inAnyModule());
    if (results.size() < modules) {
      launch.warn(problem + ", apart from those skipped");
    } else if (launch.reactor().isPartial() && checks) {
      launch.warn(problem + ", in the part of the build that was selected");
    } else if (checks && results.stream().anyMatch(result -> !result.unclaimed().isEmpty())) {
      throw new LaunchException(
          undone
              + "all cases are for the running service, which %s asks through solvi's integration-test goal"
                  .formatted(syntax.fullBuild()));
    } else {
      throw new LaunchException(problem + ". " + advice());
    }
  }

  private Wording wording() {
    return switch (launch.goal()) {
      case COMPARE -> new Wording("checked", NO_SUBJECT);
      case HONESTY -> new Wording("measured", "no module has a labelled set or a case file");
      case INIT -> new Wording("written", "no module has the class");
      case PIN -> new Wording("pinned", "no module has such a corpus");
      case RECORD -> new Wording("recorded", "no module has a subject for the inputs");
      case REGIONS -> new Wording("analysed", NO_SUBJECT);
      case REVIEW -> new Wording("reviewed", "no module has a part in it");
      default -> new Wording("checked", "no module has a case file");
    };
  }

  private String advice() {
    String method = syntax.advice("%s=com.acme.Class#method", Options.METHOD);
    return switch (launch.goal()) {
      case COMPARE, REGIONS, REVIEW -> "See " + syntax.help(launch.goal());
      case EXPLAIN ->
          syntax.advice(
              "For a JUnit test, run %s first, or name it: %s=PriceTest#rounds",
              syntax.unitTests(), Options.TEST);
      case INIT -> "Check its name and its package";
      case PIN ->
          syntax.advice(
              "Make a corpus with %s %s=src/test/resources/real.corpus.json %s %s=inputs.csv",
              Goal.PIN, Options.CORPUS, method, Options.INPUTS);
      case RECORD ->
          syntax.advice("Name the code with %s or %s=com.acme.Catalog", method, Options.TASK);
      default -> syntax.advice("Write a first one with %s %s", Goal.INIT, method);
    };
  }
}
