package dev.solvi.engine.internal.source.csv;

import java.util.List;

/**
 * A column that is read.
 *
 * @param index its place in the row, counted from 0
 * @param name its name as the header spells it
 * @param path where its values go in the state or the answers
 */
record CsvColumn(int index, String name, Role role, List<String> path, CellType type) {
  enum Role {
    INPUT,
    ANSWER,
    TIME,
    /** An answer of a case, which an empty cell leaves open. */
    EXPECTATION,
    /** An external fact of a case. */
    GIVEN,
    /** Any other key of a case. */
    CASE;

    boolean isAnswer() {
      return this == ANSWER || this == EXPECTATION;
    }
  }
}
