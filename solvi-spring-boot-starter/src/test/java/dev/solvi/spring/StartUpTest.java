package dev.solvi.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.acme.desk.Stamps;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.solvi.Response;
import dev.solvi.internal.muting.StoreMuting;
import dev.solvi.spring.internal.beans.SolviProperties;
import dev.solvi.store.DecisionFilter;
import dev.solvi.store.DecisionStore;
import dev.solvi.store.Pseudonyms;
import dev.solvi.store.Recorder;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.aopalliance.intercept.MethodInterceptor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.aop.support.AopUtils;
import org.springframework.boot.actuate.health.Health;
import org.springframework.boot.actuate.health.HealthIndicator;
import org.springframework.boot.actuate.health.Status;
import org.springframework.boot.actuate.health.StatusAggregator;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.context.ApplicationContext;
import org.springframework.web.context.request.RequestAttributes;
import org.springframework.web.context.request.RequestContextHolder;

/** What the properties set up, and what they refuse. */
class StartUpTest {
  private static final String PRICE = "solvi.record=com.acme.desk.Stamps#price";

  @TempDir Path folder;

  static class Greeter {
    record Person(String name, String iban, int age) {}

    String greet(Person person) {
      return person.age() < 18 ? "Hi" : "Good day";
    }

    String greetTwice(Person person) {
      return greet(person) + greet(person);
    }
  }

  private ApplicationContextRunner bare(String... properties) {
    return new ApplicationContextRunner()
        .withConfiguration(AutoConfigurations.of(SolviAutoConfiguration.class))
        .withBean("stamps", Stamps.class)
        .withPropertyValues(properties);
  }

  private ApplicationContextRunner service(String... properties) {
    return bare("solvi.store=" + folder.resolve("prod.db")).withPropertyValues(properties);
  }

  private List<Response> recorded() {
    return new ServiceModule(folder, Stamps.class).recorded();
  }

  private static int price(ApplicationContext context, int grams) {
    try {
      return context.getBean(Stamps.class).price(grams);
    } catch (Throwable e) {
      throw new AssertionError(e);
    }
  }

  @Test
  void aRecordedBeanKeepsItsClassFieldsAndExceptionsAndClosingSavesAll() {
    ZonedDateTime now = ZonedDateTime.parse("2025-03-02T02:00+13:00[Pacific/Auckland]");
    service(PRICE)
        .withBean(Clock.class, () -> Clock.fixed(now.toInstant(), now.getZone()))
        .run(
            context -> {
              assertThat(price(context, 4)).isEqualTo(8);
              assertThat(context.getBean(Stamps.class).sizes).containsExactly(1, 2);
              assertThatThrownBy(() -> context.getBean(Stamps.class).price(-1))
                  .isExactlyInstanceOf(Throwable.class);
            });

    Response decision = recorded().get(0);
    assertThat(decision.trace().system()).isEqualTo("com.acme.desk.Stamps#price");
    assertThat(decision.trace().input()).isEqualTo(Map.of("grams", 4));
    assertThat(decision.trace().clock()).isEqualTo(now);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          solvi.record=com.acme.desk.Stamp#price         | there is no such class
          solvi.record=com.acme.desk.Stamps#prise        | did you mean "price"?
          solvi.record=com.acme.desk.Stamps.price        | write it as com.acme.Class#method
          solvi.record=com.acme.desk.Quotes#tabled       | no proxy can intercept a static method
          solvi.record=com.acme.desk.Quotes#secret       | no proxy can intercept a private static method
          solvi.record=com.acme.desk.Stamps.Sealed#price | Stamps$Sealed is final
          solvi.record=com.acme.desk.Stamps.Loose#price  | no bean is of that type
          solvi.watch=stamp                              | did you mean stamps?
          solvi.watch=com.acme.desk.Partner              | no bean is of that type
          solvi.watch=com.acme.desk.Stamps.Sealed        | Stamps$Sealed is final
          solvi.witout=name                              | did you mean "solvi.without"?
          solvi.sample=5                                 | a share from 0 to 1
          solvi.pseudonymize=name                        | solvi.pseudonym-key must be set
          solvi.store=mysql://me:hunter2@localhost/db    | neither SQLite nor PostgreSQL
          solvi.store=${SOLVI_NO_SUCH_VARIABLE}          | names a variable that is not set
          """)
  void aFaultInAPropertyStopsTheStartWithItsCause(String property, String cause) {
    service(property)
        .withBean(Stamps.Sealed.class)
        .run(
            context ->
                assertThat(context)
                    .getFailure()
                    .hasStackTraceContaining(cause)
                    .hasMessageNotContaining("hunter2"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          WEB-INF/classes/git.properties                 | git.commit.id=3f2a9c1                            | git:3f2a9c1
          WEB-INF/classes/META-INF/build-info.properties | build.artifact=desk;build.version=2              | desk:2
          META-INF/MANIFEST.MF                           | Implementation-Title: desk;Implementation-Version: 3; | desk:3
          """)
  void recordsCarryTheVersionOfTheApplication(String file, String lines, String version)
      throws IOException {
    Files.createDirectories(folder.resolve(file).getParent());
    Files.writeString(folder.resolve(file), lines.replace(';', '\n'));

    try (var war = new ServiceModule(folder, Stamps.class).loader("WEB-INF/classes")) {
      service(PRICE).withClassLoader(war).run(context -> price(context, 1));
    }

    assertThat(recorded().get(0).notes()).containsEntry("solvi.version", version);
  }

  @Test
  void twoBeansOfARecordedClassAreRefused() {
    service(PRICE)
        .withBean("more", Stamps.class)
        .run(context -> assertThat(context).getFailure().hasMessageContaining("stamps, more"));
  }

  @Test
  void aKeyWhoseVariableIsNotSetIsNoKey() {
    service("solvi.pseudonymize=name", "solvi.pseudonym-key=${SOLVI_A_KEY_THAT_IS_NOT_SET}")
        .run(context -> assertThat(context).getFailure().hasStackTraceContaining("is not set"));
  }

  @Test
  @ExtendWith(OutputCaptureExtension.class)
  void aSelfCallIsNamed(CapturedOutput output) {
    service("solvi.record=" + Greeter.class.getName() + "#greet")
        .withBean(Greeter.class)
        .run(context -> assertThat(context).hasNotFailed());

    assertThat(output).contains("#greet is not recorded when greetTwice calls it");
  }

  @Test
  void nothingIsAddedWithoutAStoreWhenSwitchedOffOrInABuild() {
    for (ApplicationContextRunner quiet :
        List.of(bare(PRICE), service(PRICE, "solvi.enabled=false"))) {
      quiet.run(context -> assertThat(AopUtils.isAopProxy(context.getBean("stamps"))).isFalse());
    }
    StoreMuting.during(
        true,
        () -> service(PRICE).run(context -> assertThat(context).doesNotHaveBean(Recorder.class)));

    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void fieldsAreHiddenAlsoFromTheApplicationsOwnRecorder() {
    String key = "sixteen characters";
    try (DecisionStore own = DecisionStore.open(folder.resolve("prod.db").toString())) {
      bare(
              "solvi.record=" + Greeter.class.getName() + "#greet",
              "solvi.without=name",
              "solvi.pseudonymize=iban",
              "solvi.pseudonym-key=" + key,
              "solvi.tags=eu")
          .withBean(Greeter.class)
          .withBean(Recorder.class, () -> Recorder.strict(own).tagged("own"))
          .run(
              context ->
                  context.getBean(Greeter.class).greet(new Greeter.Person("Ada", "DE89", 36)));
    }

    assertThat(recorded().get(0).trace().input())
        .isEqualTo(Map.of("iban", Pseudonyms.keyed(key).of("DE89"), "age", 36));
    assertThat(recorded().get(0).tags()).containsExactlyInAnyOrder("own", "eu");
  }

  /** Stands for a servlet request. */
  public record TestRequest(String id) {
    public String getHeader(String name) {
      return name.equals(Recorder.EVALUATION_HEADER) ? id : null;
    }
  }

  @Test
  void aCallerCannotKeepItsDecisionOutOfDiffsNorGetItPastTheSample() {
    priceForARequestWithTheHeader("solvi.sample=0");
    priceForARequestWithTheHeader("solvi.sample=1");

    assertThat(recorded())
        .singleElement()
        .satisfies(only -> assertThat(only.tags()).containsExactly("evaluation:7"));
  }

  private void priceForARequestWithTheHeader(String... properties) {
    RequestContextHolder.setRequestAttributes(
        ProxyFactory.getProxy(
            RequestAttributes.class, (MethodInterceptor) call -> new TestRequest("7")));
    try {
      service(PRICE).withPropertyValues(properties).run(context -> price(context, 1));
    } finally {
      RequestContextHolder.resetRequestAttributes();
    }
  }

  @Test
  void aTrustedTestRequestIsTaggedAndNeverSampledOut() {
    priceForARequestWithTheHeader("solvi.sample=0", "solvi.trust-evaluations=true");

    assertThat(recorded().get(0).tags()).containsExactlyInAnyOrder("evaluation", "evaluation:7");
  }

  @Test
  void aSampleOfNoneSavesNone() {
    service(PRICE, "solvi.sample=0").run(context -> price(context, 1));

    assertThat(recorded()).isEmpty();
  }

  @Test
  void aStoreThatIsDownAtTheStartGetsItsDecisionsLaterAndTakesNothingOutOfService()
      throws IOException {
    Path obstacle = Files.createFile(folder.resolve("volume"));
    String store = obstacle.resolve("prod.db").toString();
    bare(PRICE, "solvi.store=" + store, "solvi.buffer=" + folder.resolve("pending"))
        .run(
            context -> {
              var meters = new SimpleMeterRegistry();
              context.getBean(MeterBinder.class).bindTo(meters);
              DecisionStore decisions = context.getBean(DecisionStore.class);
              HealthIndicator indicator = context.getBean(HealthIndicator.class);

              assertThat(price(context, 4)).isEqualTo(8);
              while (decisions.failure().isEmpty()) {
                decisions.flush(Duration.ofMillis(20));
              }
              Health down = indicator.getHealth(true);
              assertThat(down.getStatus().getCode()).isEqualTo("DEGRADED");
              assertThat(down.getDetails()).containsEntry("pending", 1L).containsKey("failure");
              assertThat(
                      StatusAggregator.getDefault().getAggregateStatus(down.getStatus(), Status.UP))
                  .isEqualTo(Status.UP);
              assertThat(meters.get("solvi.decisions.pending").gauge().value()).isOne();

              Files.delete(obstacle);
              assertThat(decisions.flush(Duration.ofMinutes(1))).isTrue();
              assertThat(indicator.health().getStatus()).isEqualTo(Status.UP);
              assertThat(meters.get("solvi.decisions.recorded").functionCounter().count()).isOne();
              assertThat(meters.get("solvi.decisions.dropped").functionCounter().count()).isZero();
            });

    try (DecisionStore saved = DecisionStore.openReadOnly(store);
        Stream<Response> decisions = saved.read(DecisionFilter.all())) {
      assertThat(decisions).hasSize(1);
    }
  }

  @Test
  void theMetadataDescribesEachProperty() throws IOException {
    Path file = Path.of("src/main/resources/META-INF/spring-configuration-metadata.json");

    assertThat(new ObjectMapper().readTree(file.toFile()).findValuesAsText("name"))
        .containsExactlyInAnyOrderElementsOf(SolviProperties.names());
  }
}
