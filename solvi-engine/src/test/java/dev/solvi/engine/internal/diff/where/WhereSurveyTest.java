package dev.solvi.engine.internal.diff.where;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.internal.diff.CodeVocabulary;
import dev.solvi.internal.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a survey states is held against the decisions themselves. */
class WhereSurveyTest {
  private static final List<Integer> NUMBERS = List.of(10, 25, 40, 55, 70, 85);
  private static final List<String> COUNTRIES = List.of("HU", "PL", "DE", "AT", "MARKER");
  private static final long GROUP = 1;
  private static final long PATH = 2;

  private record Decision(JsonNode state, boolean inGroup, boolean changed) {}

  @TempDir Path build;

  @BeforeEach
  void configure() throws IOException {
    Files.writeString(
        build.resolve("application.yml"),
        "limits: "
            + NUMBERS
            + "\ncountries:\n  - HU\n  - 'PL'\n  - DE # and\n  - AT\ntoken: MARKER\n");
  }

  @Test
  void theStatedCountsAreThoseOfADirectCalculationInAnyOrder() throws IOException {
    int stated = 0;
    for (int seed = 0; seed < 100; seed++) {
      var random = new Random(seed);
      Predicate<JsonNode> rule =
          rule(random).and(random.nextBoolean() ? rule(random) : any -> true);
      double share = random.nextBoolean() ? 1 : 0.6;
      var decisions = new ArrayList<Decision>();
      for (int i = 100 + random.nextInt(300); i > 0; i--) {
        JsonNode state = state(random);
        boolean inGroup = rule.test(state) && random.nextDouble() < share;
        decisions.add(new Decision(state, inGroup, inGroup || random.nextInt(10) == 0));
      }

      Where where = locate(decisions, 1 << 20, "");
      Collections.shuffle(decisions, random);

      assertThat(locate(decisions, 2000, "")).as("seed %d", seed).isEqualTo(where);
      if (where != null) {
        stated++;
        List<Decision> there =
            decisions.stream()
                .filter(it -> where.conditions().stream().allMatch(text -> holds(text, it.state)))
                .toList();
        assertThat(List.of(where.count(), where.count(), where.changed(), where.matching()))
            .as("seed %d: %s", seed, where)
            .containsExactly(
                decisions.stream().filter(Decision::inGroup).count(),
                there.stream().filter(Decision::inGroup).count(),
                there.stream().filter(Decision::changed).count(),
                (long) there.size());
        assertThat(where.count()).isGreaterThanOrEqualTo(5);
        assertThat(where.describe()).doesNotContain("MARKER");
      }
    }
    assertThat(stated).isGreaterThan(75);
  }

  @Test
  void nothingIsSaidOfAGroupThatLiesAnywhere() throws IOException {
    for (int seed = 0; seed < 40; seed++) {
      var random = new Random(seed);
      var decisions = new ArrayList<Decision>();
      for (int i = 0; i < 30; i++) {
        decisions.add(new Decision(state(random), i < 6, i < 6));
      }

      assertThat(locate(decisions, 1 << 20, "")).as("seed %d", seed).isNull();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "age >= 25  is now  age >= 40; 25 <= age < 40",
        "x && p.getAge() > 40  is now  x && p.getAge() > 25; 25 < age <= 40",
        "f(a.age(b.c()) < 25)  is now  f(a.age(b.c()) <= 40); 25 <= age <= 40",
        "bonus + age >= 25  is now  bonus + age >= 40;",
        "age >= 25 * n  is now  age >= 40 * n;",
        "age >= 25 || n > 10  is now  age >= 40 || n > 55;",
        "years >= 25  is now  years >= 40;",
        "age >= 40  is now  age >= 55;"
      })
  void aLoneDecisionIsLocatedOnlyByAMovedThreshold(String edit, @Nullable String expected)
      throws IOException {
    Where where =
        locate(List.of(new Decision(Json.object().put("age", 30), true, true)), 100, edit);

    assertThat(where == null ? null : String.join("", where.conditions())).isEqualTo(expected);
  }

  private static JsonNode state(Random random) {
    ObjectNode state = Json.object().put("age", random.nextInt(100));
    state.put("country", COUNTRIES.get(random.nextInt(5))).put("member", random.nextBoolean());
    state.putObject("loan").put("rate", random.nextInt(200) / 2.0);
    return random.nextBoolean() ? state : state.put("bonus", random.nextInt(100));
  }

  private static Predicate<JsonNode> rule(Random random) {
    int low = NUMBERS.get(random.nextInt(5));
    String country = COUNTRIES.get(random.nextInt(4));
    String text =
        List.of(
                low + " <= age < " + (low + 15),
                "loan.rate > " + low,
                "bonus <= " + low,
                "bonus == null",
                "member == true",
                "country == \"" + country + "\"",
                "country != \"" + country + "\"",
                "country in (\"HU\", \"PL\")")
            .get(random.nextInt(8));
    return state -> holds(text, state);
  }

  /** Reads a condition as a person would, and refuses a number that is not in the settings. */
  private static boolean holds(String condition, JsonNode state) {
    String[] words = condition.split(" ", 3);
    if (Character.isDigit(condition.charAt(0))) {
      String field = words[2].substring(0, words[2].indexOf(' '));
      return holds(field + " " + words[1].replace('<', '>') + " " + words[0], state)
          && holds(words[2], state);
    }
    JsonNode value = state.at("/" + words[0].replace('.', '/'));
    if (words[2].equals("null")) {
      return value.isMissingNode() == words[1].equals("==");
    } else if (!value.isNumber()) {
      return !value.isMissingNode() && words[2].contains(value.toString()) != words[1].equals("!=");
    }
    int number = Integer.parseInt(words[2]);
    assertThat(number == 0 || NUMBERS.contains(number)).as(condition).isTrue();
    int order = Double.compare(value.doubleValue(), number);
    return words[1].contains(order < 0 ? "<" : order > 0 ? ">" : "=");
  }

  private @Nullable Where locate(List<Decision> decisions, int memory, String edit)
      throws IOException {
    List<String> names = Stream.of("age country member loan rate bonus".split(" ")).toList();
    var code =
        new WhereSurvey.Code(
            List.of(build),
            List.of(),
            Set.of(),
            "",
            CodeVocabulary.of(Set.of(), names, List.of()),
            Set.of());
    try (var survey = new WhereSurvey(build.resolve("scratch"), memory)) {
      for (Decision decision : decisions) {
        survey.add(
            survey
                .profile("shop", () -> code, Query.of(decision.state, null))
                .with(
                    decision.inGroup
                        ? new long[] {GROUP, PATH}
                        : decision.changed ? new long[] {PATH} : new long[0]),
            1);
      }
      long count = decisions.stream().filter(Decision::inGroup).count();
      var group = new WhereSurvey.Group("shop", GROUP, PATH, count, List.of(edit));
      return survey.locate(List.of(group), false).get(group);
    }
  }
}
