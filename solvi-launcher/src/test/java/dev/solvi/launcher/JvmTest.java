package dev.solvi.launcher;

import static dev.solvi.launcher.Options.ARG_LINE;
import static dev.solvi.launcher.Options.JVM;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.ForkFolder;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.SearchSettings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JvmTest {
  private static final Request.Test FUZZING =
      new Request.Test(
          List.of(),
          null,
          null,
          null,
          SearchSettings.NONE.with(new SearchSettings.Fuzzing(1, false, false)),
          List.of());

  private static final UnitTestSetup PLAIN = Sandbox.setup(Path.of("."), "", Map.of());

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
   ''                                | ''                       | -ea
   @{argLine} -Dx=y                  | -Xmx1g                   | -ea -javaagent:coverage.jar -Dx=y -Xmx1g
   @{argLine} -Dx=y                  | @{argLine} -Xmx1g        | -ea -Dx=y -javaagent:coverage.jar -Xmx1g
   -XX:+UseG1GC -Xss2m               | -XX:+UseSerialGC         | -ea -Xss2m -XX:+UseSerialGC
   -javaagent:@{unset} -da           | ''                       | -ea -da
   -XX:+HeapDumpOnOutOfMemoryError   | -XX:ErrorFile=/tmp/crash | -ea -XX:ErrorFile=/tmp/crash
   -XX:ErrorFile=target/crash        | ''                       | -ea
   """)
  void theOptionFollowsTheUnitTestsArgLine(
      String ofTests, String own, String expected, @TempDir Path root) {
    ToyModule module = new ToyBuild(root).module("shop").configure(ARG_LINE, own);
    module.unitTestArgLine = ofTests;
    var options = new OptionValues(Goal.TEST, Map.of(), module.configured, module.layout());

    assertThat(Jvm.of(options, module).options()).containsExactly(expected.split(" "));
  }

  @Test
  void theStoreGoalTakesNothingOfTheUnitTestsSetup(@TempDir Path root) {
    ToyModule module = new ToyBuild(root).module("shop").configure(ARG_LINE, "-Xmx1g");
    module.unitTestArgLine = "-javaagent:built-later.jar";
    var options = new OptionValues(Goal.STORE, Map.of(), module.configured, module.layout());

    assertThat(Jvm.of(options, module).options()).containsExactly("-Xmx1g");
  }

  @Test
  void theBuildsJavaIsForkedUnlessTheOptionNamesAnother(@TempDir Path root) {
    ToyModule module = new ToyBuild(root).module("shop");
    var options = new OptionValues(Goal.TEST, Map.of(), module.configured, module.layout());
    assertThat(Jvm.of(options, module).executable()).isEqualTo(Sandbox.JAVA);

    module.configure(JVM, "no-jdk");
    assertThatThrownBy(() -> Jvm.of(options, module))
        .hasMessageEndingWith("no-jdk; check solvi.jvm");
  }

  @Test
  void aBatchKeepsTheCollectorThatTheUserChose() {
    var jvm = new Jvm(Sandbox.JAVA, List.of("-XX:+UseG1GC"), PLAIN);
    var byVariable =
        new Jvm(
            Sandbox.JAVA,
            List.of(),
            Sandbox.setup(Path.of(""), "", Map.of("JAVA_TOOL_OPTIONS", "-XX:+UseG1GC")));

    assertThat(byVariable.tunedFor(FUZZING)).isEqualTo(byVariable);

    assertThat(jvm.tunedFor(FUZZING)).isEqualTo(jvm);
  }

  @ParameterizedTest
  @CsvSource({
    "cases.json,  1000000, -ea,                    -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -ea",
    "cases.json,  1000000, -XX:+UseG1GC,           -XX:TieredStopAtLevel=1 -XX:+UseG1GC",
    "cases.json,  1000000, -XX:-TieredCompilation, -XX:+UseSerialGC -XX:-TieredCompilation",
    "cases.json,  1000000, @options,               @options",
    "cases.json,  6000000, -ea,                    -XX:+UseSerialGC -ea",
    "a.cases.csv, 1000000, -ea,                    -XX:+UseSerialGC -ea"
  })
  void fewCasesRunWithoutTheOptimisingCompiler(
      String name, int bytes, String own, String expected, @TempDir Path folder) throws Exception {
    Path file = Files.write(folder.resolve(name), new byte[bytes]);
    var test = new Request.Test(List.of(file), null, null, null, SearchSettings.NONE, List.of());

    assertThat(new Jvm(Sandbox.JAVA, List.of(own), PLAIN).tunedFor(test).options())
        .containsExactly(expected.split(" "));
  }

  @Test
  void mutantsRunWithoutJacocoAndWithOtherAgents() {
    var jvm =
        new Jvm(
            Sandbox.JAVA,
            List.of(
                "-javaagent:/m2/org.jacoco.agent.jar=destfile=a", "-javaagent:/jacoco/other.jar"),
            PLAIN);

    assertThat(
            jvm.tunedFor(new Request.Mutate(FUZZING, 0, List.of(), List.of(), 0, null)).options())
        .containsExactly("-XX:TieredStopAtLevel=1", "-javaagent:/jacoco/other.jar");
  }

  @Test
  void theForkInlinesLessUnlessArgLineSaysOtherwise(@TempDir Path folder) throws Exception {
    assumeTrue(System.getProperty("java.vm.name").contains("Server VM"), "this is no HotSpot");
    var jvm =
        new Jvm(
            Path.of(System.getProperty("java.home"), "bin", "java"),
            List.of("-XX:MaxInlineLevel=15", "-XX:+PrintFlagsFinal", "-version"),
            PLAIN);
    var layout = new ModuleLayout("shop", folder, folder, List.of(), List.of(), folder);

    Process process = jvm.process(List.of(folder), new ForkFolder(folder), layout).start();

    assertThat(new String(process.getInputStream().readAllBytes(), UTF_8))
        .containsPattern("FreqInlineSize += 60 ")
        .containsPattern("MaxInlineLevel += 15 ");
    assertThat(process.waitFor()).isZero();
  }
}
