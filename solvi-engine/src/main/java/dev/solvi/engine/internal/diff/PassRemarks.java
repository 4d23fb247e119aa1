package dev.solvi.engine.internal.diff;

import dev.solvi.internal.json.Names;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * What a pass has noticed beside its counts, and its wording. That of several slices adds up.
 *
 * @param takenForNull the inputs that rows of a log or an export leave out
 */
record PassRemarks(
    RecorderNoteTally.Noted recorders, TableColumnHints.Noted columns, Set<String> takenForNull) {
  PassRemarks plus(PassRemarks other) {
    return new PassRemarks(
        recorders.plus(other.recorders),
        columns.plus(other.columns),
        Merged.set(takenForNull, other.takenForNull));
  }

  List<String> notes() {
    return takenForNull.isEmpty()
        ? List.of()
        : List.of(
            "Taken for null in the rows that leave it out: "
                + Names.list(new TreeSet<>(takenForNull)));
  }

  List<String> warnings() {
    return Stream.concat(recorders.warnings().stream(), columns.warnings().stream()).toList();
  }
}
