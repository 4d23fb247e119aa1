package dev.solvi.maven;

import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.ServiceRequest;
import java.util.List;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugin.logging.Log;
import org.apache.maven.project.MavenProject;

/**
 * What a goal has done in all modules of a build. One module may have nothing to check; the last
 * one to finish fails the build if none had.
 */
final class Tally {
  /**
   * What to say of a build in which nothing was done.
   *
   * @param done as in "nothing was checked"
   * @param inAnyModule the reason, where several modules each had theirs
   * @param writes whether the goal was asked for a file, which no selection of modules excuses
   */
  record Lack(String done, String inAnyModule, String advice, boolean writes) {
    static Lack ofAGate(String inAnyModule, String advice) {
      return new Lack("checked", inAnyModule, advice, false);
    }

    static Lack ofAWriter(String done, String inAnyModule, String advice) {
      return new Lack(done, inAnyModule, advice, true);
    }
  }

  private static final Lack NO_CASES =
      Lack.ofAGate(
          "no module has a case file",
          "Write a first one with mvn solvi:init -Dsolvi.method=com.acme.Class#method");
  private static final String SKIPPED = "SKIPPED";

  private final Gathering gathering;
  private final Log log;
  private final Lack lack;

  Tally(Gathering gathering, Log log) {
    this(gathering, log, NO_CASES);
  }

  Tally(Gathering gathering, Log log, Lack lack) {
    this.gathering = gathering;
    this.log = log;
    this.lack = lack;
  }

  void skipped(MavenProject module) throws MojoFailureException {
    judge(gathering.add(module, List.of(SKIPPED, "")));
  }

  void add(MavenProject module, GoalResult outcome) throws MojoFailureException {
    judge(gathering.add(module, List.of(outcome.verdict().name(), outcome.summary())));
  }

  private void judge(List<List<String>> all) throws MojoFailureException {
    List<String> unmatched = reasons(all, GoalResult.Verdict.UNMATCHED.name());
    List<String> nothing = reasons(all, GoalResult.Verdict.NOTHING.name());
    int skipped = reasons(all, SKIPPED).size();
    if (skipped == all.size() || unmatched.size() + nothing.size() + skipped < all.size()) {
      return;
    }
    String undone = "nothing was " + lack.done() + ": ";
    if (!unmatched.isEmpty()) {
      throw new MojoFailureException(undone + unmatched.get(0));
    }
    String problem = undone + (all.size() == 1 ? nothing.get(0) : lack.inAnyModule());
    if (skipped > 0 || (gathering.isPartial() && !lack.writes())) {
      log.warn(
          problem
              + (skipped > 0
                  ? ", apart from those skipped"
                  : ", in the part of the build that was selected"));
      return;
    }
    boolean forAService =
        nothing.stream().anyMatch(why -> why.endsWith(ServiceRequest.NEEDS_A_SERVICE));
    throw new MojoFailureException(
        forAService
            ? "nothing was checked: all cases are for the running service, which mvn verify asks through solvi's integration-test goal"
            : problem + ". " + lack.advice());
  }

  private static List<String> reasons(List<List<String>> all, String verdict) {
    return all.stream()
        .filter(entry -> entry.get(0).equals(verdict))
        .map(entry -> entry.get(1))
        .toList();
  }
}
