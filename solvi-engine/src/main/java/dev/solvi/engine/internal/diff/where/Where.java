package dev.solvi.engine.internal.diff.where;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.internal.json.Json;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Conditions that hold for every decision of a group, and how many others they hold for.
 *
 * @param count how many decisions the group has
 * @param changed how many decisions meet the conditions and changed at the group's path
 * @param matching how many of the system's compared decisions meet them
 */
public record Where(List<String> conditions, long count, long changed, long matching) {

  /** Returns "where 680 <= score < 700 (12 of the 19 decisions there)". */
  public String describe() {
    return "where " + String.join(" && ", conditions) + " (" + exactness() + ")";
  }

  /** Returns a group's keys in {@code diff.json}, also if nothing is known of where it lies. */
  public static ObjectNode json(@Nullable Where where) {
    ObjectNode json = Json.object();
    json.set("where", Json.array(where == null ? List.of() : where.conditions));
    if (where != null) {
      json.putObject("there")
          .put("decisions", where.matching)
          .put("changed", where.changed)
          .put("text", where.exactness());
    }
    return json;
  }

  private String exactness() {
    if (matching == count) {
      return count == 1 ? "the only decision there" : "all " + decisionsThere();
    }
    String share = Text.number(count) + " of the " + decisionsThere();
    return changed == count
        ? share
        : share + "; " + Text.number(changed - count) + " more changed in another way";
  }

  private String decisionsThere() {
    return Text.count(matching, "decision") + " there";
  }
}
