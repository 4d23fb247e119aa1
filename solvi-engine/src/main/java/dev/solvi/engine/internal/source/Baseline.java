package dev.solvi.engine.internal.source;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.internal.json.ValuePath;
import dev.solvi.internal.store.LedgerRow;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The decisions of a store, a log or an export, one at a time. */
public interface Baseline extends Closeable {
  /**
   * A decision that has been cut from its baseline, and can be understood on any thread.
   *
   * @param index what the crash guard knows it by: its place among all that were read, from 0
   * @param number its sequence number in a store, else its line, plus ten billion for each file
   *     before its own
   * @param link its row in a store's chain
   * @param weight about how many characters it holds
   * @param reader throws a {@link RowException} if the decision cannot be read
   * @param numberInPart its number in its own file
   */
  record Item(
      int index,
      long number,
      @Nullable LedgerRow link,
      int weight,
      Supplier<Example> reader,
      Function<String, JsonNode> unread,
      Part part,
      long numberInPart) {
    /** Makes one without columns that nothing reads, whose values {@code unread} would give. */
    public Item(
        int index, long number, @Nullable LedgerRow link, int weight, Supplier<Example> reader) {
      this(
          index,
          number,
          link,
          weight,
          reader,
          column -> MissingNode.getInstance(),
          link == null ? Part.LINES : Part.RECORDS,
          number);
    }

    Item renumbered(int newIndex, long newNumber) {
      return new Item(newIndex, newNumber, link, weight, reader, unread, part, numberInPart);
    }

    /**
     * Whether solvi itself wrote it, so that its answers are complete and what they claim to be.
     */
    public boolean isStored() {
      return link != null;
    }

    public DecisionPlace where() {
      return new DecisionPlace(number, part.name, part.unit, numberInPart);
    }

    public String place() {
      return where().text();
    }
  }

  /**
   * What the decisions of one file have in common.
   *
   * @param name null if the baseline has no other
   * @param unit what its decisions are numbered in
   * @param inputColumns those of a table
   * @param lacksAColumnFor whether it is a table without a column for an input
   */
  record Part(
      @Nullable String name,
      String unit,
      boolean isATable,
      List<ValuePath> inputColumns,
      Predicate<ValuePath> lacksAColumnFor) {
    static final Part LINES = new Part(null, "line", false, List.of(), input -> false);
    static final Part RECORDS = new Part(null, "record", false, List.of(), input -> false);

    /** Whether it is a table with a column for an input, be that empty. */
    public boolean hasAColumnFor(ValuePath input) {
      return inputColumns.stream().anyMatch(input::covers);
    }
  }

  /** Returns the absolute path, or the URL without credentials. */
  String name();

  /** Returns the next decision, or null after the last. */
  @Nullable Item next() throws IOException;

  /**
   * Refuses a table that has no column for an input, since every row would be decided without it.
   *
   * @param needed takes an input's path
   * @throws GoalException that names the inputs
   */
  default void requireColumns(Predicate<String> needed) {}

  /** Returns what has been noticed so far. */
  BaselineReading reading();

  /** Counts the decisions that are left, up to a number. */
  default long count(long atMost) throws IOException {
    long count = 0;
    while (count < atMost && next() != null) {
      count++;
    }
    return count;
  }
}
