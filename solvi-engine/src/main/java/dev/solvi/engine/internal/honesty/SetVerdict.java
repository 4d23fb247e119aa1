package dev.solvi.engine.internal.honesty;

import dev.solvi.engine.internal.model.Flaw;
import dev.solvi.engine.internal.protocol.HonestyRequest;
import dev.solvi.engine.internal.report.Text;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How one set stands against its baseline.
 *
 * @param file from the module's folder
 * @param set null if only the baseline has it
 * @param now null unless the whole set was measured
 * @param before null if the baseline lacks the set
 * @param incomparable why the two cannot be held against each other; null if they can
 */
record SetVerdict(
    String file,
    @Nullable MeasuredSet set,
    HonestyBaseline.@Nullable Entry now,
    HonestyBaseline.@Nullable Entry before,
    @Nullable String incomparable,
    List<HonestyMetric> regressions) {

  static SetVerdict of(
      String file,
      MeasuredSet set,
      HonestyBaseline.@Nullable Entry before,
      HonestyRequest request) {
    if (!set.flaws.isEmpty()) {
      return new SetVerdict(file, set, null, before, "it could not be measured", List.of());
    }
    var now =
        new HonestyBaseline.Entry(
            file, set.digest.value(), set.cases, request.risk(), set.tally.metrics());
    String incomparable = before == null ? "it has no baseline" : difference(before, now);
    if (before == null || incomparable != null) {
      return new SetVerdict(file, set, now, before, incomparable, List.of());
    }
    List<HonestyMetric> regressions =
        Stream.of(HonestyMetric.values())
            .filter(
                metric ->
                    metric.regressed(
                        before.metrics().get(metric),
                        now.metrics().get(metric),
                        request.tolerance()))
            .toList();
    return new SetVerdict(file, set, now, before, null, regressions);
  }

  static SetVerdict gone(HonestyBaseline.Entry before) {
    String why = "it is in the baseline, but is gone or has no labels";
    return new SetVerdict(before.file(), null, null, before, why, List.of());
  }

  private static @Nullable String difference(
      HonestyBaseline.Entry before, HonestyBaseline.Entry now) {
    if (!before.digest().equals(now.digest())) {
      return "the set has changed since its baseline: "
          + (before.cases() == now.cases()
              ? "a case has other inputs or labels"
              : "it had %s, and has %s"
                  .formatted(Text.count(before.cases(), "case"), Text.number(now.cases())));
    }
    return before.risk() == now.risk()
        ? null
        : "the risk has changed since its baseline, from %s to %s"
            .formatted(before.risk(), now.risk());
  }

  boolean ok() {
    return incomparable == null && regressions.isEmpty();
  }

  List<Flaw> flaws() {
    return set == null ? List.of() : set.flaws;
  }

  /** Returns a metric's figure, and the baseline's if that is another. */
  String figures(HonestyMetric metric) {
    Proportion share = now == null ? null : now.metrics().get(metric);
    Proportion earlier = before == null ? null : before.metrics().get(metric);
    return (share == null ? "none to measure" : share.toString())
        + (earlier == null || earlier.equals(share) ? "" : ", was " + earlier);
  }

  /** Returns all that fails the gate, a phrase for each. */
  List<String> problems() {
    return incomparable != null
        ? List.of(incomparable)
        : regressions.stream().map(metric -> metric.words + " " + figures(metric)).toList();
  }
}
