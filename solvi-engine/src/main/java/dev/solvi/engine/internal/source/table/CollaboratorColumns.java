package dev.solvi.engine.internal.source.table;

import static java.util.Objects.requireNonNullElse;

import dev.solvi.engine.internal.calls.Collaborators;
import dev.solvi.internal.bind.MethodAnswers;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the read or the write that a column's name stands for. */
record CollaboratorColumns(Collaborators collaborators) {

  static final CollaboratorColumns NONE = new CollaboratorColumns(Collaborators.NONE);

  private static final Pattern WITH_ARGUMENTS = Pattern.compile("(?s)([^(]+)(\\(.*\\))(\\..+)?");

  /** Takes {@code bureau.score}, {@code rates.of(EUR, USD)} or {@code accounts.find.exposure}. */
  ColumnResolver.@Nullable Target read(String name) {
    var results = new ColumnResolver(collaborators.results(), Map.of());
    Matcher parts = WITH_ARGUMENTS.matcher(name);
    if (!parts.matches()) {
      return results.declared(name);
    }
    ColumnResolver.Target target =
        results.declared(parts.group(1) + requireNonNullElse(parts.group(3), ""));
    if (target == null) {
      return null;
    }
    var path = new ArrayList<>(target.path());
    path.set(0, path.get(0) + parts.group(2));
    return new ColumnResolver.Target(path, target.type());
  }

  /** Takes a path into the writes or the changes. It leads through a list, of calls or objects. */
  ColumnResolver.@Nullable Target write(String name) {
    ColumnResolver.Target target =
        new ColumnResolver(Map.of(), collaborators.answerTypes()).question(name);
    if (target == null) {
      return null;
    }
    var path = new ArrayList<>(target.path());
    path.add(1, ColumnResolver.EACH);
    return new ColumnResolver.Target(path, target.type());
  }

  /** Returns the column of a baseline that has a read, or all writes or changes as JSON. */
  @Nullable TableColumn inABaseline(int index, String name, boolean withAnswers) {
    String question = name.replaceFirst("^(answers|expected)\\.", "");
    if (withAnswers && List.of(MethodAnswers.WRITES, MethodAnswers.CHANGED).contains(question)) {
      return new TableColumn(
          index, name, TableColumn.Role.ANSWER, List.of(question), CellType.CONTAINER);
    }
    ColumnResolver.Target read = read(name.replaceFirst("^given\\.", ""));
    return read == null
        ? null
        : new TableColumn(index, name, TableColumn.Role.GIVEN, read.path(), read.type());
  }
}
