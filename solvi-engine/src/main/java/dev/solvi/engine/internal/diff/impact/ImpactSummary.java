package dev.solvi.engine.internal.diff.impact;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.engine.internal.report.ValueDisclosure;
import dev.solvi.internal.diff.Transition;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Three sentences for a reader who knows no Java, made only of figures that are shown. */
record ImpactSummary(
    JsonNode impact, JsonNode segments, Set<String> sums, List<ImpactReport.Change> changes) {
  private static final int MAX_CAUSES = 2;

  List<String> sentences(long accepted, long errors) {
    long compared = impact.path("compared").asLong();
    long changed = impact.path("changed").asLong();
    String left = errors == 0 ? "" : "; " + Text.number(errors) + " more could not be re-run";
    if (changed == 0) {
      return List.of(
          compared == 0
              ? "No decision could be compared."
              : "Nothing changes in the "
                  + Text.count(compared, "decision")
                  + " compared"
                  + left
                  + ".");
    }
    String howMany =
        Text.number(changed)
            + " of "
            + Text.count(compared, "decision")
            + " ("
            + FigureText.share(changed, compared)
            + ")"
            + (changed == 1 ? " changes" : " change")
            + (accepted == 0
                ? ""
                : ", " + (accepted == changed ? "all" : Text.number(accepted)) + " as accepted")
            + money()
            + mostAffected()
            + left
            + ".";
    return changes.isEmpty()
        ? List.of(howMany)
        : List.of(howMany, what(changes.get(0)) + truth() + ".", why());
  }

  private String money() {
    return sums.stream()
        .filter(field -> !FigureText.amounts(impact.path("sums"), field).equals(FigureText.HIDDEN))
        .map(
            field ->
                ", with a total " + field + " of " + FigureText.amounts(impact.path("sums"), field))
        .collect(joining());
  }

  private String mostAffected() {
    JsonNode most = null;
    long rest = impact.path("compared").asLong();
    long restChanged = impact.path("changed").asLong();
    String field = impact.path("by").path(0).asText();
    for (JsonNode row : segments) {
      if (row.path("by").size() == 1
          && row.path("by").has(field)
          && !row.path("changed").isNull()) {
        rest -= row.path("read").asLong();
        restChanged -= row.path("changed").asLong();
        most = share(row) > (most == null ? 0 : share(most)) ? row : most;
      }
    }
    if (most == null) {
      return "";
    } else if (restChanged >= ValueDisclosure.SMALLEST_CROWD
        && (double) restChanged / rest > share(most)) {
      return "; the share is highest for a "
          + field
          + " whose figure is hidden ("
          + FigureText.share(restChanged, rest)
          + " in all such together)";
    }
    return "; the share is highest for "
        + field
        + " "
        + most.path("by").path(field).asText()
        + " ("
        + FigureText.share(most.path("changed").asLong(), most.path("read").asLong())
        + (rest > 0 ? "), of those shown" : ")");
  }

  private static double share(JsonNode row) {
    return row.path("changed").asDouble() / row.path("read").asDouble();
  }

  private String what(ImpactReport.Change change) {
    boolean numeric =
        change.before().equals(Transition.NUMBER) && List.of("up", "down").contains(change.after());
    String move =
        numeric
            ? " goes " + change.after()
            : change.before().equals(change.after())
                ? " has another value"
                : " goes from " + change.before() + " to " + change.after();
    return (changes.size() == 1 ? "In " : "Most often, in ")
        + Text.count(change.count(), "decision")
        + ", "
        + change.question()
        + move
        + (change.where().isEmpty() ? "" : ", " + change.where())
        + (numeric ? total(change) : "");
  }

  private String total(ImpactReport.Change change) {
    var shifts = new ArrayList<String>();
    for (JsonNode number : impact.path("numbers")) {
      if (number.path("system").asText().equals(change.system())
          && number.path("question").asText().equals(change.question())
          && !number.path("after").isNull()) {
        shifts.add(
            FigureText.shift(number.at("/before/total"), number.at("/after/total"))
                + (number.path("currency").isNull()
                    ? ""
                    : " in " + number.path("currency").asText()));
      }
    }
    return shifts.isEmpty()
        ? ""
        : "; over all decisions its total moves by " + String.join(" and ", shifts);
  }

  private String truth() {
    JsonNode truth = impact.path("truth");
    return truth.path("labelled").asLong() == 0
        ? ""
        : "; by the true outcomes, "
            + Text.number(truth.path("better").asLong())
            + " became right and "
            + Text.number(truth.path("worse").asLong())
            + " became wrong";
  }

  private String why() {
    List<String> causes = changes.get(0).causes();
    if (causes.isEmpty()) {
      return "Its cause is not known.";
    }
    long others =
        changes.stream().flatMap(change -> change.causes().stream()).distinct().count()
            - Math.min(MAX_CAUSES, causes.size());
    return "The cause: "
        + causes.stream().limit(MAX_CAUSES).collect(joining(", and "))
        + (others > 0
            ? "; "
                + Text.count(others, "other cause")
                + (others == 1 ? " is" : " are")
                + " listed below."
            : ".");
  }
}
