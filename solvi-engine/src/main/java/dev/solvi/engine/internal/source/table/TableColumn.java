package dev.solvi.engine.internal.source.table;

import com.fasterxml.jackson.databind.JavaType;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A column that is read.
 *
 * @param index its place in the row, counted from 0
 * @param name its name as the header spells it
 * @param path where its values go in the state or the answers; see {@link ColumnResolver#EACH}.
 *     Empty if a cell has them all, as a JSON object
 * @param elements the type of a list's elements
 */
public record TableColumn(
    int index, String name, Role role, List<String> path, CellType type, CellType elements) {
  public TableColumn(int index, String name, Role role, List<String> path, CellType type) {
    this(index, name, role, path, type, CellType.UNKNOWN);
  }

  TableColumn(int index, String name, Role role, List<String> path, JavaType type) {
    this(index, name, role, path, CellType.of(type), CellType.ofElements(type));
  }

  /** Whether a cell may be a JSON list, with a value for each element of a list on the path. */
  boolean leadsThroughAList() {
    return path.size() > 1 && path.contains(ColumnResolver.EACH);
  }

  /** Returns the path as a case file in JSON would have it. */
  String dottedPath() {
    return path.stream()
        .filter(name -> !name.equals(ColumnResolver.EACH))
        .collect(Collectors.joining("."));
  }

  public enum Role {
    INPUT,
    ANSWER,
    TIME,
    /** An answer of a case, which an empty cell leaves open. */
    EXPECTATION,
    /** The answer that an instruction in a case's input pushes for. */
    INJECTED,
    /** An external fact of a case. */
    GIVEN,
    /** Any other key of a case. */
    CASE;

    boolean isAnswer() {
      return this == ANSWER || isNamedAnswer();
    }

    /** Whether a cell has one answer of a case, or one part of it. */
    boolean isNamedAnswer() {
      return this == EXPECTATION || this == INJECTED;
    }
  }
}
