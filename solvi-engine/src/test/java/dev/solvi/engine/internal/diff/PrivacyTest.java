package dev.solvi.engine.internal.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.engine.internal.protocol.GoalResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A marker in a baseline's data reaches no output, until {@code showValues} lets it. */
class PrivacyTest extends DiffFixture {
  private static final String MARKER = "MARKER";

  private static final ShopClass LETTERS =
      new ShopClass(
          "Letters",
          """
          @Catalog public class Letters {
            public record Person(String name, int pin) {}
            @Fact String title(Person person) { return "Dear " + person.name(); }
            @Rule String letter(String title) { return title + "!"; }
            @Rule List<String> copies(String title) { return List.of(title); }
            @Rule int code(Person person) { return person.pin(); }
            @Rule boolean known(String note) { return true; }
          }
          """);
  private static final ShopClass REWORDED =
      LETTERS
          .with("Dear ", "Hello ")
          .with("person.pin()", "person.pin() + 1")
          .with("return true;", "throw new IllegalStateException(note);");

  private static final ShopClass MAIL =
      new ShopClass(
          "Mail",
          """
          public class Mail {
            public enum Kind { PLAIN, URGENT }
            public record Name(String text) { public Name { if (text.endsWith("!")) throw new Error(text); } }
            public record Sorted(Kind kind, String label, Map<String, Integer> counts) {}
            public Sorted sort(Name name, int pin, Map<String, Integer> seen) {
              if (pin == 0) throw new IllegalStateException(name.text());
              if (pin == 1) throw new AssertionError(name.text());
              return new Sorted(Kind.PLAIN, "To " + name.text(), Map.of(name.text(), pin));
            }
            public Map<String, String> index(String name) { return Map.of(name, name); }
          }
          """);

  @Test
  void aCatalogsInputsStepsAnswersAndExceptionsStayHidden() throws Exception {
    recordALetter();

    diff("main.db")
        .fails()
        .groups(
            "1 letter: (text) -> (text) [title code]",
            "1 copies: (list) -> (list) [title code]",
            "1 code: (number) -> up [code code]",
            "1 known: yes -> abstain [known code]")
        .omits(MARKER, "7654321", "7654322");
  }

  @Test
  void showValuesRevealsWhatItListsAndNoMore() throws Exception {
    recordALetter();

    diff("main.db", "showValues=note").says("MARKER-note").omits("MARKER-name", "7654321");
    diff("main.db", "showValues=person.pin").says("7654321").omits(MARKER);
    diff("main.db", "showValues=title").says("Hello MARKER-name").omits("MARKER-note", "name!");
    diff("main.db", "showValues=letter").says("Dear MARKER-name! -> Hello MARKER-name!");
    assertThat(diff("main.db", "showValues=true").file("diff.jsonl"))
        .contains("MARKER-name", "MARKER-note", "\"old\":7654321,\"new\":7654322");
  }

  @Test
  void theAcceptFileHoldsNoDataEvenWhenReportsDo() throws Exception {
    recordALetter();

    diff("main.db", "showValues=true", "reason=reworded").passes();

    assertThat(read("solvi-accepted.json")).doesNotContain(MARKER, "7654321");
    diff("main.db").passes().omits(MARKER);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'state': {'name': {'text': 'MARKER'}, 'pin': 0}, 'answers': {'label': 'x'}}",
        "{'state': {'name': {'text': 'MARKER'}, 'pin': 1}, 'answers': {'label': 'x'}}",
        "{'state': {'name': {'text': 'MARKER'}, 'pin': 2}, 'answers': {'label': 'MARKER'}}",
        "{'state': {'name': {'text': 'MARKER'}, 'pin': 2}, 'answers': {'counts': {'MARKER': 1}}}",
        "{'state': {'name': {'text': 'MARKER!'}, 'pin': 2}, 'answers': {'label': 'x'}}",
        "{'state': {'name': {'text': 'x'}, 'pin': 'MARKER'}, 'answers': {'label': 'x'}}",
        "{'state': {'name': {'text': 'x'}, 'pin': 2, 'seen': {'MARKER': 'x'}}, 'answers': {'a': 1}}",
        "{'state': {'name': {'text': 'x'}, 'pin': 2}, 'answers': {'kind': 'MARKER'}}",
        "{'state': {'name': {'text': 'x'}, 'pin': 2}, 'answers': {'(throws)': 'MARKER'}}",
        "{'state': {'MARKER': 1, 'MARKER': 2}, 'answers': {'label': 'x'}}",
        "{'state': {'name': MARKER"
      })
  void noLineOfALogLeaks(String line) throws Exception {
    String against = build(MAIL);
    build(MAIL);
    write("log.jsonl", line);

    diff("log.jsonl", "method=shop.Mail#sort", against).fails().omits(MARKER);
    recordInputs("log.jsonl", "main.jsonl", "method=shop.Mail#sort").omits(MARKER);
    assertThat(diff("log.jsonl", "method=shop.Mail#sort", "showValues=true").everything())
        .contains(MARKER);
  }

  @Test
  void theKeysOfAnAnsweredMapAreDataToo() throws Exception {
    build(MAIL);
    write("log.jsonl", "{'state': {'name': 'MARKER-new'}, 'answers': {'MARKER-old': 'x'}}");

    diff("log.jsonl", "method=shop.Mail#index")
        .fails()
        .says("*  (text) -> (not asked)")
        .omits(MARKER);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "grams,zone,lane\nMARKER,home,LETTER",
        "grams,zone,lane\n1,home,MARKER",
        "grams,zone,price\n1,home,MARKER",
        "grams,zone,lane\n1,home,LETTER,MARKER",
        "grams,zone,lane\n1,'MARKER",
        "grams,zone,lane,time\n1,home,LETTER,MARKER\n900,home,LETTER,MARKER",
        "1,MARKER,LETTER\n2,MARKER,LETTER"
      })
  void noRowOfAnExportLeaks(String text) throws Exception {
    build(ShopClass.POST);
    write("export.csv", text);

    assertThat(diff("export.csv", QUOTE).omits(MARKER).verdict())
        .isNotEqualTo(GoalResult.Verdict.PASSED);
    recordInputs("export.csv", "main.jsonl", QUOTE).omits(MARKER);
  }

  @Test
  void aDamagedRecordIsNotQuoted() throws Exception {
    recordALetter();
    sql("main.db", "UPDATE solvi_decisions SET record = replace(record, '\"MARKER', 'MARKER')");

    diff("main.db").fails().says("the record is damaged").omits(MARKER);
  }

  @Test
  void aRecordOfALaterVersionIsToldFromADamagedOne() throws Exception {
    recordALetter();
    sql("main.db", "UPDATE solvi_decisions SET record = '{\"version\":7' || substr(record, 13)");

    diff("main.db")
        .fails()
        .says("the decision has format version 7", "upgrade the plugin")
        .omits("is damaged", MARKER);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Map<String, Integer> of(String id) { return Map.of(id, K); }",
        "Object of(String id) { return List.of(Map.of(id, Map.of(id, K))); }",
        "Optional<Map<String, Integer>> of(String id) { return Optional.of(Map.of(id, K)); }",
        "Shares of(String id) { return new Shares(Map.of(id, K)); }",
        "Open of(String id) { return new Open(Map.of(id, K)); }",
        "Held of(String id) { return new Held(Map.of(id, K), id + K); }",
        "Object of(String id) { return K == 1 ? Map.of(id, 1) : new Held(Map.of(), null); }",
        "Object of(String id) { return K == 1 ? id : Who.NOBODY; }",
        "Object of(String id) { return Map.of(id, Math.random()); }"
      })
  void noKeyOrTextShowsForItsShapeOrForTheTypeInItsPlace(String method) throws Exception {
    var code =
        new ShopClass(
            "Keys",
            """
            import com.fasterxml.jackson.annotation.*;
            public class Keys {
              static final int K = 1;
              public enum Who { NOBODY }
              public record Shares(@JsonValue Map<String, Integer> shares) {}
              public record Open(@JsonAnyGetter Map<String, Integer> members) {}
              public record Held(Map<String, Integer> counts, String label) {}
              public %s
            }
            """
                .formatted(method));
    String subject = "method=shop.Keys#of";
    String against = build(code);
    write("in.jsonl", "{'id': 'MARKER_ID'}");
    recordInputs("in.jsonl", "main.jsonl", subject).passes();
    build(code.with("K = 1", "K = 2"));

    diff("main.jsonl", subject).fails().omits(MARKER);
    diff("main.jsonl", subject, against).fails().omits(MARKER);
    diff("main.jsonl", subject, "ignore=nothing.at.all").fails().omits(MARKER);
    explain("main.jsonl", null, subject).omits(MARKER);
    diff("main.jsonl", subject, "reason=intended").omits(MARKER);
    Path accepted = module.resolve("solvi-accepted.json");
    assertThat(Files.exists(accepted) ? Files.readString(accepted) : "").doesNotContain(MARKER);
  }

  @Test
  void theKeysOfAStateThatIsAMapStayOutOfExplanations() throws Exception {
    build(
        new ShopClass(
            "Sums",
            "public class Sums { public boolean small(Map<String, Integer> all) { return all.values().stream().allMatch(n -> n < 5); } }"));
    write("log.jsonl", "{'state': {'MARKER': 7, 'MARKER2': 1}, 'answers': {'small': true}}");

    explain("log.jsonl", null, "method=shop.Sums#small").says("a lower").omits(MARKER);
  }

  @Test
  void aStarInShowValuesLetsOutTheValuesBehindItAndNotTheKeys() throws Exception {
    build(
        new ShopClass(
            "Fees",
            "public class Fees { public record Fee(int fee) {} public record All(Map<String, Fee> byId) {} public All of(String id) { return new All(Map.of(id, new Fee(4242))); } }"));
    write("log.jsonl", "{'state': {'id': 'MARKER'}, 'answers': {'byId': {'MARKER': {'fee': 1}}}}");

    diff("log.jsonl", "method=shop.Fees#of", "showValues=byId.*.fee")
        .says("byId.*.fee", "+4241")
        .omits(MARKER);
    diff("log.jsonl", "method=shop.Fees#of", "showValues=byId").says("byId.MARKER.fee");
  }

  @Test
  void theEarlierBuildLendsTheNamesThatTheCodeHasLost() throws Exception {
    var old =
        new ShopClass(
            "Fees",
            "public class Fees { public enum Tier { GOLD } public record Fee(Tier tier, int rebate) {} public Fee of(int n) { return new Fee(Tier.values()[0], 1); } }");
    String against = build(old);
    write("in.jsonl", "{'n': 1}");
    recordInputs("in.jsonl", "main.jsonl", "method=shop.Fees#of").passes();
    build(old.with("GOLD", "IRON").with(", int rebate", "").with("[0], 1", "[0]"));

    diff("main.jsonl", "method=shop.Fees#of").says("(text) -> IRON").omits("GOLD", "rebate");
    diff("main.jsonl", "method=shop.Fees#of", against).says("GOLD -> IRON", "rebate");
  }

  private void recordALetter() throws IOException {
    build(LETTERS);
    write("in.jsonl", "{'person': {'name': 'MARKER-name', 'pin': 7654321}, 'note': 'MARKER-note'}");
    recordInputs("in.jsonl", "main.db").passes().omits(MARKER);
    build(REWORDED);
  }
}
