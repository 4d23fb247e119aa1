package dev.solvi.engine.internal.subject;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.DecisionSystem;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.model.Query;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Something that makes decisions. Implementations are as thread-safe as the user's code. */
public interface Subject {

  /**
   * Makes one decision, calling no external fact.
   *
   * @throws SubjectException if the query cannot be put to this subject
   */
  Outcome ask(Query query);

  /** Returns the catalog behind this subject, if it is one. */
  Optional<DecisionSystem> system();

  /**
   * Runs work on this thread with the receiver's clock at a time.
   *
   * @throws SubjectException if there is none, and the subject needs one
   */
  <T> T at(@Nullable ZonedDateTime now, Supplier<T> work);

  /** Returns what the code declares about the inputs of a query, external facts among them. */
  InputType inputs(Query query);

  /** Returns the texts that stand in the subject's code. */
  Set<String> literals();

  /** Describes the keys of a state that look like misspellings of missing inputs. */
  List<String> nearMisses(JsonNode state);

  /** Whether the word "abstain" in a case stands for no answer to this question. */
  boolean abstainsByName(String question);

  /** Returns what deserves a word although it fails nothing. */
  List<String> warnings();
}
