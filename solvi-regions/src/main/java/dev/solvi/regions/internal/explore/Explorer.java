package dev.solvi.regions.internal.explore;

import dev.solvi.regions.internal.decision.Run;
import dev.solvi.regions.internal.machine.Gap;
import dev.solvi.regions.internal.machine.Site;
import dev.solvi.regions.internal.machine.Trail;
import dev.solvi.regions.internal.solve.Answer;
import dev.solvi.regions.internal.solve.Solver;
import dev.solvi.regions.internal.term.Assignment;
import dev.solvi.regions.internal.term.Conditions;
import dev.solvi.regions.internal.term.Term;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the paths of a decision: runs an input, solves for the other way of each step, and runs
 * again.
 */
final class Explorer {
  /** After so many failures at one place, the solver is spared further questions about it. */
  private static final int PATIENCE = 3;

  /** One way of one step. The paths that begin alike share theirs. */
  static final class Way {
    final @Nullable Way parent;
    final Trail.Step step;

    /** Whether the steps before it leave no other way. */
    boolean implied;

    Way(@Nullable Way parent, Trail.Step step) {
      this.parent = parent;
      this.step = step;
    }

    List<Way> fromTheStart() {
      var ways =
          new ArrayList<>(Stream.iterate(this, Objects::nonNull, way -> way.parent).toList());
      Collections.reverse(ways);
      return ways;
    }
  }

  /** A run, and its ways. */
  record Path(Run run, List<Way> ways) {
    /** Returns the conditions without those that follow from earlier ones. */
    List<Term> essentials() {
      return ways.stream().filter(way -> !way.implied).map(way -> way.step.held()).toList();
    }
  }

  /** The other way of a step, and an input that came as far. */
  private record Lead(Way taken, Assignment near) {}

  private record Side(Site site, boolean first) {}

  private final Function<Assignment, Run> decision;
  private final Solver solver;
  private final List<Term> within;
  private final Deque<Lead> fresh = new ArrayDeque<>();
  private final Deque<Lead> familiar = new ArrayDeque<>();
  private final Set<Side> seen = new HashSet<>();
  private final Map<Site, Integer> failures;
  private final Set<Gap> gaps = new LinkedHashSet<>();
  private @Nullable Assignment start;

  /**
   * Takes the conditions to stay within, and an input that meets them.
   *
   * @param failures how often the solver could not tell, by place; shared by the searches in one
   *     decision
   */
  Explorer(
      Function<Assignment, Run> decision,
      Solver solver,
      List<Term> within,
      Assignment start,
      Map<Site, Integer> failures) {
    this.decision = decision;
    this.solver = solver;
    this.within = within;
    this.start = start;
    this.failures = failures;
  }

  /** Returns what has been met so far that keeps the paths from being all. */
  Set<Gap> gaps() {
    return gaps;
  }

  /**
   * Returns another path. Branches that no path has taken come first, so that a cap leaves the
   * greatest variety.
   */
  Optional<Path> next() {
    Optional<Path> path = Optional.ofNullable(start).flatMap(input -> follow(input, List.of()));
    start = null;
    while (path.isEmpty() && !(fresh.isEmpty() && familiar.isEmpty())) {
      boolean choosy = !fresh.isEmpty();
      Lead lead = (choosy ? fresh : familiar).removeFirst();
      if (choosy && seen.contains(new Side(lead.taken().step.site(), !lead.taken().step.first()))) {
        familiar.addLast(lead);
      } else {
        path = pursue(lead);
      }
    }
    return path;
  }

  private Optional<Path> pursue(Lead lead) {
    Trail.Step step = lead.taken().step;
    Term wanted = Conditions.not(step.held());
    List<Way> ways =
        new Way(lead.taken().parent, new Trail.Step(wanted, step.site(), !step.first()))
            .fromTheStart();
    List<Term> conditions =
        Stream.concat(
                within.stream(),
                ways.stream().filter(way -> !way.implied).map(way -> way.step.held()))
            .toList();
    Answer answer =
        failures.getOrDefault(step.site(), 0) < PATIENCE
            ? solver.solve(conditions, lead.near())
            : solver.guess(conditions, lead.near());
    if (answer instanceof Answer.Unknown unknown
        && failures.merge(step.site(), 1, Integer::sum) <= PATIENCE) {
      gaps.add(new Gap(step.site().where(), unknown.why() + " whether " + wanted + " can hold"));
    } else if (answer instanceof Answer.Unknown) {
      gaps.add(new Gap(step.site().where(), "further ways through this branch were not searched"));
    }
    lead.taken().implied = answer instanceof Answer.Impossible;
    return answer instanceof Answer.Found found ? follow(found.input(), ways) : Optional.empty();
  }

  private Optional<Path> follow(Assignment input, List<Way> expected) {
    Run run = decision.apply(input);
    gaps.addAll(run.gaps());
    List<Trail.Step> steps = run.steps();
    for (int i = 0; i < expected.size(); i++) {
      if (i >= steps.size() || !steps.get(i).held().equals(expected.get(i).step.held())) {
        if (gaps.isEmpty()) {
          gaps.add(
              new Gap(
                  expected.get(i).step.site().where(), "the code does not go the same way twice"));
        }
        return Optional.empty();
      }
    }
    var ways = new ArrayList<>(expected);
    for (Trail.Step step : steps.subList(expected.size(), steps.size())) {
      var way = new Way(ways.isEmpty() ? null : ways.get(ways.size() - 1), step);
      ways.add(way);
      way.implied = within.contains(step.held());
      if (!way.implied) {
        fresh.addLast(new Lead(way, input));
      }
    }
    steps.forEach(step -> seen.add(new Side(step.site(), step.first())));
    return Optional.of(new Path(run, ways));
  }
}
