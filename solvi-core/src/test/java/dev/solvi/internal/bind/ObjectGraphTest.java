package dev.solvi.internal.bind;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonIdentityInfo;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeName;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.annotation.ObjectIdGenerators;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import dev.solvi.internal.json.JsonReader;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.internal.muting.StoreMuting;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.IntSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A binder sees all of a value, and gives back what it was given. */
@SuppressWarnings({"unused", "UnusedVariable"}) // fields that only the binder reads
class ObjectGraphTest {
  private static final String HERE = ObjectGraphTest.class.getName() + "$";

  static List<Binder> binders() {
    return List.of(
        Binder.standard(),
        Binder.of(
            new ObjectMapper().setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)));
  }

  private static String written(Binder binder, Object value, Class<?> declared) {
    return JsonWriter.compact(binder.write(value, Types.of(declared), Binder.Use.LIVE_RESULT))
        .replace(HERE, "")
        .replace('"', '\'');
  }

  /**
   * Goes through text, as a store does, and checks that a case and a record bring back the same.
   */
  private static <T> T restored(Binder binder, T value, Class<T> declared) {
    String text =
        JsonWriter.compact(binder.write(value, Types.of(declared), Binder.Use.LIVE_RESULT));
    T asACase = read(binder, text, declared);
    assertThat(byFields(binder, value, declared)).usingRecursiveComparison().isEqualTo(asACase);
    return asACase;
  }

  private static <T> T byFields(Binder binder, T value, Class<T> declared) {
    JsonNode json =
        JsonReader.parse(JsonWriter.compact(binder.writeFields(value, Types.of(declared))));
    return StoreMuting.during(
        true, () -> declared.cast(binder.fieldReader(Types.of(declared)).read(json)));
  }

  private static <T> T read(Binder binder, String json, Class<T> type) {
    return StoreMuting.during(
        true, () -> type.cast(binder.reader(Types.of(type)).read(JsonReader.parse(json))));
  }

  interface Verdict {}

  record Approved(int id) implements Verdict {}

  record Declined(int id) implements Verdict {}

  record Euros(int amount) implements Verdict {
    @JsonValue
    @Override
    public int amount() {
      return amount;
    }

    @JsonCreator
    static Euros of(int amount) {
      return new Euros(amount);
    }
  }

  enum Code implements Verdict {
    OK
  }

  record Batch(List<Verdict> all, Map<String, Verdict> byName, Approved exact, Object any) {}

  @ParameterizedTest
  @MethodSource("binders")
  void aClassIsNamedWhereverItsDeclaredTypeAllowsSeveral(Binder binder) {
    var batch =
        new Batch(
            List.of(new Declined(1), new Euros(2), Code.OK),
            Map.of("a", new Approved(3)),
            new Approved(4),
            new Declined(5));

    assertThat(written(binder, batch, Batch.class).replace("by_name", "byName"))
        .isEqualTo(
            "{'all':[{'@variant':'Declined','id':1},{'@variant':'Euros','@value':2},{'@variant':'Code','@value':'OK'}],"
                + "'byName':{'a':{'@variant':'Approved','id':3}},'exact':{'id':4},'any':{'@variant':'Declined','id':5}}");
    assertThat(restored(binder, batch, Batch.class)).isEqualTo(batch);
  }

  public static class Customer {
    public int age;
  }

  public static class Vip extends Customer {
    private int tier = 3;
  }

  public static class Account {
    public Customer holder;
  }

  @ParameterizedTest
  @MethodSource("binders")
  void aSubclassComesBackAsItselfWithItsPrivateFields(Binder binder) {
    var vip = new Vip();
    vip.tier = 5;
    var account = new Account();
    account.holder = vip;

    assertThat(restored(binder, account, Account.class).holder)
        .isInstanceOfSatisfying(Vip.class, again -> assertThat(again.tier).isEqualTo(5));
  }

  @Test
  void dataChoosesOnlyAmongSubtypesAndNeverInProduction() {
    for (String name : List.of("java.lang.ProcessBuilder", HERE + "Account", "Nobody")) {
      assertThatThrownBy(
              () ->
                  read(
                      Binder.standard(),
                      "{\"@variant\":\"" + name + "\",\"age\":1}",
                      Customer.class))
          .hasMessageContaining("is not one of the project's classes of Customer");
    }
    String library = "{\"@variant\":\"" + ObjectMapper.class.getName() + "\"}";
    assertThat(read(Binder.standard(), library, Object.class)).isInstanceOf(Map.class);

    JsonNode vip = JsonReader.parse("{\"@variant\":\"Vip\",\"age\":1}");
    assertThat(read(Binder.standard(), vip.toString(), Customer.class)).isInstanceOf(Vip.class);
    assertThatThrownBy(() -> Binder.standard().reader(Types.of(Customer.class)).read(vip))
        .isInstanceOf(BindException.class);
  }

  public static class Offer {
    private final boolean approved;
    private final boolean mFinal = true;
    private final transient int cache = 1;
    private final String apiToken = "hunter2";
    @JsonIgnore public String ssn = "078";

    @JsonProperty(access = JsonProperty.Access.WRITE_ONLY)
    public String pin = "1234";

    Offer(int score) {
      approved = score >= 680;
    }

    public boolean isFinal() {
      return mFinal;
    }
  }

  @ParameterizedTest
  @MethodSource("binders")
  void fieldsWithoutAGetterAreSeenButNotThoseThatAreTransientIgnoredOrSecret(Binder binder) {
    assertThat(written(binder, new Offer(700), Offer.class))
        .isEqualTo("{'final':true,'approved':true,'apiToken':{'@opaque':'java.lang.String'}}");
    assertThat(byFields(binder, new Offer(700), Offer.class).approved).isTrue();
    assertThat(binder.writeFields(new Offer(700), null).toString())
        .doesNotContain("hunter2", "078", "1234", "cache");
  }

  public static class Entity {
    @JsonProperty(access = JsonProperty.Access.READ_ONLY)
    public long id;

    @JsonInclude(JsonInclude.Include.NON_EMPTY)
    public List<String> tags = List.of("new");
  }

  @ParameterizedTest
  @MethodSource("binders")
  void whatAMapperOmitsOrWouldNotSetIsRestoredToo(Binder binder) {
    var entity = new Entity();
    entity.id = 7;
    entity.tags = List.of();

    assertThat(byFields(binder, entity, Entity.class)).usingRecursiveComparison().isEqualTo(entity);
  }

  public static class Basket {
    private int reads;
    private int cents;

    @JsonFormat(pattern = "yyyy-MM-dd")
    public LocalDateTime placedAt = LocalDateTime.of(2026, 1, 2, 3, 4, 5);

    public Set<String> tags = new LinkedHashSet<>(List.of("z", "a"));
    public Map<String, Object> extras =
        Map.of("id", 5L, "rate", 0.5, "due", LocalDate.EPOCH, "code", Code.OK);
    @JsonIgnore public Basket owner = this;

    public int getReads() {
      return ++reads;
    }

    public int getCents() {
      return 0;
    }

    public void setCents(int euros) {
      cents = euros * 100;
    }
  }

  @ParameterizedTest
  @MethodSource("binders")
  void aLiveInputComesBackExactlyAndNoneOfItsCodeRuns(Binder binder) {
    var basket = new Basket();
    basket.setCents(5);
    basket.placedAt = basket.placedAt.plusSeconds(1);

    Basket again = byFields(binder, basket, Basket.class);

    assertThat(basket.reads).isZero();
    assertThat(again)
        .usingRecursiveComparison()
        .withStrictTypeChecking()
        .ignoringFields("extras")
        .isEqualTo(basket);
    assertThat(again.extras).isEqualTo(basket.extras);
    assertThat(again.tags).containsExactly("z", "a");
  }

  @JsonIdentityInfo(generator = ObjectIdGenerators.PropertyGenerator.class, property = "id")
  public static class Policy {
    public int id = 1;
    public int fee = 2;
    public Policy renewal = this;
  }

  @Test
  void anObjectWithJacksonsOwnIdKeepsItsProperties() {
    assertThat(written(Binder.standard(), new Policy(), Policy.class))
        .isEqualTo("{'id':1,'fee':2,'renewal':1}");
  }

  @JsonTypeInfo(use = JsonTypeInfo.Id.NAME)
  @JsonSubTypes(@JsonSubTypes.Type(Paid.class))
  interface Payment {}

  @JsonTypeName("paid")
  record Paid(int id) implements Payment {}

  record Result<T>(T value, Payment plain) {}

  record Reply(Result<Payment> result) {}

  @ParameterizedTest
  @MethodSource("binders")
  void aClassIsNamedWhereErasureCostsItJacksonsOwnName(Binder binder) {
    var result = new Result<Payment>(new Paid(1), new Paid(2));

    assertThat(written(binder, result, Result.class))
        .isEqualTo("{'value':{'@variant':'Paid','id':1},'plain':{'@type':'paid','id':2}}");
    assertThat(byFields(binder, new Reply(result), Reply.class)).isEqualTo(new Reply(result));
  }

  public static class Page extends AbstractList<String> {
    private final List<String> items = List.of("a");
    private final long total = 7;

    @Override
    public String get(int index) {
      return items.get(index);
    }

    @Override
    public int size() {
      return items.size();
    }
  }

  public static class Attempt {
    private final String value = "none";
    private final BigDecimal rate = new BigDecimal("1.5");
    public final Page page = new Page();

    @SuppressWarnings("DoNotCallSuggester") // the mapper is to call it
    public String getValue() {
      throw new IllegalStateException();
    }

    public int getRate() {
      return rate.intValue();
    }
  }

  @ParameterizedTest
  @MethodSource("binders")
  void aFieldIsSeenBehindAGetterThatThrowsOrRoundsAndBesideAPagesElements(Binder binder) {
    assertThat(written(binder, new Attempt(), Attempt.class))
        .contains(
            "'value':'none'", "'rate':1", "'rateField':1.5", "'page':{'@value':['a'],'total':7}");
  }

  public static class Voucher {
    @JsonValue public final String text = "A";
    private final boolean revoked = true;
  }

  record Zone(String name) {}

  public static class Summary {
    @JsonFormat(pattern = "yyyy-MM-dd")
    public LocalDateTime due = LocalDateTime.of(2026, 1, 2, 17, 0);

    public Voucher code = new Voucher();
    public Object reason = Code.OK;
    public Map<Customer, Integer> byCustomer = Map.of(new Customer(), 1);
    public Map<Zone, Integer> byZone = Map.of(new Zone("north"), 2);
  }

  @Test
  void whatAShortSpellingLeavesOutStandsBesideIt() {
    assertThat(written(Binder.standard(), new Summary(), Summary.class).replace("\\", ""))
        .contains(
            "'dueField':'2026-01-02T17:00:00'",
            "'code':{'@value':'A','revoked':true}",
            "'reason':{'@variant':'Code','@value':'OK'}",
            "'byCustomer':{'{'age':0}':1}");
    assertThat(byFields(Binder.standard(), new Summary(), Summary.class).byZone)
        .containsKey(new Zone("north"));
  }

  public static class Order {
    public List<Line> lines = new ArrayList<>();
    public Order self = this;
  }

  public static class Line {
    public int price;
    public Order order;
  }

  @ParameterizedTest
  @MethodSource("binders")
  void aBackReferenceCountsTheObjectsUpToItsTarget(Binder binder) {
    var order = new Order();
    order.lines.add(new Line());
    order.lines.get(0).order = order;

    assertThat(written(binder, order, Order.class))
        .isEqualTo("{'lines':[{'price':0,'order':{'@ref':2}}],'self':{'@ref':1}}");
    Order again = restored(binder, order, Order.class);
    assertThat(again.lines.get(0).order).isSameAs(again).isSameAs(again.self);
  }

  public static class Person {
    public List<Person> friends = new ArrayList<>();
  }

  @Test
  void aGraphThatWouldUnfoldWithoutEndIsRefused() {
    List<Person> people = Stream.generate(Person::new).limit(30).toList();
    people.forEach(person -> person.friends.addAll(people));

    assertThatThrownBy(() -> Binder.standard().write(people.get(0)))
        .hasMessageContaining("more than 200,000 objects");
  }

  record Upload(Iterator<Integer> items, InputStream body, IntSupplier rule, Random dice) {}

  @ParameterizedTest
  @MethodSource("binders")
  void whatCannotBeSeenIntoIsNamedAndLeftUntouched(Binder binder) {
    var body = new ByteArrayInputStream(new byte[3]);
    var upload = new Upload(List.of(1).iterator(), body, () -> 1, new Random(1));

    assertThat(binder.write(upload, null, Binder.Use.LIVE_RESULT))
        .hasSize(4)
        .allMatch(OpaqueValues::isPlaceholder)
        .map(OpaqueValues::explain)
        .anyMatch(
            text ->
                text.startsWith("a java.util.function.IntSupplier, which solvi cannot see into"));
    assertThat(upload.items()).hasNext();
    assertThat(body.available()).isEqualTo(3);
  }

  record Offers(Stream<Verdict> all, BitSet flags) {}

  @Test
  void aResultThatIsOnlyComparedHasItsStreamsRead() {
    var offers = new Offers(Stream.of(new Declined(1)), BitSet.valueOf(new long[] {5}));

    assertThat(Binder.standard().write(offers).toString().replace(HERE, ""))
        .isEqualTo("{\"all\":[{\"@variant\":\"Declined\",\"id\":1}],\"flags\":[0,2]}");
  }

  public static class Ranking extends ArrayList<String> {
    private boolean complete;
  }

  @Test
  void aCollectionsOwnFieldsStandBesideItsElements() {
    var ranking = new Ranking();
    ranking.add("a");
    ranking.complete = true;

    assertThat(written(Binder.standard(), ranking, Ranking.class))
        .isEqualTo("{'@value':['a'],'complete':true}");
    assertThat(restored(Binder.standard(), ranking, Ranking.class).complete).isTrue();
  }

  static final class Price {
    private final Customer inner;

    Price(Customer inner) {
      this.inner = inner;
    }
  }

  @Test
  void anObjectOfWhichNoKeyIsReadIsRefused() {
    assertThatThrownBy(() -> read(Binder.standard(), "{\"amount\":10}", Price.class))
        .hasMessage("none of its keys is read; a Price is built from inner");
  }

  @Test
  void aSnapshotFindsWhatACallChangedAndNothingElse() {
    var order = new Order();
    order.lines.addAll(List.of(new Line(), new Line()));
    order.lines.forEach(line -> line.order = order);
    var notes = new HashMap<>(Map.of("kept", 1, "gone", 2));
    var before = new ArgumentSnapshot(Map.of("order", order, "notes", notes), Binder.standard());
    order.lines = new ArrayList<>(order.lines);
    assertThat((Object) before.changes()).isNull();

    order.lines.get(1).price = 5;
    order.self = null;
    notes.remove("gone");

    assertThat((Object) before.changes())
        .isEqualTo(
            JsonReader.parse(
                "{\"order\":{\"lines\":[{},{\"price\":5}],\"self\":\"(null)\"},\"notes\":{\"gone\":\"(removed)\"}}"));
  }

  static class Ticket {
    final transient List<String> calls = new ArrayList<>();

    public int getNumber() {
      calls.add("number");
      return calls.size();
    }

    public List<BigDecimal> getFees() {
      calls.add("fees");
      return List.of(BigDecimal.ONE);
    }

    public String getHolder() {
      calls.add("holder");
      throw new IllegalStateException();
    }
  }

  @Test
  void eachGetterOfALiveResultRunsOnce() {
    var ticket = new Ticket();

    JsonNode json = Binder.standard().write(List.of(ticket), null, Binder.Use.LIVE_RESULT);

    assertThat(json.get(0).get("fees")).hasToString("[1]");
    assertThat(ticket.calls).containsExactlyInAnyOrder("number", "fees", "holder");
  }
}
