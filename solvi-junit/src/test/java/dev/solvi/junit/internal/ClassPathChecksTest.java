package dev.solvi.junit.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClassPathChecksTest {
  @ParameterizedTest
  @CsvSource({
    "Lorg/junit/Test;, junit-vintage-engine",
    "junit/framework/TestCase, junit-vintage-engine",
    "Lorg/testng/annotations/Test;, testng-engine"
  })
  void aTestWithoutItsEngineIsNamed(String constant, String engine, @TempDir Path classes)
      throws IOException {
    Predicate<String> noEngines = name -> !name.contains("Engine");
    Files.writeString(classes.resolve("NewTest.class"), "Lorg/junit/jupiter/api/Test;");
    assertThat(MissingEngineCheck.run(classes, noEngines)).isEmpty();

    Files.writeString(classes.resolve("OldTest.class"), constant);
    assertThat(MissingEngineCheck.run(classes, noEngines).orElseThrow())
        .contains("OldTest ", engine);
    assertThat(MissingEngineCheck.run(classes, name -> true)).isEmpty();
  }

  @Test
  void aModuleMayNotBeNewerThanTheProjectsJackson() {
    assertThatThrownBy(() -> JacksonCheck.check(15, Map.of("jackson-datatype-jdk8", 23)))
        .hasMessageContainingAll("jackson-datatype-jdk8 2.23", "2.15", "jackson-bom");
    assertThatNoException()
        .isThrownBy(() -> JacksonCheck.check(15, Map.of("jackson-datatype-jdk8", 15)));
  }

  @Test
  void aJacksonThatIsTooOldIsRefused() {
    assertThatThrownBy(() -> JacksonCheck.check(12, Map.of()))
        .hasMessageContainingAll("2.13 or newer", "2.12");
  }
}
