package dev.solvi.engine.internal.source.casefile;

import dev.solvi.engine.internal.source.json.JsonMembers;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The entries of a case file of one format, in their order, with the keys that JSON has. */
public interface CaseSource extends Closeable {
  /** Returns what the next entry says, or null after the last. At least its name is there. */
  @Nullable JsonMembers next() throws IOException, CaseFileException;

  /** Adds what the current entry says beyond that, if it takes the subject to read it. */
  default void complete(JsonMembers entry) throws IOException, CaseFileException {}
}
