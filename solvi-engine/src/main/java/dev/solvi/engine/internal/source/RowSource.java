package dev.solvi.engine.internal.source;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.internal.json.ValuePath;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a file, one at a time and in bounded memory. */
public interface RowSource extends Closeable {

  /** Returns the next row, or null after the last. */
  @Nullable Row next() throws IOException;

  /** Returns the columns that nothing reads. */
  default List<String> ignoredColumns() {
    return List.of();
  }

  /** Whether a further column, of a name that the code does not know, would count as an answer. */
  default boolean takesForAnAnswer(String column) {
    return false;
  }

  /** Returns the paths of the subject's inputs that no row can have, for want of a column. */
  default List<String> absentInputs() {
    return List.of();
  }

  /** Returns what the user should know of how the rows so far were read. */
  default List<String> warnings() {
    return List.of();
  }

  /** Returns the paths of the inputs that have a column of their own, and not just a JSON key. */
  default List<ValuePath> inputColumns() {
    return List.of();
  }

  /** Whether its rows have columns, and so all have the same inputs. */
  default boolean isATable() {
    return false;
  }

  /** Returns what its rows are numbered in. */
  default String unit() {
    return "line";
  }

  /** Returns what has been passed over so far, as it is no row. */
  default OtherLines otherLines() {
    return OtherLines.NONE;
  }

  /** Describes the first break so far in the file's hash chain, if it has both. */
  default @Nullable String brokenChain() {
    return null;
  }

  /** Says why no row was found, if that is known. */
  default String whyEmpty() {
    return "";
  }

  /** A row that has been cut from its file but not yet understood, which any thread may do. */
  interface Row {
    /** Returns the line at which the row starts, counted from 1. */
    long line();

    /** Returns the sheet in which that line is counted; empty if the file has no sheets. */
    default String sheet() {
      return "";
    }

    /** Returns about how many characters the row holds. */
    int length();

    /**
     * Understands the row. It expects no answer if it has none, and has a time if it says so.
     *
     * @throws RowException if this row is at fault; the others may be fine
     */
    Example parse();

    /** Returns the value in one of the columns that nothing reads, or a missing node. */
    default JsonNode unread(String column) {
      return MissingNode.getInstance();
    }
  }
}
