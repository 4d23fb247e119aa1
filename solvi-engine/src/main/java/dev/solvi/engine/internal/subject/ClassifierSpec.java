package dev.solvi.engine.internal.subject;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What makes a method a classifier's probabilities.
 *
 * @param hidden the method for the hidden layer
 * @param gradient the method for the gradient of the loss
 * @param labels the names of the classes; empty if they go by their numbers
 */
public record ClassifierSpec(
    @Nullable String hidden, @Nullable String gradient, List<String> labels, VectorDomain domain) {}
