package dev.solvi.engine.internal.model;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.ZonedDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that goes into one decision.
 *
 * @param questions those to ask; all if empty
 * @param given an object with the values of external facts
 */
public record Query(
    JsonNode state, List<String> questions, @Nullable ZonedDateTime clock, JsonNode given) {}
