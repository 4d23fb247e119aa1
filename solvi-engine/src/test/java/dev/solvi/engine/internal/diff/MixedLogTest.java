package dev.solvi.engine.internal.diff;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.engine.internal.worker.FinishedGoal;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Logs as pipelines write them: JSON after a prefix or inside a text, among other lines. */
class MixedLogTest extends DiffFixture {
  private static final String SAME =
      "{'state': {'grams': 200, 'zone': 'home'}, 'answers': {'lane': 'LETTER', 'price': 3.0}}";
  private static final String STAMP = "2021-03-02T09:00:00.120Z INFO [main] shop.Post {id=7} : ";
  private static final String YEAR = "method=shop.Post#year";

  @BeforeEach
  void buildThePostOffice() throws IOException {
    build(
        ShopClass.POST.plus(
            "public int year(int grams, Clock clock) { return Year.now(clock).getValue(); }"));
  }

  private static String asText(String json) {
    return "'" + json.replace("\\", "\\\\").replace("'", "\\'") + "'";
  }

  @Test
  void jsonMayFollowAPrefixOrOtherJson() throws Exception {
    write(
        "app.log",
        String.join(
            "\n",
            "\0".repeat(100) + SAME,
            STAMP + SAME,
            "[2021-03-02 09:00:00] {'trace': 'a'} " + SAME + " took 3 ms",
            STAMP + SAME.replace("200", "600")));
    diff("app.log", QUOTE).fails().counts("3 same, 1 changed");
  }

  @Test
  void aPointerGoesOnThroughJsonText() throws Exception {
    write(
        "app.log",
        "{'message': %s}\n{'message': 'started'}\n{'message': %s}\n"
            .formatted(asText(SAME), asText(STAMP + SAME + "\\n")));
    diff("app.log", QUOTE, "statePointer=/message/state", "answersPointer=/message/answers")
        .passes()
        .counts("2 same")
        .says("1 line is no decision (line 2)");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2021-03-02T09:00:00.120Z {%s}",
        "[2021-03-02 09:00:00,120+0100] INFO {%s}",
        "[pod/a] \033[2m2021-03-02T09:00:00.120+01:00\033[0;39m INFO {%s}",
        "2030-01-01T00:00:00Z {'time': '2021-03-02 09:00:00 UTC', %s}",
        "{'time': {'$date': '2021-03-02T09:00:00Z'}, %s}",
        "{'time': {'$date': {'$numberLong': '1614675600000'}}, %s}",
        "{'time': {'epochSecond': 1614675600, 'nanoOfSecond': 5}, %s}",
        "{'time': 1614675600000000, %s}",
        "{'time': 1614675600000000000, %s}",
        "{'time': '1.6146756E9', %s}"
      })
  void aDecisionsTimeHasManySpellings(String line) throws Exception {
    write("app.log", line.formatted("'state': {'grams': 1}, 'answers': 2021"));
    diff("app.log", YEAR).passes().counts("1 same");
  }

  @Test
  void theTimeInsideAMessageComesBeforeThatOfItsShipping() throws Exception {
    String decision = "{'time': '2021-12-31T23:00:00Z', 'state': {'grams': 1}, 'answers': 2021}";
    write("app.log", "{'@timestamp': '2022-01-01T00:00:05Z', 'm': " + asText(decision) + "}");
    diff("app.log", YEAR, "statePointer=/m/state", "answersPointer=/m/answers").passes();
  }

  @Test
  void otherLinesAreCountedApartAndNeverQuoted() throws Exception {
    write(
        "app.log",
        """
        [INFO] Started MARKER in 2.1 s, state: RUNNING
        %s
        java.lang.IllegalStateException: MARKER at [Source: (String)'{'a': }'; line: 1]
        \tat shop.Post.quote(Post.java:12)
        {'msg': 'MARKER', 'state': 'OPEN'}
        {'msg': 'pool', 'state': {'idle': 3}}
        {'msg': 'a', 'msg': 'b'}
        {size=3, MARKER=1}
        {'msg': 'received', 'body': {'grams': 1, 'zone': 'MARKER'}}
        """
            .formatted(SAME));
    FinishedGoal diff = diff("app.log", QUOTE).passes().counts("1 same").omits("MARKER");
    String note = "8 lines are no decisions (first: line 1); 1 with the inputs, but no answer";
    assertThat(List.of(diff.console(), diff.file("diff.md"), diff.file("diff.json")))
        .allSatisfy(report -> assertThat(report).contains(note));
    assertThat(diff.count("otherLines")).isEqualTo(8);
    diff("app.log", QUOTE, "minCount=2").fails().says("has 1 decision");
    recordInputs("app.log", "main.jsonl", QUOTE).breaks().says("(first: line 9)");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", STAMP})
  void aDecisionThatIsCutAnywhereIsAnError(String prefix) throws Exception {
    String whole = "{'time': 1614675600, " + SAME.substring(1);
    var cuts = new ArrayList<String>();
    for (int i = 2; i < whole.length(); i++) {
      cuts.add(prefix + whole.substring(0, i));
      cuts.add(prefix + whole.substring(0, i) + STAMP + "started");
      cuts.add(prefix + whole.substring(0, i) + prefix + whole);
    }
    for (int i = 1; i < whole.lastIndexOf("':"); i++) {
      cuts.add(whole.substring(i));
    }
    write("app.log", SAME + "\n" + String.join("\n", cuts));
    diff("app.log", QUOTE).fails().counts("1 same, " + cuts.size() + " errors");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'state': {'grams': 1, 'zone': 'MARKER'}, 'error': 'MARKER'}",
        "{'state': null, 'answers': {'lane': 'MARKER'}}",
        "{'in': {'grams': 1, 'zone': 'MARKER'}, 'out': {'lane': 'LETTER', 'price': 0}}",
        "{'MARKER': {'state': {'MARKER': 1}, 'answers': 1}}",
        "{'message': '{\\'state\\': {\\'zone\\': \\'MARKER... (truncated)'}",
        "Decision[state={grams=1, zone=MARKER}, answers={price=0}]",
        "Decision[state=Parcel[grams=1, zone=MARKER], answers=Quote[price=0]]",
        "{'request': {'grams': 1, 'zone': 'MARKER'}, 'response': 0}",
        "{'parcel': {'grams': 1, 'zone': 'MARKER'}, 'quoted': {'price': 0}}",
        "{'state.grams': 1, 'state.zone': 'MARKER', 'answers.price': 0}",
        "{'args': [1, 'MARKER'], 'returned': {'lane': 'LETTER', 'price': 0}}",
        "\0\0\0\0",
        "\0\0\0\0" + SAME,
        SAME + SAME,
        "null"
      })
  void whatMayBeADecisionIsNeverSkipped(String line) throws Exception {
    write("app.log", SAME + "\n" + line);
    diff("app.log", QUOTE).fails().counts("1 same, 1 errors").omits("MARKER");
  }

  @Test
  void aLogWithoutADecisionFails() throws Exception {
    write("app.log", "started MARKER\n{'MARKER': 1}\n");
    diff("app.log", QUOTE, "maxErrors=100")
        .breaks()
        .says("has no decisions", "set solvi.statePointer")
        .omits("MARKER");
  }

  @Test
  void theErrorHasThePointersThatWouldFit() throws Exception {
    String event =
        "{'requestBody': {'grams': 200, 'zone': 'MARKER'}, 'res': {'lane': 'LETTER', 'price': 3}}";
    write("app.log", "started\n{'meta': {'ts': 1614675600}, 'log': " + asText(event) + "}");
    String[] pointers = {
      "statePointer=/log/requestBody", "answersPointer=/log/res", "timePointer=/meta/ts"
    };
    diff("app.log", QUOTE)
        .fails()
        .says("line 2 would fit solvi." + String.join(" solvi.", pointers))
        .omits("MARKER");
    diff("app.log", QUOTE, pointers[0], pointers[1], pointers[2]).passes().counts("1 same");

    write("bare.log", "{'args': [{'grams': 1}], 'result': 2021}");
    diff("bare.log", YEAR).fails().says("solvi.statePointer=/args/0 solvi.answersPointer=/result");
  }

  @Test
  void aKeyThatMayBeDataIsLeftOutOfThePointers() throws Exception {
    write("app.log", ("{'data': {'smith': " + SAME + "}}\n").repeat(5));
    diff("app.log", QUOTE).fails().says("solvi.statePointer=/data/*/state").omits("smith");
    diff("app.log", QUOTE, "showValues=true").says("solvi.statePointer=/data/smith/state");
  }

  @Test
  void stateAndAnswersMayStandInTheLineItself() throws Exception {
    write("app.log", "{'msg': 'started'}\n{'grams': 1, 'time': 1614675600, 'year': 2021}");
    diff("app.log", YEAR).fails().says("solvi.statePointer=/ solvi.answersPointer=/year");
    diff("app.log", YEAR, "statePointer=/", "answersPointer=/year").passes().counts("1 same");
  }

  @Test
  void inAFileOfBareStatesEveryLineIsARow() throws Exception {
    write("in.jsonl", "{'grams': 1, 'zone': ''}\ngrams 2\n");
    recordInputs("in.jsonl", "main.jsonl", QUOTE).breaks().says("line 2");
    write("app.log", "started\n{'msg': 'up'}\n" + STAMP + SAME);
    recordInputs("app.log", "main.jsonl", QUOTE).passes().says("2 lines are no decisions");
  }

  @Test
  void theEarlierBuildTellsThatAnAnswerWhichNoLineHasWasNull() throws Exception {
    ShopClass fees =
        ShopClass.POST.plus(
            "public record Fee(int net, Integer rebate) {} public Fee fee(int grams) { return new Fee(grams, null); }");
    String against = build(fees);
    write("app.log", "{'state': {'grams': 1}, 'answers': {'net': 1}}");
    build(fees.plus("int unused;"));
    diff("app.log", "method=shop.Post#fee", against).passes();
    build(fees.with("grams, null", "grams, 5"));
    diff("app.log", "method=shop.Post#fee").fails().says("lacks it: rebate");
    diff("app.log", "method=shop.Post#fee", against).fails().counts("1 changed");
  }

  @Test
  void aLogMayHaveAnotherEncoding() throws Exception {
    String text = "gestartet in Zürich\n" + SAME.replace('\'', '"');
    Files.writeString(module.resolve("app.log"), text, ISO_8859_1);
    diff("app.log", QUOTE).fails().says("solvi.encoding");
    diff("app.log", QUOTE, "encoding=windows-1252").passes();
  }
}
