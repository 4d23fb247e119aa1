package dev.solvi.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.store.Recorder;
import org.junit.jupiter.api.Test;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.context.ApplicationContext;
import org.springframework.test.context.TestContextManager;

/** A project's own {@code @SpringBootTest} must not write to production's store. */
class OwnTestsTest {
  private static final String MAIN =
      "spring.config.location=file:src/test/main-resources/application.properties";

  @ImportAutoConfiguration(SolviAutoConfiguration.class)
  static class Application {}

  @SpringBootTest(
      classes = Application.class,
      webEnvironment = SpringBootTest.WebEnvironment.NONE,
      properties = MAIN)
  static class Plain {}

  @SpringBootTest(
      classes = Application.class,
      webEnvironment = SpringBootTest.WebEnvironment.NONE,
      properties = {MAIN, "solvi.store=target/own-tests.jsonl"})
  static class Recording {}

  private static boolean records(Class<?> test) {
    var tests = new TestContextManager(test).getTestContext();
    ApplicationContext context = tests.getApplicationContext();
    boolean records = context.getBeanNamesForType(Recorder.class).length > 0;
    tests.markApplicationContextDirty(null);
    return records;
  }

  @Test
  void onlyATestThatSetsTheStoreItselfRecords() {
    assertThat(records(Plain.class)).isFalse();
    assertThat(records(Recording.class)).isTrue();
  }
}
