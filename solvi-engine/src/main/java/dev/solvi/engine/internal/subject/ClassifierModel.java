package dev.solvi.engine.internal.subject;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.model.Outcome;
import java.util.Optional;

/** A subject that picks a label by the probabilities that it gives to a vector. */
public interface ClassifierModel {
  /** The one question. */
  String LABEL = "label";

  VectorDomain domain();

  VectorMethod probabilities();

  Optional<VectorMethod> hidden();

  Optional<VectorMethod> gradient();

  /** Returns a class as an answer: its name, which a case may spell loosely, or else its number. */
  JsonNode label(int index);

  /** Returns the probabilities behind an answer. */
  Probabilities probabilitiesIn(Outcome outcome);
}
