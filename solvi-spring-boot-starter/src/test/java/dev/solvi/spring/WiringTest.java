package dev.solvi.spring;

import static org.assertj.core.api.Assertions.assertThat;

import com.acme.desk.Caller;
import com.acme.desk.DeskApplication;
import com.acme.desk.Quotes;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.context.ConfigurableApplicationContext;

/** A build wires the beans as production did, from its own configuration. */
class WiringTest {
  private static final String COMMON =
      """
      desk:
        base: 5
        grace: 3d
      spring.jackson.property-naming-strategy: SNAKE_CASE
      PARTNER_MARGIN: 2
      """;
  private static final String IN_THE_EU =
      """
      desk.base: 7
      solvi.record:
        - com.acme.desk.Quotes#quote
        - com.acme.desk.Quotes#capped
        - com.acme.desk.Quotes#twice
      """;

  @TempDir static Path folder;
  private static ServiceModule module;

  @BeforeAll
  static void production() throws IOException {
    module = new ServiceModule(folder, DeskApplication.class);
    module.write("application.yml", COMMON);
    module.write("application-eu.yml", IN_THE_EU);
    try (ConfigurableApplicationContext service =
        module.start(
            "solvi.store=" + module.store(), "spring.profiles.active=eu", "PARTNER_API_KEY=k")) {
      Quotes quotes = service.getBean(Quotes.class);
      assertThat(quotes.quote(new Quotes.Order("Ada", 200)).json()).isEqualTo("{\"net_price\":40}");
      quotes.capped(40, "small");
      quotes.capped(90, "large");
      service.getBean(Caller.class).setDiscount(5);
      assertThat(quotes.twice(1)).isOne();
    }
  }

  @BeforeEach
  void undoEdits() throws IOException {
    module.write("application.yml", COMMON);
    module.write("application-eu.yml", IN_THE_EU);
  }

  @Test
  void aDecisionIsMadeAgainUnderItsOwnProfiles() throws IOException {
    assertThat(FinishedGoal.diff(module).console()).contains("4 same, 0 changed");
  }

  @Test
  void editsOfAProfileAConditionAnAspectAndTheClockShow() throws IOException {
    module.write("application.yml", COMMON.replace("3d", "4d") + "desk.stamp: true");
    module.write("application-eu.yml", IN_THE_EU + "desk.ceiling: 50\ndesk.zone: Pacific/Honolulu");

    assertThat(FinishedGoal.diff(module).groups())
        .containsExactlyInAnyOrder(
            "1 quote price", "1 quote json", "1 quote day", "1 quote grace", "1 capped capped");
  }

  @Test
  void aVariableThatIsNotSetStopsOnlyTheDecisionsThatNeedIt() throws IOException {
    module.write("application.yml", COMMON.replace("PARTNER_MARGIN", "other"));

    assertThat(FinishedGoal.diff(module).console())
        .contains("3 same, 0 changed", "PARTNER_MARGIN is not set in this build");
  }

  @Test
  void aReceiverThatCannotBeBuiltSaysWhy() throws IOException {
    module.write("application.yml", COMMON + "desk.region: ${DESK_HOME}");

    assertThat(FinishedGoal.diff(module).console())
        .contains("Quotes cannot be built", "DESK_HOME is not set in this build");
  }

  @Test
  void aConfigurationServerIsNotAsked() throws IOException {
    module.write("application.yml", COMMON + "spring.config.import: 'configserver:'");

    assertThat(FinishedGoal.diff(module).console()).contains("mark such an import as optional:");
  }

  @Test
  void anApplicationMayStartOnlyUnderAProfile() throws IOException {
    module.write("application.yml", COMMON + "desk.region: ${DESK_HOME}");
    module.write("application-eu.yml", IN_THE_EU + "desk.region: eu");

    assertThat(FinishedGoal.diff(module).console()).contains("4 same, 0 changed");
  }
}
