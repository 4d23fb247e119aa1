package dev.solvi.store;

import dev.solvi.internal.store.ChainVerifier;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** The result of {@link DecisionStore#check}. */
public final class ChainCheck {
  private final long records;
  private final ChainVerifier.@Nullable Break first;

  ChainCheck(long records, ChainVerifier.@Nullable Break first) {
    this.records = records;
    this.first = first;
  }

  /** Whether no record was edited, and none is missing after the first. */
  public boolean ok() {
    return first == null;
  }

  /** Returns how many records there are. */
  public long records() {
    return records;
  }

  /** Returns the sequence number of the first record that is edited or missing. */
  public OptionalLong firstBad() {
    return first == null ? OptionalLong.empty() : OptionalLong.of(first.sequence());
  }

  @Override
  public String toString() {
    return first == null ? "the chain of " + records + " records holds" : first.message();
  }
}
