package dev.solvi.regions.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each program in benchmarks/defects against its mended form. Run it with -Ddefects=true. */
@EnabledIfSystemProperty(named = "defects", matches = "true")
class MendedDefectsTest {
  private static final Path DEFECTS = Path.of("../benchmarks/defects");

  @TempDir Path temp;

  static Stream<Arguments> programs() throws IOException {
    return Files.readAllLines(DEFECTS.resolve("mended.tsv")).stream()
        .skip(1)
        .map(line -> Arguments.of((Object[]) line.split("\t", -1)));
  }

  private TestProject project(String method, UnaryOperator<String> edit) throws IOException {
    var project = new TestProject(temp);
    String file = "src/main/java/" + method.replaceFirst("#.*", "").replace('.', '/') + ".java";
    return project.compile(
        project.write(file, edit.apply(Files.readString(DEFECTS.resolve(file)))));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("programs")
  void theMendedFormIsDifferent(String method, String defect, String mended, String instance)
      throws IOException {
    TestProject earlier = project(method, code -> code);
    TestProject current = project(method, code -> code.replace(defect, mended));
    if (!instance.equals("-")) {
      Path sources = DEFECTS.resolve("src/main/java/defects");
      Path other = sources.resolve(method.contains("Account") ? "Basket.java" : "Account.java");
      current.compile(DEFECTS.resolve("setups/Setups.java"), other);
      current.write(
          "src/test/resources/none.cases.json",
          "{\"method\": \"%s\", \"instance\": \"%s\", \"cases\": [{\"state\": %s, \"throws\": \"Any\"}]}"
              .formatted(method, instance, method.contains("Account") ? "{\"amount\": 1}" : "{}"));
    }
    long start = System.nanoTime();
    ComparedProjects compared = ComparedProjects.of(earlier, current, method);
    System.out.printf(
        "%,d ms %s%n%s%n",
        (System.nanoTime() - start) / 1_000_000, compared.notices(), compared.console());
    assertThat(compared.verdict()).isEqualTo("different");
  }
}
