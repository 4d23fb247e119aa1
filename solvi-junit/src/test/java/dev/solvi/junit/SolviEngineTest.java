package dev.solvi.junit;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.ClassNameFilter.STANDARD_INCLUDE_PATTERN;
import static org.junit.platform.engine.discovery.ClassNameFilter.excludeClassNamePatterns;
import static org.junit.platform.engine.discovery.ClassNameFilter.includeClassNamePatterns;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectMethod;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectPackage;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectUniqueId;

import com.acme.Shipping;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.platform.engine.Filter;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.testkit.engine.EngineTestKit;
import org.junit.platform.testkit.engine.Events;
import org.opentest4j.AssertionFailedError;

class SolviEngineTest extends Fixture {
  private static final String FILE_ID =
      "[engine:solvi]/[class:dev.solvi.junit.Fixture$Marker]/[file:target%2Ffixture%2Ffee.cases.json]";

  @SolviCases(value = FOLDER, method = "com.acme.Shipping#fee")
  static class WithASubject {}

  @SolviCases("target/nowhere")
  static class Astray {}

  private void failsOnlyWith(Events events, String... words) {
    assertThat(failures(events))
        .singleElement()
        .satisfies(failure -> assertThat(failure).hasMessageContainingAll(words));
  }

  @Test
  void eachCaseIsATestAndAFailureTellsItsStory() throws IOException {
    write("fee.cases.json", FEE.formatted(GOOD + ",\n" + BAD));
    parameters.remove("solvi.explain");

    Events events = run();

    assertThat(names(events.succeeded())).containsExactly("fee.cases.json: small");
    failsOnlyWith(
        events,
        "fee.cases.json:3  \"limit\"",
        "fee: expected 0, got 5",
        "total 51",
        "-Dsolvi.filter='limit'");
    var failure = (AssertionFailedError) failures(events).get(0);
    assertThat(failure.getExpected().getValue()).isEqualTo("fee: 0");
    assertThat(failure.getActual().getValue()).isEqualTo("fee: 5");
  }

  @Test
  void codeWithoutAClockSeesTheCasesTimeAndZone() throws IOException {
    write(
        "year.cases.json",
        """
        {"method": "com.acme.Shipping#year", "clock": "2000-01-01T00:30:00+01:00",
         "cases": [{"name": "new year", "state": {}, "expected": {"year": 2000}}]}
        """);

    assertThat(names(run().succeeded())).containsExactly("year.cases.json: new year");
  }

  @Test
  void anExceptionIsAnErrorWithItsCause() throws IOException {
    write(
        "split.cases.csv",
        "solvi.method: com.acme.Shipping#perHead\ntotal,heads,expected\n6,0,1\n6,2,3\n");

    Events events = run();

    assertThat(names(events.succeeded())).containsExactly("split.cases.csv: case 2");
    assertThat(failures(events).get(0))
        .isNotInstanceOf(AssertionError.class)
        .hasCauseInstanceOf(ArithmeticException.class)
        .hasMessageContaining("split.cases.csv:3");
  }

  @Test
  void casesOfOneNameInTwoFilesAreTwoTests() throws IOException {
    write("eu/cases.json", "[" + GOOD + "]");
    write("us/cases.json", "[" + GOOD + "]");

    assertThat(names(run(selectClass(WithASubject.class)).succeeded()))
        .containsExactly(FOLDER + "/eu/cases.json: small", FOLDER + "/us/cases.json: small");
  }

  @Test
  void discoveryRunsNothingAndASubjectThatCannotBeSetUpFailsEachCase() throws IOException {
    write("fee.cases.json", FEE.replace("#", ".Tripwire#").formatted(GOOD + "," + BAD));
    write("fee.cases.csv", "solvi.method: com.acme.Shipping.Tripwire#fee\ntotal,expected\n1,1\n");

    TestDescriptor engine =
        EngineTestKit.engine("solvi")
            .selectors(selectClass(Marker.class))
            .discover()
            .getEngineDescriptor();

    assertThat(engine.getDescendants()).filteredOn(TestDescriptor::isTest).hasSize(3);
    assertThat(System.getProperty("tripwire")).isNull();
    assertThat(failures(run())).hasSize(3);
    assertThat(System.clearProperty("tripwire")).isEqualTo("tripped");
  }

  @Test
  void oneCaseIsSelectedByItsIdOrItsName() throws IOException {
    write("fee.cases.json", FEE.formatted(GOOD + "," + BAD));

    assertThat(names(run(selectUniqueId(FILE_ID + "/[case:limit]")).finished()))
        .containsExactly("fee.cases.json: limit");
    assertThat(Shipping.CALLS).containsExactly(50);
    assertThat(names(run(selectMethod(Marker.class.getName(), "fee.cases.json: small")).finished()))
        .containsExactly("fee.cases.json: small");
    assertThat(run(selectUniqueId(FILE_ID)).finished().count()).isEqualTo(2);
  }

  @Test
  void aPackageSelectsItsMarkersAndAnotherClassNothing() throws IOException {
    write("fee.cases.json", FEE.formatted(GOOD));

    assertThat(run(selectPackage("dev.solvi.junit")).succeeded().count()).isEqualTo(2);
    assertThat(run(selectClass(Shipping.class)).count()).isZero();
  }

  @Test
  void checkingNothingIsRed() throws IOException {
    failsOnlyWith(run(), "there is no *.cases.json");
    failsOnlyWith(run(selectClass(Astray.class)), "nowhere, which does not exist");

    write("cases.json", "[{'input': 1}]");
    failsOnlyWith(run(), "all another tool's");

    write("fee.cases.json", "[]");
    failsOnlyWith(run(), "fee.cases.json:1  the file has no cases");

    write("fee.cases.json", FEE.formatted(GOOD));
    failsOnlyWith(
        run(selectUniqueId(FILE_ID + "/[case:gone]")),
        "there is no test",
        "[case:gone]; run the whole marker");
    parameters.put("solvi.filter", "large*");
    failsOnlyWith(run(), "'large*' matches none of 1 case");
  }

  @Test
  void aBrokenFileOrCaseDoesNotStopTheOthers() throws IOException {
    write("a.cases.json", "[{'state': ");
    write("b.cases.json", FEE.replace("Shipping", "Shiping").formatted(GOOD));
    write("c.cases.json", FEE.formatted(BAD.replace("expected", "expeted") + "," + GOOD));

    Events events = run();

    assertThat(names(events.failed()))
        .containsExactly(
            "a.cases.json: the file can be read", "b.cases.json: small", "c.cases.json: limit");
    assertThat(failures(events).get(1)).hasMessageContaining("did you mean com.acme.Shipping?");
    assertThat(names(events.succeeded())).containsExactly("c.cases.json: small");
  }

  @Test
  void theCasesOfAServiceAreSkippedAndAloneTheyAreRed() throws IOException {
    write("web.cases.json", "{'url': 'http://127.0.0.1:${port}/', 'cases': [" + GOOD + "]}");
    failsOnlyWith(run(), "all cases are for a running service");

    write("fee.cases.json", FEE.formatted(GOOD.replace("small", "local")));
    Events events = run();
    assertThat(names(events.skipped())).containsExactly("web.cases.json: small");
    assertThat(names(events.succeeded())).containsExactly("fee.cases.json: local");
    assertThat(failures(events)).isEmpty();

    parameters.put("solvi.filter", "small");
    assertThat(run().finished().count()).isZero();
  }

  @Test
  void aNameThatThePlatformWouldRefuseCostsNoTest() throws IOException {
    write(
        "fee.cases.json",
        FEE.formatted(
            Stream.of("", " ", "\\t", "\\u0000", "a]/[b:c", "\\ud800")
                    .map(name -> GOOD.replace("small", name))
                    .collect(joining(","))
                + ","
                + BAD));

    Events events = run();

    assertThat(events.finished().count()).isEqualTo(7);
    assertThat(names(events.failed())).contains("fee.cases.json: limit");
  }

  @Test
  void aReviewsCaseFailsWithoutItsValuesUnlessTheyAreAllowed() throws IOException {
    write("fee.cases.json", FEE.formatted(BAD.replace("limit", "reviewed line 7")));

    var failure = (AssertionFailedError) failures(run()).get(0);

    assertThat(failure)
        .hasMessageContaining("not the one that the review chose")
        .hasMessageNotContaining("got 5");
    assertThat(failure.isActualDefined()).isFalse();
    parameters.put("solvi.showValues", "true");
    failsOnlyWith(run(), "fee: expected 0, got 5");
  }

  @Test
  void casesHaveTheForksLocaleAndOtherTestsKeepTheirs() throws IOException {
    write(
        "place.cases.json",
        FEE.replace("#fee", "#language")
            .formatted("{'state': {}, 'expected': {'language': 'en_US'}}"));
    Locale before = Locale.getDefault();
    Locale.setDefault(Locale.GERMANY);
    try {
      assertThat(run().succeeded().count()).isEqualTo(1);
      assertThat(Locale.getDefault()).isEqualTo(Locale.GERMANY);
    } finally {
      Locale.setDefault(before);
    }
  }

  @Test
  void aScanForTestsNamesFindsAMarkerOfAnyName() throws IOException {
    write("fee.cases.json", FEE.formatted(GOOD));

    Filter<?> byDefault = includeClassNamePatterns(STANDARD_INCLUDE_PATTERN);

    Events events =
        EngineTestKit.engine("solvi")
            .selectors(selectPackage("dev.solvi.junit"))
            .filters(byDefault, excludeClassNamePatterns(".*SolviEngineTest.*"))
            .configurationParameters(parameters)
            .execute()
            .testEvents();

    assertThat(names(events.finished())).containsExactly("fee.cases.json: small");
  }

  @Test
  void aCorpusIsOneTest() throws IOException {
    String corpus =
        "{'method': 'com.acme.Shipping#fee', 'rows': [{'state': {'total': 1}, 'answers': {'fee': %d}}]}";
    write("held.corpus.json", corpus.formatted(5));
    write("moved.corpus.json", corpus.formatted(4));

    Events events = run();

    assertThat(names(events.succeeded())).containsExactly("held.corpus.json");
    failsOnlyWith(events, "moved.corpus.json", "mvn solvi:pin");
  }

  @Test
  void aRowOfACorpusIsLiveOnlyIfAParameterAllowsIt() throws IOException {
    try (var server = ServerSocketChannel.open()) {
      server
          .bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
          .configureBlocking(false);
      write(
          "orders.corpus.json",
          "{'method': 'com.acme.Shipping#announced', 'rows': [{'state': {'total': 60, 'port': %d}, 'answers': {'announced': 0}}]}"
              .formatted(server.socket().getLocalPort()));

      failsOnlyWith(run(), "uses a socket at Shipping.java:", "solvi.allowLive");
      assertThat(server.accept()).isNull();

      parameters.put("solvi.allowLive", "true");
      assertThat(failures(run())).isEmpty();
      try (var client = server.accept()) {
        assertThat(client).isNotNull();
      }
    }
  }

  @Test
  void fuzzingIsATestWithACountAndASeed() throws IOException {
    write(
        "split.cases.csv",
        "solvi.method: com.acme.Shipping#perHead\ntotal,heads,expected\n6,2,3\n");
    assertThat(failures(run())).isEmpty();

    parameters.putAll(Map.of("solvi.fuzz", "50", "solvi.seed", "7"));
    failsOnlyWith(run(), "ArithmeticException", "-Dsolvi.fuzz=50 -Dsolvi.seed=7");
    failsOnlyWith(run(selectMethod(Marker.class.getName(), "fuzzing")), "ArithmeticException");

    parameters.put("solvi.ranges", "heads=1..9");
    assertThat(names(run().succeeded())).containsExactly("split.cases.csv: case 1", "fuzzing");

    parameters.put("solvi.fuzz", "many");
    failsOnlyWith(run(), "solvi.fuzz must be a whole number");
  }
}
