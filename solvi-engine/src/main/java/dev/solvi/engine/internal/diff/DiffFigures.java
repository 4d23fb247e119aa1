package dev.solvi.engine.internal.diff;

import dev.solvi.engine.internal.diff.impact.ImpactReport;
import dev.solvi.engine.internal.report.ValueDisclosure;
import dev.solvi.internal.json.ValuePath;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a finished pass comes to, before it is judged.
 *
 * @param groups with where they lie, and without those of unstable paths
 * @param unstable the groups of the paths at which two runs of the same code differ
 */
record DiffFigures(
    DiffResult.Totals totals,
    List<DiffResult.Group> groups,
    List<DiffResult.Group> unstable,
    ImpactReport impact) {

  static DiffFigures of(DiffSetup setup, DiffTally tally, @Nullable GroupLocator locator)
      throws IOException {
    DiffResult.Totals totals = totals(tally, setup.request().onlyModule());
    var disclosure = new ValueDisclosure(setup.request().showValues());
    List<DiffResult.Group> all = groups(tally.groups, disclosure);
    List<DiffResult.Group> stable =
        all.stream().filter(group -> !isUnstable(group, tally)).toList();
    List<DiffResult.Group> located =
        locator == null ? stable : locator.locate(stable, tally, false);
    return new DiffFigures(
        totals,
        located,
        all.stream().filter(group -> isUnstable(group, tally)).toList(),
        new ImpactReport(
            setup.impact(),
            tally.impact,
            located.stream().map(DiffResult.Group::asAChange).toList(),
            disclosure,
            totals.accepted(),
            totals.errors()));
  }

  /** A decision that no code here answers is an error, unless another module may answer it. */
  private static DiffResult.Totals totals(DiffTally tally, boolean onlyModule) {
    long accepted = tally.accepted;
    long unclaimedErrors = onlyModule ? tally.unclaimedCount : 0;
    return new DiffResult.Totals(
        tally.same,
        tally.changed - accepted,
        accepted,
        tally.failed + unclaimedErrors,
        tally.filtered + tally.unclaimedCount - unclaimedErrors);
  }

  static List<DiffResult.Group> groups(
      GroupCounter<DiffTally.GroupKey> counted, ValueDisclosure disclosure) {
    return counted.map(
        (key, group) -> {
          ValuePath question = ValuePath.parse(key.kind().question());
          return new DiffResult.Group(
              key.kind(),
              group.count,
              group.base,
              disclosure.allowsShift(question, group.count) && !group.isMixed()
                  ? group.shift
                  : null,
              group.currency(),
              group.shifts.bins(count -> disclosure.allowsShift(question, count)),
              key.reason(),
              List.copyOf(group.examples),
              null);
        });
  }

  static boolean isUnstable(DiffResult.Group group, DiffTally tally) {
    return tally.unstable.stream().anyMatch(unstable -> unstable.covers(group.kind()));
  }
}
