package dev.solvi.engine.internal.diff;

import dev.solvi.engine.internal.diff.where.DecisionProfile;
import dev.solvi.engine.internal.diff.where.WhereSurvey;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.source.Baseline;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Tells a {@link GroupLocator} of a pass's decisions. It is idle until the first change that is not
 * accepted, and reads the decisions before that one again if the locator asks for them. With
 * segments it starts at once, since only a decision's run tells its segment.
 */
final class LazyProfiling implements DiffPass.Follower {
  private final DiffSetup setup;
  private final ChangeListener listener;
  private final DecisionProfiles profiles;
  private final GroupLocator locator;
  private final NumberSet missed = new NumberSet();
  private volatile boolean started;

  /** The listener hears of the changes too. */
  LazyProfiling(DiffSetup setup, WhereSurvey survey, ChangeListener listener) {
    this.setup = setup;
    this.listener = listener;
    this.profiles = new DecisionProfiles(setup, survey);
    this.locator = new GroupLocator(setup.request(), survey, this::addTheMissed);
    this.started = !setup.request().impact().by().isEmpty();
  }

  GroupLocator locator() {
    return locator;
  }

  @Override
  public @Nullable DecisionProfile profileIfNeeded(Example recorded) {
    return started && locator.isUsable() ? profiles.of(recorded) : null;
  }

  @Override
  public void add(DecisionChecker.Checked decision) throws IOException {
    decision.tell(listener);
    if (!locator.isUsable() || !(decision.finding() instanceof DecisionFinding.Compared compared)) {
      return;
    }
    Baseline.Item item = decision.item();
    if (started || !compared.difference().isAccepted()) {
      started = true;
      DecisionProfile profile = decision.profile() != null ? decision.profile() : profiles.of(item);
      locator.add(
          profile == null
              ? null
              : profiles.survey().inSegments(profile, compared.sample().segments()),
          compared.changes());
    } else if (item.number() > missed.last()) {
      missed.add(item.number());
    } else {
      locator.giveUp(); // only a damaged store has such numbers
    }
  }

  /** A store may have been purged meanwhile, and then they are not all there. */
  private boolean addTheMissed() throws IOException {
    if (missed.size() == 0) {
      return true;
    }
    var found = new AtomicLong();
    BaselineRescan.ofThePass(setup)
        .<List<DecisionProfile>>fold(
            missed.last(),
            ArrayList::new,
            (batch, item) -> {
              DecisionProfile profile = missed.contains(item.number()) ? profiles.of(item) : null;
              if (profile != null) {
                batch.add(profile);
              }
              return batch;
            },
            (none, batch) -> {
              found.addAndGet(batch.size());
              batch.forEach(this::addUnchanged);
              return none;
            });
    return found.get() == missed.size();
  }

  private void addUnchanged(DecisionProfile profile) {
    try {
      profiles.survey().add(profile, 1);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
