package dev.solvi.engine.internal.diff;

import dev.solvi.engine.internal.model.GoalException;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.source.Baseline;
import dev.solvi.internal.json.Names;
import dev.solvi.internal.json.ValuePath;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The inputs that a subject declares to read, and that no row so far has. A recording without one
 * would hold only the answers for null, and no edit could change those. Thread-safe.
 */
final class UngivenInputs {
  private final DiffSubject subject;
  private final Set<ValuePath> paths = ConcurrentHashMap.newKeySet();

  UngivenInputs(DiffSubject subject) {
    this.subject = subject;
    paths.addAll(subject.schema().reads());
  }

  void notice(Baseline.Item item, Query row) {
    if (!paths.isEmpty()) {
      List<AbsentInputs.Absent> absent = subject.absentInputs().in(row);
      paths.removeIf(
          path ->
              item.part().hasAColumnFor(path)
                  || absent.stream().noneMatch(input -> input.path().covers(path)));
    }
  }

  /** Throws a {@link GoalException} that names them. */
  void requireNone() {
    List<String> names = paths.stream().map(ValuePath::toString).sorted().toList();

    if (!names.isEmpty()) {
      throw new GoalException(
          "nothing was recorded: %s reads %s, which no row has; rename it there, or give it in a row, be that as null"
              .formatted(subject.name(), Names.list(names)));
    }
  }
}
