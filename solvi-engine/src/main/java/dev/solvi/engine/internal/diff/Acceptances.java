package dev.solvi.engine.internal.diff;

import static java.util.Objects.requireNonNull;

import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.engine.internal.report.ValueDisclosure;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The accepted changes of a module, held against the extent of each kind of change in a whole diff.
 */
final class Acceptances {
  private final AcceptFile file;
  private final Map<Acceptance.Key, Acceptance> entries;
  private final @Nullable String newReason;

  /** With a new reason, every change is accepted, to be written down. */
  Acceptances(ModuleLayout layout, @Nullable String newReason) throws IOException {
    this.file = new AcceptFile(layout);
    this.entries = file.read();
    this.newReason = newReason;
  }

  AcceptedKinds kinds() {
    return new AcceptedKinds(entries.keySet(), newReason != null);
  }

  /** Returns the kinds whose entries a whole diff has kept to, if it has exceeded any other. */
  Optional<AcceptedKinds> withoutTheExceeded(DiffTally tally) {
    Set<Acceptance.Key> holding =
        entries.keySet().stream()
            .filter(key -> reasonFor(key, tally) != null)
            .collect(Collectors.toSet());
    return holding.size() == entries.size()
        ? Optional.empty()
        : Optional.of(new AcceptedKinds(holding, false));
  }

  /** Returns why the changes of a kind are accepted, or null. They are all, or none. */
  @Nullable String reasonFor(Acceptance.@Nullable Key key, DiffTally tally) {
    Acceptance entry = entries.get(key);
    return entry != null && covers(entry, tally.extents.get(key)) ? entry.reason() : newReason;
  }

  boolean acceptsAll(Set<Acceptance.Key> keys, DiffTally tally) {
    return keys.stream().allMatch(key -> reasonFor(key, tally) != null);
  }

  /** Returns how many decisions have only accepted changes. */
  long accepted(DiffTally tally) {
    return newReason != null
        ? tally.changed
        : tally.acceptable.entrySet().stream()
            .filter(decisions -> acceptsAll(decisions.getKey(), tally))
            .mapToLong(Map.Entry::getValue)
            .sum();
  }

  private static boolean covers(@Nullable Acceptance entry, DiffTally.@Nullable Extent extent) {
    return entry != null
        && (extent == null
            || (extent.count() <= entry.maxCount()
                && extent.shift().compareTo(entry.maxShift()) <= 0));
  }

  /**
   * The file is committed, so the shift of a few decisions goes into it only by its first digit.
   */
  private static BigDecimal bound(DiffTally.Extent extent) {
    return extent.count() >= ValueDisclosure.SMALLEST_CROWD
        ? extent.shift()
        : new BigDecimal(extent.shift().round(new MathContext(1, RoundingMode.UP)).toPlainString());
  }

  /**
   * Describes the entries that were exceeded or are wide, and if the whole baseline was compared,
   * those that matched nothing.
   */
  List<String> warnings(DiffTally tally, boolean sawEverything) {
    var warnings = new ArrayList<String>();
    Set<Acceptance.Key> seen = tally.extents.keySet();
    for (Acceptance entry : entries.values()) {
      DiffTally.Extent extent = tally.extents.get(entry.key());
      if (extent == null && seen.stream().anyMatch(entry.key()::isTheSameButForAKnownCause)) {
        warnings.add(ofAnEntryForOtherCauses(entry.key()));
      } else if (extent == null && sawEverything) {
        warnings.add(
            AcceptFile.NAME
                + " has a stale entry, which no change matches; delete it: "
                + entry.key());
      } else if (extent != null && !covers(entry, extent) && newReason == null) {
        warnings.add(
            AcceptFile.NAME + " accepts " + excess(entry, extent) + ", of: " + entry.key());
      }
    }
    if (seen.stream()
        .filter(key -> newReason != null || entries.containsKey(key))
        .anyMatch(Acceptance.Key::hasNoCause)) {
      warnings.add(
          "What is accepted without a cause lets any change of that kind and size pass, also in other decisions."
              + " To tie it to the edited method, set solvi.against for accept and diff");
    }
    return warnings;
  }

  private static String excess(Acceptance entry, DiffTally.Extent extent) {
    return extent.count() > entry.maxCount()
        ? Text.count(entry.maxCount(), "change") + ", not " + Text.number(extent.count())
        : "a shift of "
            + entry.maxShift().toPlainString()
            + ", not "
            + bound(extent).toPlainString();
  }

  private static String ofAnEntryForOtherCauses(Acceptance.Key key) {
    return AcceptFile.NAME
        + (key.hasNoCause()
            ? " has an entry without a cause, which only a diff without solvi.against can use; if you run none, delete it: "
            : " has an entry with a cause, which a diff only finds with solvi.against set as it was for accept: ")
        + key;
  }

  /**
   * Adds or widens an entry for each change that was not yet accepted, and returns how many that
   * made.
   */
  int save(DiffTally tally) throws IOException {
    List<Acceptance> fresh =
        tally.extents.entrySet().stream()
            .filter(kind -> !covers(entries.get(kind.getKey()), kind.getValue()))
            .map(
                kind ->
                    new Acceptance(
                        kind.getKey(),
                        kind.getValue().count(),
                        bound(kind.getValue()),
                        requireNonNull(newReason)))
            .toList();
    if (!fresh.isEmpty()) {
      fresh.forEach(entry -> entries.put(entry.key(), entry));
      file.write(entries.values());
    }
    return fresh.size();
  }
}
