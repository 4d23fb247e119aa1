package dev.solvi.engine.internal.diff;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.internal.json.JsonReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * All that one run put out.
 *
 * @param files their texts by name
 */
record Report(GoalResult outcome, Map<String, String> files) {
  Report passes() {
    return ends(GoalResult.Verdict.PASSED);
  }

  Report fails() {
    return ends(GoalResult.Verdict.FAILED);
  }

  Report breaks() {
    return ends(GoalResult.Verdict.BROKEN);
  }

  Report ends(GoalResult.Verdict verdict) {
    assertThat(outcome.verdict()).as(this::console).isEqualTo(verdict);
    return this;
  }

  Report says(String... phrases) {
    assertThat(console()).contains(phrases);
    return this;
  }

  Report omits(String... phrases) {
    assertThat(everything()).doesNotContain(phrases);
    return this;
  }

  /** Checks the counts that are not zero, as in "8 same, 2 changed", and that they add up. */
  Report counts(String expected) {
    List<String> kinds = List.of("same", "changed", "accepted", "errors", "filtered");
    assertThat(
            kinds.stream()
                .filter(kind -> count(kind) > 0)
                .map(kind -> count(kind) + " " + kind)
                .collect(joining(", ")))
        .as(this::console)
        .isEqualTo(expected);
    assertThat(kinds.stream().mapToLong(this::count).sum()).isEqualTo(count("read"));
    return this;
  }

  /** Checks the groups that are not accepted, as in "2 outcome: APPROVE -> REFER [points code]". */
  Report groups(String... expected) {
    var groups = new ArrayList<String>();
    for (JsonNode group : json().path("groups")) {
      var causes = new ArrayList<String>();
      for (JsonNode cause : group.path("causes")) {
        causes.add((cause.path("name").asText() + " " + cause.path("why").asText()).strip());
      }
      groups.add(
          "%s %s: %s -> %s %s"
              .formatted(
                  group.path("count"),
                  group.path("question").asText(),
                  group.path("old").asText(),
                  group.path("new").asText(),
                  causes));
    }
    assertThat(groups).as(this::console).containsExactlyInAnyOrder(expected);
    return this;
  }

  long count(String kind) {
    return json().path(kind).longValue();
  }

  JsonNode json() {
    return JsonReader.parse(file("diff.json"), 0);
  }

  String file(String name) {
    assertThat(files).as(this::console).containsKey(name);
    return files.getOrDefault(name, "");
  }

  String console() {
    return Stream.concat(
            outcome.lines().stream().map(line -> "[" + line.level() + "] " + line.text()),
            Stream.of(outcome.summary()))
        .collect(joining("\n"));
  }

  String everything() {
    return console() + "\n" + String.join("\n", files.values());
  }
}
