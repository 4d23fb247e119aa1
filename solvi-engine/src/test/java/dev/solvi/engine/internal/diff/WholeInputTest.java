package dev.solvi.engine.internal.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.engine.internal.worker.FinishedGoal;
import java.io.IOException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A decision is re-run on all that it saw, or not at all; renames and defaults carry it over. */
class WholeInputTest extends DiffFixture {
  private static final String OK = "method=shop.Gate#ok";

  private static final ShopClass GATE =
      new ShopClass(
          "Gate",
          """
          public class Gate {
            public record In(int amount, String countryCode, String memo) {}
            public boolean ok(In in) { return !banned(in) && in.amount() < 1000; }
            boolean banned(In in) { return "KP".equals(in.countryCode()); }
          }
          """);

  private static final ShopClass CUSTOMERS =
      new ShopClass(
          "Gate",
          """
          public class Gate {
            public static class Customer { public int age; }
            public static class Vip extends Customer { private int tier = 3; }
            public static int ok(Customer c) { return c instanceof Vip vip ? vip.tier * 2 : 10; }
            public static void serve(dev.solvi.store.Recorder recorder) {
              var vip = new Vip();
              vip.tier = 5;
              recorder.record("shop.Gate#ok", vip, () -> ok(vip));
              recorder.record("shop.Gate#ok", Map.of("c", vip), () -> ok(vip));
              recorder.record("shop.Gate#ok", new Customer(), () -> ok(new Customer()));
            }
          }
          """);

  private void log(String... states) throws IOException {
    write(
        "log.jsonl",
        lines(states.length, n -> "{'state': " + states[n - 1] + ", 'answers': {'ok': true}}"));
  }

  @Test
  void aSubclassIsReplayedAsItself() throws Exception {
    build(CUSTOMERS);
    serve("Gate", "prod.jsonl");
    diff("prod.jsonl", OK).counts("3 same");

    build(CUSTOMERS.with("* 2", "* 3"));
    diff("prod.jsonl", OK).counts("1 same, 2 changed");
  }

  @Test
  void aLogCannotTellASubclassThatTheCodeTestsFor() throws IOException {
    build(CUSTOMERS);
    write("log.jsonl", "{'state': {'age': 1, 'tier': 5}, 'answers': {'ok': 10}}");

    diff("log.jsonl", OK).fails("the code reads @variant", "-Dsolvi.defaults=@variant=Customer");
    diff("log.jsonl", OK, "defaults=@variant=Vip").passes();
  }

  @Test
  void anInputThatNoRowHasStopsOnlyCodeThatReadsIt() throws IOException {
    log("{'amount': 1, 'country': 'KP'}", "{'amount': 2, 'country': 'DE'}");
    build(GATE.with("!banned(in) && ", ""));
    diff("log.jsonl", OK).passes();

    build(GATE);
    diff("log.jsonl", OK)
        .fails(
            "the code reads countryCode, which the baseline never had",
            "-Dsolvi.renamed=country=countryCode")
        .counts("2 errors");
    diff("log.jsonl", OK, "renamed=country=countryCode").counts("1 same, 1 changed");
    FinishedGoal supplied =
        diff("log.jsonl", OK, "defaults=countryCode=DE")
            .passes("Resting on solvi.defaults for countryCode: 2 decisions");
    assertThat(supplied.json("diff.json").at("/defaults/decisions").intValue()).isEqualTo(2);
  }

  @Test
  void aRowMayLeaveOutANullThatAnotherRowHasWhateverTheShard() throws IOException {
    build(GATE);
    log("{'amount': 1}", "{'amount': 2, 'countryCode': 'DE'}");

    diff("log.jsonl", OK, "shard=1/2").passes().counts("1 same");
  }

  @Test
  void aKeyThatTheCodeLooksUpInAMapIsAnInputToo() throws IOException {
    build(
        new ShopClass(
            "Gate",
            """
            public class Gate {
              static final Map<String, Integer> LIMITS = Map.of("top", 9);
              public boolean ok(Map<String, Object> in) { return !in.containsKey("pep") && LIMITS.get("top") > 0; }
            }
            """));
    log("{'amount': 1}");

    diff("log.jsonl", OK).fails("the code reads pep, which");
    diff("log.jsonl", OK, "defaults=pep=").passes();
    diff("log.jsonl", OK, "defaults=pep=true").counts("1 changed");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "static final java.util.function.Predicate<In> P = it -> it.memo() == null; boolean is(In in) { return P.test(in); }",
        "final List<java.util.function.Function<In, String>> rules = List.of(In::memo); boolean is(In in) { return rules.get(0).apply(in) == null; }",
        "static class Rule implements java.util.function.Predicate<In> { public boolean test(In it) { return it.memo() == null; } } boolean is(In in) { return List.of(in).stream().anyMatch(new Rule()); }",
        "interface Rule { boolean holds(In it); } static class Memo implements Rule { public boolean holds(In it) { return it.memo() == null; } } Rule rule = new Memo(); boolean is(In in) { return rule.holds(in); }",
        "boolean is(In in) { return !new HashSet<In>().contains(in); }"
      })
  void aReadIsFoundWhereverItsCodeIsKept(String members) throws IOException {
    build(GATE.with("!banned(in)", "is(in)").plus(members));
    log("{'amount': 1, 'countryCode': 'DE'}");

    diff("log.jsonl", OK).fails("the code reads memo, which");
  }

  @Test
  @Tag("current-jackson") // the oldest cannot apply a naming strategy to a record
  void aDefaultReachesAMapperThatSpellsItsKeysOtherwise() throws IOException {
    build(
        GATE.plus(
            "public static Object mapper() { return new com.fasterxml.jackson.databind.ObjectMapper().setPropertyNamingStrategy(com.fasterxml.jackson.databind.PropertyNamingStrategies.SNAKE_CASE); }"));
    log("{'amount': 1}");
    write(
        "a.cases.json",
        "{'method': 'shop.Gate#ok', 'mapper': 'shop.Gate#mapper', 'cases': [{'state': {}, 'expected': {'ok': true}}]}");

    diff("log.jsonl", "cases=a.cases.json", "defaults=countryCode=KP").counts("1 changed");
  }

  @Test
  void anObjectThatALibraryGetsCountsAsReadWhole() throws IOException {
    build(
        GATE.with(
            "!banned(in)",
            "new com.fasterxml.jackson.databind.ObjectMapper().valueToTree(in) != null"));
    log("{'amount': 1}");

    diff("log.jsonl", OK).fails("the code reads countryCode, memo, which");
  }

  @Test
  void aLenientMapperDoesNotTurnARenamedNumberIntoZero() throws IOException {
    build(
        GATE.with("int amount", "int principal")
            .with("in.amount()", "in.principal()")
            .plus(
                "public static Object mapper() { return new com.fasterxml.jackson.databind.ObjectMapper().disable(com.fasterxml.jackson.databind.DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES); }"));
    log("{'amount': 1, 'countryCode': 'DE'}");
    write(
        "a.cases.json",
        "{'method': 'shop.Gate#ok', 'mapper': 'shop.Gate#mapper', 'cases': [{'state': {}, 'expected': {'ok': true}}]}");

    diff("log.jsonl", "cases=a.cases.json")
        .fails("the code reads principal", "renamed=OLD=principal")
        .omits("=amount");
  }

  @Test
  void whatAnObjectWorksOutForItselfOrARecordingNeverGotIsNotMissing() throws IOException {
    ShopClass carts =
        new ShopClass(
            "Gate",
            """
            public class Gate {
              public static class Cart {
                private int net; private int gross; public String promo;
                public void setNet(int net) { this.net = net; this.gross = net * 2; }
              }
              public boolean ok(Cart cart) { return cart.gross > 0 && cart.promo == null; }
            }
            """);
    build(carts);
    write("in.jsonl", "{'net': 1}");
    recordInputs("in.jsonl", "main.jsonl", OK).passes();
    diff("main.jsonl", OK).passes();

    build(
        carts
            .with("String promo;", "String promo, code;")
            .with("cart.promo == null", "cart.code == null"));
    diff("main.jsonl", OK).fails("the code reads code, which");
  }

  @Test
  void questionsConstantsPathsAndMethodsCanBeRenamed() throws IOException {
    ShopClass before =
        new ShopClass(
            "Gate",
            """
            public class Gate {
              public enum Tier { GOLD, BASIC }
              public record Line(int qty) {}
              public record Out(Tier tier, int fee) {}
              public Out price(Tier tier, List<Line> lines, String city) { return new Out(tier, 2 * lines.get(0).qty() + city.length()); }
            }
            """);
    String against = build(before);
    write("in.jsonl", "{'tier': 'GOLD', 'lines': [{'qty': 3}], 'city': 'Ulm'}");
    recordInputs("in.jsonl", "main.jsonl", "method=shop.Gate#price").passes();
    ShopClass after =
        new ShopClass(
            "Gate",
            """
            public class Gate {
              public enum Tier { PREMIUM, BASIC }
              public record Line(int count) {}
              public record Address(String city) {}
              public record Out(Tier tier, int charge) {}
              public Out quote(Tier tier, List<Line> lines, Address home) { return new Out(tier, 2 * lines.get(0).count() + home.city().length()); }
            }
            """);
    build(after);
    String method = "method=shop.Gate#quote";
    String most =
        "renamed=shop.Gate#price=shop.Gate#quote,GOLD=PREMIUM,lines.qty=lines.count,city=home.city";

    diff("main.jsonl", method).fails("-Dsolvi.renamed=shop.Gate#price=shop.Gate#quote");
    diff("main.jsonl", method, most, against)
        .fails("if it was renamed: -Dsolvi.renamed=fee=charge");
    diff("main.jsonl", method, most + ",fee=charge", against).passes().counts("1 same");

    build(after.with("2 *", "3 *"));
    diff("main.jsonl", method, most + ",fee=charge", against)
        .groups("1 charge: (number) -> up [Gate.quote code]")
        .says("2 * lines.get(0).qty()  is now  3 * lines.get(0).count()");
  }

  @Test
  void aRenameCannotHideAChangeToAConstantThatStillExists() throws IOException {
    recordLoans("main.jsonl");
    build(STRICTER);

    diff("main.jsonl", "renamed=APPROVE=REFER")
        .fails("no decision has APPROVE where the code has REFER instead")
        .counts("8 same, 2 changed");
  }

  @Test
  void aCatalogAndATableAreCarriedOverToo() throws IOException {
    recordLoans("main.jsonl");
    build(
        ShopClass.LOANS
            .with("int age) { return age", "int years, Optional<Boolean> pep) { return years")
            .with("limit(", "ceiling("));
    write("t.csv", "age,score,limit,outcome\n30,600,3000,APPROVE\n");
    String renamed = "renamed=age=years,limit=ceiling";

    diff("main.jsonl", renamed).fails("the code reads pep, which");
    diff("main.jsonl", renamed, "defaults=pep=false").passes().counts("10 same");
    diff("t.csv", renamed, "defaults=pep=false").passes().counts("1 same");
  }

  @Test
  void anEntryThatMatchesNothingOrIsMalformedIsAnError() throws IOException {
    build(GATE);
    log("{'amount': 1, 'countryCode': 'DE'}");

    diff("log.jsonl", OK, "defaults=memos=x")
        .fails("solvi.defaults has 'memos', which is no input; did you mean 'memo'?");
    diff("log.jsonl", OK, "renamed=note=memos").fails("did you mean 'memo'?");
    diff("log.jsonl", OK, "renamed=memo").breaks("write old=new");
    diff("log.jsonl", OK, "defaults=memo=[1,2").breaks("write path=value");
  }
}
