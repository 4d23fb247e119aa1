package dev.solvi.engine;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import com.acme.shop.Till;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MethodCasesTest extends CaseFileFixture {
  private static final String TILL =
      "'instance': 'com.acme.shop.Till#create', 'method': 'com.acme.shop.";

  @ParameterizedTest(name = "{0}: {1} expecting {2}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      rule      | 'arrears': 0, 'amount': 40.00     | 'fee': 40.0, 'route': 'fast lane', 'page_oncall': 'no' |
      rule      | 'loan': {'arrears': 1}            | 'route': 'MANUAL_REVIEW', 'fee': null, 'comment': null |
      rule      | 'arrears': 0, 'promo': ''         | 'pageOncall': true, 'flags': ['B', 'A']                |
      rule      | 'arrears': 0, 'amount': 40.00     | 'fee': 40.01                  | fee: expected 40.01, got 40.00
      rule      | 'arrears': 0                      | 'steps': ['A', 'B']           | steps[0]: expected A, got B
      rule      | 'arrears': 0                      | 'fee': 'abstain'              | fee: expected abstain, got null
      rule      | 'arrears': 0                      | 'rout': 'FAST_LANE'           | 'rout' is no question; did you mean 'route'?
      rule      | 'arrears': 0, 'amuont': 1         | 'fee': 1                      | fee: expected 1, got null / nothing reads 'amuont', and amount is missing
      rule      | 'arrears': 1.5                    | 'fee': 1                      | the state does not fit: arrears: 1.5 is not an int: it has a fraction
      rule      | 'arears': 1                       | 'fee': 1                      | the state does not fit: arrears: missing, and an int has no default; is 'arears' meant to be it?
      ruleIfAny | 'arrears': 0                      | 'route': null, 'ruleIfAny': null |
      ruleIfAny | 'arrears': 1                      | 'route': 'manual_review'      |
      total     | 'unit_price': '5', 'quantities': [1, 2.0] | 'total': 15           |
      total     | 'unitPrice': 5, 'quantities': [1], 'rebate': 2, 'id': 7 | 'total': 3 |
      total     | 'quantities': []                  | 'total': 0                    | the state does not fit: unitPrice: missing, and an int has no default
      total     | 'unitPrice': 3000000000           | 'total': 0                    | the state does not fit: unitPrice: 3000000000 is not an int: it is out of range
      echo      | 'id': 9007199254740992            | 'echo': 9007199254740993      | echo: expected 9007199254740993, got 9007199254740992
      say       | 'text': '5'                       | 'say': 5                      | say: expected 5, got '5'
      say       | 'text': 'Ok'                      | 'say': 'ok'                   | say: expected ok, got Ok
      promo     |                                   | 'promo': 'absent'             |
      promo     | 'promo': null                     | 'promo': '[null]'             |
      promo     | 'promo': ''                       | 'promo': '[]'                 |
      promo     | 'order': {'promo': 1.50}          | 'promo': '[1.50]'             |
      promo     | 'promo': {'@class': 'java.io.File'} | 'promo': '[{@class=java.io.File}]' |
      later     | 'n': 4                            | 'later': 25                   |
      divide    | 'a': 1, 'b': 0                    | 'divide': 0                   | threw ArithmeticException: / by zero at Shop.java
      descend   | 'depth': 1                        | 'descend': 0                  | threw StackOverflowError at Shop.java
      ship      | 'kilos': 2, 'country': 'NO'       | 'ship': 'abroad 2NO'          |
      ship      | 'kilos': 3000000000               | 'ship': 'long 3000000000'     |
      ship(int) | 'kilos': 2                        | 'ship': 'int 2'               |
      ship      | 'kilos': 2                        | 'ship': 'int 2'               | the state suits ship(int) and ship(long) alike; name one in 'method', as in 'com.acme.shop.Shop#ship(int)'
      """)
  void aMethodIsCalledWithTheStateAndItsResultCompared(
      String method, String state, String expected, String problems) {
    CaseRun.Case result =
        shop(
            method,
            "'state': {" + requireNonNullElse(state, "") + "}, 'expected': {" + expected + "}");

    assertThat(problems(result)).isEqualTo(problems);
  }

  @Test
  void aStateThatIsNotReadDoesNotPassInSilence() {
    assertThat(
            problems(shop("say", "'state': {'request': {'text': 'a'}}, 'expected': {'say': null}")))
        .isEqualTo("the state does not fit: none of its keys is read; the inputs are text");
    assertThat(shop("say", "'state': {'txet': 'a'}, 'expected': {'say': null}").notes())
        .containsExactly("nothing reads \"txet\", and text is missing");
  }

  @Test
  void aWrongAnswerIsAFailureAndAnExceptionAnError() {
    CaseRun.Case wrong = shop("divide", "'state': {'a': 4, 'b': 2}, 'expected': {'divide': 3}");

    assertThat(wrong.isError()).isFalse();
    assertThat(wrong.answers()).containsExactly(entry("divide", 2));
    assertThat(shop("divide", "'state': {'a': 4, 'b': 0}, 'expected': {'divide': 3}").isError())
        .isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      divide | 'a': 1, 'b': 0 | ArithmeticException           |
      divide | 'a': 1, 'b': 0 | java.lang.ArithmeticException |
      later  | 'n': 0         | ArithmeticException           |
      rule   | 'arrears': -1  | IllegalArgumentException      |
      rule   | 'arrears': 'x' | IllegalArgumentException      | the state does not fit: arrears: 'x' is not an int
      divide | 'a': 1, 'b': 0 | IOException                   | expected IOException, but it threw ArithmeticException: / by zero at Shop.java
      divide | 'a': 1, 'b': 1 | ArithmeticException           | expected ArithmeticException, but nothing was thrown; it answered {'divide':1}
      """)
  void onlyTheUsersOwnExceptionMeetsThrows(
      String method, String state, String exception, String problems) {
    assertThat(problems(shop(method, "'state': {" + state + "}, 'throws': '" + exception + "'")))
        .isEqualTo(problems);
  }

  @Test
  void aCasesToleranceComesBeforeItsFiles() {
    String header = "'method': '" + SHOP + "third', 'tolerance': 0.01";
    String theCase = "'state': {'x': 1}, 'expected': {'third': 0.33}";

    assertThat(one(header, theCase).ok()).isTrue();
    assertThat(one(header, theCase + ", 'tolerance': {'third': 0.001}").ok()).isFalse();
    assertThat(problems(one(header, theCase + ", 'tolerance': {'thrid': 1}")))
        .startsWith("'thrid' is no question");
    assertThat(shop("third", theCase).ok()).isFalse();
  }

  @Test
  void aClockParameterGetsTheCasesInstantAndOffsetAndNeverTheMachines() {
    String theCase = "'state': {}, 'expected': {'today': '2026-01-01'}";

    assertThat(problems(shop("today", theCase + ", 'clock': '2026-01-01T00:30:00+09:00'")))
        .isNull();
    assertThat(problems(shop("today", theCase)))
        .startsWith("today(Clock) reads a Clock, so the case or its file needs a time");
  }

  @Test
  void anInstanceIsSuppliedOncePerRunAndItsClockFollowsTheCases() {
    Till.BUILT.set(0);
    write(
        "a.cases.json",
        "{"
            + TILL
            + "Checkout#charge', 'cases': [{'state': {'items': 2, 'discount': 1}, 'expected': {'charge': 5}}]}");
    write(
        "b.cases.json",
        "{"
            + TILL
            + """
        Till#year', 'clock': '2001-01-01T00:00:00Z', 'cases': [
          {'state': {}, 'expected': {'year': 2001}},
          {'state': {}, 'expected': {'year': 2030}, 'clock': '2030-01-01T00:00:00Z'}]}""");

    CaseRun run = Cases.in(module).run();

    assertThat(run.cases()).as(run::toString).hasSize(3).allMatch(CaseRun.Case::ok);
    assertThat(Till.BUILT).hasValue(1);
    assertThat(problems(one(TILL + "Till#year'", "'state': {}, 'expected': {'year': 2026}")))
        .contains("reads a Clock");
  }

  @Test
  void withAMapperItsBindingWins() {
    String header = TILL + "Till#receipt', 'mapper': 'com.acme.shop.Till#mapper'";

    assertThat(
            problems(
                one(
                    header,
                    "'state': {'item_count': 2.9}, 'expected': {'grandTotal': 6, 'tax_codes': ['B', 'A']}")))
        .isNull();
    assertThat(problems(one(header, "'state': {'itemCount': 2}, 'expected': {'grandTotal': 6}")))
        .contains("Unrecognized field 'itemCount'");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      'method': 'com.acme.shop.Shpo#rule'     | 2: there is no class com.acme.shop.Shpo on the test class path; did you mean com.acme.shop.Shop?
      'instance': 'org.other.Stubs#till', 'method': 'com.acme.shop.Till#year' | 2: there is no class org.other.Stubs on the test class path; check its name and package, or write it
      'method': 'com.acme.shop.Shop#rlue'     | 2: com.acme.shop.Shop has no method rlue; did you mean 'rule'?
      'method': 'com.acme.shop.Shop.rule'     | 2: 'com.acme.shop.Shop.rule' is not of the form com.acme.Class#method
      'method': 'com.acme.shop.Shop#echo(int)' | 2: there is no echo(int); known: echo(long)
      'method': 'com.acme.shop.Till#year'     | 2: solvi cannot build a com.acme.shop.Till: there is no value for its int price. Add 'instance'
      'task': 'com.acme.shop.Shop'            | 2: com.acme.shop.Shop has no @Catalog annotation
      'instance': 'com.acme.shop.Till#broken', 'method': 'com.acme.shop.Till#year' | 2: com.acme.shop.Till#broken threw IllegalStateException: no database at Till.java:
      'instance': 'com.acme.shop.Till#mapper', 'method': 'com.acme.shop.Till#year' | 2: com.acme.shop.Till#mapper returned a com.fasterxml
      'mapper': 'com.acme.shop.Till#create', 'method': 'com.acme.shop.Shop#echo'   | 2: com.acme.shop.Till is not a Jackson 2 or 3 ObjectMapper
      """)
  void aSubjectThatCannotBeLoadedIsAnErrorAtItsLine(String header, String error) {
    assertThat(error("{\n" + header + ",\n'cases': [{'state': {}, 'expected': {'x': 1}}]}"))
        .startsWith(error);
  }
}
