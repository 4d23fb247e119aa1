package dev.solvi.engine.internal.source.casefile;

import com.fasterxml.jackson.databind.JavaType;
import dev.solvi.engine.internal.calls.Collaborators;
import java.util.Map;
import java.util.function.Supplier;

/**
 * The Java types of a subject's values, which decide how the cells of its cases are read.
 *
 * @param inputs empty if it takes a map
 * @param collaborators sets the subject up, and so is asked only for a name that is nothing else
 */
public record CaseTypes(
    Map<String, JavaType> inputs,
    Map<String, JavaType> externalFacts,
    Map<String, JavaType> questions,
    Recipient recipient,
    Supplier<Collaborators> collaborators) {

  /** For a subject without collaborators. */
  public CaseTypes(
      Map<String, JavaType> inputs,
      Map<String, JavaType> externalFacts,
      Map<String, JavaType> questions,
      Recipient recipient) {
    this(inputs, externalFacts, questions, recipient, () -> Collaborators.NONE);
  }

  /** Who turns the state into Java values. */
  public enum Recipient {
    BINDER,
    /** The user's own mapper, which has its own names. */
    MAPPER,
    /** An engine that must be given each input, so that an empty cell is a null. */
    MODEL,
    /** A running service, which is sent the cells as JSON. */
    SERVICE
  }

  /** For a subject that is no Java code. */
  public static final CaseTypes UNKNOWN =
      new CaseTypes(Map.of(), Map.of(), Map.of(), Recipient.SERVICE);

  public boolean keepsSpelling() {
    return recipient == Recipient.MAPPER;
  }

  public boolean isService() {
    return recipient == Recipient.SERVICE;
  }
}
