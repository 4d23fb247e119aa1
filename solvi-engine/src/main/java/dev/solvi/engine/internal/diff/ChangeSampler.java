package dev.solvi.engine.internal.diff;

import dev.solvi.engine.internal.compare.ReviewItem;
import dev.solvi.engine.internal.diff.logic.LogicDigest;
import dev.solvi.engine.internal.model.GoalException;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.run.GoalContext;
import dev.solvi.engine.internal.source.DecisionPlace;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Draws changed decisions from all of a diff's groups in turn, so that a rare kind is seen too. */
public final class ChangeSampler {
  /**
   * What was drawn.
   *
   * @param refusal why nothing could be; else null
   * @param candidates how many decisions have another answer, and are not accepted
   * @param groups how many groups they are in
   * @param groupsDrawn how many of those have a decision in the sample
   */
  public record Sample(
      @Nullable GoalResult refusal,
      List<ReviewItem> decisions,
      long candidates,
      int groups,
      int groupsDrawn,
      long errors) {
    static Sample refused(GoalResult why) {
      return new Sample(why, List.of(), 0, 0, 0, 0);
    }
  }

  /**
   * A decision's random rank in the draw. It depends on the decision's number alone, and so not on
   * threads or on other decisions.
   */
  private record Ticket(long value, long number) {}

  private static final int MAX_GROUPS = 1000;
  private static final Comparator<Ticket> BY_VALUE =
      Comparator.comparingLong(Ticket::value).thenComparingLong(Ticket::number);

  private final Map<ChangeKind, NavigableSet<Ticket>> lowest = new LinkedHashMap<>();
  private final NavigableSet<Ticket> ofFurtherGroups = new TreeSet<>(BY_VALUE);
  private final long seed;
  private final int size;
  private long candidates;

  private ChangeSampler(long seed, int size) {
    this.seed = new SplittableRandom(seed).nextLong();
    this.size = size;
  }

  /**
   * Re-runs the baseline, holding only numbers, and then re-runs those that were drawn.
   *
   * @throws GoalException if the baseline cannot be read
   */
  public static Sample draw(GoalContext context, Request.Diff request, long seed, int size)
      throws IOException {
    var setup = new DiffSetup(context, request);
    if (!setup.hasSubjects()) {
      return Sample.refused(DiffGoal.NO_SUBJECT);
    }
    var acceptances =
        new Acceptances(
            setup, AcceptFile.read(context.layout()), new LogicDigest(context.layout(), request));
    acceptances.verify(false);
    var sampler = new ChangeSampler(seed, size);
    DiffPass pass = DiffPass.over(setup, acceptances, DiffPass.Follower.telling(sampler::add));
    pass.requireDecisions(setup);
    if (pass.wasForOthers(request.onlyModule())) {
      return Sample.refused(DiffGoal.NO_DECISION);
    }
    DiffResult result =
        DiffGate.judge(
            setup,
            pass,
            DiffFigures.of(setup, pass.tally(), null),
            UnmatchedName.after(setup, pass.tally()),
            all -> AcceptanceObjections.NONE);
    if (!result.faults().isEmpty()) {
      GoalResult shown = DiffConsole.of(result);
      return Sample.refused(
          new GoalResult(
              GoalResult.Verdict.BROKEN, "no review was made: " + shown.summary(), shown.lines()));
    }
    Set<Long> drawn = sampler.drawn();

    return new Sample(
        null,
        new ChangeReviewItems(setup).at(drawn),
        sampler.candidates,
        sampler.lowest.size(),
        (int)
            sampler.lowest.values().stream()
                .filter(
                    tickets -> tickets.stream().anyMatch(ticket -> drawn.contains(ticket.number())))
                .count(),
        result.totals().errors());
  }

  private void add(DecisionPlace place, DecisionFinding.Difference change) {
    List<ChangeKind> kinds = change.isAccepted() ? List.of() : change.movedAnswers();
    candidates += kinds.isEmpty() ? 0 : 1;
    var ticket = new Ticket(new SplittableRandom(seed + place.number()).nextLong(), place.number());
    for (ChangeKind kind : kinds) {
      NavigableSet<Ticket> tickets =
          lowest.size() < MAX_GROUPS
              ? lowest.computeIfAbsent(kind, unused -> new TreeSet<>(BY_VALUE))
              : lowest.getOrDefault(kind, ofFurtherGroups);
      tickets.add(ticket);
      if (tickets.size() > size) {
        tickets.pollLast();
      }
    }
  }

  /** Each group in turn gives its lowest ticket that no other group has given. */
  private Set<Long> drawn() {
    var turns = new ArrayDeque<Iterator<Ticket>>();
    lowest.values().forEach(tickets -> turns.add(tickets.iterator()));
    turns.add(ofFurtherGroups.iterator());
    var numbers = new HashSet<Long>();
    while (numbers.size() < size && !turns.isEmpty()) {
      Iterator<Ticket> group = turns.remove();
      while (group.hasNext()) {
        if (numbers.add(group.next().number())) {
          turns.add(group);
          break;
        }
      }
    }
    return numbers;
  }
}
