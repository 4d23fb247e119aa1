package dev.solvi.engine.internal.subject;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/** Something that makes decisions. */
public interface Subject {

  /**
   * Makes one decision, calling no external fact.
   *
   * @throws SubjectException if the query cannot be put to this subject
   */
  Reply ask(Query query);

  /** Describes the keys of a state that look like misspellings of missing inputs. */
  List<String> nearMisses(JsonNode state);

  /** Whether the word "abstain" in a case stands for no answer to this question. */
  boolean abstainsByName(String question);

  /** Returns what deserves a word although it fails nothing. */
  List<String> warnings();
}
