package dev.solvi.store;

import static dev.solvi.store.Decisions.NOON;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.solvi.Catalog;
import dev.solvi.Check;
import dev.solvi.Claim;
import dev.solvi.DecisionSystem;
import dev.solvi.Fact;
import dev.solvi.Model;
import dev.solvi.Response;
import dev.solvi.Rule;
import dev.solvi.Safeguard;
import dev.solvi.Status;
import dev.solvi.Then;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** What every kind of store promises. */
@ParameterizedClass
@EnumSource(Backend.class)
@Tag("current-jackson")
class StoreContractTest {
  @Parameter Backend backend;
  private Place place;

  @BeforeEach
  void findAPlace(@TempDir Path folder) {
    place = backend.in(folder);
  }

  @AfterEach
  void clearThePlace() {
    if (place != null) {
      place.close();
    }
  }

  private DecisionStore open() {
    return DecisionStore.open(place.location());
  }

  private void save(String... names) {
    Decisions.save(place.location(), names);
  }

  private ChainCheck check() {
    return Decisions.check(place.location());
  }

  private Response roundTrip(Response decision) {
    try (DecisionStore store = open()) {
      store.append(decision);
    }
    try (DecisionStore store = DecisionStore.openReadOnly(place.location())) {
      assertThat(store.check().ok()).isTrue();
      List<Response> all = Decisions.all(store);
      return all.get(all.size() - 1);
    }
  }

  private Map<String, Object> roundTrip(Map<String, ?> state) {
    return roundTrip(Response.of("desk", NOON, state, Map.of("ok", true))).trace().input();
  }

  @Catalog(name = "loans")
  static class Loans {
    enum Outcome {
      APPROVE,
      NEEDS_REVIEW,
      DECLINE
    }

    @Check(hard = true, then = @Then(question = "outcome", answer = "decline"))
    boolean adult(int age) {
      return age >= 18;
    }

    @Fact
    Claim<Integer> risk(int age) {
      return Claim.of(age > 70 ? 9 : 1, 0.75).by(new Model("risk", age > 70 ? "2" : "1"));
    }

    @Rule
    Outcome outcome(int risk) {
      return risk > 5 ? Outcome.NEEDS_REVIEW : Outcome.APPROVE;
    }

    @Rule
    BigDecimal fee(BigDecimal amount) {
      return amount;
    }

    @Rule
    boolean senior(int age) {
      return age > 70;
    }
  }

  @Test
  void aCatalogsDecisionComesBackWholeAndReplays() {
    var clock =
        Clock.fixed(Instant.parse("2026-11-02T09:20:00.123456789Z"), ZoneId.of("Asia/Tokyo"));
    DecisionSystem loans = DecisionSystem.of(new Loans()).withClock(clock);
    Response live =
        loans.ask("{\"age\": 30, \"amount\": 40.00}").tagged("eu").noted("by", "branch 7");

    Response stored = roundTrip(live);

    assertThat(stored.toJson()).isEqualTo(live.toJson());
    assertThat(stored.id()).isEqualTo(live.id());
    assertThat(stored.trace().hash()).isEqualTo(live.trace().hash());
    assertThat(stored.trace().clock()).isEqualTo(ZonedDateTime.now(clock));
    assertThat(stored.answer("outcome").as(Loans.Outcome.class)).contains(Loans.Outcome.APPROVE);
    assertThat(stored.answer("senior").as(boolean.class)).contains(false);
    assertThat(stored.answer("fee").value()).isEqualTo(new BigDecimal("40.00"));
    assertThat(loans.replay(stored.trace()).problems()).isEmpty();
  }

  @Test
  void numbersKeepTheirDigitsAndScale() {
    Map<String, Object> numbers =
        Map.of(
            "money", new BigDecimal("40.00"),
            "beyondDouble", 9007199254740993L,
            "beyondLong", BigInteger.TWO.pow(80),
            "thousands", new BigDecimal("4E+3"),
            "tiny", new BigDecimal("0.000000000000000000000010"));

    Response stored = roundTrip(Response.of("desk", NOON, numbers, numbers));

    assertThat(stored.trace().input()).isEqualTo(numbers);
    numbers.forEach((name, number) -> assertThat(stored.answer(name).value()).isEqualTo(number));
  }

  @Test
  void absentNullAndEmptyAreThreeInputs() {
    assertThat(roundTrip(Map.of())).isEmpty();
    assertThat(roundTrip(Collections.singletonMap("promo", null)))
        .containsExactly(entry("promo", null));
    assertThat(roundTrip(Map.of("promo", ""))).containsExactly(entry("promo", ""));
  }

  @Test
  void anyTextSurvives() {
    String text =
        "x\0\u001b\r\n\u0085\u2028\ufeff\ufffe\uffff \ud800 \udc00 \ud83d\ude00 '\"\\u0000";

    assertThat(roundTrip(Map.of(text, text))).containsExactly(entry(text, text));
  }

  @Test
  void aClassNameStaysData() {
    Map<String, Object> state =
        Map.of(
            "@class",
            "java.util.Date",
            "when",
            List.of("java.util.Date", 0),
            "steps",
            Map.of("@type", "java.io.File"));

    assertThat(roundTrip(state)).isEqualTo(state);
  }

  @Test
  void aDecisionTooLargeToReadBackIsRefused() {
    save("a");

    try (DecisionStore store = open()) {
      assertThatThrownBy(() -> store.append(Decisions.named("x".repeat(18 << 20))))
          .isInstanceOf(StoreException.class)
          .hasMessageContaining("16 MB");
    }
    assertThat(Decisions.names(place.location())).containsExactly("a");
  }

  @Test
  void threadsAndStoresThatShareAPlaceLeaveOneChain() {
    List<String> names = IntStream.range(0, 40).mapToObj(Integer::toString).toList();
    try (DecisionStore even = open();
        DecisionStore odd = open()) {
      names.stream()
          .map(
              name ->
                  CompletableFuture.runAsync(
                      () ->
                          (Integer.parseInt(name) % 2 == 0 ? even : odd)
                              .append(Decisions.named(name)),
                      task -> new Thread(task).start()))
          .toList()
          .forEach(CompletableFuture::join);
    }

    assertThat(Decisions.names(place.location())).containsExactlyInAnyOrderElementsOf(names);
    assertThat(check()).hasToString("the chain of 40 records holds");
  }

  @Test
  void anInterruptedThreadStillRecordsAndStaysInterrupted() {
    try (DecisionStore store = open()) {
      Thread.currentThread().interrupt();
      try {
        store.append(Decisions.named("a"));
      } finally {
        assertThat(Thread.interrupted()).isTrue();
      }
    }

    assertThat(Decisions.names(place.location())).containsExactly("a");
  }

  @Test
  void aClosedOrReadOnlyStoreRefusesToAppend() {
    save("a");
    DecisionStore closed = open();
    closed.close();

    assertThatThrownBy(() -> closed.append(Decisions.named("b")))
        .hasMessage(place.name() + " is closed");
    try (DecisionStore reading = DecisionStore.openReadOnly(place.location())) {
      assertThatThrownBy(() -> reading.append(Decisions.named("b")))
          .hasMessage(place.name() + " was opened for reading only");
    }
  }

  @Test
  void readingWhereThereIsNoStoreFailsAndCreatesNothing() {
    assertThatThrownBy(() -> DecisionStore.openReadOnly(place.location()))
        .isInstanceOf(StoreException.class)
        .hasMessageStartingWith(place.name());
    assertThat(place.isUntouched()).isTrue();
  }

  @Test
  void aNewerFormatIsRefusedNamingBothVersions() {
    save("a");
    place.setVersion(3);
    String refusal = place.name() + " has store format version 3, and this solvi reads version 2";

    assertThatThrownBy(() -> DecisionStore.openReadOnly(place.location()))
        .hasMessageStartingWith(refusal);
    assertThatThrownBy(this::open).hasMessageStartingWith(refusal);
  }

  @Nested
  class TheChain {
    @BeforeEach
    void saveFour() {
      save("ann", "bob");
      save("cy", "di");
    }

    @Test
    void goesOnAfterReopening() {
      assertThat(Decisions.names(place.location())).containsExactly("ann", "bob", "cy", "di");
      assertThat(check().ok()).isTrue();
      assertThat(check().records()).isEqualTo(4);
      assertThat(check().firstBad()).isEmpty();
    }

    @Test
    void namesTheFirstEditedRecord() {
      place.edit(2, "approve", "decline");
      place.edit(4, "approve", "decline");

      assertThat(check().ok()).isFalse();
      assertThat(check().firstBad()).hasValue(2);
      assertThat(check()).hasToString("record 2 does not match its hash, so it was edited");
    }

    @Test
    void staysBrokenWhenAWriterGoesOnAfterAnEdit() {
      place.edit(4, "approve", "decline");
      save("ed");

      assertThat(check().firstBad()).hasValue(4);
    }

    @Test
    void namesADeletedRecord() {
      place.delete(3);

      assertThat(check().firstBad()).hasValue(3);
      assertThat(check()).hasToString("record 3 is missing");
    }

    @Test
    void missesItsLastRecordInADatabaseOnly() {
      place.delete(4);

      assertThat(check())
          .hasToString(
              backend == Backend.JSON_LINES
                  ? "the chain of 3 records holds"
                  : "record 4 is missing");
    }

    @Test
    void mayStartAnywhereAfterAPurge() {
      place.delete(1);
      place.delete(2);
      save("ed");

      assertThat(check()).hasToString("the chain of 3 records holds");
    }
  }

  @Nested
  class Filters {
    private final DecisionFilter all = DecisionFilter.all();
    private final DecisionSystem loans = DecisionSystem.of(new Loans());
    private final Instant noon = NOON.toInstant();

    /** The minor's clock is ahead, as one writer's may be. */
    @BeforeEach
    void saveFive() {
      try (DecisionStore store = open()) {
        store.append(
            ask(0, Map.of("name", "adult", "age", 30, "amount", new BigDecimal("40.00")))
                .tagged("eu"));
        store.append(ask(9, Map.of("name", "minor", "age", 17, "amount", 5)));
        store.append(ask(1, Map.of("name", "senior", "age", 80)).tagged("us", "eu"));
        store.append(ask(2, Map.of("name", "feeOnly", "amount", 7), "fee"));
        store.append(Decisions.named("method"));
      }
    }

    private Response ask(int ticks, Map<String, ?> state, String... questions) {
      return loans
          .withClock(Clock.fixed(noon.plusNanos(ticks * 600_000L), ZoneOffset.UTC))
          .ask(state, questions);
    }

    private List<String> select(DecisionFilter filter) {
      try (DecisionStore store = DecisionStore.openReadOnly(place.location())) {
        return Decisions.names(store, filter);
      }
    }

    @Test
    void bySystemTagOrFingerprint() {
      assertThat(select(all.system("desk"))).containsExactly("method");
      assertThat(select(all.tag("eu"))).containsExactly("adult", "senior");
      assertThat(select(all.tag("eu").tag("us"))).containsExactly("senior");
      assertThat(select(all.fingerprint(loans.fingerprints().catalog().substring(0, 8))))
          .containsExactly("adult", "minor", "senior", "feeOnly");
    }

    @Test
    void byQuestionStatusOrSafeguard() {
      assertThat(select(all.question("Senior"))).containsExactly("adult", "minor", "senior");
      assertThat(select(all.status(Status.FORCED))).containsExactly("minor");
      assertThat(select(all.safeguard(Safeguard.HARD_CHECK))).containsExactly("minor");
    }

    @Test
    void byAnswerAsAValueOrAsItsText() {
      assertThat(select(all.answer(Loans.Outcome.APPROVE))).containsExactly("adult", "method");
      assertThat(select(all.answer("needs-review"))).containsExactly("senior");
      assertThat(select(all.answer(40))).containsExactly("adult");
      assertThat(select(all.answer("40.0"))).containsExactly("adult");
      assertThat(select(all.answer(true))).containsExactly("senior");
      assertThat(select(all.answer("yes"))).containsExactly("senior");
      assertThat(select(all.answer("abstain"))).containsExactly("senior");
    }

    @Test
    void holdForOneAndTheSameAnswer() {
      assertThat(select(all.question("outcome").status(Status.FORCED))).containsExactly("minor");
      assertThat(select(all.question("fee").status(Status.FORCED))).isEmpty();
    }

    @Test
    void byModelWithOrWithoutItsVersion() {
      assertThat(select(all.model("risk"))).containsExactly("adult", "senior");
      assertThat(select(all.model("risk@2"))).containsExactly("senior");
    }

    @Test
    void fromATimeAndUpToAnotherWhateverTheOrderOfSaving() {
      Instant senior = noon.plusNanos(600_000);

      assertThat(select(all.since(senior))).containsExactly("minor", "senior", "feeOnly");
      assertThat(select(all.until(senior))).containsExactly("adult", "method");
      assertThat(select(all.since(senior).until(noon.plusMillis(2))))
          .containsExactly("senior", "feeOnly");
      assertThat(select(all.since(noon.plusSeconds(1)))).isEmpty();
      assertThat(select(all.since(Instant.MIN).until(Instant.MAX))).hasSize(5);
    }

    @Test
    void countTowardsTheLimitOnlyWhatPasses() {
      assertThat(select(all.limit(2))).containsExactly("adult", "minor");
      assertThat(select(all.limit(2).limit(3))).containsExactly("adult", "minor");
      assertThat(select(all.limit(1).tag("us"))).containsExactly("senior");
      assertThat(select(all.limit(0))).isEmpty();
      assertThatThrownBy(() -> all.limit(-1)).hasMessage("count is -1");
    }
  }
}
