package dev.solvi.spring;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.acme.shop.Checkout;
import com.acme.shop.Revision;
import com.acme.shop.ShopApplication;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.SearchSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.util.FileSystemUtils;

/** Records a service with a database, and re-runs it when that is gone. */
class RerunTest {
  private static final String CONFIGURATION =
      Stream.of(
              "buy isRich shipping announce queried charged tried marked cached elsewhere stocked unwatched fee special confirm strayed delivery"
                  .split(" "))
          .map(method -> "com.acme.shop.Checkout#" + method)
          .collect(joining(",", "solvi.record=", "\nsolvi.watch=com.acme.shop.Stock\n"));

  @TempDir static Path folder;
  private static ServiceModule module;
  private static final List<Object> ANSWERS = new ArrayList<>();

  @BeforeAll
  static void production() throws IOException, InterruptedException {
    module = new ServiceModule(folder, ShopApplication.class);
    module.write("application.properties", CONFIGURATION);
    module.writeForTheTests("application.properties", CONFIGURATION + "shop.edit=0");
    try (ConfigurableApplicationContext service = module.start("solvi.store=" + module.store())) {
      Checkout checkout = service.getBean(Checkout.class);
      for (int id = 1; id <= 4; id++) {
        checkout.buy(id, 20);
        checkout.announce(id);
        checkout.tried(id);
        checkout.marked(id);
        ANSWERS.add(
            List.of(
                checkout.isRich(id),
                checkout.shipping(id),
                checkout.queried(id),
                checkout.charged(id),
                checkout.cached(id),
                checkout.elsewhere(id),
                checkout.stocked(id),
                checkout.unwatched(id)));
      }
      checkout.delivery(1);
      assertThatThrownBy(() -> checkout.delivery(2)).isInstanceOf(Checkout.SoldOut.class);
      assertThatThrownBy(() -> checkout.delivery(3)).isInstanceOf(NoSuchElementException.class);
      checkout.fee();
      checkout.special();
      checkout.confirm(1);
      checkout.strayed("V-1234");
    }
    ShopApplication.STARTED.set(0);
  }

  @Test
  void productionGetsTheAnswersAndTransactionsThatItWouldWithoutSolvi() {
    // Each has paid 20 and a tenth of what it had spent, then 1; its other change is rolled back.
    assertThat(ANSWERS.get(0)).isEqualTo(List.of(false, 11, 80, 202, 100, 78 + 78 + 200, 1, 0));
    assertThat(ANSWERS.get(3)).isEqualTo(List.of(true, 14, 377, 202, 39, 375 + 78 + 177, 4, 0));
  }

  @Test
  void everyDecisionIsTheSameAndNothingOfProductionStarts() throws IOException {
    module.write("application.properties", CONFIGURATION);

    FinishedGoal diff = FinishedGoal.diff(module);

    assertThat(diff.console()).contains("55 same, 0 changed");
    assertThat(diff.result().verdict()).isEqualTo(GoalResult.Verdict.PASSED);
    assertThat(ShopApplication.STARTED).hasValue(0);
  }

  @Test
  void aBeanThatOnlyProductionListedIsAStandInToo() throws IOException {
    module.write("application.properties", CONFIGURATION.replace("solvi.watch", "other"));

    assertThat(FinishedGoal.diff(module).console()).contains("55 same, 0 changed");
    ShopApplication.STARTED.set(0);
  }

  @Test
  void eachEditShowsWhereItIsAndWhatWasNeverRecordedStopsItsDecision() throws IOException {
    module.write("application.properties", CONFIGURATION + "shop.edit=1");

    FinishedGoal diff = FinishedGoal.diff(module);

    assertThat(diff.result().verdict()).isEqualTo(GoalResult.Verdict.FAILED);
    assertThat(diff.groups())
        .as(diff.console())
        .containsExactlyInAnyOrder(
            "4 buy (writes).purchases.save.price",
            "1 isRich isRich",
            "4 shipping shipping",
            "4 announce (writes).events.publishEvent.price",
            "4 charged (changed).Account.balance",
            "4 tried (writes).transaction.rollback",
            "4 marked (writes).transaction.rollback",
            "4 cached cached",
            "4 elsewhere (writes).purchases.save.price",
            "4 stocked stocked",
            "1 confirm (writes).transaction.afterwards",
            "1 strayed (writes).stock.redeem");
    assertThat(diff.console())
        .contains("query.getResultList")
        .contains("the code uses a CacheManager")
        .contains("in solvi.watch");
  }

  @Test
  void listenersAndBeansThatRegisterThemselvesAreRerun() throws IOException {
    module.write("application.properties", CONFIGURATION + "shop.listener=1\nshop.packing=true");

    assertThat(FinishedGoal.diff(module).groups())
        .containsExactlyInAnyOrder(
            "4 announce (writes).stock.put",
            "3 announce (writes).events.publishEvent.points",
            "1 fee fee");
  }

  @Test
  void aRunnerThatRegistersIsNamed() throws IOException {
    module.write("application.properties", CONFIGURATION + "shop.late=true");

    FinishedGoal diff = FinishedGoal.diff(module);

    assertThat(diff.result().verdict()).isNotEqualTo(GoalResult.Verdict.PASSED);
    assertThat(diff.console())
        .contains("the bean fees.Late changes com.acme.shop.Fees as a runner");
  }

  @Test
  void anEditOfCodeThatIsNotRerunStopsItsDecisionsUntilItIsVouchedFor(@TempDir Path other)
      throws IOException {
    var edited = new ServiceModule(other, ShopApplication.class);
    Files.copy(module.store(), edited.store());
    edited.write("application.properties", CONFIGURATION);
    edited.edit(Revision.NUMBER, Revision.NUMBER + 1);
    edited.edit("p.price > 20", "p.price > 30");
    edited.edit("updatable", "insertable");

    FinishedGoal diff = FinishedGoal.diff(edited);
    String errors = Files.readString(diff.results().resolve("diff.json"));
    List<String> vouches =
        Pattern.compile("code:[\\w.]+=\\w+")
            .matcher(errors)
            .results()
            .map(MatchResult::group)
            .distinct()
            .toList();

    assertThat(diff.result().verdict()).isEqualTo(GoalResult.Verdict.FAILED);
    assertThat(diff.console()).contains("16 same, 0 changed", "has changed since the recording");
    assertThat(vouches)
        .map(each -> each.replaceAll("code:|=.*", ""))
        .containsExactlyInAnyOrder(
            "Account",
            "Purchase",
            "Stamping",
            "Letters",
            "TalliesImpl",
            "Purchase.large",
            "Stock",
            "Receipts",
            "Shortages",
            "Checkout");
    assertThat(FinishedGoal.diff(edited, vouches).console())
        .contains("55 same, 0 changed", "Resting on solvi.defaults for code:Account");
  }

  @Test
  void soAreAnotherFormatStatusAndColumn(@TempDir Path other) throws IOException {
    var edited = new ServiceModule(other, ShopApplication.class);
    Files.copy(module.store(), edited.store());
    edited.write("application.properties", CONFIGURATION);
    edited.edit("uuuu-MM-dd", "dd.MM.uuuu");
    edited.edit("CONFLICT", "GONE");
    edited.edit("NOT_FOUND", "FORBIDDEN");
    edited.edit("buyer_key", "payer_key");

    FinishedGoal diff = FinishedGoal.diff(edited);

    assertThat(diff.result().verdict()).isEqualTo(GoalResult.Verdict.FAILED);
    assertThat(Files.readString(diff.results().resolve("diff.json")))
        .contains("code:Slot=", "code:SoldOut=", "code:NoSuchElementException=", "code:Purchase=");
  }

  @Test
  void aListenerThatIsNewIsNoticedToo(@TempDir Path other) throws IOException {
    var edited = new ServiceModule(other, ShopApplication.class);
    Files.copy(module.store(), edited.store());
    edited.write("application.properties", CONFIGURATION);
    edited.edit("(Lcom/acme/shop/Loyalty$Earned;)V", "(Lcom/acme/shop/Checkout$Sold;)V");

    assertThat(FinishedGoal.diff(edited).console())
        .contains("51 same, 0 changed", "the code of Receipts has changed");
  }

  @Test
  void anEarlierBuildHasItsOwnClassesAndConfiguration() throws Exception {
    Path compiled = Path.of(Checkout.class.getResource("").toURI());
    Path earlier = folder.resolve("earlier");
    for (Path build : List.of(earlier, folder.resolve("classes"))) {
      FileSystemUtils.copyRecursively(
          compiled, Files.createDirectories(build.resolve("com/acme/shop")));
    }
    Files.writeString(earlier.resolve("application.properties"), CONFIGURATION);
    module.write("application.properties", CONFIGURATION + "shop.edit=1");

    String console = FinishedGoal.diff(module, earlier).console();

    assertThat(console)
        .contains("39 of 55 decisions changed")
        .contains("added  shop.edit=1")
        .doesNotContain("drift");
  }

  @Test
  void aCaseNeedsNoFixture() throws IOException {
    module.write("application.properties", CONFIGURATION);
    Path cases =
        Files.writeString(
            folder.resolve("rich.cases.json"),
            """
            {"method": "com.acme.shop.Checkout#isRich", "cases": [
              {"name": "rich", "state": {"id": 1}, "given": {"accounts.findById": {"balance": 251}}, "expected": {"isRich": true}},
              {"name": "wrong", "state": {"id": 1}, "given": {"accounts.findById": {"balance": 250}}, "expected": {"isRich": true}}]}
            """);

    FinishedGoal test =
        FinishedGoal.of(
            module,
            new Request.Test(List.of(cases), null, null, null, SearchSettings.NONE, List.of()));

    assertThat(test.console()).contains("1 passed", "1 failed", "expected true, got false");
  }
}
