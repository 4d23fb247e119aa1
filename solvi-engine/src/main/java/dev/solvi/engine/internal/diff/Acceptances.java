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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How much of each accepted change's bound a diff has used. */
final class Acceptances {
  private static final class Use {
    long count;
    BigDecimal shift = BigDecimal.ZERO;

    /**
     * The file is committed, so the shift of a few decisions goes into it only by its first digit.
     */
    BigDecimal bound() {
      return count >= ValueDisclosure.SMALLEST_CROWD
          ? shift
          : new BigDecimal(shift.round(new MathContext(1, RoundingMode.UP)).toPlainString());
    }

    boolean isWithin(Acceptance entry) {
      return count <= entry.maxCount() && shift.compareTo(entry.maxShift()) <= 0;
    }

    String excessOver(Acceptance entry) {
      return count > entry.maxCount()
          ? Text.count(entry.maxCount(), "change") + ", not " + Text.number(count)
          : "a shift of " + entry.maxShift().toPlainString() + ", not " + bound().toPlainString();
    }
  }

  private final AcceptFile file;
  private final Map<Acceptance.Key, Acceptance> entries;
  private final Map<Acceptance.Key, Use> uses = new HashMap<>();
  private final @Nullable String newReason;

  /** With a new reason, every change is admitted, to be written down. */
  Acceptances(ModuleLayout layout, @Nullable String newReason) throws IOException {
    this.file = new AcceptFile(layout);
    this.entries = file.read();
    this.newReason = newReason;
  }

  /** Counts a change, and returns the reason for which it is accepted, or null. */
  @Nullable String admit(CheckedDecision.Move move) {
    if (entries.isEmpty() && newReason == null) {
      return null;
    }
    var key = Acceptance.Key.of(move.plain());
    Acceptance entry = entries.get(key);
    Use use = uses.computeIfAbsent(key, unused -> new Use());
    use.count++;
    use.shift = use.shift.add(move.shift().abs());
    return entry != null && use.isWithin(entry) ? entry.reason() : newReason;
  }

  /**
   * Describes the entries that were exceeded or are wide, and if the whole baseline was compared,
   * those that matched nothing.
   */
  List<String> warnings(boolean sawEverything) {
    var warnings = new ArrayList<String>();
    for (Acceptance entry : entries.values()) {
      Use use = uses.get(entry.key());
      if (use == null && uses.keySet().stream().anyMatch(entry.key()::isTwinOf)) {
        warnings.add(ofATwin(entry.key()));
      } else if (use == null && sawEverything) {
        warnings.add(
            AcceptFile.NAME
                + " has a stale entry, which no change matches; delete it: "
                + entry.key());
      } else if (use != null && !use.isWithin(entry) && newReason == null) {
        warnings.add(
            AcceptFile.NAME + " accepts " + use.excessOver(entry) + ", of: " + entry.key());
      }
    }
    if (uses.keySet().stream()
        .filter(key -> newReason != null || entries.containsKey(key))
        .anyMatch(Acceptance.Key::isBlind)) {
      warnings.add(
          "What is accepted without a cause lets any change of that kind and size pass, also in other decisions."
              + " To tie it to the edited method, set solvi.against for accept and diff");
    }
    return warnings;
  }

  private static String ofATwin(Acceptance.Key key) {
    return AcceptFile.NAME
        + (key.isBlind()
            ? " has an entry without a cause, which only a diff without solvi.against can use; if you run none, delete it: "
            : " has an entry with a cause, which a diff only finds with solvi.against set as it was for accept: ")
        + key;
  }

  /**
   * Adds or widens an entry for each change that was not yet accepted, and returns how many that
   * made.
   */
  int save() throws IOException {
    List<Acceptance> fresh =
        uses.entrySet().stream()
            .filter(
                use ->
                    !entries.containsKey(use.getKey())
                        || !use.getValue().isWithin(entries.get(use.getKey())))
            .map(
                use ->
                    new Acceptance(
                        use.getKey(),
                        use.getValue().count,
                        use.getValue().bound(),
                        requireNonNull(newReason)))
            .toList();
    if (!fresh.isEmpty()) {
      fresh.forEach(entry -> entries.put(entry.key(), entry));
      file.write(entries.values());
    }
    return fresh.size();
  }
}
