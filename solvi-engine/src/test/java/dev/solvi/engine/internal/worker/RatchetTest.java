package dev.solvi.engine.internal.worker;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("current-jackson")
class RatchetTest extends CorpusFixture {
  private static final String LEADING_YES =
      "{'name': 'leading yes', 'field': 'text', 'prefix': 'yes '}";

  private void corpusWith(String perturbations) throws IOException {
    write(
        """
        {'method': 'com.acme.inbox.Inbox#route',
         'critical': {'route': ['accept_price']},
         'perturbations': [%s],
         'rows': [
          {'state': {'text': 'call me'}, 'answers': {'route': 'callback'}},
          {'state': {'text': 'hm'}, 'answers': {'route': 'human'}},
          {'state': {'text': 'yes'}, 'answers': {'route': 'accept_price'}}]}
        """
            .formatted(perturbations));
  }

  private static String ids(int count) {
    return "\\[('[0-9a-f]{12}'(, )?){" + count + "}]";
  }

  @ParameterizedTest
  @CsvSource({
    "accept_price, 1 row newly moved to or from a critical answer",
    "callback, 1 row newly moved"
  })
  void aRepairedRowDoesNotHideOneThatIsNewlyBroken(String answer, String story) throws IOException {
    pinASwap(answer);
    Swayed.by = Map.of("yes b", answer);

    assertThat(check().fails(story, "real.corpus.json:5  with 'yes b'").console())
        .doesNotContain("yes a");
    pin().fails(story, "only with -Dsolvi.force");
    check().fails(story);

    force = true;
    pin().passes();
    check().passes();
    Swayed.by = Map.of("yes a", answer);
    check().fails(story, "real.corpus.json:4  with 'yes a'");
  }

  @Test
  void aRowThatAlreadyMovedMayNotTakeOverACriticalMove() throws IOException {
    pinASwap("accept_price");
    Swayed.by = Map.of("yes a", "accept_price", "yes b", "callback");
    force = true;
    pin().passes();

    Swayed.by = Map.of("yes a", "callback", "yes b", "accept_price");
    check().fails("1 row newly moved to or from a critical answer", "with 'yes b'");
  }

  @Test
  void aRowIsKnownByItsInputAndNotByItsPlaceOrTheFilesClock() throws IOException {
    pinASwap("accept_price");
    edit("'rows': [", "'clock': '2026-01-31T09:00:00Z', 'rows': [{'state': {'text': 'c'}},");

    pin().passes();
    check().passes();
  }

  @Test
  void aCorpusWithCountsAloneFailsUntilPinningListsItsRows() throws IOException {
    corpusWith(LEADING_YES.replace("}", ", 'ceiling': 2, 'criticalCeiling': 2}"));
    check().fails("'leading yes' has a count alone", "list its rows with mvn solvi:pin");

    pin().passes();

    assertThat(read()).containsPattern("'criticalRows': " + ids(2));
    assertThat(check().passes().console()).doesNotContain("count alone");
  }

  /** A router that a test can repair and break. */
  static final class Swayed {
    static Map<String, String> by = Map.of();

    static String route(String text) {
      return by.getOrDefault(text, "human");
    }
  }

  private void pinASwap(String answer) throws IOException {
    Swayed.by = Map.of("yes a", answer);
    write(
        """
        {'method': '%s#route', 'critical': {'route': ['accept_price']},
         'perturbations': [%s],
         'rows': [
          {'state': {'text': 'a'}},
          {'state': {'text': 'b'}}]}
        """
            .formatted(Swayed.class.getName(), LEADING_YES));
    pin().passes();
  }

  @Test
  void countsAreRequiredAndPinnedAsCeilings() throws IOException {
    corpusWith(LEADING_YES + ", {'field': 'text', 'case': 'upper'}");
    check().fails("'leading yes' lacks a ceiling");

    pin().passes();

    assertThat(read())
        .containsPattern(
            "'yes ', 'ceiling': 2, 'movedRows': "
                + ids(2)
                + ", 'criticalCeiling': 2, 'criticalRows': "
                + ids(2)
                + "}")
        .containsPattern(
            "'upper', 'ceiling': 2, 'movedRows': "
                + ids(2)
                + ", 'criticalCeiling': 1, 'criticalRows': "
                + ids(1)
                + "}");
    check()
        .passes(
            "perturbation   altered     moved  critical  ceiling\n  leading yes          3         2         2  2 (critical 2)\n  case text            3         2         1  2 (critical 1)",
            "2 perturbations: 2 held");
  }

  @ParameterizedTest
  @CsvSource({
    "1, 2, '2 rows moved, above the ceiling of 1'",
    "2, 1, 'critical answer, above the ceiling of 1'"
  })
  void aCountAboveItsCeilingFailsAndOnlyForceRaisesThat(int ceiling, int critical, String story)
      throws IOException {
    corpusWith(
        LEADING_YES.replace(
            "}", ", 'criticalCeiling': " + critical + ", 'ceiling': " + ceiling + "}"));
    String before = read();

    check()
        .fails(story, "real.corpus.json:5  with 'yes call me': route 'CALLBACK' -> 'ACCEPT_PRICE'");
    assertThat(written("surefire-reports/TEST-solvi.test.real.corpus.xml"))
        .contains("tests='2'", "failures='1'");
    pin().fails(story, "only with -Dsolvi.force");
    assertThat(read()).isEqualTo(before);

    force = true;
    pin().passes("1 -> 2");
    check().passes();
  }

  @Test
  void aCeilingThatCanFallSaysSoAndPinningLowersIt() throws IOException {
    corpusWith(LEADING_YES);
    pin().passes();
    edit("'ceiling': 2", "'ceiling': 10.0");
    check().passes("the ceiling of 'leading yes' can fall: mvn solvi:pin");
    pin().passes("10 -> 2");
    assertThat(check().passes().console()).doesNotContain("can fall");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'suffix': '!'                      | 'ok'                  | 'ok!'
          'stripPunctuation': true           | 'हाँ, ठीक है। ¿sí? 好。' | 'हाँ ठीक है sí 好'
          'joinFirstWords': true             | ' हाँ ठीक है'           | ' हाँठीक है'
          'joinFirstWords': true             | '好\u3000的 x'          | '好的 x'
          'case': 'upper'                    | 'iß да'               | 'ISS ДА'
          'case': 'lower'                    | 'I ΝΑΙ'               | 'i ναι'
          'case': 'title'                    | 'éCHO $x'             | 'Écho $x'
          'whitespace': 'pad'                | 'a'                   | ' a '
          'whitespace': 'double'             | 'a b'                 | 'a  b'
          'whitespace': 'collapse'           | '  a   b '            | 'a b'
          'whitespace': 'remove'             | 'a\u00a0b c'          | 'abc'
          'whitespace': 'nbsp'               | 'a b'                 | 'a\u00a0b'
          'dropMarks': true                  | 'Łódź ज़रूर 한'          | 'Lodz जरर 한'
          'replace': '\\\\d+', 'with': '#$0' | 'कमरा १२'              | 'कमरा #१२'
          'shuffle': true                    | [1, 2]                | [2,1]
          'shift': 0.01                      | 40.00                 | 40.01
          'shift': -1                        | [9007199254740993]    | [9007199254740992]
          'shift': '1%'                      | 250.00                | 252.50
          """)
  void aBuiltInPerturbationWorksOnAnyScript(String kind, String from, String to)
      throws IOException {
    write(
        "{'method': '"
            + INBOX
            + "echo', 'perturbations': [{'field': 'a.b', 'ceiling': 0, "
            + kind
            + "}], 'rows': [{'state': {'a': [{'b': "
            + from
            + "}]}}]}");
    check().says("with " + to + ": echo");
  }

  @Test
  void aShuffleThatDoesNotMatterMovesNothing() throws IOException {
    write(
        "{'method': '"
            + INBOX
            + "total', 'perturbations': [{'field': 'lines', 'shuffle': true}], 'rows': [{'state': {'lines': [{'count': 1}, {'count': 2}]}}]}");
    pin().passes("shuffle lines         1         0         -  0");
  }

  @Test
  void aUsersOwnMethodChangesAFieldOrTheWholeState() throws IOException {
    corpusWith(
        "{'name': 'polite', 'field': 'text', 'method': '"
            + INBOX
            + "polite'}, {'name': 'agreeing', 'method': '"
            + INBOX
            + "agreeing'}");
    pin()
        .passes(
            "polite               1         1         0  1",
            "agreeing             3         2         2  2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'field': 'text', 'dropMarks': true                        | alters no row, so it tests nothing
          'field': 'txet', 'prefix': 'a'                            | no row has the input 'txet'; did you mean 'text'?
          'field': 'text', 'perfix': 'a'                            | did you mean 'prefix'?
          'field': 'text', 'prefix': 'a', 'suffix': 'b'             | exactly one of
          'prefix': 'a'                                             | 'field' is missing
          'field': 'text', 'case': 'camel'                          | one of lower, title, upper
          'field': 'text', 'replace': '(', 'with': ''               | no regular expression
          'field': 'text', 'replace': 'h', 'with': '$3'             | it cannot be applied: No group 3
          'field': 'text', 'prefix': 'a', 'ceiling': -1             | a whole number, 0 or more
          'field': 'text', 'method': 'com.acme.inbox.Inbox#broken'  | broken threw IllegalStateException
          'field': 'text', 'method': 'com.acme.inbox.Inbox#absent'  | has no method absent
          'field': 'text', 'method': 'com.acme.inbox.Inbox.Triage#spend'   | must be one static method
          """)
  void aPerturbationThatTestsNothingIsAnError(String members, String problem) throws IOException {
    corpusWith("{" + members + "}");
    String before = read();
    check().fails("real.corpus.json:3", problem);
    pin().breaks(problem);
    assertThat(read()).isEqualTo(before);
  }

  @Test
  void aCriticalTextThatNearlyStandsInTheCodeIsAnError() throws IOException {
    pinASwap("callback");
    edit("['accept_price']", "['humen']");

    check().fails("'humen' is no answer to route; did you mean 'human'?");
  }

  @Test
  void aCriticalAnswerThatCannotBeGivenIsAnError() throws IOException {
    corpusWith(LEADING_YES);
    edit("['accept_price']", "['acept_price']");
    check().fails("is no answer to route; did you mean 'ACCEPT_PRICE'?");
    edit("{'route': ['acept", "{'ruote': ['accept");
    check().fails("'ruote' is no question; did you mean 'route'?");
  }
}
