package dev.solvi.engine.internal.compare;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.subject.SubjectSpec;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A decision that the code now answers otherwise than its baseline, with all its data.
 *
 * @param place its record or line
 * @param system its subject's name in stores, if that is not the subject's own
 * @param causes in words
 */
public record ReviewItem(
    String place,
    SubjectSpec spec,
    @Nullable String system,
    Query query,
    List<Point> points,
    List<String> causes) {
  /**
   * One question with both answers. A missing node is an abstention.
   *
   * @param before null if the question had no answer; {@code after} likewise
   */
  public record Point(
      String question, @Nullable JsonNode before, @Nullable JsonNode after, boolean differs) {}
}
