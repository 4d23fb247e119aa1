package dev.solvi.engine.internal.corpus;

import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.subject.SubjectSpec;
import java.io.IOException;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * Rows to add to a corpus.
 *
 * @param name what they come from, for people
 * @param fields the inputs to keep; if empty, those that the corpus lists, or else all that are
 *     read
 */
public record CorpusImport(String name, List<String> fields, Source source) {

  /** Reads production data. What it throws quotes none of it. */
  public interface Source {
    /**
     * Passes on each input of a subject with its place, and returns what deserves a warning.
     *
     * @param system what the subject is called in stores
     */
    List<String> forEach(SubjectSpec spec, String system, BiConsumer<String, Query> action)
        throws IOException;
  }
}
