package dev.solvi.engine.internal.review;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.engine.internal.compare.ReviewItem;
import dev.solvi.engine.internal.model.GoalException;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonLayout;
import dev.solvi.internal.json.JsonReader;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.internal.json.Sha256;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Says which side of each item is the old answer, and holds all that it takes to write cases. A
 * review's id is the digest of its key, so no review can replace the key of another.
 *
 * @param items each {@code {place, old, causes, subject, case, oldAnswer, newAnswer}}
 */
record ReviewKey(String module, List<JsonNode> items) {
  private static final String ITEMS = "items";

  /** Returns an item whose old answer is shown as A, or else as B. */
  static JsonNode item(ReviewItem decision, boolean oldIsA) {
    ObjectNode item = Json.object().put("place", decision.place()).put("old", oldIsA ? "A" : "B");
    item.set("causes", Json.array(decision.causes()));
    item.set("subject", ReviewedCaseJson.subject(decision));
    item.set("case", ReviewedCaseJson.question(decision.query()));
    item.set("oldAnswer", ReviewedCaseJson.expectation(decision, ReviewItem.Point::before));
    item.set("newAnswer", ReviewedCaseJson.expectation(decision, ReviewItem.Point::after));
    // As it will be read, since the digest must then be the same.
    return JsonReader.parse(JsonWriter.compact(item), 2);
  }

  static String fileName(String id) {
    return "review-" + id + ".key.json";
  }

  /** Reads the key of a review, and refuses any other. */
  static ReviewKey read(Path file, String id) throws IOException {
    JsonNode json = ReviewFiles.read(file, ITEMS, "a review's key");
    String own = json.path("review").asText();
    if (!own.equals(id)) {
      throw new GoalException(
          "the verdicts are of review "
              + id
              + ", but "
              + file
              + " is the key of review "
              + own
              + "; name "
              + fileName(id)
              + " in solvi.key");
    }
    var items = new ArrayList<JsonNode>();
    json.path(ITEMS).forEach(items::add);
    var key = new ReviewKey(json.path("module").asText(), items);
    if (!key.id().equals(id)) {
      throw new GoalException(
          file + " has been edited; the same code, baseline and seed make it again");
    }
    return key;
  }

  String id() {
    return Sha256.of(JsonWriter.compact(Json.array().add(module).addAll(items))).substring(0, 12);
  }

  String text() {
    ObjectNode head = Json.object().put("version", ReviewFiles.VERSION).put("review", id());
    return JsonLayout.rows(head.put("module", module), ITEMS, items);
  }
}
