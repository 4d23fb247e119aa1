package dev.solvi.engine.internal.diff;

import dev.solvi.engine.internal.worker.FinishedGoal;
import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Edits after which each call looks much as it did, while production would do something else. */
@Tag("current-jackson")
class SubtleCallEditsTest extends DiffFixture {
  private static final String ORDER = "method=shop.Till#order";

  private static final ShopClass TILL =
      new ShopClass(
          "Till",
          """
          public class Till {
            @jakarta.persistence.Entity public static class Buyer { @jakarta.persistence.Id Long id = 1L; int spent; }
            public record Sold(String item) {}
            public record Returned(String item) {}
            public record Notice(Buyer buyer) {}
            public interface Buyers { Buyer find(String name); int sumSpent(); }
            public interface Metrics { void time(String name, Runnable task); }
            public interface Shop {
              void add(int amount);
              int balance(); boolean debit(int amount);
              void publish(Sold event); void publish(Returned event); void send(Notice notice);
              int quote(Buyer buyer); boolean has(Object key);
              void validate(List<String> errors, Map<String, Integer> fees, int[] totals, StringBuilder text);
              void retry(Runnable task); int count(java.util.function.IntPredicate test);
            }
            final Buyers buyers; final Shop shop; final Metrics metrics;
            Till(Buyers buyers, Shop shop, Metrics metrics) { this.buyers = buyers; this.shop = shop; this.metrics = metrics; }

            public Object order(int amount) {
              Buyer buyer = buyers.find("Marker");
              int spent = buyers.sumSpent();
              int price = shop.quote(buyer);
              shop.send(new Notice(buyer));
              buyer.spent += amount;
              shop.add(amount);
              int balance = shop.balance(); shop.debit(amount);
              metrics.time("sale", () -> shop.publish(new Sold("pen")));
              var errors = new ArrayList<String>(); var fees = new HashMap<String, Integer>(); int[] totals = {0};
              var text = new StringBuilder(); shop.validate(errors, fees, totals, text);
              return List.of(spent, price, balance, shop.has("7"), errors.size() + fees.get("late") + totals[0] + text.length());
            }

            static class RealShop implements Shop {
              public void add(int amount) {}
              public int balance() { return 9; } public boolean debit(int amount) { return true; }
              public void publish(Sold event) {} public void publish(Returned event) {} public void send(Notice notice) {}
              public int quote(Buyer buyer) { return 3; } public boolean has(Object key) { return true; }
              public void validate(List<String> errors, Map<String, Integer> fees, int[] totals, StringBuilder text) { text.append("ab"); errors.add("Marker"); fees.put("late", 10); totals[0] = 100; }
              public void retry(Runnable task) { task.run(); } public int count(java.util.function.IntPredicate test) { return 1; }
            }
            public static void serve(dev.solvi.store.Recorder recorder) {
              var till = new Till(
                  recorder.watch(Buyers.class, new Buyers() { public Buyer find(String name) { return new Buyer(); } public int sumSpent() { return 0; } }),
                  recorder.watch(Shop.class, new RealShop()),
                  recorder.watch(Metrics.class, (name, task) -> task.run()));
              recorder.record("shop.Till#order", Map.of("amount", 5), () -> till.order(5));
            }
          }
          """);

  private static final String CHANGE = "buyer.spent += amount;";

  @BeforeEach
  void record() throws IOException, ReflectiveOperationException {
    build(TILL);
    serve("Till", "prod.jsonl");
  }

  private FinishedGoal diffOf(ShopClass code) throws IOException {
    build(code);
    return diff("prod.jsonl", ORDER).omits("Marker");
  }

  private static ShopClass withTheChangeBefore(String statement) {
    return TILL.with(CHANGE, "").with(statement, CHANGE + statement);
  }

  @Test
  void whatACallPutsIntoItsArgumentsIsThereAgainAlsoInACase() throws IOException {
    diffOf(TILL).passes();
    test(saved("prod.jsonl", 1, ORDER), "true").passes();
    diffOf(TILL.with("errors.size() +", "")).counts("1 changed");
  }

  @Test
  void anotherOverloadIsAChangeAlsoInATaskThatIsTimed() throws IOException {
    diffOf(TILL.with("new Sold(", "new Returned("))
        .fails("(writes).(overload).shop.publish", "through another method");
  }

  @Test
  void aReadIsNotAnsweredOnTheOtherSideOfACallThatAlsoWrites() throws IOException {
    diffOf(
            TILL.with(
                "int balance = shop.balance(); shop.debit(amount);",
                "shop.debit(amount); int balance = shop.balance();"))
        .fails("shop.balance before or after other writes");
  }

  @Test
  void anEntityIsPassedWithItsChangesAndAQuerySeesThem() throws IOException {
    diffOf(withTheChangeBefore("shop.send(")).fails("(writes).shop.send.buyer.spent");
    diffOf(withTheChangeBefore("int price")).fails("shop.quote(Buyer) with other arguments");
    diffOf(
            TILL.with("int spent = buyers.sumSpent();", "")
                .with(CHANGE, CHANGE + "int spent = buyers.sumSpent();"))
        .fails("buyers.sumSpent before or after other changes");
  }

  @Test
  void aDefaultMethodThatAGeneratedProxyHasRunIsNotPassedOver() throws Exception {
    ShopClass code =
        TILL.with(
                "int sumSpent(); }",
                "int sumSpent(); default boolean isBusy() { return sumSpent() > 700; } }")
            .with(CHANGE, "buyers.isBusy();")
            .with(
                "watch(Buyers.class, new Buyers() {",
                "watch(Buyers.class, generated(new Buyers() {")
            .with("return 0; } }),", "return 0; } })),")
            .plus(
                "static Buyers generated(Buyers real) { return (Buyers) java.lang.reflect.Proxy.newProxyInstance("
                    + "Buyers.class.getClassLoader(), new Class<?>[] {Buyers.class}, (proxy, method, values) -> method.invoke(real, values)); }");
    build(code);
    serve("Till", "proxied.jsonl");

    diff("proxied.jsonl", ORDER).passes();
    build(code.with("> 700", "> -1"));
    diff("proxied.jsonl", ORDER).fails("the code of Buyers has changed");
  }

  @Test
  void aNumberIsNotItsText() throws IOException {
    diffOf(TILL.with("has(\"7\")", "has(7)")).fails("shop.has(Object) with other arguments");
  }

  @Test
  void aClassInPlaceOfALambdaMatchesNoRecordedCall() throws Exception {
    build(
        TILL.with(
            CHANGE,
            "shop.count(new java.util.function.IntPredicate() { public boolean test(int n) { return n > 5; } });"));
    serve("Till", "counting.jsonl");

    diff("counting.jsonl", ORDER).fails("passes a java.util.function.IntPredicate to shop.count");
  }

  @Test
  void aCaseDoesNotPassOverATaskThatNothingRuns() throws IOException {
    build(
        TILL.with(
            "Buyer buyer = buyers",
            "if (amount > 0) { shop.retry(() -> shop.add(1)); return 0; } Buyer buyer = buyers"));
    write(
        "till.cases.json",
        """
        {'method': 'shop.Till#order', 'cases': [
          {'state': {'amount': 1}, 'given': {'shop.balance': 1}, 'expected': {'(writes).shop.add': []}}]}
        """);

    test("till.cases.json")
        .fails("passes a Runnable to shop.retry(Runnable), which a stand-in does not run");
  }
}
